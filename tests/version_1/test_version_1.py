"""What lnsdb 0.1.0 wrote opens whole."""

import json
import shutil
import tarfile
import tomllib
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from corpus import run_unprivileged

import lnsdb

# The relations that a release carries. Its loads are new, and it has no text.
RELEASED = (
    "song_scores",
    "lyric_scores",
    "lyric_words",
    "artist_scores",
    "album_scores",
    "genre_scores",
    "year_scores",
    "funnel",
    "song_measures",
    "song_subjects",
)
CHECKSUMS = {
    "comparisons": ["basis"],
    "measure_settings": ["last_reclean", "frequencies_version"],
    "measured_artists": ["fingerprint_sum"],
    "subject_tags": ["inputs_hash"],
}
RENAMED = {"measured_songs": "measures_of_songs", "measured_artists": "measures_of_artists", "subject_tags": "tags"}


@pytest.fixture(scope="module")
def fixtures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("version_1")
    with tarfile.open(Path(__file__).with_name("fixtures.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def answers(fixtures):
    return {name: pa.table(columns) for name, columns in json.loads((fixtures / "answers.json").read_text()).items()}


@pytest.fixture
def old_db(fixtures, tmp_path):
    return lnsdb.connect(shutil.copy(fixtures / "sample.duckdb", tmp_path))


def rounded(cell):
    """The last digits of a logarithm depend on the processor."""
    try:
        return f"{float(cell):.10g}" if "." in cell else cell
    except (TypeError, ValueError):
        return str(cell)


def assert_answers(db, relation, expected):
    names = ", ".join(f'"{name}"::varchar' for name in expected.column_names)
    found, wanted = db.sql(f"select {names} from {relation}"), zip(*expected.to_pydict().values(), strict=True)
    assert len(expected), relation
    assert sorted([*map(rounded, row)] for row in found) == sorted([*map(rounded, row)] for row in wanted), relation


def test_every_table_keeps_its_rows(old_db):
    with duckdb.connect(old_db.path, read_only=True) as connection:
        names = {name for (name,) in connection.execute("select table_name from duckdb_tables()").fetchall()}
        before = {name: connection.table(name).to_arrow_table() for name in names - {"lnsdb_build", "lnsdb_migrations"}}
    assert len(before) == 39 and all(map(len, before.values()))
    del before["user_columns"]  # It only summed up the songs' cells.
    positions = old_db.sql("select position from records order by song_id").table
    assert positions == before["songs"].select(["position"])
    before["songs"] = before["songs"].drop_columns(["source", "position", "record_key", "naming"])
    # Genres have a table of their own.
    names = duckdb.from_arrow(before["names"])
    before["names"] = names.filter("kind <> 'genre'").to_arrow_table()
    before["genre_cells"] = names.filter("kind = 'genre'").select("spelling as cell, name as genre").to_arrow_table()
    # Checksums are worked out anew, and some tables have other names.
    for name, checksums in CHECKSUMS.items():
        before[name] = before[name].drop_columns(checksums)
    for name, renamed in RENAMED.items():
        before[renamed] = before.pop(name)
    for name, table in before.items():
        columns = ", ".join(f'"{column}"' for column in table.column_names)
        expected = duckdb.from_arrow(table).order("all").to_arrow_table()
        assert old_db.sql(f"select {columns} from {name} order by all").table == expected, name


def test_doubled_ids_stay_until_a_sync_mends_them(old_db, tmp_path):
    """As 0.1.0 left a file whose first song was corrected: that song twice, from two loads."""
    path = tmp_path / "songs.csv"
    with duckdb.connect(old_db.path) as connection:
        connection.execute("update sources set path = ? where load_id < 3", [str(path)])
        connection.execute("update songs set external_id = 's01' where song_id = 42")
        connection.execute("insert into subject_labels values (4, 42, 'rain')")
    doubled = "select song_id from song_scores where external_id = 's01' order by all"
    assert old_db.sql(doubled).fetchall() == [(1,), (42,)]

    latest = "select external_id as id, artist, title, lyrics from songs join song_texts using (song_id)"
    old_db.sql_to_file(f"{latest} where song_id > 1", path, exact=True)
    old_db.reclean()
    assert (old_db.load_lyrics(path).added, len(old_db.sql(doubled))) == (0, 2)
    assert old_db.sync(path).removed == 1
    assert old_db.sql(doubled).fetchall() == [(1,)]
    assert old_db.explain(external_id="s01").title == "=Live"
    assert old_db.sql("select subject from subject_labels where song_id = 1 order by all").fetchall() == [
        ("pop",),
        ("rain",),
    ]
    suppliers = "select distinct load_id from supplies join records using (record_id) where song_id = 1"
    assert {(1,), (2,)} <= set(old_db.sql(suppliers).fetchall())


def test_every_public_relation_answers_as_it_did(old_db, answers):
    for relation in answers.keys() - {"artist_measures"}:
        assert_answers(old_db, relation, answers[relation].drop_columns(CHECKSUMS.get(relation, [])))


def test_vocabularies_from_first_words_are_not_shown(old_db, answers):
    assert len(old_db.sql("from measures_of_artists")) == len(answers["artist_measures"])
    assert not len(old_db.sql("from artist_measures"))
    old_db.reclean()
    old_db.measure()
    assert len(old_db.sql("from artist_measures where low_vocabulary < vocabulary")) == len(answers["artist_measures"])


@pytest.mark.parametrize(
    ("change", "hidden"),
    [
        ("delete from subject_labels", {"song_subjects", "subject_accuracies"}),
        ("update subject_model set min_score = 0.1", {"song_subjects"}),
        ("update measure_settings set last_reclean = 9", {"song_measures"}),
        ("update comparisons set basis = 'other'", {"current_comparisons"}),
    ],
)
def test_what_was_outdated_does_not_become_current(old_db, change, hidden):
    with duckdb.connect(old_db.path) as connection:
        connection.execute(change)
    derived = ("song_subjects", "subject_accuracies", "song_measures", "current_comparisons")
    assert {name for name in derived if not len(old_db.sql(f"from {name}"))} == hidden


def test_a_model_of_the_onnx_encoders_keeps_its_results_but_must_be_trained_again(old_db, answers):
    recipe = {"method": "best", "models": ["Xenova/all-MiniLM-L6-v2", "intfloat/e5-small-v2"]}
    with duckdb.connect(old_db.path) as connection:
        connection.execute("update subject_model set recipe = json_merge_patch(recipe, ?)", [json.dumps(recipe)])
    with pytest.raises(lnsdb.LnsdbError, match=r"ONNX encoders.*Train it again"):
        old_db.tag_subjects()
    for relation in ("song_subjects", "subject_accuracies"):
        assert_answers(old_db, relation, answers[relation])


def test_scores_stay_until_reclean(old_db, answers):
    pages = tomllib.loads((Path(__file__).parents[1] / "text" / "pages.toml").read_text("utf-8"))["pages"]
    with duckdb.connect(old_db.path) as connection:
        connection.execute("update song_texts set lyrics = ? where song_id = 1", [pages["news"]])
    for refused in (lambda: old_db.load_lyrics(["rain"]), lambda: old_db.score("rain"), old_db.measure):
        with pytest.raises(lnsdb.LnsdbError, match=r"Run reclean\(\) first"):
            refused()
    assert old_db.explain(song_id=1).status == "scored"
    assert_answers(old_db, "song_scores", answers["song_scores"])
    old_db.reclean()
    assert old_db.explain(song_id=1).status == "not_a_lyric"
    assert old_db.sql("select rules_version from calibrations where active").fetchall() == [(2,)]


def test_work_goes_on_after_reclean(old_db, tmp_path):
    old_db.reclean()
    assert old_db.load_lyrics(pa.table({"title": ["New"], "lyrics": ["rain on the harbor wall"]})).added == 1
    assert old_db.measure(mattr_window=10, hdd_draws=10, coverage=80, artist_words=100).songs == 43
    old_db.evaluate_subjects(method="paper", classifiers=["linear_svm"], folds=2)
    old_db.train_subjects(method="paper")
    assert any(note.startswith("Songs tagged: 43") for note in old_db.tag_subjects().notes)
    assert "Finding subjects: paper" in old_db.report(tmp_path / "report.html").page.read_text(encoding="utf-8")


def test_a_read_only_file_is_read_through_a_copy(old_db):
    with duckdb.connect(old_db.path) as connection:
        connection.execute("update lnsdb_build set checksum = 0")
    before = old_db.path.read_bytes()
    old_db.path.chmod(0o444)
    assert "Tin Herons" in run_unprivileged("top", "artists", "--db", old_db.path).stdout
    assert old_db.path.read_bytes() == before


@pytest.mark.parametrize("file_format", ["parquet", "csv"])
def test_a_release_loads_whole(fixtures, answers, db, old_db, file_format):
    assert db.load_release(fixtures / file_format).notes == []
    for relation in RELEASED:
        assert_answers(db, relation, answers[relation])
    for relation, columns in {
        "subject_labels": ["song_id", "subject"],
        "interpretations": ["song_id", "interpretation"],
        "song_columns": ["song_id", "plays"],
    }.items():
        assert_answers(db, relation, answers[relation].select(columns))
    sampled = db.top("artists", measure="vocabulary", min_lyrics=1).table.select(["artist", "vocabulary"])
    assert len(sampled) == len(answers["artist_measures"])
    assert_answers(db, "artist_measures", sampled)
    assert db.chart("hits").dicts() == old_db.chart("hits").dicts()
    listed = "select rank, chart_year from chart_songs where chart = 'hits' order by rank"
    assert db.sql(listed).fetchall() == old_db.sql(listed).fetchall() == [(rank, None) for rank in range(1, 9)]
    assert db.measure(hdd_draws=5).songs == len(answers["song_scores"])
