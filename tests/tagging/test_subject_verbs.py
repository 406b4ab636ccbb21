"""Evaluating, training and tagging by the paper's method, which needs no encoder."""

import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest
from corpus import cli_rows

from lnsdb.compare.analysis import analysing
from lnsdb.errors import LnsdbError
from lnsdb.report.sections.draft import Draft
from lnsdb.report.sections.evaluations import evaluations
from lnsdb.tagging import documents
from lnsdb.tagging import labelled as subjects_labelled
from lnsdb.tagging.evaluate import evaluate_subjects
from lnsdb.tagging.load_interpretations import load_interpretations
from lnsdb.tagging.load_labels import load_subjects
from lnsdb.tagging.tag import tag_subjects
from lnsdb.tagging.train import train_subjects


def evaluate(db, **options):
    return evaluate_subjects(db, **{"method": "paper", "classifiers": ["naive_bayes"], "folds": 3} | options)


def tags(db):
    return db.sql("from song_subjects order by song_id, rank").fetchall()


def tagged_rightly(db, songs):
    best = dict(db.sql("select external_id, subject from song_subjects join songs using (song_id) where rank = 1"))
    return np.mean([best.get(song["id"]) == song["subject"] for song in songs.to_pylist()])


def test_json_has_a_row_for_each_classifier(labelled):
    rows = cli_rows("subjects", "evaluate", "--method", "paper", "--folds", 2, "--db", labelled.path)
    assert [(row["method"], row["classifier"], row["source"]) for row in rows] == [
        ("paper", classifier, "lyrics") for classifier in ("linear_svm", "rbf_svm", "naive_bayes", "knn")
    ]
    assert all(0.6 < row["accuracy"] < 0.95 for row in rows)


def test_all_four_sources_fill_the_tables_and_the_report(labelled, songs):
    load_interpretations(labelled, songs.select(["id", "comment"]))
    load_interpretations(labelled, pa.table({"id": songs["id"], "text": ["so true"] * 90, "rating": [5] * 90}))
    accuracy = {row["source"]: row["accuracy"] for row in evaluate(labelled, sweep_interpretations=True).dicts()}
    assert list(accuracy) == ["lyrics", "interpretations", "concatenation", "late_fusion"]
    assert accuracy["lyrics"] < 0.9 < min(accuracy["interpretations"], accuracy["late_fusion"])
    assert dict(labelled.sql("select source, avg(accuracy) from subject_recalls group by 1")) == pytest.approx(accuracy)
    [(difference, p)] = labelled.sql("select difference, p from subject_tests where source = 'interpretations'")
    assert difference == pytest.approx(accuracy["interpretations"] - accuracy["lyrics"])
    assert p < 0.01
    sweeps = {row[:2]: row[2] for row in labelled.sql("select parameter, value, accuracy from subject_sweeps")}
    assert (sweeps["alpha", 0], sweeps["alpha", 1]) == (accuracy["lyrics"], accuracy["interpretations"])
    assert sweeps["interpretations", 1] < 0.5 < sweeps["interpretations", 2]
    terms = labelled.sql("select term from subject_terms where subject = 'winter' and source = 'lyrics' and rank <= 10")
    assert {"snow", "frost", "sled"} <= {term for (term,) in terms}

    train_subjects(labelled, method="paper")
    tag_subjects(labelled)
    assert tagged_rightly(labelled, songs) > 0.97
    with analysing(labelled, "lns") as analysis:
        [section] = evaluations(Draft(labelled, analysis))
    assert len(section.parts) == 10
    assert ">winter<" in section.parts[2].svg()
    assert "snow" in section.parts[6].facts["winter"]


def test_a_few_interpretations_do_not_shrink_the_evaluation(labelled, songs):
    load_interpretations(labelled, songs.select(["id", "comment"]).take(np.arange(0, 90, 5)))
    assert [(row["source"], row["songs"]) for row in evaluate(labelled).dicts()] == [("lyrics", 90)]
    assert evaluate(labelled, sources=["interpretations"]).dicts()[0]["songs"] == 18


def test_shuffled_labels_fall_to_chance(unlabelled, songs):
    shuffled = np.random.default_rng(0).permutation(songs["subject"].to_pylist())
    load_subjects(unlabelled, pa.table({"id": songs["id"], "subject": shuffled}))
    [row] = evaluate(unlabelled, classifiers=["linear_svm"], repeats=2).dicts()
    assert row["accuracy"] == pytest.approx(1 / 3, abs=0.12)


