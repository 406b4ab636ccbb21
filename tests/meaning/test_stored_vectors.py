"""Songs' vectors are stored, and stay current with no step of the user's."""

import shutil

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from corpus import generated_songs, run_unprivileged

import lnsdb
from lnsdb.meaning import UNKNOWN, bundled_vectors, song_vectors, stored, word_vectors
from lnsdb.text import Bags

SEA = "the sailors haul the anchor and the ship goes out to sea where waves and wind will carry me"
WAR = "the soldiers march to battle with their rifles in the rain and the cannons roar again"
SPANISH = "yo no quiero volver a la ciudad porque me duele el corazón cuando te veo bailar con otro baby"


def in_view(db):
    return {song_id: np.array(vector) for song_id, vector in db.sql("from song_vectors")}


def computed(lyric, title):
    vectors = bundled_vectors()
    rows = vectors.rows(lnsdb.clean(lyric))
    rows = rows[rows != UNKNOWN]
    return vectors.of_songs(Bags.count(rows, np.array([0, len(rows)])), pa.array([title], pa.string()))[0]


def assert_current(db):
    found = in_view(db)
    songs = db.sql("select song_id, lyrics, title from song_scores join song_texts using (song_id)").fetchall()
    assert found.keys() == {song_id for song_id, *_ in songs}
    for song_id, lyric, title in songs:
        assert found[song_id] @ computed(lyric, title) == pytest.approx(1, abs=1e-3)


def test_vectors_follow_every_change(db):
    one, other = {"id": "1", "title": "Anchor", "lyrics": SEA}, {"id": "2", "title": None, "lyrics": WAR}
    db.load_lyrics([one, other], name="mine")
    assert_current(db)
    for changed in ({"title": "Christmas"}, {"title": None}, {"lyrics": WAR}):
        last = db.load_lyrics([one | changed, other], name="mine")
        assert_current(db)
    db.remove(last.load_id)
    assert_current(db)
    db.sync([other], name="mine", force=True)
    assert_current(db)
    db.reclean()
    assert_current(db)
    assert db.sql("select count(*) from stored_vectors").fetchall() == [(1,)]


def test_only_an_english_lyric_has_a_vector(db):
    songs = [{"id": str(at), "title": f"No {at}", "lyrics": lyric} for at, lyric in enumerate([SEA, SPANISH, "", WAR])]
    db.load_lyrics(songs, name="mine")
    assert in_view(db).keys() == {1, 4}
    db.load_lyrics([songs[0] | {"lyrics": SPANISH}], name="mine")
    assert in_view(db).keys() == {4}


def test_batches_equal_the_view_however_they_were_summed(db, generated_db, monkeypatch):
    monkeypatch.setattr(word_vectors, "_BAGS_WORTH_COMPILING", 50)
    monkeypatch.setattr(stored, "_SONGS_TO_COMPUTE", 50)
    monkeypatch.setattr(stored, "_SONGS_TO_READ", 32)
    db.load_lyrics(generated_songs().slice(0, 120))
    expected = in_view(generated_db)
    with db.reading() as connection:
        for wanted in (None, [], [119, 3, 64, 5000]):
            songs = None if wanted is None else pa.table({"song_id": pa.array(wanted, pa.int64())})
            found = {key: row for batch in song_vectors(connection, songs) for key, row in zip(*batch, strict=True)}
            assert found.keys() == set(range(1, 121) if wanted is None else wanted) - {5000}
            for song_id, vector in found.items():
                assert vector @ expected[song_id] == pytest.approx(1, abs=1e-4)


def test_a_release_without_lyrics_has_the_same_vectors(db, sample_db, tmp_path):
    sample_db.export(tmp_path / "release")
    db.load_release(tmp_path / "release")
    found, expected = in_view(db), in_view(sample_db)
    assert found.keys() == expected.keys()
    assert min(found[song_id] @ expected[song_id] for song_id in found) > 0.95


@pytest.mark.parametrize("read_only", [False, True])
def test_other_vectors_are_replaced_on_opening(sample_db, tmp_path, read_only):
    query = "select song_id, vector[1] as first from song_vectors order by song_id"
    expected = sample_db.sql(query).dicts()
    with duckdb.connect(sample_db.path) as connection:
        connection.execute("update vector_settings set fingerprint = 'older'; update stored_vectors set steps = [1]")
    path = shutil.copy(sample_db.path, tmp_path / "older.duckdb")
    if read_only:
        path.chmod(0o444)
    shown = run_unprivileged("sql", query, "--db", path, "--format", "csv").stdout.split()[1:]
    assert [float(line.split(",")[1]) for line in shown] == pytest.approx([row["first"] for row in expected])
