"""Checks that a real corpus gives the same rows through a local Spark as by a plain load, and times both.

python benchmarks/spark.py DATA

DATA/lyrics has the corpus as Parquet files. It needs the `spark` extra and Java. Times are processor seconds.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import duckdb
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

import lnsdb
from lnsdb.defaults import MIN_SCORE

EQUAL = (
    *("songs", "song_texts", "song_scores", "lyric_words", "lyric_families"),
    *("song_audience", "song_measures", "song_vectors"),
)
# The last digits of a matrix product depend on a row's place in it.
MOST_TAG_GAP = 1e-6


def seconds_of(work: Callable[[], object]) -> float:
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def through_spark(corpus: Path, result: Path) -> None:
    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    settings = {"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False, "spark.driver.memory": "2g"}
    with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as spark:
        print(f"Starting Spark: {spent('java'):.1f} s")
        songs = spark.read.parquet(str(corpus))
        songs.mapInArrow(lnsdb.analyse_batches, lnsdb.analysed_schema(songs.schema)).write.parquet(str(result))
        print(f"With the pass: {spent('java'):.1f} s in Java and {spent('python'):.1f} s in its Python workers")


def spent(program: str) -> float:
    """By the child processes of this name, which are still running."""
    children = psutil.Process().children(recursive=True)
    return sum(sum(child.cpu_times()[:2]) for child in children if child.name().startswith(program))


def checks(data: Path, scratch: Path) -> Iterator[tuple[str, bool]]:
    corpus, result = scratch / "corpus.parquet", scratch / "result"
    tables = map(pq.read_table, sorted((data / "lyrics").glob("*.parquet")))
    songs = pa.concat_tables(tables, promote_options="default")
    pq.write_table(songs.append_column("id", [range(1, len(songs) + 1)]), corpus, row_group_size=10_000)
    del songs

    plain, loaded = lnsdb.connect(scratch / "plain.duckdb"), lnsdb.connect(scratch / "loaded.duckdb")
    through_spark(corpus, result)
    # Imports, word lists and compiling would fall to whichever load came first.
    warm = lnsdb.connect(scratch / "warm.duckdb")
    warm.load_lyrics(next(pq.ParquetFile(corpus).iter_batches(1000)))
    warm.measure()
    print(f"A plain load: {seconds_of(lambda: plain.load_lyrics(corpus)):.1f} s")
    notes: list[str] = []
    print(f"Loading the result: {seconds_of(lambda: notes.extend(loaded.load_lyrics(result).notes)):.1f} s")
    yield "no song is cleaned again", not any("cleaned again" in note for note in notes)
    print(f"Measuring the plain load: {seconds_of(plain.measure):.1f} s")
    print(f"Measuring the result: {seconds_of(loaded.measure):.1f} s")
    plain.tag_subjects()
    loaded.tag_subjects()

    connection = duckdb.connect()
    connection.execute("set enable_progress_bar = false")
    connection.execute(f"attach '{plain.path}' (read_only); attach '{loaded.path}' (read_only)")
    connection.execute(f"create view result as select id as song_id, * from '{result}/*.parquet'")
    yield from comparisons(connection)


def comparisons(connection: duckdb.DuckDBPyConnection) -> Iterator[tuple[str, bool]]:
    def same(name: str, expected: str, given: str) -> tuple[str, bool]:
        [(rows, checksum)], other = (
            connection.sql(f"select count(*), sum(hash(t)) from ({query}) t").fetchall() for query in (expected, given)
        )
        return f"{name}: all {rows:,} rows are equal", rows > 0 and other == [(rows, checksum)]

    for view in EQUAL:
        yield same(view, f"from plain.{view}", f"from loaded.{view}")
    for column, view in ("lnsdb_score", "song_scores"), ("lnsdb_measures", "song_measures"):
        given = f"select song_id, unnest({column}) from result semi join plain.{view} using (song_id)"
        stored = connection.sql(f"from plain.{view}").columns
        shared = ", ".join(name for name in connection.sql(given).columns if name in stored)
        yield same(column, f"select {shared} from plain.{view}", f"select {shared} from ({given})")
    own_vectors = "select song_id, lnsdb_vector as vector from result where vector is not null"
    yield same("lnsdb_vector", "from plain.song_vectors", own_vectors)

    own_tags = "(select song_id, unnest(lnsdb_subjects, recursive := true) from result)"
    for name, given in ("song_subjects", "loaded.song_subjects"), ("lnsdb_subjects", own_tags):
        [(rows, gap)] = connection.sql(
            f"""select count(*), max(abs(coalesce(a.score, {MIN_SCORE}) - coalesce(b.score, {MIN_SCORE})))
            from plain.song_subjects a full join {given} b using (song_id, subject)"""
        ).fetchall()
        yield f"{name}: the same {rows:,} tags, with scores within {gap:.0e}", gap <= MOST_TAG_GAP


def main() -> bool:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        for claim, holds in checks(Path(sys.argv[1]), Path(scratch)):
            print("ok  " if holds else "MISS", claim, flush=True)
            passed &= holds
    return passed


if __name__ == "__main__":
    sys.exit(not main())