def test_copies_versions_and_if_asked_artists_stay_in_one_fold(labelled, songs):
    def split(key):
        query = f"from subject_predictions join songs using (song_id) select {key} group by all"
        return len(labelled.sql(f"{query} having count(distinct fold) > 1"))

    rows = songs.to_pylist()
    copies = [song | {"id": f"c{song['id']}", "title": f"Cover {song['id']}"} for song in rows[::4]]
    versions = [song | {"id": f"v{song['id']}", "lyrics": song["comment"]} for song in rows[1::4]]
    labelled.load_lyrics(pa.Table.from_pylist(copies + versions).drop_columns("comment"))
    load_subjects(labelled, pa.Table.from_pylist(copies + versions).select(["id", "subject"]))
    assert evaluate(labelled).dicts()[0]["songs"] == 136
    assert (split("lyric_id"), split("title")) == (0, 0)
    assert split("artist") > 0
    evaluate(labelled, group_by_artist=True)
    assert split("artist") == 0


def test_songs_may_have_several_subjects(labelled, songs):
    rows = songs.to_pylist()
    both = [
        {
            "id": f"b{at}",
            "lyrics": f"{rows[at]['comment']}\n{rows[60 + at]['comment']}",
            "subject": "farming; winter",
        }
        for at in range(20)
    ]
    labelled.load_lyrics(pa.Table.from_pylist(both))
    load_subjects(labelled, pa.Table.from_pylist(both))
    [row] = evaluate(labelled).dicts()
    assert min(row["macro_f1"], row["average_precision"]) > 0.65
    train_subjects(labelled, method="paper")
    tag_subjects(labelled)
    found = labelled.sql(
        "from song_subjects join songs using (song_id) select list(subject order by subject) "
        "where external_id like 'b%' group by song_id"
    )
    assert found.fetchall().count((["farming", "winter"],)) > 10


def test_small_subjects_are_left_out_and_draws_are_balanced(labelled):
    load_subjects(labelled, pa.table({"id": ["s1"], "subject": ["rare"]}))
    evaluated = evaluate(labelled, balance=12)
    assert (evaluated.dicts()[0]["songs"], evaluated.dicts()[0]["subjects"]) == (36, 3)
    assert '"rare"' in evaluated.notes[0]
    assert evaluate(labelled, subjects=["Winter", "sailing"]).dicts()[0]["songs"] == 60


def test_tagging_resumes_and_follows_the_model(labelled, songs, monkeypatch):
    def interrupt(step, done, total):
        if done:
            raise KeyboardInterrupt

    train_subjects(labelled, method="paper")
    monkeypatch.setitem(documents.BATCH_SONGS, "texts", 5)
    with pytest.raises(KeyboardInterrupt):
        tag_subjects(labelled, progress=interrupt)
    assert tag_subjects(labelled).notes == ["Songs tagged: 40; already tagged: 50."]
    assert tagged_rightly(labelled, songs) > 0.66
    before = tags(labelled)

    labelled.load_lyrics(pa.table({"id": ["short", "empty"], "lyrics": ["snow and frost", ""]}))
    assert tag_subjects(labelled).notes == ["Songs tagged: 1; already tagged: 90."]
    assert tags(labelled)[:-1] == before
    assert tags(labelled)[-1][1] == "winter"

    assert tag_subjects(labelled, min_score=0.9).dicts()[-1]["subject"] is None
    assert min(score for _, _, score, _ in tags(labelled)) >= 0.9
    train_subjects(labelled, method="paper", subjects=["farming", "sailing"])
    tag_subjects(labelled)
    assert {subject for _, subject, _, _ in tags(labelled)} == {"farming", "sailing"}


@pytest.fixture
def tagged(labelled):
    """With one more song, which has no label."""
    labelled.load_lyrics(pa.table({"id": ["new"], "title": ["New"], "lyrics": ["snow and frost"]}), name="more")
    train_subjects(labelled, method="paper")
    tag_subjects(labelled, min_score=0)
    return labelled


