import os
import pty
import re
import subprocess
from contextlib import suppress

import duckdb
import pyarrow as pa
import pytest
from corpus import command, generated_songs, run_cli, run_unprivileged

import lnsdb

CODES = "\x1b]0;title\x07\x9b2J"


def on_a_terminal(*arguments, on_text=lambda shown: None, **environment):
    """All that the program sends to a terminal."""
    screen, program = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"} | environment
    with subprocess.Popen(command(*arguments), stdout=program, stderr=program, env=environment):
        os.close(program)
        shown = b""
        with suppress(OSError):
            while more := os.read(screen, 65536):
                shown += more
                on_text(shown)
    os.close(screen)
    return shown.decode()


@pytest.fixture(scope="module")
def coded_db(tmp_path_factory):
    db = lnsdb.connect(tmp_path_factory.mktemp("coded") / "lyrics.duckdb")
    songs = generated_songs().slice(24, 24).to_pylist()
    names = {"artist": f"Ana{CODES}", "title": f"Ferry{CODES}"}
    db.load_lyrics(pa.Table.from_pylist([song | names for song in songs]))
    db.load_chart(f"hits{CODES}", pa.Table.from_pylist([names]))
    return db


@pytest.mark.parametrize(
    "arguments",
    [
        *(["top", "songs", "--format", each] for each in ("table", "csv", "json")),
        *(["explain", "--song-id", 1, "--format", each] for each in ("table", "json")),
        ["sql", "select [title] from songs", "--format", "csv"],
        ["sql", "pivot songs on title using count(*) group by artist", "--format", "csv", "--exact"],
        ["sql", "select error(title) from songs"],
        ["explain", "--title", "Ferr"],
        ["chart", "unknown"],
    ],
    ids=str,
)
def test_stored_text_cannot_drive_a_terminal(coded_db, arguments):
    shown = on_a_terminal(*arguments, "--db", coded_db.path, TERM="dumb")
    assert "]0;title" in shown
    assert not re.search("[\x07\x1b\x9b]", shown)


def test_piped_csv_has_no_terminal_codes_but_a_file_is_exact(coded_db, tmp_path):
    query = ["sql", "select title || e'\\n\\t.' from songs limit 1", "--format", "csv", "--db", coded_db.path]
    assert run_cli(*query).stdout.endswith('"Ferry ]0;title  2J\n\t."\n')
    assert CODES in run_cli(*query, "--exact").stdout
    with (tmp_path / "out.csv").open("w") as file:
        subprocess.run(command(*query), stdout=file, check=True)
    assert CODES in (tmp_path / "out.csv").read_text("utf-8")


def test_the_notice_of_waiting_has_a_line_of_its_own(sample_db):
    with duckdb.connect(sample_db.path) as holder:
        shown = on_a_terminal(
            "reclean", "--db", sample_db.path, on_text=lambda shown: b"Waiting" in shown and holder.close()
        )
    assert f"{sample_db.path} is in use. Waiting up to 30 seconds for it." in shown.splitlines()


def test_a_failed_write_names_its_file(sample_db, tmp_path):
    query = ["sql", "from range(100000)", "--db", sample_db.path]
    (tmp_path / "shut").mkdir(0o555)
    refused = run_unprivileged(*query, "-o", "shut/a.csv", cwd=tmp_path, check=False)
    assert refused.stderr == f"lnsdb: shut/a.csv: cannot be written: {tmp_path / 'shut'} is read-only.\n"
    for name in ("a.csv", "a.parquet"):
        full = run_cli(*query, "-o", name, cwd=tmp_path, check=False, under=["prlimit", "--fsize=20000"])
        assert full.stderr == f"lnsdb: {name}: cannot be written: File too large.\n"
    with open("/dev/full", "w") as full_disk:  # noqa: PTH123
        done = subprocess.run(command(*query), stdout=full_disk, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "lnsdb: Standard output cannot be written: No space left on device.\n"


@pytest.mark.parametrize(
    "arguments", [["remove"], ["explain", "--song-id"], ["similar", "--song-id"], ["subjects", "train", "--seed"]]
)
def test_a_number_too_large_is_refused(sample_template, arguments):
    done = run_cli(*arguments, 10**40, "--db", sample_template.path, check=False)
    assert (done.returncode, "too large" in done.stderr) == (2, True)
