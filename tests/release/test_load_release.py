import json
import shutil

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from corpus import SAMPLE, generated_songs, give_tags, run_cli

import lnsdb
from lnsdb import LnsdbError
from lnsdb.compare.load_chart import chart, load_chart
from lnsdb.measures.measure import measure
from lnsdb.release.export import export
from lnsdb.release.format import write_checksums
from lnsdb.release.load_release import load_release
from lnsdb.tagging.load_interpretations import load_interpretations
from lnsdb.tagging.load_labels import load_subjects

SCORES = ("song_scores", "lyric_scores", "lyric_words", "artist_scores", "album_scores", "genre_scores", "funnel")


def rows(db, relation):
    return db.sql(f"from {relation} order by all").arrow()


def reseal(folder):
    (folder / "SHA256SUMS").unlink()
    write_checksums(folder, [])


def edit_descriptor(folder, edit):
    package = json.loads((folder / "datapackage.json").read_text())
    edit(package)
    (folder / "datapackage.json").write_text(json.dumps(package))
    reseal(folder)


@pytest.fixture(scope="module")
def release_template(sample_template, tmp_path_factory):
    return export(sample_template, tmp_path_factory.mktemp("release")).folder


@pytest.fixture
def release(release_template, tmp_path):
    """The sample's release, in a folder of this test's own."""
    return shutil.copytree(release_template, tmp_path / "release")


@pytest.fixture(scope="module")
def full_db(tmp_path_factory):
    """Gaps in its ids, covers, awkward text, its own calibration, and all that a release can hold."""
    db = lnsdb.connect(tmp_path_factory.mktemp("full") / "full.duckdb")
    db.load_lyrics(SAMPLE)
    db.load_lyrics(generated_songs())
    song = generated_songs().slice(30, 1).to_pylist()[0]
    awkward = [
        song | {"id": "-x", "artist": "act 01 feat. Guest", "title": "=1+1", "lyrics": song["lyrics"] + " null nan"},
        song | {"id": "007", "title": '\'="a",\r\nb', "album": "NULL", "lyrics": ""},
        song | {"id": None, "artist": None, "lyrics": "- zzyx qqrt vvbn\r\n"},
    ]
    db.load_lyrics(pa.Table.from_pylist(awkward))
    db.remove(1)
    db.calibrate(draws=1000, seed=3)
    measure(db, artist_words=1000)
    load_chart(db, "hits", pa.table({"artist": ["Act 01", "Nobody"], "title": ["Song 1", "Nothing"], "rank": [1, 2]}))
    load_chart(db, "stars", pa.table({"artist": ["Act 02"]}))
    load_subjects(db, pa.table({"id": ["g1", "g2"], "subject": ["rain", "war"]}))
    load_interpretations(db, pa.table({"id": ["g1"], "interpretation": ["It is about the weather."]}))
    give_tags(db, "select song_id, [genre, 'x'], [0.7, 0.2] from song_scores")
    return db


@pytest.mark.parametrize("file_format", ["parquet", "csv"])
def test_everything_comes_back_equal(full_db, db, tmp_path, file_format):
    options = {"format": file_format, "include": ["text", "interpretations"], "columns": "views"}
    exported = export(full_db, tmp_path / "release", **options)
    assert load_release(db, exported.folder).notes == []
    companions = ("song_measures", "artist_measures", "song_subjects", "song_columns", "song_texts")
    labels = ("(select song_id, subject from subject_labels)", "(select song_id, interpretation from interpretations)")
    for relation in (*SCORES, *companions, *labels):
        assert len(expected := rows(full_db, relation)) and rows(db, relation) == expected, relation
    for name in ("hits", "stars"):
        assert chart(db, name).dicts() == chart(full_db, name).dicts()
    package = json.loads((exported.folder / "datapackage.json").read_text())
    assert all(field["description"] for table in package["resources"] for field in table["schema"]["fields"])


def test_charts_are_released_as_ids(full_db, tmp_path):
    charts = pq.read_table(export(full_db, tmp_path / "release").folder / "charts.parquet")
    [(song_id,)] = full_db.sql("select song_id from song_scores where title = 'Song 1'")
    assert charts.select(["chart", "song_id", "artist_id"]).to_pydict() == {
        "chart": ["hits", "hits", "stars"],
        "song_id": [song_id, None, None],
        "artist_id": [2, None, 3],
    }


def test_a_release_without_text_calibrates_to_the_same_scores(full_db, db, tmp_path):
    load_release(db, export(full_db, tmp_path / "release").folder)
    assert not len(db.sql("from song_texts"))
    db.use_calibration("reference")
    assert rows(db, "lyric_scores") != rows(full_db, "lyric_scores")
    db.calibrate(draws=1000, seed=3)
    assert rows(db, "lyric_scores") == rows(full_db, "lyric_scores")


def test_a_subset_keeps_its_ids_and_agrees_with_itself(full_db, db, tmp_path):
    where = "artist in ('Act 06', 'Act 20')"
    folder = export(full_db, tmp_path / "release", where=where).folder
    load_release(db, folder)
    assert rows(db, "song_scores") == rows(full_db, f"song_scores where {where}")
    assert len(db.sql("from song_measures")) == len(db.sql("from song_scores"))
    released = pq.read_table(folder / "artist_scores.parquet").drop_columns("artist_id")
    assert rows(db, "artist_scores").to_pylist() == released.to_pylist()
    # The cover is left out, so its original is Act 06's alone again.
    assert released["lyrics"][0].as_py() == rows(full_db, f"artist_scores where {where}")["lyrics"][0].as_py() + 1


