"""Are songs' levels right, and are picks for a class clean? python benchmarks/audience.py DATA_FOLDER

The folder holds audience/explicit.parquet, audience/graded_texts.parquet and lyrics/*.parquet. Choose settings on the
even rows of the first two, never on the odd ones. Exits with 1 if a figure misses its bound.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from replicate import Figure, print_table
from scipy.stats import spearmanr

import lnsdb
from lnsdb.audience import LEVELS
from lnsdb.database import Database

PARTS = {"odd rows": slice(1, None, 2), "all rows": slice(None)}
PICKS = {"95% in the 2,000 commonest": {"coverage": 95, "commonest": 2000}, "B1": {"level": "B1"}}
PICKED_TEXTS = """
    select lower(concat_ws(' / ', title, lyrics)) from picks join songs using (song_id) join song_texts using (song_id)
"""
# Written apart from the flag's rules, and cruder: it reads raw text, and knows no harmless phrase.
STRONG = (
    r"fuck|fuk|f\W{1,3}ck|\bshit|shit\b|nigg[ae]|cunt|bitch|whore|slut|fagg|asshole|titt[iy]|[a-z]\*+[a-z]|\b[a-z]{1,2}\*\*"
    r"|\b(?:ass|asses|fags?|puss(?:y|ies)|cocks?|dicks?|tits|twat|cum|hoes?|piss\w*|bastards?|goddamn?|wank\w*"
    r"|dykes?|chinks?|coons?)\b"
)


def judged(folder: Path, name: str, texts: pa.ChunkedArray) -> list[dict]:
    """Each text's row of song_audience, in order. The data sets' texts are all taken for songs."""
    database = lnsdb.connect(folder / f"{name}.duckdb")
    database.load_lyrics(pa.table({"id": np.arange(len(texts)), "lyrics": texts}), prose=True)
    return database.sql("from song_scores left join song_audience using (song_id) order by external_id::int").dicts()


def flag_figures(data: Path, folder: Path) -> Iterator[Figure]:
    songs = pq.read_table(data / "audience" / "explicit.parquet")
    theirs = songs["explicit"].to_numpy() == 1
    ours = np.array([bool(row["explicit"]) for row in judged(folder, "explicit", songs["lyrics"])])
    for name, part in PARTS.items():
        low = 85 if part == slice(None) else 82
        yield Figure(f"% of Spotify's flags found, {name}", None, 100 * ours[part][theirs[part]].mean(), low=low)
        yield Figure(f"% of our flags that it shares, {name}", None, 100 * theirs[part][ours[part]].mean(), low=50)


def level_figures(data: Path, folder: Path) -> Iterator[Figure]:
    texts = pq.read_table(data / "audience" / "graded_texts.parquet")
    rows = judged(folder, "graded", texts["text"])
    theirs = np.array([LEVELS.index(label) for label in texts["label"].to_pylist()])
    # A text without a level counts as the hardest.
    ours = np.array([LEVELS.index(row["level"] or LEVELS[-1]) for row in rows])
    means = [row["mean_level"] or len(LEVELS) for row in rows[::2]]
    print("Steps for cefr_level:", np.quantile(means, np.bincount(theirs[::2]).cumsum()[:-1] / len(means)).round(2))
    for name, part in PARTS.items():
        apart = np.abs(ours - theirs)[part]
        yield Figure(f"Rank correlation of levels, {name}", None, spearmanr(ours[part], theirs[part])[0], low=0.78)
        yield Figure(f"% at the same level, {name}", None, 100 * (apart == 0).mean())
        yield Figure(f"% within one level, {name}", None, 100 * (apart <= 1).mean(), low=85)


def pick_figures(database: Database, *, show: bool) -> Iterator[Figure]:
    for name, filters in PICKS.items():
        picks = database.top("songs", limit=None, **filters).table.select(["song_id"])
        texts = database.sql(PICKED_TEXTS, frames={"picks": picks}).table.column(0)
        suspects = texts.filter(pc.match_substring_regex(texts, STRONG)).to_pylist()
        found = [re.search(STRONG, text, re.ASCII) for text in suspects]
        for match in found if show else []:
            print(repr(match.string[max(match.start() - 20, 0) : match.end() + 20]))
        yield Figure(f"Picks: {name}", None, len(picks), low=10_000)
        yield Figure("  in 1,000, those that a cruder pattern suspects", None, 1000 * len(found) / len(picks), high=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--db", type=Path, help="a database that holds the lyrics already")
    parser.add_argument("--show", action="store_true", help="print what the cruder pattern finds")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        database = lnsdb.connect(given.db or folder / "lyrics.duckdb")
        if not given.db:
            database.load_lyrics(sorted((given.data / "lyrics").glob("*.parquet")))
        figures = [
            *flag_figures(given.data, folder),
            *level_figures(given.data, folder),
            *pick_figures(database, show=given.show),
        ]
    sys.exit(0 if print_table(figures) else 1)


if __name__ == "__main__":
    main()
