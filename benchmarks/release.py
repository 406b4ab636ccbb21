"""Checks releases of a real corpus: python benchmarks/release.py FOLDER

FOLDER has the corpus as Parquet files. LNSDB_TEST_TOOLS names a Python with DuckDB 1.4 and frictionless.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.parquet as pq

import lnsdb
from lnsdb.release.export import export
from lnsdb.release.load_release import load_release

SCORES = ("song_scores", "lyric_scores", "artist_scores", "album_scores")
SONGS_TO_VALIDATE = 300
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
READ_IN_OLD_DUCKDB = """
import duckdb, json, sys
assert duckdb.__version__.startswith("1.4.")
connection = duckdb.connect(sys.argv[1], read_only=True)
print(json.dumps([connection.execute(query).fetchall() for query in sys.argv[2:]]))
"""


def checks(corpus: Path, scratch: Path, tools: str) -> Iterator[tuple[str, bool]]:
    db = lnsdb.connect(scratch / "corpus.duckdb")
    songs = db.load_lyrics(sorted(corpus.glob("*.parquet"))).added

    whole = export(db, scratch / "whole").folder
    summed = subprocess.run(["sha256sum", "-c", "--quiet", "SHA256SUMS"], cwd=whole)
    yield f"a release of {songs:,} songs passes sha256sum -c", summed.returncode == 0
    again = export(db, scratch / "again").folder
    yield "a second export has the same bytes", checksums(again) == checksums(whole)
    yield from same_scores(db, whole, SCORES)
    held, released = (
        unspaced(db.sql("select word from words").arrow()),
        unspaced(pq.read_table(whole / "words.parquet")),
    )
    yield f"of the lyrics' {held:,} runs of unspaced scripts, the release spells {released}", held > 0 and not released

    with (again / "bags.parquet").open("r+b") as file:
        file.seek(100_000)
        byte = file.read(1)[0]
        file.seek(100_000)
        file.write(bytes([byte ^ 1]))
    yield "one changed byte is refused by file name", "bags.parquet" in refusal(again)

    where = f"song_id % {max(songs // SONGS_TO_VALIDATE, 1)} = 0"
    few = export(db, scratch / "few", format="csv", where=where)
    validate = [tools, "-m", "frictionless", "validate", "--json", "datapackage.json"]
    report = json.loads(subprocess.run(validate, cwd=few.folder, stdout=subprocess.PIPE).stdout)
    yield f"a CSV release of {few.rows['song_scores']} songs passes frictionless validate", report["valid"]
    yield from same_scores(db, few.folder, ["song_scores"], where)

    queries = [f"select lns from {view} where lns is not null order by lns" for view in SCORES]
    old = subprocess.run([tools, "-c", READ_IN_OLD_DUCKDB, db.path, *queries], stdout=subprocess.PIPE, check=True)
    gap = max(
        abs(theirs - ours)
        for query, rows in zip(queries, json.loads(old.stdout), strict=True)
        for (theirs,), (ours,) in zip(rows, db.sql(query), strict=True)
    )
    yield f"DuckDB 1.4 reads the same scores, to within {gap:.0e}", gap < 1e-9


def same_scores(db, release: Path, views, where: str = "true") -> Iterator[tuple[str, bool]]:
    loaded = lnsdb.connect(release.with_suffix(".duckdb"))
    load_release(loaded, release)
    for view in views:
        # A subset may spell a name otherwise, since the commonest spelling is shown.
        columns = "*" if where == "true" else "* exclude (artist, album, genre)"
        query = f"select {columns} from {view} where {where} order by all"
        expected = db.sql(query).arrow()
        is_equal = len(expected) > 0 and loaded.sql(query).arrow() == expected
        yield f"loaded back, all {len(expected):,} rows of {view} are equal", is_equal


def unspaced(words) -> int:
    return pc.sum(pc.match_substring_regex(words["word"], UNSPACED), min_count=0).as_py()


def checksums(release: Path) -> str:
    return (release / "SHA256SUMS").read_text()


def refusal(release: Path) -> str:
    try:
        load_release(lnsdb.connect(release.with_suffix(".duckdb")), release)
    except lnsdb.LnsdbError as error:
        return str(error)
    return ""


def main() -> bool:
    if len(sys.argv) != 2 or "LNSDB_TEST_TOOLS" not in os.environ:
        sys.exit(__doc__)
    tools = str(Path(os.environ["LNSDB_TEST_TOOLS"]).absolute())
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        for claim, holds in checks(Path(sys.argv[1]), Path(scratch), tools):
            print("ok  " if holds else "MISS", claim, flush=True)
            passed &= holds
    return passed


if __name__ == "__main__":
    sys.exit(not main())
