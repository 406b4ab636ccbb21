"""The method `fast`, "none of these", merged subjects, top terms, and models that no longer fit this lnsdb."""

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from corpus import cli_rows
from scipy import sparse

from lnsdb.errors import LnsdbError
from lnsdb.tagging.documents import DocumentReader
from lnsdb.tagging.methods.catalogue import learn_catalogue
from lnsdb.tagging.methods.top_terms import marking_terms
from lnsdb.tagging.recipe import Recipe

OTHER_WORDS = "kiss baby darling dance party money diamond guitar whiskey highway lover sweet honey kitchen mirror"


def best_subjects(db, where="true"):
    query = f"select external_id, subject from song_subjects join songs using (song_id) where rank = 1 and {where}"
    return dict(db.sql(query))


def load_unlabelled(db, prefix, lyrics):
    db.load_lyrics(pa.table({"id": [f"{prefix}{number}" for number in range(len(lyrics))], "lyrics": lyrics}))


def test_fast_is_the_default_and_knows_words_that_no_labelled_song_has(labelled):
    [row] = cli_rows("subjects", "evaluate", "--folds", 3, "--db", labelled.path)
    assert row["method"] == "fast" and row["accuracy"] > 0.7
    load_unlabelled(labelled, "new", ["schooner port ocean ship harbour sea"])
    assert "fewer than 10 unlabelled songs" in labelled.train_subjects().notes[0]
    labelled.tag_subjects()
    assert best_subjects(labelled)["new0"] == "sailing"


@pytest.mark.parametrize("options", [{"ngrams": 2}, {"keep_names": False}, {"titles": False}])
def test_fast_takes_every_option_and_interpretations(labelled, songs, options):
    labelled.load_interpretations(songs.select(["id", "comment"]))
    load_unlabelled(labelled, "new", ["snow and frost"])
    assert [row["source"] for row in labelled.train_subjects(**options).dicts()] == ["lyrics", "interpretations"]
    labelled.tag_subjects()
    truth = dict(zip(songs["id"].to_pylist(), songs["subject"].to_pylist(), strict=True))
    assert best_subjects(labelled) == truth | {"new0": "winter"}


def test_a_bag_gives_the_terms_that_its_text_does(db, monkeypatch):
    titles = ["Sailors' Songs (feat. Bo)", None, "Chorus"]
    db.load_lyrics(pa.table({"title": titles, "lyrics": ["[Intro]\nsailed, sailing boats\nI'm gone", "snow", "2 a b"]}))

    def counted():
        columns = {}
        documents, _ = DocumentReader(db, Recipe.of("fast"), None).lyrics(np.array([3, 9, 1, 2]), columns, grow=True)
        return [{term: row[at] for term, at in columns.items() if row[at]} for row in documents.terms.toarray()]

    of_bags = counted()
    assert of_bags[1] == {} and of_bags[2]["song"] == 2
    monkeypatch.setattr(Recipe, "needs_texts", True)
    assert counted() == of_bags


@pytest.mark.parametrize("options", [{}, {"titles": True}, {"keep_names": True}])
def test_tagging_counts_the_terms_that_training_does(db, options):
    text = "Maria left San Diego\nthe rolling stones are rolling\nDiego sang to Zzyzx\n\nstones for Saint\nLouis"
    artists = ["The Rolling Stones", "Zzyzx", None, "Maria", "Stones", "Stones"]
    lyrics = [text, text, text, "", "snow falls on rolling stones", "falling snow"]
    db.load_lyrics(pa.table({"artist": artists, "title": ["St. Louis Stones", *"bcdef"], "lyrics": lyrics}))
    reader, columns = DocumentReader(db, Recipe.of("paper", **options), None), {}
    for song_ids in np.array([1, 4, 9, 2, 3, 5]), np.array([6]), np.array([4]):
        line_by_line = reader.lyrics(song_ids, columns, grow=True)[0].terms.toarray()
        assert reader.lyrics(song_ids, columns, grow=False)[0].terms.toarray().tolist() == line_by_line.tolist()
    assert {"diego", "stone", "snow"} <= set(columns)


def test_a_release_without_lyrics_is_trained_on_until_its_labels_change(labelled, db, songs, tmp_path):
    labelled.export(tmp_path / "release")
    db.load_release(tmp_path / "release")
    db.load_subjects(songs.select(["id", "subject"]))
    assert not len(db.sql("from song_texts"))
    assert db.evaluate_subjects(folds=3).dicts()[0]["accuracy"] > 0.7
    with pytest.raises(LnsdbError, match="bags of words but no texts"):
        db.train_subjects(method="paper")
    db.train_subjects()
    shown = "select (select count(*) from current_model), (select count(*) from subject_accuracies)"
    assert db.sql(shown).fetchall() == [(1, 1)]
    db.load_subjects(pa.table({"id": ["s1"], "subject": ["winter"]}))
    assert db.sql(shown).fetchall() == [(0, 0)]


