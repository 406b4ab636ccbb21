import csv
import json

import numpy as np
import pyarrow as pa
import pytest

from lnsdb import LnsdbError
from lnsdb.resources import DATA
from lnsdb.tagging.default_subjects import default_subjects
from lnsdb.tagging.methods.default_model import tf_idf
from lnsdb.tagging.tags import chosen_tags
from lnsdb.text import Bags

# Invented, and sharing no line with the descriptions.
LYRICS = {
    "war": """Our regiment shipped out at dawn
        the sergeant handed round the rifles
        we dug our trenches under the shells
        so many soldiers never came home from that war""",
    "religion": """I kneel in the chapel and call on the Lord
        sweet Jesus my savior forgive me
        his mercy and glory go on
        I sing hallelujah to God""",
    "ex-lover": """You walked out and now it is over
        I still cry about the love we used to have
        you said goodbye and broke my heart
        and since you left me I have been trying to forget you""",
    "party": """The DJ drops it and we all start dancing
        we dance until the club shuts down
        so shake it on the floor
        this party keeps on rocking all night""",
    "cars": """I rebuilt the engine in my old Chevy
        new tires, chrome and a four speed gearbox
        the fastest car at the drag strip
        hear that motor roar when I hit the gas""",
    "nothing": """Perhaps the table is beside the other table
        or perhaps it is a little to the left
        somebody measured it""",
    "spanish": """Quiero que vuelvas a mi lado
        porque sin ti no puedo vivir
        te espero cada noche en la ventana""",
}
CARS = {"cars": "Cars, engines and racing"}


@pytest.fixture
def db(db):
    db.load_lyrics([{"id": name, "year": 1990 + at, "lyrics": text} for at, (name, text) in enumerate(LYRICS.items())])
    return db


def tags(db, condition="true"):
    return set(db.sql(f"select external_id, subject from song_subjects join songs using (song_id) where {condition}"))


def released(db, tmp_path, **options):
    db.export(tmp_path / "release", **options)
    other = type(db)(tmp_path / "other.duckdb")
    other.load_release(tmp_path / "release")
    return other


def test_plain_songs_get_their_subject_and_others_none(db):
    counts = db.tag_subjects()
    assert tags(db, "rank = 1") >= {(name, name) for name in ("war", "religion", "ex-lover", "party")}
    assert not tags(db, "external_id in ('nothing', 'spanish')")
    assert counts.notes == ["Songs tagged: 6."]
    assert db.tag_subjects().notes == ["Songs tagged: 0; already tagged: 6."]


def test_a_subject_that_no_song_has_is_no_mistake(db):
    db.tag_subjects()
    assert not len(db.top("songs", subject="christmas"))
    with pytest.raises(LnsdbError, match='"christmas"'):
        db.top("songs", subject="chrismas")


def test_own_subjects_stand_beside_the_default_ones_until_forgotten(db):
    db.tag_subjects()
    before = db.sql("from song_subjects order by all").fetchall()
    default_tags = tags(db)
    db.tag_subjects(descriptions=CARS)
    assert tags(db) - default_tags == {("cars", "cars")}
    assert tags(db) > default_tags

    db.load_lyrics([{"id": "more cars", "lyrics": LYRICS["cars"] + "\nmy car and I"}])
    db.tag_subjects(descriptions=["knitting"])
    assert tags(db, "subject = 'cars'") == {("cars", "cars"), ("more cars", "cars")}
    assert 'about "knitting"' in db.tag_subjects().notes[-1]

    db.remove(2)
    db.tag_subjects(forget=["Cars", "knitting"])
    assert db.sql("from song_subjects order by all").fetchall() == before


def test_a_songs_tags_are_in_the_order_of_their_scores(db):
    db.tag_subjects(descriptions={"soldiers": "rifles, trenches", **CARS}, min_score=0.01)
    scores = [score for (score,) in db.sql("select list(score order by rank) from song_subjects group by song_id")]
    assert max(map(len, scores)) > 1
    assert all(each == sorted(each, reverse=True) for each in scores)


def test_describing_a_default_subject_replaces_it_and_naming_it_does_not(db):
    assert db.tag_subjects(descriptions=["War"]).notes[0] == '"war" is a subject already.'
    before = tags(db)
    db.tag_subjects(descriptions={"War": CARS["cars"] + ", a car with a motor and tires"})
    assert tags(db, "subject = 'war'") == {("cars", "war")}
    db.tag_subjects(described=True)
    assert tags(db) == before


def test_own_subjects_keep_a_trained_model(labelled):
    labelled.train_subjects()
    labelled.tag_subjects()
    trained = tags(labelled)
    labelled.tag_subjects(descriptions={"boats": "sailor, anchor, harbor, boat"}, min_score=0.2)
    assert {subject for _, subject in tags(labelled)} == {"boats", *(subject for _, subject in trained)}


def test_a_condition_limits_the_songs_but_takes_no_tags_away(db):
    assert db.tag_subjects(where="year = 1990").notes == ["Songs tagged: 1."]
    db.tag_subjects(where="year = 1991", min_score=0.3, descriptions=CARS)
    assert {song for song, _ in tags(db)} == {"war", "religion"}


def test_a_release_without_lyrics_gets_the_same_tags(db, tmp_path):
    other = released(db, tmp_path)
    for each in (db, other):
        each.tag_subjects(descriptions=CARS)
    assert tags(other) == tags(db) != set()


