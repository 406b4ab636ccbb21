import os
import signal
import subprocess
import sys

import pyarrow as pa
import pytest
from corpus import generated_songs

import lnsdb
from lnsdb.novelty import preparing
from lnsdb.parallel import cores
from lnsdb.text import workers
from lnsdb.text.workers import Workers

pytestmark = pytest.mark.skipif(cores() == 1, reason="one core starts no workers")


def test_only_enough_text_starts_processes():
    with Workers() as call:
        call.expect(1000)
        assert call(os.getpid) == os.getpid()
        call.expect(10**8)
        assert len({call(os.getpid) for _ in range(4)} - {os.getpid()}) > 1


def test_a_workers_error_or_death_is_reported():
    with Workers() as call:
        call.expect(10**8)
        with pytest.raises(ValueError, match="rain"):
            call(float, "rain")
        with pytest.raises(lnsdb.LnsdbError, match="worker process stopped"):
            call(os._exit, 1)


def test_workers_give_what_one_process_gives(db, monkeypatch):
    pages = [
        "Ferry Lyrics[Verse 1]\nRow, row<br>homeward x2\n3Embed",
        "1. Ferry\n2. Static\n3. Orchard\n4. Comet",
        None,
    ]
    texts = [*generated_songs()["lyrics"].to_pylist()[:200], *pages]
    songs = pa.table({"lyrics": texts})
    scores, words = lnsdb.score_songs(songs).dicts(), list(lnsdb.clean_songs(songs))
    assert (words[-3], scores[-2]["status"]) == ("row row homeward", "not_a_lyric")

    monkeypatch.setattr(workers, "_BYTES_WORTH_SHARING", 0)
    db.load_lyrics(songs)
    assert db.sql("from song_scores order by song_id").dicts() == lnsdb.score_songs(songs).dicts() == scores
    assert list(lnsdb.clean_songs(songs)) == words


def test_forgetting_words_changes_no_score(monkeypatch):
    texts = generated_songs()["lyrics"].to_pylist()[:5]
    expected = list(map(lnsdb.score, texts))
    monkeypatch.setattr(preparing, "_WORDS_REMEMBERED", 10)
    assert list(map(lnsdb.score, texts)) == expected


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import lnsdb, pyarrow\nprint(len(lnsdb.score_songs(pyarrow.table({'lyrics': ['rain ' * 20] * 50_000}))))"
    )
    assert subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True).stdout.split() == [b"50000"]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_workers_end_quietly_with_their_parent(ending):
    script = """
import sys
from lnsdb.text import Workers
try:
    with Workers() as call:
        call.expect(10**8)
        print("started", flush=True)
        sys.stdin.read()
except KeyboardInterrupt:
    pass
"""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **pipes) as parent:
        assert parent.stdout.readline().strip() == b"started"
        os.killpg(parent.pid, ending)
        # The workers share this pipe, so it closes only when the last of them has gone.
        assert parent.communicate(timeout=60)[1] == b""
