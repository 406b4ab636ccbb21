"""Check that known acts are whole on real lyrics, and draw joined names for somebody to read.

Usage: python benchmarks/acts.py LYRICS... [--draw 50] [--seed 0]
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

import lnsdb

WHOLE = {"Neil Young": "young, neil", "Billy Joel": "billy joe", "Beyoncé": "Beyonce Knowles"}
_JOINS = """
select arg_max(tidied, (songs, tidied)) as spelling, name
from names
where kind = 'artist' and split_part(key, ' ', 1) <> folded
group by folded, name
order by all
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lyrics", type=Path, nargs="+")
    parser.add_argument("--draw", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = lnsdb.connect(Path(folder, "acts.duckdb"))
        database.load_lyrics(arguments.lyrics)
        shown = dict(database.sql("select distinct artist_credit, artist from song_scores"))
        lyrics = dict(database.sql("select artist, lyrics from artist_scores"))
        joins = list(database.sql(_JOINS))
    print(f"{len(joins)} names are joined to another.")
    for spelling, name in random.Random(arguments.seed).sample(joins, min(arguments.draw, len(joins))):
        print(f"  {spelling} -> {name}")
    failed = False
    for artist, spelling in WHOLE.items():
        is_whole = shown.get(spelling) == artist and artist in lyrics
        print(f"{artist}: {f'whole, with {lyrics[artist]} lyrics' if is_whole else 'NOT WHOLE'}")
        failed |= not is_whole
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
