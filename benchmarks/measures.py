"""`lnsdb measure` beside LexicalRichness: python benchmarks/measures.py CORPUS...

Needs `pip install lexicalrichness==0.5.1`. Exits with 1 if MTLD, MATTR or HD-D differ by more than 1e-9.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from lexicalrichness import LexicalRichness
from numpy.typing import NDArray

import lnsdb
from lnsdb.database import Database

MEASURES = ("mtld", "mattr", "hdd")
LYRICS = 1000
TOLERANCE = 1e-9

# LexicalRichness refuses a text that is shorter than its window.
SAMPLE = f"""
select lyrics, {", ".join(MEASURES)}
from song_texts
join (from song_measures where words >= 50 order by md5(song_id::varchar) limit {LYRICS}) using (song_id)
"""


class Agreement(NamedTuple):
    lyrics: int
    largest_differences: dict[str, float]
    # For all the songs that it accepts, at its pace on the sample.
    their_seconds: float

    @property
    def holds(self) -> bool:
        return all(difference <= TOLERANCE for difference in self.largest_differences.values())


def agreement(db: Database) -> Agreement:
    """Give LexicalRichness the cleaned words of some measured songs. Only its own work is timed."""
    rows = db.sql(SAMPLE).fetchall()
    texts = [lnsdb.clean(lyric) for lyric, *_ in rows]
    started = time.perf_counter()
    theirs = np.array([their_measures(words) for words in texts])
    seconds = time.perf_counter() - started
    ours: NDArray[np.float64] = np.array([measures for _, *measures in rows], np.float64)
    differences = np.abs(ours - theirs).max(axis=0)
    [(accepted,)] = db.sql("select count(*) from song_measures where words >= 50")
    return Agreement(len(rows), dict(zip(MEASURES, differences.tolist(), strict=True)), seconds * accepted / len(rows))


def their_measures(words: list[str]) -> tuple[float, float, float]:
    text = LexicalRichness(words, preprocessor=None, tokenizer=None)
    return text.mtld(threshold=0.72), text.mattr(window_size=50), text.hdd(draws=42)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path)
    with tempfile.TemporaryDirectory() as folder:
        db = lnsdb.connect(Path(folder) / "corpus.duckdb")
        db.load_lyrics(parser.parse_args().corpus)
        db.measure()
        found = agreement(db)
    for measure, difference in found.largest_differences.items():
        print(f"{measure:6} largest difference in {found.lyrics:,} lyrics: {difference:.1e}")
    return 0 if found.holds else 1


if __name__ == "__main__":
    sys.exit(main())
