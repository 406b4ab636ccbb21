import os
import subprocess
import sys

import pyarrow as pa
import pytest
from corpus import generated_songs

import lnsdb
from lnsdb.pipeline import preparing
from lnsdb.pipeline.parallel import cores
from lnsdb.pipeline.workers import over_lyrics

pytestmark = pytest.mark.skipif(cores() == 1, reason="one core starts no workers")
BATCHES = [pa.record_batch({"lyrics": ["rain"] * size}) for size in range(1, 30)]


def count_in_process(lyrics):
    return len(lyrics), os.getpid()


def die(lyrics):
    os._exit(1)


def importable(function):
    """pytest loads this file under a name that another process cannot import."""
    from database import test_workers

    return getattr(test_workers, function.__name__)


def test_results_come_in_order_from_other_processes():
    results = [result for _, result in over_lyrics(importable(count_in_process), BATCHES)]
    assert [size for size, _ in results] == list(range(1, 30))
    assert len({pid for _, pid in results} - {os.getpid()}) > 1


def test_a_workers_error_or_death_is_reported():
    with pytest.raises(TypeError):
        list(over_lyrics(float, BATCHES))
    with pytest.raises(lnsdb.LnsdbError, match="worker process stopped"):
        list(over_lyrics(importable(die), BATCHES))


def test_workers_give_what_one_process_gives(db, generated_template, tmp_path):
    songs = generated_songs()
    padded = pa.concat_tables([songs, *[songs.slice(0, 1).set_column(7, "lyrics", [["la"]])] * 30_000]).combine_chunks()
    # Interleaved, so that every worker gets some of the songs.
    padded = padded.take([row for song in range(720) for row in (song, *range(720 + 41 * song, 761 + 41 * song))])
    db.load_lyrics(padded)
    query = "select external_id, lns from song_scores where status = 'scored' order by 1"
    assert db.sql(query).fetchall() == generated_template.sql(query).fetchall()
    assert [row["lns"] for row in lnsdb.score_songs(padded).dicts()[::42]] == lnsdb.score_songs(songs).df()[
        "lns"
    ].tolist()
    assert list(lnsdb.clean_songs(padded))[::42] == songs["lyrics"].to_pylist()


def test_forgetting_words_changes_no_score(monkeypatch):
    texts = generated_songs()["lyrics"].to_pylist()[:5]
    expected = list(map(lnsdb.score, texts))
    monkeypatch.setattr(preparing, "_WORDS_REMEMBERED", 10)
    assert list(map(lnsdb.score, texts)) == expected


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import lnsdb, pyarrow\nprint(len(lnsdb.score_songs(pyarrow.table({'lyrics': ['rain'] * 50_000}))))"
    )
    assert subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True).stdout.split() == [b"50000"]
