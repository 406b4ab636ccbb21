"""The figures of Ellis et al. 2015 beside ours: python benchmarks/replicate.py CORPUS [MORE...] [--published CSV]

The corpus is loaded and calibrated on. MORE is then added, for the comparison with the artist scores that
the authors published (a CSV of artist and lns). Exits with 1 if a figure is outside its tolerance.
"""

import argparse
import csv
import math
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

import lnsdb
from lnsdb.catalogue.keys import artist_key
from lnsdb.database import Database


class Figure(NamedTuple):
    name: str
    paper: float | None
    ours: float
    low: float = -math.inf
    high: float = math.inf


UP_TO_275 = "from lyric_scores where unique_words <= 275"
WORDS = "from lyric_words semi join lyric_scores using (lyric_id)"
CORPUS_IDFS = f"from (select min(idf) as idf, -log10(count(*)) as own {WORDS} group by word)"
# Name, the paper's figure, the tolerance, and the query that gives ours.
FIGURES = [
    ("r(unique words, IDF trimean)", 0.477, 0.06, "corr(unique_words, idf_trimean) from lyric_scores"),
    ("r(unique words, LNS), up to 275 words", -0.106, 0.06, f"corr(unique_words, lns) {UP_TO_275}"),
    ("LNS mean, the same lyrics", 44.29, 2.5, f"avg(lns) {UP_TO_275}"),
    ("LNS SD", 29.70, 1.5, f"stddev(lns) {UP_TO_275}"),
    ("LNS skew", 0.255, 0.1, f"skewness(lns) {UP_TO_275}"),
    ("P at trimean 0.25, 50 words", 85.8, 2, "lns(50, 0.25)"),
    ("P at trimean 0.25, 200 words", 10.3, 6, "lns(200, 0.25)"),
    ("Artist LNS mean", 43.49, math.inf, "avg(lns) from artist_scores"),
    ("Artist LNS SD", 21.20, math.inf, "stddev(lns) from artist_scores"),
    ("Artist LNS skew", 0.459, math.inf, "skewness(lns) from artist_scores"),
    ("r(artist LNS, catalogue size)", -0.009, math.inf, "corr(lyrics, lns) from artist_scores"),
    ("r(SUBTLEX IDF, the corpus' own IDF)", 0.837, math.inf, f"corr(idf, own) {CORPUS_IDFS}"),
    ("Distinct lyrics scored", 275_905, math.inf, "count(*) from lyric_scores"),
    ("Artists scored", 5884, math.inf, "count(*) from artist_scores"),
]


def corpus_figures(database: Database) -> list[Figure]:
    def ask(query: str) -> float:
        [(answer,)] = database.sql(f"select {query}")
        return math.nan if answer is None else float(answer)

    figures = [Figure(name, paper, ask(query), paper - off, paper + off) for name, paper, off, query in FIGURES]
    with_idf = ask(f"100 * sum(count) filter (idf is not null) / sum(count) {WORDS}")
    return [*figures, Figure("Word instances with an IDF, %", 99.7, with_idf, low=99)]


def artist_figures(database: Database, published: Path) -> list[Figure]:
    ours = {artist_key(artist): lns for artist, lns in database.sql("select artist, lns from artist_scores")}
    with published.open(encoding="utf-8") as file:
        theirs = {artist_key(row["artist"]): float(row["lns"]) for row in csv.DictReader(file)}
    pairs = np.array([(theirs[key], ours[key]) for key in theirs if key in ours])
    return [
        Figure(f"r with the authors' scores of {len(pairs)} artists", None, np.corrcoef(pairs.T)[0, 1], low=0.95),
        Figure("Mean absolute difference from them", None, np.abs(np.diff(pairs)).mean()),
    ]


def print_table(figures: list[Figure]) -> bool:
    """Print as Markdown, and say whether every figure is within its bounds."""

    def shown(number: float | None) -> str:
        return "" if number is None else f"{number:,.0f}" if abs(number) >= 1000 else f"{round(number, 3):.4g}"

    print("| Figure | Paper | lnsdb | Accepted |\n|---|---|---|---|")
    missed = [
        figure for figure in figures if math.isfinite(figure.low) and not figure.low <= figure.ours <= figure.high
    ]
    for figure in figures:
        accepted = ""
        if math.isfinite(figure.low):
            accepted = shown(figure.low) + (f" to {shown(figure.high)}" if math.isfinite(figure.high) else " or more")
        accepted += " MISSED" * (figure in missed)
        print(f"| {figure.name} | {shown(figure.paper)} | {shown(figure.ours)} | {accepted} |")
    return not missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("more", type=Path, nargs="*")
    parser.add_argument("--published", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = lnsdb.connect(Path(folder) / "replication.duckdb")
        database.load_lyrics(arguments.corpus)
        database.calibrate()
        figures = corpus_figures(database)
        if arguments.published:
            if arguments.more:
                database.load_lyrics(arguments.more)
            figures += artist_figures(database, arguments.published)
    sys.exit(0 if print_table(figures) else 1)


if __name__ == "__main__":
    main()
