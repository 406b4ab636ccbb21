import hashlib
import os
import resource
import shutil
import signal
import subprocess
import time

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from corpus import SAMPLE, command, generated_songs, run_cli

from lnsdb import LnsdbError


def contents(db):
    """Every row of every table, as a count and a checksum a table."""
    with duckdb.connect(db.path, read_only=True) as connection:
        tables = connection.execute("select table_name from duckdb_tables()").fetchall()
        return {
            name: connection.execute(f"select count(*), sum(hash(t)) from {name} t").fetchall() for (name,) in tables
        }


def titles(db):
    return [title for (title,) in db.sql("select title from song_scores order by song_id")]


def write_songs(path, *names):
    path.write_text("title,lyrics\n" + "".join(f"{name},sing {name}\n" for name in names))
    return path


def test_a_load_is_recorded_with_its_checksum(sample_template):
    [load] = sample_template.info()["loads"].dicts()
    assert (load["kind"], load["records"], load["sha256"]) == (
        "lyrics",
        41,
        hashlib.sha256(SAMPLE.read_bytes()).hexdigest(),
    )
    funnel = dict(sample_template.info()["funnel"])
    assert (funnel["records"], funnel["scored"], funnel["artists"]) == (41, 41, 4)


def test_identical_rows_are_records_and_a_second_load_adds_only_new_ones(db, tmp_path):
    path = write_songs(tmp_path / "songs.csv", "rain", "rain", "snow")
    assert db.load_lyrics([path, path]).added == 3
    before = contents(db)
    again = db.load_lyrics(path)
    assert (again.added, again.already_loaded, again.load_id) == (0, 3, None)
    assert contents(db) == before
    assert db.load_lyrics(shutil.copy(path, tmp_path / "copy.csv")).added == 0
    assert db.load_lyrics(write_songs(path, "hail", "rain", "rain", "snow", "rain")).added == 2
    assert titles(db) == ["rain", "rain", "snow", "hail", "rain"]


def test_a_song_whose_other_cells_changed_is_not_added_again(db, tmp_path):
    path = tmp_path / "songs.csv"
    path.write_text(",title,views,lyrics\n0,rain,5,sing\n1,snow,7,hum\n")
    db.load_lyrics(path)
    path.write_text(",title,views,lyrics\n0,hail,1,sing\n1,rain,6,sing\n2,snow,7,hum\n3,rain,9,sing\n")
    assert db.load_lyrics(path).added == 2
    views = db.sql("select title, views from song_scores join song_columns using (song_id) order by song_id")
    assert views.fetchall() == [("rain", 6), ("snow", 7), ("hail", 1), ("rain", 9)]
    assert db.load_lyrics(path).added == 0


def test_another_part_of_a_file_changes_no_song(db, tmp_path):
    path = tmp_path / "songs.csv"
    path.write_text("title,territory,lyrics\nrain,US,sing\nrain,UK,sing\n")
    assert [db.load_lyrics(path, where=f"territory = '{part}'").added for part in ("US", "UK", "US")] == [1, 1, 0]


def test_a_new_file_that_equals_an_old_one_beside_it_is_a_record(db, tmp_path):
    for album in ("one", "two"):
        (tmp_path / "music" / album).mkdir(parents=True)
        (tmp_path / "music" / album / "Intro.txt").write_text("Instrumental")
        assert db.load_lyrics(tmp_path / "music").added == 1
    assert db.load_lyrics((tmp_path / "music").rename(tmp_path / "moved")).added == 0


def test_frames_do_not_share_their_nameless_rows(db):
    frames = [pa.table({"lyrics": [first, None]}) for first in ("rain", "snow", "rain")]
    assert [db.load_lyrics(frame).added for frame in frames] == [2, 2, 0]


def test_a_row_that_two_files_share_is_a_record_of_each(db, tmp_path):
    first = db.load_lyrics(write_songs(tmp_path / "one.csv", "rain", "snow"))
    assert db.load_lyrics(write_songs(tmp_path / "two.csv", "hail", "snow")).added == 2
    db.remove(first.load_id)
    assert titles(db) == ["hail", "snow"]


def test_a_folder_loaded_again_with_a_pattern_takes_its_names(db, tmp_path):
    for artist in ("Tin Herons", "Junie"):
        (tmp_path / "music" / artist).mkdir(parents=True)
        (tmp_path / "music" / artist / "Rain.txt").write_text("rain on the road")
    db.load_lyrics(tmp_path / "music")
    named = db.load_lyrics(tmp_path / "music", pattern="{artist}/{title}")
    assert (named.added, named.changed) == (0, 2)
    assert db.load_lyrics(tmp_path / "music").added == 0
    assert db.load_lyrics(tmp_path / "music", pattern="{artist}/{title}").added == 0
    assert db.sql("select artist from song_scores order by 1").fetchall() == [("Junie",), ("Tin Herons",)]


