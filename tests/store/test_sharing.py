"""Loads, queries and streams from several threads and processes at once."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pyarrow as pa
import pytest
from corpus import SAMPLE, command, generated_songs, run_cli, run_unprivileged

import lnsdb
from lnsdb import LnsdbError

COUNT = "select count(*) from song_scores"
READS_UNTIL_TOLD = """
import lnsdb, pathlib, sys
db, counts = lnsdb.connect(sys.argv[1]), set()
print("reading", flush=True)
while not pathlib.Path(sys.argv[2]).exists():
    counts.add(db.sql("select count(*) from song_scores, (select sum(idf) from word_idfs)").fetchone()[0])
print(*counts)
"""


def part(number, songs=20):
    return generated_songs().slice(number * songs, songs)


def at_once(*calls):
    start = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return [done.result() for done in [pool.submit(lambda call=call: [start.wait(), call()][1]) for call in calls]]


def test_threads_that_load_a_new_database_all_succeed(db):
    loads = at_once(*(lambda n=n: lnsdb.connect(db.path).load_lyrics(part(n)) for n in range(4)))
    assert sorted(load.load_id for load in loads) == [1, 2, 3, 4]
    assert db.sql(COUNT).fetchone() == (80,)


def test_a_failing_thread_takes_nothing_from_the_other(db):
    def failing():
        with pytest.raises(LnsdbError, match="no lyrics column"):
            db.load_lyrics(pa.table({"title": ["Rain"]}))

    at_once(failing, lambda: db.load_lyrics(part(0)), failing)
    assert db.sql(COUNT).fetchone() == (20,)


def test_processes_that_load_a_new_database_all_succeed_but_the_faulty_one(db, tmp_path):
    (tmp_path / "faulty.csv").write_text("title\nRain\n")
    for number in range(3):
        (tmp_path / f"{number}.txt").write_text(part(number)["lyrics"][0].as_py())
    names = ["faulty.csv", "0.txt", "1.txt", "2.txt"]
    loads = [subprocess.Popen(command("load", "lyrics", tmp_path / name, "--db", db.path)) for name in names]
    assert [load.wait() for load in loads] == [1, 0, 0, 0]
    assert db.sql(COUNT).fetchone() == (3,)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted([*names, db.path.name])


def test_a_file_that_is_still_being_made_is_waited_for(sample_db, db):
    db.path.touch()
    making = threading.Timer(0.1, sample_db.path.replace, [db.path])
    making.start()
    assert db.sql(COUNT).fetchone() == (41,)
    making.join()


def test_every_kind_of_reader_runs_beside_loads(sample_db):
    def stream():
        with sample_db.sql_batches("from lyric_words") as batches:
            return len(batches.read_all()) > 0

    readers = [
        stream,
        lambda: len(sample_db.top("artists")) >= 4,
        lambda: sample_db.sql(COUNT).fetchone()[0] % 20 == 1,
        lambda: sample_db.sql(COUNT, files=True).fetchone()[0] % 20 == 1,
        *[lambda: sample_db.sql("select mann_whitney([1, 2, 3], [4, 5]).u").fetchone() == (0,)] * 2,
        lambda: len(sample_db.compare("genre = 'pop'", tests=10)) == 1,
    ]
    repeated = [lambda read=read: all(read() for _ in range(6)) for read in readers]
    assert all(at_once(*repeated, lambda: [sample_db.load_lyrics(part(n)) for n in range(3)]))
    assert sample_db.sql(COUNT).fetchone() == (101,)


def test_syncs_get_their_turn_among_reading_processes(sample_db, tmp_path):
    script = [sys.executable, "-c", READS_UNTIL_TOLD, sample_db.path, tmp_path / "stop"]
    readers = [subprocess.Popen(script, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    try:
        assert [reader.stdout.readline() for reader in readers] == ["reading\n"] * 3
        assert [sample_db.sync(part(0, 20 * day), name="days").added for day in range(1, 6)] == [20] * 5
    finally:
        (tmp_path / "stop").touch()
    for reader in readers:
        counts = set(map(int, reader.communicate()[0].split()))
        assert reader.returncode == 0 and counts and counts <= set(range(41, 142, 20))


def test_a_part_read_stream_frees_the_file_and_cannot_pass_for_whole(sample_db):
    with sample_db.sql_batches("from range(10000000), cleaning_rules") as batches:
        batches.read_next_batch()
        assert sample_db.sql(COUNT).fetchone() == (41,)
        with pytest.raises(LnsdbError, match="still reading"):
            sample_db.load_lyrics(part(0))
    run_cli("remove", 1, "--db", sample_db.path, env=os.environ | {"LNSDB_WAIT": "0"})
    with pytest.raises(pa.ArrowInvalid, match="closed"):
        batches.read_next_batch()


@pytest.mark.parametrize("files", [False, True])
def test_other_threads_read_beside_a_stream_and_do_not_wait_for_it_for_ever(sample_db, monkeypatch, files):
    monkeypatch.setenv("LNSDB_WAIT", "0.5")
    with sample_db.sql_batches("from song_scores", files=files), ThreadPoolExecutor(1) as pool:
        assert sample_db.sql(COUNT, files=files).fetchone() == (41,)
        assert pool.submit(sample_db.sql, COUNT, files=files).result().fetchone() == (41,)
        with pytest.raises(LnsdbError, match="locked by a stream or a query in another thread"):
            pool.submit(sample_db.load_lyrics, part(0)).result()
    assert sample_db.load_lyrics(part(0)).added == 20


def test_a_verb_says_that_it_waits_and_then_gives_up_or_goes_on(sample_db):
    with duckdb.connect(sample_db.path):
        refused = run_cli("info", "--db", sample_db.path, check=False, env=os.environ | {"LNSDB_WAIT": "1.5"})
        patient = subprocess.Popen(command("info", "--db", sample_db.path), stderr=subprocess.PIPE, text=True)
        assert "Waiting up to 30 seconds" in patient.stderr.readline()
    assert refused.returncode == 1 and "locked by another program after 1.5 seconds" in refused.stderr
    assert patient.wait() == 0


def test_a_read_only_file_is_compared_and_left_as_it_was(sample_db):
    before = sample_db.path.read_bytes()
    sample_db.path.chmod(0o444)
    compared = run_unprivileged("compare", "genre = 'pop'", "--db", sample_db.path)
    assert "median_z" in compared.stdout and "Not stored" in compared.stderr
    assert "read-only" in run_unprivileged("load", "lyrics", SAMPLE, "--db", sample_db.path, check=False).stderr
    assert sample_db.path.read_bytes() == before
