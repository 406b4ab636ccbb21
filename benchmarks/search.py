"""Does search find what Songfacts' editors filed under a subject? python benchmarks/search.py FOLDER

FOLDER holds songs.parquet and all_subjects.csv. Each subject that begins "Songs about" and has 20 or more songs is
searched for by that name, and again without those two words. The lists are incomplete, so a right result often counts
as wrong. Choose no setting by these figures. Exits with 1 if one misses its bound.
"""

import argparse
import csv
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from replicate import Figure, print_table

import lnsdb
from lnsdb.database import Database

LEAD_IN = "Songs about "
FEWEST_SONGS = 20
ROWS = 10
# Far enough below the figure for no change of chance to reach it.
LOWEST_PERCENT = 27


def filed_songs(labels: Path) -> dict[str, set[str]]:
    filed = defaultdict(set)
    with labels.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            filed[row["subject"]].add(row["id"])
    return {name: ids for name, ids in filed.items() if name.startswith(LEAD_IN) and len(ids) >= FEWEST_SONGS}


def percent_filed(database: Database, filed: dict[str, set[str]]) -> float:
    """Of the first rows for each query, those that are filed under it. A missing row counts as wrong."""
    return 100 * mean(
        len(ids.intersection(database.search(query, limit=ROWS).table["external_id"].to_pylist())) / ROWS
        for query, ids in filed.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    filed = filed_songs(folder / "all_subjects.csv")
    bare = {name.removeprefix(LEAD_IN): ids for name, ids in filed.items()}
    with tempfile.TemporaryDirectory() as temporary:
        database = lnsdb.connect(Path(temporary, "songfacts.duckdb"))
        database.load_lyrics(folder / "songs.parquet", prose=True)
        figures = [
            Figure("Subjects", None, len(filed)),
            Figure('% filed, for "Songs about war"', None, percent_filed(database, filed), low=LOWEST_PERCENT),
            Figure('% filed, for "war"', None, percent_filed(database, bare), low=LOWEST_PERCENT),
        ]
    sys.exit(0 if print_table(figures) else 1)


if __name__ == "__main__":
    main()
