from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from corpus import generated_songs, run_cli
from pyarrow import csv

from lnsdb import LnsdbError

SCORES = "select * exclude (song_id, lyric_id) from song_scores order by external_id"


def shuffled_counts():
    """The generated songs as rows of word and count, in many batches and no order."""
    rows = [
        song | {"lyrics": None, "Word": word, "Count": count, "share": count / 7}
        for song in generated_songs().to_pylist()[:96]
        for word, count in Counter(song["lyrics"].split()).items()
    ]
    return pa.Table.from_pylist(rows).drop_columns("lyrics").take(np.random.default_rng(0).permutation(len(rows)))


def load_text(db, tmp_path, text, **options):
    (tmp_path / "counts.csv").write_text(text)
    return db.load_lyrics(tmp_path / "counts.csv", **options)


def test_counts_score_as_the_texts_do_and_load_once(db, generated_db, tmp_path):
    csv.write_csv(shuffled_counts(), tmp_path / "counts.csv")
    assert "Added 96 songs" in run_cli("load", "lyrics", tmp_path / "counts.csv", "--db", db.path).stderr
    expected = generated_db.sql(SCORES.replace("order by", "where song_id <= 96 order by"))
    assert db.sql(SCORES).fetchall() == expected.fetchall()
    assert db.sql("from song_columns").columns == ["song_id", "views"]
    assert not len(db.sql("from song_texts"))
    again = db.load_lyrics(tmp_path / "counts.csv")
    assert (again.added, again.already_loaded) == (0, 96)


def test_words_are_cleaned_and_their_counts_added(db, tmp_path):
    load_text(
        db, tmp_path, "song,term,n\nA,Colour,2\nB,rain,1\nA,color,1.0\nA,don't,3\nA,42,5\nA,gone,0\nA,null,1\nC,!,1\n"
    )
    bags = db.sql("select title, word, count from song_scores left join lyric_words using (lyric_id) order by all")
    assert bags.fetchall() == [
        ("A", "color", 3),
        ("A", "do", 3),
        ("A", "not", 3),
        ("A", "null", 1),
        ("B", "rain", 1),
        ("C", None, None),
    ]


def test_headers_can_be_named_and_rows_chosen(db, tmp_path):
    columns = {"id": "doc", "word": "form", "count": "times"}
    load_text(db, tmp_path, "doc,form,times\n1,rain,2\n2,snow,1\n", columns=columns, where="times > 1")
    assert db.sql("select word, count from lyric_words").fetchall() == [("rain", 2)]


def test_a_stream_loses_no_row_to_being_recognised(db):
    table = pa.table({"song_id": [1, 1, 2], "token": ["rain", "snow", "hail"], "tf": [1, 2, 3]})
    db.load_lyrics(table.to_reader(1))
    assert db.sql("select sum(count) from lyric_words").fetchone() == (6,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,word,count\n1,rain,1\n1,snow,-1\n", "record 2: has a count that is not from 0"),
        ("id,word,count\n1,rain,9999999999\n", "record 1: has a count that is not from 0"),
        ("id,word,count\n1,rain,600000\n2,rain,1\n1,snow,600000\n", "record 1.*add up to 1,200,000"),
        ("id,word,count\n1,rain,0.5\n", "record 1.*not a whole number"),
        ("id,word,count\n1,rain,1\n1,snow,\n", "record 2: has no count"),
        ("word,count\nrain,1\n", "names no song.*columns="),
        ("id,word,meaning\n1,rain,water\n", "no lyrics column"),
    ],
)
def test_faulty_tables_are_refused(db, tmp_path, text, message):
    with pytest.raises(LnsdbError, match=message):
        load_text(db, tmp_path, text)
    assert not db.path.exists()


def test_counts_outlast_a_reclean_from_older_rules(sample_db):
    sample_db.load_lyrics(shuffled_counts())
    bags = "select song_id, word, count from songs join lyric_words using (lyric_id) order by all"
    before = [sample_db.sql(query).fetchall() for query in (SCORES, bags)]
    sample_db.sql("update cleaning_rules set rules_version = 1", write=True)
    assert sample_db.reclean() == 41 + 96
    assert [sample_db.sql(query).fetchall() for query in (SCORES, bags)] == before