def test_a_releases_tags_stay_until_their_song_changes(tagged, db, songs, tmp_path):
    tagged.export(tmp_path / "release", omit="title", where="external_id <> 's0'")
    db.load_release(tmp_path / "release")
    released = tags(db)
    assert released == [tag for tag in tags(tagged) if tag[0] > 1]

    others = pa.table({"id": range(10), "lyrics": songs["comment"][25:35], "subject": songs["subject"][25:35]})
    db.load_lyrics(others)
    load_subjects(db, others)
    train_subjects(db, method="paper")
    tag_subjects(db, min_score=1)
    assert tags(db) == released
    db.load_lyrics(songs.select(["id", "artist", "title", "lyrics"]).slice(1, 1))
    assert tags(db) == [tag for tag in released if tag[0] > 2]


def test_tags_do_not_outlive_a_title(tagged):
    before = tags(tagged)
    tagged.load_lyrics(pa.table({"id": ["new"], "title": ["Newer"], "lyrics": ["snow and frost"]}), name="more")
    assert tags(tagged) == [tag for tag in before if tag[0] != 91] != before
    assert tag_subjects(tagged).notes == ["Songs tagged: 1; already tagged: 90."]
    assert tags(tagged) == before


def test_an_excluded_song_is_neither_tagged_nor_counted(tagged):
    def exclude(song):
        tagged.load_corrections(pa.table({"action": ["exclude"], "kind": ["song"], "id": [song]}))

    exclude("new")
    counts = tag_subjects(tagged)
    assert sum(counts.arrow()["songs"].to_pylist()) == len({tag[0] for tag in tags(tagged)}) == 90
    exclude("s1")
    assert not any("no lyrics" in note for note in train_subjects(tagged, method="paper").notes)
    assert tag_subjects(tagged).notes == ["Songs tagged: 89."]


def test_a_model_its_tags_and_its_accuracies_go_with_their_labels(tagged, tmp_path):
    def shown():
        names = ("evaluations", "accuracies", "predictions", "terms", "recalls", "confusions")
        return [bool(tags(tagged)), *(len(tagged.sql(f"from subject_{name}")) > 0 for name in names)]

    evaluate(tagged)
    assert all(shown())
    more = load_subjects(tagged, pa.table({"id": ["s1"], "subject": ["winter"]})).load_id
    assert not any(shown())
    with pytest.raises(LnsdbError, match="train_subjects"):
        tag_subjects(tagged)
    tagged.remove(more)
    assert all(shown())

    tagged.remove(2)
    assert not any(shown())
    report = tagged.report(tmp_path / "report.html")
    assert "Subjects" not in report.page.read_text(encoding="utf-8")
    assert any("have since changed" in note for note in report.notes)
    assert "song_subjects" not in tagged.export(tmp_path / "release").rows


def test_texts_with_no_usable_term_are_at_chance(db):
    lyrics = [f"it is {word}" for word in ("so", "me", "you", "here", "there", "all", "none", "her", "him", "us")]
    songs = pa.table({"id": range(10), "lyrics": lyrics, "subject": ["a", "b"] * 5})
    db.load_lyrics(songs)
    load_subjects(db, songs)
    assert [row["accuracy"] for row in evaluate(db, classifiers=None, folds=5).dicts()] == [0.5] * 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"subjects": ["summer"]}, 'No song has the subject "summer"'),
        ({"subjects": ["winter"]}, "Two subjects"),
        ({"balance": 31}, "lower balance"),
        ({"sources": ["late_fusion"]}, "load_interpretations"),
        ({"classifiers": ["forest"]}, 'Choose from "linear_svm"'),
        ({"group_by_artist": True, "folds": 16}, "16 folds need as many artists"),
    ],
)
def test_mistakes_are_named(labelled, options, message):
    with pytest.raises(LnsdbError, match=message):
        evaluate(labelled, **options)


def test_no_labels_and_too_many_are_refused(unlabelled, songs, monkeypatch):
    with pytest.raises(LnsdbError, match="load_subjects"):
        evaluate(unlabelled)
    load_subjects(unlabelled, songs)
    monkeypatch.setitem(subjects_labelled.MOST_SONGS, "paper", 89)
    with pytest.raises(LnsdbError, match="up to 89 songs"):
        evaluate(unlabelled)


@pytest.mark.parametrize("verb", ["evaluate", "train"])
def test_without_the_extra_commands_say_how_to_install_it(labelled, verb):
    program = "import sys; sys.modules['sentence_transformers'] = None; from lnsdb.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "subjects", verb, "--method", "best", "--db", labelled.path],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert "pip install 'lnsdb[embed]'" in line
