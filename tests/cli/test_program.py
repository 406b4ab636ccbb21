import csv
import io
import os
import pty
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from corpus import SAMPLE, cli_rows, command, generated_songs, run_cli

import lnsdb

LYRIC = "The ferry leans against the pier\nIts rusty windows full of gulls\nI'm waitin' here"


def test_one_lyric_is_scored_with_no_database(tmp_path):
    [row] = cli_rows("score", "-", stdin=LYRIC, cwd=tmp_path)
    assert (row["status"], row["lns"]) == ("scored", lnsdb.score(LYRIC).lns)
    assert list(tmp_path.iterdir()) == []


def test_the_sample_replaces_no_file(tmp_path):
    lnsdb.sample(tmp_path / "songs.csv")
    assert (tmp_path / "songs.csv").read_bytes() == SAMPLE.read_bytes()
    (tmp_path / "songs.csv").write_text("mine")
    assert "already exists" in run_cli("sample", "songs.csv", cwd=tmp_path, check=False).stderr
    assert (tmp_path / "songs.csv").read_text() == "mine"


@pytest.mark.parametrize("group", [[], ["load"], ["subjects"]], ids=str)
def test_help_cuts_no_summary_short(group):
    commands = run_cli(*group, "--help", env=os.environ | {"COLUMNS": "80"}).stdout.partition("Commands:")[2]
    assert commands and "..." not in commands


def test_clean_prints_one_lyric_a_line(tmp_path):
    (tmp_path / "songs.csv").write_text("title,lyrics\nA,\"[Chorus]\nI'm runnin'\"\nB,\nC,Жук colour\n", "utf-8")
    done = run_cli("clean", tmp_path / "songs.csv", env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert done.stdout == "i am running\n\nжук color\n"
    assert lnsdb.clean("I'm runnin'") == ["i", "am", "running"]


def test_a_code_page_can_be_named(tmp_path):
    (tmp_path / "songs.csv").write_text("title,lyrics\nЖук,Жук жужжит\n", "cp1251")
    arguments = ("songs.csv", "--encoding", "cp1251")
    assert run_cli("clean", *arguments, cwd=tmp_path).stdout == "жук жужжит\n"
    assert cli_rows("score", *arguments, cwd=tmp_path)[0]["title"] == "Жук"
    run_cli("load", "lyrics", *arguments, cwd=tmp_path)
    assert cli_rows("sql", "select title from songs", cwd=tmp_path) == [{"title": "Жук"}]


def test_load_then_top_with_the_database_from_the_environment(tmp_path):
    env = os.environ | {"LNSDB_DB": str(tmp_path / "mine.duckdb")}
    loaded = run_cli("load", "lyrics", SAMPLE, env=env)
    assert (loaded.stdout, "41 scored" in loaded.stderr) == ("", True)
    rows = list(csv.DictReader(io.StringIO(run_cli("top", "artists", "--format", "csv", env=env).stdout)))
    assert [row["artist"] for row in rows[::3]] == ["Obsidian Vespers", "The Porch Lights"]


def test_calibrate_and_switch_back(generated_db):
    assert "720 lyrics, 2,000 draws" in run_cli("calibrate", "--draws", 2000, "--db", generated_db.path).stderr
    assert "(reference)" in run_cli("calibrate", "--use", "reference", "--db", generated_db.path).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "missing.txt"], "missing.txt"),
        (["score", SAMPLE, "--encoding", "klingon"], "--encoding"),
        (["top", "artists"], "no such database"),
        (["load", "lyrics", SAMPLE, "--column", "lyrics"], "ROLE=HEADER"),
        (["load", "lyrics", SAMPLE, "--db", "no/such/folder/x.duckdb"], "cannot be opened"),
        (["load", "frequencies"], "either a FILE"),
        (["calibrate", "--draws", 0], "--draws"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, arguments, message):
    done = run_cli(*arguments, check=False, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert message in line


def test_long_work_shows_a_progress_bar_on_a_terminal(generated_db):
    terminal, program_end = pty.openpty()
    arguments = command("calibrate", "--draws", 300_000, "--db", generated_db.path)
    with subprocess.Popen(arguments, stderr=program_end, env=os.environ | {"TERM": "xterm"}):
        shown = b""
        while b"Songs are now" not in shown and b"lnsdb:" not in shown and b"Traceback" not in shown:
            shown += os.read(terminal, 4096)
    assert b"Simulating" in shown


def test_a_closed_pipe_is_quiet(tmp_path):
    pq.write_table(generated_songs(), tmp_path / "songs.parquet")
    with subprocess.Popen(
        command("clean", tmp_path / "songs.parquet"), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as clean:
        clean.stdout.readline()
        clean.stdout.close()
        assert clean.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"duckdb", "numpy", "pyarrow", "rich.console"}),
        (["score", "-"], {"jinja2", "matplotlib", "numba", "rich.console", "scipy", "sklearn", "sqlglot"}),
    ],
)
def test_quick_commands_import_nothing_heavy(arguments, unwanted):
    traced = [sys.executable, "-X", "importtime", "-m", "lnsdb", *arguments]
    done = subprocess.run(traced, input=LYRIC, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & unwanted


COMPILING_PROGRAM = """
from concurrent.futures import ThreadPoolExecutor
from lnsdb.cli.progress_bar import {telling}
from lnsdb.compiled import kernel

@kernel
def double(number):
    return 2 * number

with {telling}(), ThreadPoolExecutor() as pool:
    answer = pool.submit(double, 21).result()
print("Answer:", answer)
"""


@pytest.mark.parametrize("telling", ["progress_bar", "compiling_noted"])
def test_a_terminal_is_told_of_compiling_only_when_it_happens(tmp_path, telling):
    (tmp_path / "program.py").write_text(COMPILING_PROGRAM.format(telling=telling))

    def shown():
        terminal, program_end = pty.openpty()
        program, env = [sys.executable, tmp_path / "program.py"], os.environ | {"TERM": "xterm"}
        with subprocess.Popen(program, stdout=program_end, stderr=program_end, env=env):
            text = b""
            while b"Answer: 42" not in text and b"Traceback" not in text:
                text += os.read(terminal, 4096)
        return text

    assert b"Compiling" in shown()
    assert shown().strip() == b"Answer: 42"
