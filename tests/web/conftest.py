import json
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pyarrow as pa
import pytest
from corpus import SAMPLE
from hostile import SONGS

import lnsdb
from lnsdb.web import create_app, prepare


@pytest.fixture(scope="session")
def explored(tmp_path_factory):
    """The sample and the hostile songs, measured and tagged. Tests only read it."""
    database = lnsdb.connect(tmp_path_factory.mktemp("explored") / "explored.duckdb")
    database.load_lyrics(SAMPLE)
    # From a file, so that the songs have audio files beside it.
    (file := database.path.with_name("hostile.json")).write_text(json.dumps(SONGS))
    database.load_lyrics(file)
    database.load_chart("hits", pa.Table.from_pylist(SONGS).select(["artist", "title"]))
    prepare(database)
    return database


@pytest.fixture(scope="session")
def client(explored):
    return create_app(explored).test_client()


@pytest.fixture
def own_db(explored, tmp_path):
    return lnsdb.connect(shutil.copy(explored.path, tmp_path))


@pytest.fixture(scope="session")
def serving():
    """Runs the command, and gives its process and its address."""

    @contextmanager
    def started(*arguments):
        command = [sys.executable, "-m", "lnsdb", "serve", "--port", "0", *map(str, arguments)]
        # A job in the background inherits a deafness to Ctrl-C.
        hearing = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=hearing) as process:
            try:
                yield process, next(word for line in process.stderr for word in line.split() if "http://" in word)
            finally:
                process.kill()

    return started
