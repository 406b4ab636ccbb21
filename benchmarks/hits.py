"""Are hits plainer? Section 8 of Ellis et al. 2015 beside our figures: python benchmarks/hits.py FOLDER

FOLDER holds lyrics/ and charts/. Exits with 1 if a figure misses its bound.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from replicate import Figure, print_table

import lnsdb
from lnsdb.compare.compare import compare
from lnsdb.compare.load_chart import load_chart
from lnsdb.database import Database
from lnsdb.report.report import report


def song_figures(database: Database, charts: Path) -> list[Figure]:
    """The database should hold catalogues.parquet and the lyrics of the top songs."""
    statuses = load_chart(database, "Top 100 songs", charts / "top100_songs_2013.csv").statuses
    [row] = compare(database, "Top 100 songs").dicts()
    return [
        Figure("Top songs matched", 100, sum(statuses.values()) - statuses.get("unmatched", 0), low=99),
        Figure("Top songs scored", 100, row["n"], low=98),
        Figure("Top songs, median Z", None, row["median_z"], -100, -1.96),
        Figure("Top songs, % of tests at p < .05", 98.4, 100 * row["share_p05"], low=95),
        Figure("Top songs, % at p < .01", 89.9, 100 * row["share_p01"]),
        Figure("Top songs, % at p < .001", 61.1, 100 * row["share_p001"]),
        Figure("Top songs, r(rank, LNS)", -0.148, row["rank_r"]),
        Figure("Top songs, its p", 0.140, row["rank_p"]),
    ]


def top_artist_figures(database: Database, charts: Path) -> list[Figure]:
    """The database should hold both corpus files. The list is computed, not Billboard's own."""
    load_chart(database, "Top 100 artists", charts / "top100_artists_computed.csv")
    [row] = compare(database, "Top 100 artists").dicts()
    return [
        Figure("Top artists scored", 98, row["n"]),
        Figure("Top artists, median Z", None, row["median_z"], -100, -1.96),
        Figure("Top artists, % of tests at p < .001", 99.3, 100 * row["share_p001"], low=90),
        Figure("Top artists, % at p < .0001", 95.8, 100 * row["share_p0001"]),
        Figure("Top artists, % at p < .00001", 85.5, 100 * row["share_p00001"]),
        Figure("Top artists, r(rank, LNS)", -0.059, row["rank_r"]),
        Figure("Top artists, its p", 0.564, row["rank_p"]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    lyrics, charts = folder / "lyrics", folder / "charts"
    with tempfile.TemporaryDirectory() as scratch:
        database = lnsdb.connect(Path(scratch) / "hits.duckdb")
        database.load_lyrics([lyrics / "catalogues.parquet", lyrics / "top100_songs_2013.csv"])
        figures = song_figures(database, charts)
        database.load_lyrics(lyrics / "hits_and_rap.parquet")
        figures += top_artist_figures(database, charts)
        load_chart(database, "Year-end Hot 100", charts / "year_end_1960_2016.csv")
        page = report(database, Path(scratch) / "report.html").page
        figures.append(Figure("The report with three charts, MB", None, page.stat().st_size / 1e6, 0, 5))
    sys.exit(0 if print_table(figures) else 1)


if __name__ == "__main__":
    main()