def test_own_frequencies_travel_but_replace_nobody_elses(sample_db, generated_db, db, tmp_path):
    sample_db.load_frequencies(sample_db.sql("select word, document_count // 2 + 1 as df from frequencies").arrow())
    folder = export(sample_db, tmp_path / "release").folder
    load_release(db, folder)
    assert rows(db, "song_scores") == rows(sample_db, "song_scores")
    with pytest.raises(LnsdbError, match=r"other word frequencies.*new database"):
        load_release(generated_db, folder)


def test_a_database_with_songs_keeps_its_scores(full_db, sample_db, tmp_path):
    before = rows(sample_db, "song_scores")
    loaded = load_release(sample_db, export(full_db, tmp_path / "release").folder)
    assert rows(sample_db, "song_scores where song_id <= 41") == before
    assert "keeps its calibration" in loaded.notes[0]
    sample_db.use_calibration("release")
    assert rows(sample_db, "artist_scores where artist like 'Act %'") == rows(full_db, "artist_scores")
    sample_db.use_calibration("reference")
    sample_db.remove(loaded.load_id)
    assert rows(sample_db, "song_scores") == before


def test_loading_twice_adds_nothing_and_stray_files_are_named(release, db):
    (release / "more_songs.csv").write_text("lyrics\nla\n")
    assert "more_songs.csv" in run_cli("load", "release", release, "--db", db.path).stderr
    again = load_release(db, release)
    assert (again.added, again.already_loaded, len(db.sql("from songs"))) == (0, 41, 41)


def test_other_rules_are_kept_apart(release, db, generated_db):
    edit_descriptor(release, lambda package: package["lnsdb"].update(rules_version=999))
    with pytest.raises(LnsdbError, match="version 999 of the rules"):
        load_release(generated_db, release)
    assert load_release(db, release).statuses == {"scored": 41}
    with pytest.raises(LnsdbError, match="version 999"):
        db.load_lyrics(SAMPLE)


def test_one_changed_byte_is_refused_by_file_name(release, db):
    for path in [*release.rglob("*.*"), release / "SHA256SUMS"]:
        data = path.read_bytes()
        path.write_bytes(data[:20] + bytes([data[20] ^ 1]) + data[21:])
        with pytest.raises(LnsdbError, match=path.name):
            load_release(db, release)
        path.write_bytes(data)
    assert not db.path.exists()


def test_missing_and_unlisted_tables_are_refused(release, db):
    sums = (release / "SHA256SUMS").read_text().splitlines(keepends=True)
    for name in ("bags.parquet", "datapackage.json"):
        (release / "SHA256SUMS").write_text("".join(line for line in sums if name not in line))
        with pytest.raises(LnsdbError, match=f"does not list {name}"):
            load_release(db, release)
    (release / "words.parquet").unlink()
    with pytest.raises(LnsdbError, match=r"words\.parquet: missing"):
        load_release(db, release)
    with pytest.raises(LnsdbError, match="no SHA256SUMS"):
        load_release(db, release / "licences")


def test_names_outside_the_folder_are_refused(release, db, tmp_path):
    shutil.copy(release / "bags.parquet", tmp_path)
    sums = (release / "SHA256SUMS").read_text()
    for name in ("../bags.parquet", str(tmp_path / "bags.parquet")):
        (release / "SHA256SUMS").write_text(sums.replace("bags.parquet", name))
        with pytest.raises(LnsdbError, match="outside the release"):
            load_release(db, release)
    edit_descriptor(release, lambda package: package["resources"][0].update(path="../bags.parquet"))
    with pytest.raises(LnsdbError, match=r"does not list \.\./bags"):
        load_release(db, release)


def test_a_newer_format_and_a_foreign_package_are_refused(release, db):
    edit_descriptor(release, lambda package: package["lnsdb"].update(format_version=99))
    with pytest.raises(LnsdbError, match=r"format 99, from a newer lnsdb.*Upgrade"):
        load_release(db, release)
    edit_descriptor(release, lambda package: package.pop("lnsdb"))
    with pytest.raises(LnsdbError, match=r"datapackage\.json: not as lnsdb writes it"):
        load_release(db, release)


def scaled(name, factor):
    return lambda table: table.set_column(table.column_names.index(name), name, pc.multiply(table[name], factor))


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("bags", scaled("count", -1)),
        ("bags", scaled("count", 100_000)),
        ("bags", scaled("word_id", 50)),
        ("bags", lambda table: table.sort_by("word_id")),
        ("words", lambda table: table.slice(1)),
        ("song_scores", scaled("song_id", 0)),
        ("song_scores", scaled("lyric_id", 2)),
        ("calibration", lambda table: table.slice(1).sort_by([("unique_words", "descending")])),
    ],
)
def test_sound_checksums_over_nonsense_are_refused(release, sample_db, name, edit):
    path = release / f"{name}.parquet"
    pq.write_table(edit(pq.read_table(path)), path)
    reseal(release)
    with pytest.raises(LnsdbError, match=f"{name}.parquet: not as lnsdb writes it"):
        load_release(sample_db, release)
    assert len(sample_db.sql("from songs")) == 41


def test_scores_that_the_bags_do_not_give_are_counted(release, db):
    path = release / "song_scores.parquet"
    pq.write_table(scaled("lns", -1.0)(pq.read_table(path).filter(pc.field("lns") > 0).slice(0, 3)), path)
    reseal(release)
    assert load_release(db, release).notes == ["Songs whose LNS here is not the release's: 3."]