def test_own_subjects_join_a_releases_tags(db, tmp_path):
    db.tag_subjects(descriptions={"soldiers": "rifles, trenches, regiment, sergeant"})
    other = released(db, tmp_path)
    other.tag_subjects(descriptions=CARS)
    assert tags(other) == tags(db) | {("cars", "cars")}
    assert ("war", "soldiers") in tags(other)


def test_a_release_keeps_the_shares_of_subjects(generated_db, tmp_path):
    generated_db.tag_subjects(min_score=0.2)
    counts = generated_db.tag_subjects().dicts()
    assert len(counts) > 1 and counts[-1]["subject"] is None
    other = released(generated_db, tmp_path, format="csv")
    assert other.top("subjects").dicts() == generated_db.top("subjects").dicts()
    assert other.tag_subjects().notes[0].startswith("Songs tagged: 0;")
    method = json.loads((tmp_path / "release" / "datapackage.json").read_bytes())["lnsdb"]["subjects"]
    assert method["fingerprint"] == default_subjects().fingerprint


@pytest.mark.parametrize("options", [{}, {"described": True}])
def test_one_model_tags_a_release_and_what_is_added_to_it(db, tmp_path, options):
    db.tag_subjects(min_score=0)
    other = released(db, tmp_path)
    assert tags(other, "external_id = 'nothing'")
    if not options:
        for each in (db, other):
            each.load_lyrics([{"id": "new", "lyrics": LYRICS["war"] + "\nmy rifle and I"}])
    assert "are replaced" in other.tag_subjects(**options).notes[0]
    db.tag_subjects(described=True)
    assert tags(other) == tags(db)


def test_a_releases_other_subjects_are_not_dropped_unasked(db, tmp_path):
    db.tag_subjects(descriptions=CARS)
    other = released(db, tmp_path)
    with pytest.raises(LnsdbError, match='would drop "cars"'):
        other.tag_subjects(min_score=0.5)
    assert tags(other) == tags(db)
    other.tag_subjects(descriptions=CARS, min_score=0.5)
    assert ("cars", "cars") in tags(other)


def test_a_model_trained_on_a_release_tags_it(labelled, tmp_path):
    labelled.tag_subjects(min_score=0)
    other = released(labelled, tmp_path)
    other.train_subjects()
    other.tag_subjects()
    assert {subject for _, subject in tags(other)} == {
        name for (name,) in other.sql("select subject from subject_labels")
    }


def test_a_bare_name_of_an_older_database_yields_to_the_fitted_subject(db):
    db.tag_subjects()
    fitted = db.sql("from song_subjects order by all").fetchall()
    with db.writing() as connection:
        connection.execute("insert into own_subjects values ('Party', []), ('war', [])")
    db.tag_subjects()
    assert db.sql("from song_subjects order by all").fetchall() == fitted


def test_each_run_says_that_a_description_hides_a_fitted_subject(db):
    db.tag_subjects(descriptions={"war": CARS["cars"]})
    assert 'the fitted subjects "war"' in db.tag_subjects().notes[0]


def test_an_own_subject_that_no_song_has_is_a_measure(generated_db):
    generated_db.tag_subjects(descriptions=["knitting"], min_score=1)
    assert {row["subject:knitting"] for row in generated_db.top("years", measure="subject:knitting").dicts()} == {0}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"descriptions": ["qzxv"]}, 'No word of the subject "qzxv"'),
        ({"forget": "war"}, "not among your own"),
        ({"descriptions": [f"love {number}" for number in range(301)]}, "The limit is 300"),
        ({"where": "yaer = 1990"}, "yaer"),
    ],
)
def test_a_mistake_changes_nothing(db, options, message):
    with pytest.raises(LnsdbError, match=message):
        db.tag_subjects(**options)
    assert not tags(db)


def test_every_default_subject_is_described():
    with (DATA / "subjects" / "descriptions.csv").open(encoding="utf-8") as file:
        assert default_subjects().names == list(dict.fromkeys(row["subject"] for row in csv.DictReader(file)))


def test_tf_idf_equals_the_literal_one():
    rng = np.random.default_rng(0)
    idf, texts = rng.uniform(1, 5, 6), [rng.integers(0, 9, rng.integers(0, 12)) for _ in range(20)]
    bags = Bags.count(np.concatenate(texts).astype(np.int32), np.cumsum([0, *map(len, texts)]))
    for row, words in zip(tf_idf(bags.renumbered(np.arange(-1, 8, dtype=np.int32)), idf).toarray(), texts, strict=True):
        counts = np.bincount(words, minlength=9)[1:7]
        literal = np.where(counts, 1 + np.log(np.maximum(counts, 1)), 0) * idf
        assert row == pytest.approx(literal / (np.linalg.norm(literal) or 1))


def test_tags_are_the_few_that_are_likely_and_near_the_best():
    chances = np.array([[0.3, 0.9, 0.5, 0.6], [0.1, 0.2, 0.1, 0.0], [0.35, 0.0, 0.8, 0.0]])
    subjects, scores = chosen_tags(chances, list("abcd"), top=2, min_score=0.3)
    assert pa.table([subjects, scores], ["subjects", "scores"]).to_pydict() == {
        "subjects": [["b", "d"], [], ["c"]],
        "scores": [[0.9, 0.6], [], [0.8]],
    }