@pytest.mark.parametrize("method", ["fast", "paper"])
def test_unlabelled_songs_get_a_subject_only_if_they_have_one(labelled, songs, method):
    rng = np.random.default_rng(0)
    load_unlabelled(labelled, "like", songs["comment"][::3])
    labelled.train_subjects(method=method)
    labelled.tag_subjects()
    like = {f"like{number}": subject for number, subject in enumerate(songs["subject"].to_pylist()[::3])}
    assert best_subjects(labelled, "external_id like 'like%'") == like

    load_unlabelled(labelled, "other", [" ".join(rng.choice(OTHER_WORDS.split(), 12)) for _ in range(90)])
    assert len(labelled.sql("from current_model")) == 1
    labelled.tag_subjects()
    assert best_subjects(labelled, "external_id not like 's%'") == like
    assert len(best_subjects(labelled, "external_id like 's%'")) >= 60


@pytest.mark.parametrize("options", [{}, {"merge": "sailing+winter", "balance": 20, "seed": 3}])
def test_songs_loaded_or_removed_after_training_get_the_tags_that_training_again_gives(labelled, options):
    def tags():
        labelled.tag_subjects()
        return labelled.sql("select song_id, subject, round(score, 5) from song_subjects order by all").fetchall()

    rng = np.random.default_rng(0)
    others = [" ".join(rng.choice(OTHER_WORDS.split(), 12)) for _ in range(72)]
    options = options | {"descriptions": {"farming": "cows and corn"}}
    labelled.train_subjects(**options)
    alone = tags()
    load_unlabelled(labelled, "other", others[:60])
    followed = tags()
    assert not best_subjects(labelled, "external_id like 'other%'")
    labelled.train_subjects(**options)
    assert tags() == followed

    labelled.tag_subjects(min_score=0.01)
    load_unlabelled(labelled, "few", others[60:])
    assert labelled.tag_subjects().notes == ["Songs tagged: 12; already tagged: 150."]
    for (load,) in labelled.sql("select distinct load_id from songs where song_id > 90").fetchall():
        labelled.remove(load)
    assert set(tags()) >= set(alone)
    assert labelled.sql("select min_score, catalogue from subject_model").fetchall() == [(0.01, None)]


def test_copies_of_one_song_are_refused(db):
    load_unlabelled(db, "s", ["snow and frost"] * 4)
    db.load_subjects(pa.table({"id": ["s0", "s1", "s2", "s3"], "subject": list("aabb")}))
    with pytest.raises(LnsdbError, match="all copies or versions of one"):
        db.train_subjects(min_songs=2)


def test_descriptions_are_evaluated_without_learning_from_the_labels(labelled, songs):
    def predictions(**options):
        [row] = labelled.evaluate_subjects(method="described", **options).dicts()
        query = "select predicted, score from subject_predictions order by song_id"
        return row["accuracy"], labelled.sql(query).fetchall()

    accuracy, by_name = predictions()
    assert accuracy > 0.7
    assert min(score for _, score in by_name) >= 1 / 3
    swapped = {"farming": "snow frost ice blizzard sled cold", "winter": "tractor barn harvest wheat cattle plow"}
    assert predictions(descriptions=swapped)[0] < 0.5
    labelled.load_subjects(pa.table({"id": songs["id"], "subject": songs["subject"][::-1]}), replace=True)
    wrong, same = predictions()
    assert same == by_name and wrong < 0.5
    for options, message in (
        ({"sweep_interpretations": True}, "uses no interpretations"),
        ({"model": "some/model"}, "uses no encoder"),
        ({"descriptions": ["cars"]}, "None of the described subjects"),
    ):
        with pytest.raises(LnsdbError, match=message):
            predictions(**options)