def test_where_filters_and_a_wider_one_adds_the_rest(db, tmp_path):
    path = tmp_path / "songs.csv"
    path.write_text("title,territory,lyrics\nrain,US,sing\nrain,UK,sing\nsnow,US,hum\n")
    assert db.load_lyrics(path, where="territory = 'US'").added == 2
    assert db.load_lyrics(path).added == 1


def test_the_users_columns_keep_their_names_and_types(db):
    columns = {"views": ["12", None], "Rating": ["4.5", "1,200"], "zip": ["007", "12"], 'it\'s "odd"': ["a", "b"]}
    db.load_lyrics(pa.table({"lyrics": ["rain", "snow"], **columns}))
    assert db.sql("from song_columns order by song_id").dicts() == [
        {"song_id": 1, "views": 12, "Rating": 4.5, "zip": "007", 'it\'s "odd"': "a"},
        {"song_id": 2, "views": None, "Rating": 1200.0, "zip": "12", 'it\'s "odd"': "b"},
    ]


def test_a_removed_load_leaves_nothing_behind(sample_db):
    before = contents(sample_db)
    assert sample_db.remove(sample_db.load_lyrics(generated_songs()).load_id) == 720
    after = contents(sample_db)
    assert {table for table in after if after[table] != before[table]} == {"loads", "issued_ids"}
    with pytest.raises(LnsdbError, match="no load 9"):
        sample_db.remove(9)


def test_songs_are_not_removed_from_under_their_labels(sample_db):
    labels = sample_db.load_subjects(pa.table({"id": ["s01"], "subject": ["love"]}))
    with pytest.raises(LnsdbError, match=r"First remove 2 \(subjects\)"):
        sample_db.remove(1)
    sample_db.remove(labels.load_id)
    assert sample_db.remove(1) == 41


def test_remove_leaves_the_users_own_tables_alone(sample_db):
    with duckdb.connect(sample_db.path) as connection:
        connection.execute("create table favourites as select 1 as song_id")
    sample_db.remove(1)
    assert sample_db.sql("from favourites").fetchall() == [(1,)]


def test_one_bad_file_undoes_the_whole_load(sample_db, db, tmp_path):
    (tmp_path / "bad.csv").write_text('title,lyrics\nrain,"never closed\n')
    before = contents(sample_db)
    for database in (sample_db, db):
        with pytest.raises(LnsdbError, match=r"bad\.csv"):
            database.load_lyrics([generated_songs(), tmp_path / "bad.csv"])
    assert contents(sample_db) == before
    assert not db.path.exists()


@pytest.fixture(scope="module")
def many_songs(tmp_path_factory):
    """Enough rows for DuckDB to start writing them out before the commit."""
    path = tmp_path_factory.mktemp("many") / "many.parquet"
    pq.write_table(
        pa.table({"lyrics": [f"rain {hashlib.md5(bytes(n % 9)).hexdigest()} {n}" for n in range(700_000)]}), path
    )
    return path


@pytest.mark.parametrize(
    ("verb", "stop"), [("load lyrics", signal.SIGKILL), ("load lyrics", signal.SIGINT), ("sync", signal.SIGKILL)]
)
def test_a_load_killed_part_way_leaves_the_database_whole(sample_db, many_songs, verb, stop):
    sample_db.load_lyrics(generated_songs(songs=2), name="tracks")
    before, written = contents(sample_db), sample_db.path.stat().st_mtime_ns
    # Standard input comes last and stays open, so the load cannot finish.
    load = subprocess.Popen(
        command(*verb.split(), many_songs, "-", "--name", "tracks", "--db", sample_db.path),
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    # The file need not grow, since the rows may fit in its free blocks.
    while sample_db.path.stat().st_mtime_ns == written:
        assert load.poll() is None, load.stderr.read()
        time.sleep(0.02)
    refused = run_cli("info", "--db", sample_db.path, check=False, env=os.environ | {"LNSDB_WAIT": "0"})
    assert "locked by another program" in refused.stderr
    os.kill(load.pid, stop)
    assert load.wait() != 0
    assert b"Traceback" not in load.communicate()[1]
    assert contents(sample_db) == before
    assert sample_db.load_lyrics(generated_songs(songs=3, seed=1).drop_columns("id")).added == 3


def test_a_full_disk_leaves_the_database_whole(sample_db, many_songs):
    before, size = contents(sample_db), sample_db.path.stat().st_size

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    done = run_cli("load", "lyrics", many_songs, "--db", sample_db.path, check=False, preexec_fn=limit_file_size)
    assert done.returncode == 1
    assert "nothing was changed" in done.stderr
    assert contents(sample_db) == before
