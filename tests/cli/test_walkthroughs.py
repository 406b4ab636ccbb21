"""Runs the commands of docs/guide.md as they are written, and checks the answers."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet
import pytest

PAGE = Path(__file__).parents[2] / "docs" / "guide.md"
PREAMBLE, TEACHER, JOURNALIST, ENGINEER, *_ = PAGE.read_text(encoding="utf-8").split("\n## ")
SHELL = 'python() { "$PYTHON" "$@"; }; lnsdb() { python -m lnsdb "$@"; }; '

pytestmark = pytest.mark.skipif(not shutil.which("sh"), reason="the page is written for a POSIX shell")


def commands(section):
    for language, block in re.findall(r"```(\w+)\n(.*?)```", PREAMBLE + section, re.DOTALL):
        yield from block.splitlines() if language == "sh" else ['python -c "$SCRIPT"']


def follow(steps, folder):
    """What each step printed."""
    [script] = re.findall(r"```python\n(.*?)```", ENGINEER, re.DOTALL)
    environment = os.environ | {"PYTHON": sys.executable, "SCRIPT": script}
    printed = {}
    for step in steps:
        done = subprocess.run(
            ["sh", "-c", SHELL + step], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
        )
        if "subjects tag" in step and re.search(r"lnsdb\[embed\]|huggingface.co gave no", done.stderr):
            pytest.skip("the sentence encoder is not to be had")
        assert done.returncode == 0, f"{step}\n{done.stderr}"
        printed[step] = done.stdout
    return lambda part: next(text for step, text in printed.items() if part in step)


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_the_teacher(tmp_path):
    printed = follow([step for step in commands(TEACHER) if "subject" not in step], tmp_path)
    assert "Sunday Dress" in printed("--coverage 95")
    assert "County Line" not in printed("--coverage 95")
    assert "County Line" in printed("--word-list")
    assert "boots¹" in printed("explain")
    assert "boots" in [row["word"] for row in table(tmp_path / "hard_words.csv")]


def test_the_teacher_picks_by_subject(tmp_path):
    printed = follow([step for step in commands(TEACHER) if re.search("copy|load|subject", step)], tmp_path)
    assert "County Line" in printed("--subject places")


def test_the_journalist(tmp_path):
    printed = follow(commands(JOURNALIST), tmp_path)
    artists = [row["artist"] for row in table(tmp_path / "artists.csv")]
    assert (artists[0], artists[-1]) == ("Obsidian Vespers", "The Porch Lights")
    assert "95% interval" in printed("explain --artist")
    assert "mattr" in printed("--measure")
    assert "Obsidian Vespers" in (tmp_path / "story.html").read_text(encoding="utf-8")
    assert list((tmp_path / "figures").glob("*.png"))


def test_the_recommender_engineer(tmp_path):
    printed = follow(commands(ENGINEER), tmp_path)
    assert [song["external_id"][0] for song in json.loads(printed("similar --id"))] == ["s"] * 5
    assert {40 <= float(row["lns"]) <= 70 for row in table(tmp_path / "playlist.csv")} == {True}
    assert list((tmp_path / "features").rglob("*.parquet"))
    features = pyarrow.parquet.read_table(tmp_path / "features.parquet")
    assert (len(features), len(features.drop_null())) == (41, 41)
    assert 0 < float(printed("$SCRIPT")) <= 100
