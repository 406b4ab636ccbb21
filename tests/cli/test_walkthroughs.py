"""Runs the README, the walkthroughs of the guide and those of 0.1.0 as they are written, and checks the answers."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow.csv
import pyarrow.parquet
import pytest
from corpus import generated_lyric

ROOT = Path(__file__).parents[2]
PAGES = {"guide": ROOT / "docs" / "guide.md", "0.1.0": ROOT / "tests" / "version_1" / "walkthroughs.md"}
SHELL = 'python() { "$PYTHON" "$@"; }; lnsdb() { python -m lnsdb "$@"; }; '

pytestmark = pytest.mark.skipif(not shutil.which("sh"), reason="the walkthroughs are written for a POSIX shell")


def commands(page, heading):
    preamble, *sections = page.read_text(encoding="utf-8").split("\n## ")
    [section] = [section for section in sections if section.startswith(heading)]
    for language, block in blocks(preamble + section):
        yield from steps_of(language, block)


def blocks(text):
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def steps_of(language, block):
    return block.splitlines() if language == "sh" else [f"python -c {shlex.quote(block)}"]


def walkthrough(heading):
    """Gives a test the `steps` of each page, and only once where the pages agree."""
    pages = {}
    for name, page in PAGES.items():
        pages.setdefault(tuple(commands(page, heading)), []).append(name)
    return pytest.mark.parametrize("steps", pages, ids=["+".join(names) for names in pages.values()])


def follow(steps, folder):
    """What a step printed, by a part of its command."""
    environment = os.environ | {"PYTHON": sys.executable}
    printed = {}
    for step in steps:
        done = subprocess.run(
            ["sh", "-c", SHELL + step], cwd=folder, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, f"{step}\n{done.stderr}"
        printed[step] = done.stdout
    return lambda part: next(text for step, text in printed.items() if part in step)


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_the_readme_prints_what_it_shows(tmp_path):
    """A block of text is what the command before it prints, up to any dots."""
    opening, _, tour = (ROOT / "README.md").read_text("utf-8").partition("\n## ")
    (_, first_command), (_, shown) = blocks(opening)[:2]
    printed = follow([first_command.rpartition(".venv/bin/")[2]], ROOT)
    assert printed("lnsdb").startswith(shown.removesuffix("...\n"))

    last_printed = None
    for language, block in blocks(tour):
        if language == "text":
            assert last_printed == block
        else:
            steps = steps_of(language, block)
            last_printed = follow(steps, tmp_path)(steps[-1])
    assert "Obsidian Vespers" in last_printed


@walkthrough("A teacher")
def test_the_teacher(steps, tmp_path):
    printed = follow(steps, tmp_path)
    assert "Sunday Dress" in printed("--coverage 95")
    assert "County Line" not in printed("--coverage 95")
    assert "County Line" in printed("--word-list")
    if any("lnsdb worksheet" in step for step in steps):
        assert "River Road" in printed("search travel")
        assert (tmp_path / "travel.html").read_text("utf-8").count('class="gap-fill"') == 3
        assert "Words above A2" in (tmp_path / "county.html").read_text("utf-8")
    else:
        assert "boots¹" in printed("explain")
        assert "boots" in [row["word"] for row in table(tmp_path / "hard_words.csv")]
    assert "ex-lover" in printed("subjects tag")
    if any("--subject travel" in step for step in steps):
        assert "River Road" in printed("--subject travel")


@walkthrough("A journalist")
def test_the_journalist(steps, tmp_path):
    printed = follow(steps, tmp_path)
    artists = [row["artist"] for row in table(tmp_path / "artists.csv")]
    assert (artists[0], artists[-1]) == ("Obsidian Vespers", "The Porch Lights")
    assert "95% interval" in printed("explain --artist")
    assert "mattr" in printed("--measure")
    assert "Obsidian Vespers" in (tmp_path / "story.html").read_text(encoding="utf-8")
    assert list((tmp_path / "figures").glob("*.png"))


def test_the_largest_vocabulary_in_rap(tmp_path):
    rng = np.random.default_rng(0)
    acts = [("Plain", "rap", 0.1, 40), ("Wordy", "Rap;Soul", 0.6, 40), ("Bard", "rap", 1, 3), ("Bard", "folk", 1, 40)]
    songs = [
        {"artist": artist, "title": f"{genre} {number}", "genre": genre, "lyrics": generated_lyric(rng, 1000, rarity)}
        for artist, genre, rarity, count in acts
        for number in range(count)
    ]
    pyarrow.csv.write_csv(pyarrow.Table.from_pylist(songs), tmp_path / "corpus.csv")
    printed = follow(commands(PAGES["guide"], "The largest vocabulary in rap"), tmp_path)
    first, second = table(tmp_path / "rap.csv")
    assert [(row["rank"], row["artist"]) for row in (first, second)] == [("1", "Wordy"), ("2", "Plain")]
    assert int(first["low_vocabulary"]) > int(second["high_vocabulary"])
    assert "Bard" not in printed("--genre rap --measure vocabulary")
    assert (tmp_path / "rap.png").read_bytes().startswith(b"\x89PNG")
    assert "Bard" in printed("artists --measure vocabulary")


def test_the_researcher(tmp_path):
    """Pop comes to repeat its first line more and more, and folk never does."""
    rng, songs = np.random.default_rng(0), []
    for number in range(320):
        artist, genre = number // 8, ("pop", "folk")[number // 8 % 2]
        year = 1970 + artist + number % 8
        lines = [generated_lyric(rng, 8) for _ in range(16)]
        repeats = (year - 1970) // 5 if genre == "pop" else 0
        lyrics = "\n".join(lines[:1] * repeats + lines[repeats:])
        songs.append(
            {"artist": f"Act {artist}", "title": f"Song {number}", "year": year, "genre": genre, "lyrics": lyrics}
        )
    corpus = pyarrow.Table.from_pylist(songs)
    pyarrow.csv.write_csv(corpus, tmp_path / "corpus.csv")
    pyarrow.csv.write_csv(corpus[::3].select(["year", "title", "artist"]), tmp_path / "year_end.csv")

    printed = follow(commands(PAGES["guide"], "A researcher"), tmp_path)
    assert "within genres it rises" in printed("trend")
    assert "with artist and length held equal" in printed("--control")
    assert "songs of the same year there is no clear difference" in printed("compare")
    rows = {row["genre"]: row for row in table(tmp_path / "genres.csv")}
    assert (
        float(rows["folk"]["per_decade_low"])
        < 0
        < float(rows["folk"]["per_decade_high"])
        < float(rows["pop"]["per_decade_low"])
    )
    assert sum(int(row["n"]) for row in rows.values()) == 107
    assert "folk" in (tmp_path / "genres.svg").read_text(encoding="utf-8")


@walkthrough("A recommender engineer")
def test_the_recommender_engineer(steps, tmp_path):
    printed = follow(steps, tmp_path)
    assert [song["external_id"][0] for song in json.loads(printed("similar --id"))] == ["s"] * 5
    assert {40 <= float(row["lns"]) <= 70 for row in table(tmp_path / "playlist.csv")} == {True}
    assert list((tmp_path / "features").rglob("*.parquet"))
    features = pyarrow.parquet.read_table(tmp_path / "features.parquet")
    assert (len(features), len(features.drop_null())) == (41, 41)
    assert 0 < float(printed("db.score(")) <= 100
