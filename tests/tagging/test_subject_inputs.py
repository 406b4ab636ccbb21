import numpy as np
import pyarrow as pa
import pytest
from corpus import cli_rows

from lnsdb.errors import LnsdbError
from lnsdb.tagging.documents import DocumentReader, Recipe
from lnsdb.tagging.load_interpretations import load_interpretations
from lnsdb.tagging.load_labels import load_subjects, split_cells


def labels(db):
    return db.sql("select external_id, subject from subject_labels join songs using (song_id) order by all").fetchall()


def test_rows_match_by_id_or_by_name_and_the_rest_are_listed(unlabelled, tmp_path):
    file = tmp_path / "labels.csv"
    file.write_text("ID,Artist,Song,Topic\ns1,,,War\n,ACT 2,Track 2 (Live),war\nnope,,,war\n,,Track 4,war\ns5,,,\n")
    unmatched = cli_rows("load", "subjects", file, "--db", unlabelled.path)
    assert labels(unlabelled) == [("s1", "War"), ("s2", "War")]
    assert [(row["record"], row["reason"]) for row in unmatched] == [
        (3, "no such song"),
        (4, "needs an id, or an artist and a title"),
    ]


def test_an_id_that_is_another_songs_labels_nothing_wrongly(unlabelled):
    unlabelled.load_lyrics(pa.table({"id": ["s3"], "lyrics": ["a second file numbers its songs alike"]}))
    rows = {"id": ["s1", "s2", "s3"], "artist": ["Act 7", "Nobody", None], "title": ["Track 7", "Else", None]}
    loaded = load_subjects(unlabelled, pa.table(rows | {"subject": ["war"] * 3}))
    assert labels(unlabelled) == [("s7", "war")]
    assert [row["id"] for row in loaded.unmatched.dicts()] == ["s2", "s3"]


@pytest.mark.parametrize(
    "cell",
    ["war; death", "war|death", '["war","death"]', "['war', 'death']", "['war' 'death']", "war, death"],
)
def test_a_cell_may_hold_several_subjects(cell):
    assert split_cells([cell, "war"], None)[cell] == ["war", "death"]


def test_a_comma_may_be_part_of_a_name():
    assert split_cells(["magic, witches or ghosts", "war"], None)["magic, witches or ghosts"] == [
        "magic, witches or ghosts"
    ]
    assert split_cells(["a;b"], "") == {"a;b": ["a;b"]}
    assert split_cells(["a/b", "[]", "NA"], "/") == {"a/b": ["a", "b"], "[]": [], "NA": []}


def test_loading_again_adds_replaces_or_is_removed(unlabelled):
    first, second = (pa.table({"id": ["s1"], "subject": [subject]}) for subject in ("war", "death"))
    load_subjects(unlabelled, first)
    assert load_subjects(unlabelled, first).load_id is None
    added = load_subjects(unlabelled, second)
    assert labels(unlabelled) == [("s1", "death"), ("s1", "war")]
    assert "replace=True" in added.notes[0]
    unlabelled.remove(added.load_id)
    assert labels(unlabelled) == [("s1", "war")]
    load_subjects(unlabelled, second, replace=True)
    assert labels(unlabelled) == [("s1", "death")]


def test_a_file_that_matches_nothing_replaces_nothing(labelled):
    with pytest.raises(LnsdbError, match="no row matches a song"):
        load_subjects(labelled, pa.table({"id": ["x"], "subject": ["war"]}), replace=True)
    assert len(labels(labelled)) == 90


def test_the_top_rated_interpretations_are_read_first(unlabelled):
    def top_two():
        [(song_id,)] = unlabelled.sql("select song_id from songs where external_id = 's1'")
        reader = DocumentReader(unlabelled, Recipe.of("paper", interpretations=2), None)
        columns = {}
        reader.interpretations(np.array([song_id]), columns, grow=True)
        return list(columns)

    comments = {"id": [1, 2, 3, 4], "song_id": ["s1"] * 4, "comment": ["unrated", "low", "high", "fair"]}
    assert load_interpretations(unlabelled, pa.table(comments | {"votes": [None, "-1", "10", "9"]})).added == 4
    assert top_two() == ["high", "fair"]
    assert load_interpretations(unlabelled, pa.table(comments | {"votes": [None, "50", None, None]})).added == 0
    assert top_two() == ["low", "high"]
