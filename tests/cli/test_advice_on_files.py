"""Advice on a faulty file names only flags that its command has."""

import re
import sqlite3
from contextlib import closing

import pytest
from corpus import run_cli

COMMANDS = [
    "score",
    "explain",
    "load lyrics",
    "load frequencies",
    "load chart hits",
    "load subjects",
    "load interpretations",
    "top songs --word-list",
    "subjects tag --descriptions",
]
HEADERS = "artist, title, lyrics, word, document_count, subject, interpretation"


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("headers", "fault"), [(HEADERS, "would do"), ("alpha, beta", "column among")])
def test_advice_names_flags_that_the_command_has(command, headers, fault, sample_db, tmp_path):
    path = tmp_path / "two.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        cells = ", ".join(f"'1' as {header}" for header in headers.split(", "))
        connection.executescript(f"create table a as select {cells}; create table b as select {cells}")
    said = run_cli(*command.split(), path, "--db", sample_db.path, check=False).stderr
    assert fault in said
    offered = run_cli(*command.partition(" --")[0].split(), "--help").stdout
    assert set(re.findall(r" (--[a-z-]+)", said)) <= set(re.findall(r"--[a-z-]+", offered))
