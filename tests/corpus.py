"""Invented songs, and a way to run the real program on them."""

import json
import os
import subprocess
import sys
from functools import cache

import numpy as np
import pyarrow as pa

import lnsdb
from lnsdb.resources import DATA
from lnsdb.store import run
from lnsdb.text import ENGLISH

SAMPLE = DATA / "sample" / "songs.csv"


@cache
def plain_words():
    """Some 6,000 words that cleaning leaves alone, commonest first."""
    commonest = sorted(ENGLISH.document_counts.items(), key=lambda row: (-row[1], row[0]))[:7000]
    words = [word for word, _ in commonest if len(word) > 2 and ENGLISH.in_dictionary(word)]
    cleaned = lnsdb.clean_songs(pa.table({"lyrics": [f"and {word} again" for word in words]}))
    return np.array([word for word, line in zip(words, cleaned, strict=True) if line == f"and {word} again"])


def generated_lyric(rng, words, rarity=0.5):
    """One line of Zipf-distributed words. A higher rarity, from 0 to 1, flattens the distribution."""
    weights = np.arange(3, len(plain_words()) + 3) ** (0.4 * rarity - 1.4)
    return " ".join(rng.choice(plain_words(), words, p=weights / weights.sum()))


@cache
def generated_songs(songs=720, artists=24, seed=0):
    """Songs whose novelty rises with the artist's number. One in twelve is long."""
    rng = np.random.default_rng(seed)
    rows = []
    for number in range(songs):
        artist = number % artists
        words = int(rng.integers(1100, 1600) if number // artists % 12 == 0 else rng.integers(40, 500))
        rows.append(
            {
                "id": f"g{number}",
                "artist": f"Act {artist:02}",
                "title": f"Song {number}",
                "album": f"Album {number // artists % 3}",
                "year": 1970 + 2 * artist,
                "genre": ("pop", "folk", "metal")[3 * artist // artists],
                "views": int(rng.integers(1000) + 100 * (artists - artist)),
                "lyrics": generated_lyric(rng, words, artist / artists),
            }
        )
    return pa.Table.from_pylist(rows)


def give_tags(db, query):
    """As a release brings them. The query gives a song_id, its subjects and their scores."""
    with db.writing() as connection:
        connection.execute(f"insert into tags select *, true, null from ({query})")
        run(connection, "store/adopt_results")


def command(*arguments):
    return [sys.executable, "-m", "lnsdb", *map(str, arguments)]


def run_cli(*arguments, stdin="", check=True, under=(), **options):
    done = subprocess.run([*under, *command(*arguments)], input=stdin, capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert not check or done.returncode == 0, done.stderr
    return done


def run_unprivileged(*arguments, **options):
    """Without root's right to write to read-only files."""
    under = ["setpriv", "--securebits=+noroot", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return run_cli(*arguments, under=under, **options)


def cli_rows(*arguments, **options):
    return json.loads(run_cli(*arguments, "--format", "json", **options).stdout)
