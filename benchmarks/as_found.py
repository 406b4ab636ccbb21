"""Check the counts and names that lnsdb reads from other people's files, saved as they were found.

Usage: python benchmarks/as_found.py FOLDER

Counts are the collection's own. Names are compared with a plain, separate reading of each file.
"""

import argparse
import csv
import json
import re
import sqlite3
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

import openpyxl

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.songs import SongReader

Names = Iterable[tuple[Any, Any]]


def in_csv(artist: str, title: str) -> Callable[[Path], Names]:
    def names(path: Path) -> Names:
        with path.open(encoding="utf-8", newline="") as file:
            return [(row.get(artist), row.get(title)) for row in csv.DictReader(file)]

    return names


def in_quoted_lines(path: Path) -> Names:
    return re.findall(r'^"(.*?)","http.*?","(.*?)","http', path.read_text("utf-8"), re.MULTILINE)


def in_json(path: Path) -> Names:
    document = json.loads(path.read_bytes())
    songs = document["songs"] if isinstance(document, dict) else document
    return [(song["artist"], song["title"]) for song in songs]


def in_workbook(path: Path) -> Names:
    return [(None, row[0]) for row in openpyxl.load_workbook(path).active.iter_rows(2, values_only=True)]


def in_database(path: Path) -> Names:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute("select artist, title from lyrics").fetchall()


def in_files(names: Callable[[Path], Any]) -> Callable[[Path], Names]:
    return lambda folder: [names(path) for path in folder.rglob("*") if path.is_file()]


def tags(path: Path) -> tuple[str, str]:
    lines = path.read_text("utf-8-sig").splitlines()
    found = {line[1:3]: line.strip()[4:-1] for line in lines if line.startswith(("[ar:", "[ti:"))}
    return found["ar"], found["ti"]


BARE_NAMES = in_files(lambda path: (None, path.name.removesuffix(".txt")))
# Item, pattern, songs, and how to find their artists and titles.
CHECKS = [
    ("pandas_index.csv", None, 125, in_csv("Artist", "Title")),
    ("unescaped_quotes.csv", None, 100, in_quoted_lines),
    ("crlf_multiline.csv", None, 200, in_csv("artist", "title")),
    ("section_marks.csv", None, 103, in_csv("artist", "song title")),
    ("id_and_lyrics_only.csv", None, 281, in_csv("artist", "title")),
    ("nested_array.json", None, 80, in_json),
    ("lyricsgenius_artist.json", None, 9, in_json),
    ("workbook.xlsx", None, 565, in_workbook),
    ("two_tables.db", None, 4, in_database),
    ("lrc", None, 9, in_files(tags)),
    ("artist_dash_title", None, 50, in_files(lambda path: path.stem.split(" - ", 1))),
    ("album_tree", None, 20, BARE_NAMES),
    ("album_tree", "{artist}/{album}/{title}", 20, in_files(lambda path: (path.parts[-3], path.name))),
    ("artist_folders", None, 141, BARE_NAMES),
    ("artist_folders", "{artist}/{title}", 141, in_files(lambda path: (path.parts[-2], path.stem))),
    ("not_utf8", None, 20, BARE_NAMES),
    ("not_utf8", "{artist}-{title}~{plays}", 20, in_files(lambda path: re.split("[-~]", path.stem)[:2])),
    ("genius_residue", None, 30, BARE_NAMES),
]
EMPTY_LYRICS = {"pandas_index.csv": 3, "id_and_lyrics_only.csv": 198, "workbook.xlsx": 157}


def tally(names: Names) -> Counter[tuple[str, ...]]:
    return Counter(tuple(" ".join(str(name or "").split()) for name in pair) for pair in names)


def misses(path: Path, pattern: str | None, count: int, names: Names) -> list[str]:
    try:
        songs = [song for batch in SongReader([path], pattern=pattern) for song in batch.to_pylist()]
    except LnsdbError as error:
        return [str(error)]
    found = [] if len(songs) == count else [f"{len(songs)} songs, not {count}"]
    empty = sum(not song["lyrics"] for song in songs)
    if empty != EMPTY_LYRICS.get(path.name, empty):
        found.append(f"{empty} empty lyrics, not {EMPTY_LYRICS[path.name]}")
    if wrong := tally((song["artist"], song["title"]) for song in songs) - tally(names):
        found.append(f"{wrong.total()} wrong names, such as {next(iter(wrong))}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    failed = False
    for item, pattern, count, names in CHECKS:
        found = misses(folder / item, pattern, count, names(folder / item))
        print(f"{item:26} {pattern or '':26} {count:4}  {'; '.join(found) or 'ok'}")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
