"""Time the interfaces that store nothing, on one text and on many, against score_songs.

python benchmarks/texts.py CORPUS.parquet [TEXTS]

The file needs the columns `title` and `lyrics`. Times are processor seconds, with those of worker processes.
"""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb
import pyarrow as pa

import lnsdb

TEXTS = 20_000
SINGLE_CALLS = 100
INTERFACES = (
    "score_songs",
    "subjects",
    "embed",
    "LyricFeatures",
    "text_score",
    "text_measures",
    "text_subjects",
    "text_vector",
)


def seconds(work: Callable[..., object], *batches: pa.Table) -> float:
    before = sum(os.times()[:4])
    for batch in batches:
        work(batch)
    return (sum(os.times()[:4]) - before) / len(batches)


def interface(name: str) -> Callable[[pa.Table], object]:
    if name == "score_songs":
        return lnsdb.score_songs
    if name == "LyricFeatures":
        return lnsdb.LyricFeatures(title="title").transform
    if hasattr(lnsdb, name):
        return lambda songs: getattr(lnsdb, name)(songs["lyrics"], songs["title"])
    connection = duckdb.connect()
    connection.execute("set enable_progress_bar = false")
    lnsdb.register_functions(connection)
    return lambda songs: connection.from_arrow(songs).select(f"{name}(lyrics, title)").to_arrow_table()


def row(name: str, songs: pa.Table) -> str:
    work = interface(name)
    work(songs.slice(0, 1))
    one = seconds(work, *(songs.slice(1 + at, 1) for at in range(SINGLE_CALLS)))
    many = seconds(work, songs)
    return f"| `{name}` | {1000 * one:.0f} | {many:.1f} |"


def table(paths: Sequence[str | Path], count: int = TEXTS) -> Iterator[str]:
    sample = "select title, lyrics from read_parquet(?) where lyrics is not null order by md5(lyrics) limit ?"
    songs = duckdb.sql(sample, params=[list(map(str, paths)), count]).to_arrow_table()
    yield f"| Interface | One text, ms | {len(songs):,} texts, s |\n|---|---|---|"
    # A process each, so that none finds the tokens that another has cleaned.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in INTERFACES:
            yield pool.submit(row, name, songs).result()


def main(path: str, count: str | int = TEXTS) -> None:
    for line in table([path], int(count)):
        print(line, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