@pytest.mark.parametrize("shares", [(0.2, 0.05, 0.05, 0.7), (0.6, 0.2, 0.2, 0.0)])
def test_planted_shares_are_recovered_and_scores_are_calibrated(shares):
    rng = np.random.default_rng(0)
    centres = np.vstack([2.5 * np.eye(3, 12), np.zeros(12)])
    known, hidden = np.arange(900) % 3, rng.choice(4, 4000, p=shares)
    labelled, unlabelled = (centres[kinds] + rng.normal(size=(len(kinds), 12)) for kinds in (known, hidden))
    labels = np.eye(3, dtype=bool)[known]
    catalogue = learn_catalogue(labelled, labels, np.arange(900) // 3 % 5, unlabelled, np.zeros((3, 12)))
    closed = np.exp(unlabelled @ centres[:3].T)
    scores = catalogue.apply(closed / closed.sum(axis=1, keepdims=True), unlabelled, exclusive=True)
    assert scores.mean(axis=0) == pytest.approx(shares[:3], abs=0.05)
    assert scores.max(axis=1).mean() == pytest.approx((scores.argmax(axis=1) == hidden).mean(), abs=0.05)


def test_the_most_confused_pair_is_named_and_can_be_merged(unlabelled, songs):
    names = [
        ("C++", "snow")[number % 2] if subject == "winter" else subject
        for number, subject in enumerate(songs["subject"].to_pylist())
    ]
    unlabelled.load_subjects(pa.table({"id": songs["id"], "subject": names}))
    unlabelled.load_interpretations(songs.select(["id", "comment"]))
    apart = unlabelled.evaluate_subjects(folds=3)
    assert apart.notes[-1].startswith('Most confused: "C++" and "snow"')
    [row, *_] = cli_rows("subjects", "evaluate", "--folds", 3, "--merge", "Snow + c++", "--db", unlabelled.path)
    assert row["subjects"] == 3 and row["accuracy"] > apart.dicts()[0]["accuracy"]
    assert unlabelled.evaluate_subjects(folds=3, merge=[["snow", "C++"]]).dicts()[0]["accuracy"] == row["accuracy"]
    assert "fewer than 10 unlabelled" in unlabelled.train_subjects(merge="C+++snow").notes[1]
    unlabelled.tag_subjects()
    assert set(best_subjects(unlabelled).values()) == {"C+++snow", "farming", "sailing"}
    for merge, message in (("snow", "two subjects"), (["snow+C++", "snow+farming"], "only one"), ("snow+x", '"x"')):
        with pytest.raises(LnsdbError, match=message):
            unlabelled.evaluate_subjects(merge=merge)


def test_top_terms_are_those_that_many_songs_of_the_subject_use():
    terms = ["god", "pray", "who who", "the", "my god", "amen"]
    counts = np.zeros((60, 6), int)
    counts[:18, 0], counts[40, 0], counts[10:20, 1], counts[0, 2], counts[:, 3], counts[:9, 4] = 1, 1, 9, 99, 5, 1
    counts[20:30, 5] = 1  # In ten versions of one song.
    counts[:2, 2] += 1
    groups = np.r_[np.arange(20), np.full(10, 20), np.arange(30, 60)]
    labels = np.eye(2, dtype=bool)[np.arange(60) // 30]
    religion, other = marking_terms(sparse.csr_array(counts), terms, labels, groups)
    assert [(term.term, term.songs) for term in religion] == [("god", 18), ("pray", 10)] and other == []


def test_an_evaluation_stores_its_terms_by_their_songs(labelled, songs):
    labelled.evaluate_subjects(folds=2)
    rows = labelled.sql("select term, songs from subject_terms where subject = 'winter' order by rank").fetchall()
    used = [sum(term in lyric.split() for lyric in songs["lyrics"].to_pylist()[60:]) for term, _ in rows]
    assert [count for _, count in rows] == used == sorted(used, reverse=True)
    assert {"snow", "frost", "sled"} <= {term for term, _ in rows}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('{"lemmatiser": "simplemma 0.9"}', "simplemma 0.9"),
        ('{"vectors": "0"}', "other word vectors"),
        ('{"method": "best", "models": ["intfloat/e5-small-v2"], "vectors": null, "lemmatiser": null}', "ONNX"),
    ],
)
def test_a_model_of_other_tools_must_be_trained_again_but_its_tags_stay(labelled, change, cause):
    labelled.train_subjects()
    labelled.tag_subjects()
    before = best_subjects(labelled)
    with duckdb.connect(labelled.path) as connection:
        connection.execute("update subject_model set recipe = json_merge_patch(recipe, ?)", [change])
    with pytest.raises(LnsdbError, match=f"{cause}.*Train it again"):
        labelled.tag_subjects()
    assert best_subjects(labelled) == before != {}


def test_a_loose_text_is_not_given_the_default_subjects_in_place_of_a_trained_models(labelled):
    hymn = "pray to god in heaven"
    labelled.train_subjects()
    with pytest.raises(LnsdbError, match="tags only stored songs"):
        labelled.subjects(hymn)
    with pytest.raises(LnsdbError, match="tags only stored songs"):
        labelled.sql("select text_subjects(?)", [hymn])
    assert labelled.sql("select text_score(?).words as text_subjects", [hymn]).fetchone()[0] > 0
    labelled.tag_subjects(described=True)
    assert "religion" in labelled.subjects(hymn)
