"""List the words that mark a line as not English: python data/pages/foreign_words.py CORPUS.parquet...

Lyrics that fail the 80% test show what other languages look like, and those that pass it easily what English does.
"""

import sys
import textwrap
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pyarrow.parquet as pq

from lnsdb.catalogue import artist_key
from lnsdb.text import ENGLISH, Cleaner

# A name is one artist's word.
FEWEST_LYRICS, FEWEST_ARTISTS = 6, 4
# How many times commoner than in English a foreign word is, and a word that English shares.
FOREIGN_RATIO, SHARED_RATIO = 25, 0.3


def count_words(paths: list[str]) -> tuple[Counter[str], Counter[str]]:
    """In how many lyrics each word stands: in the foreign lines of foreign lyrics, and in English lyrics."""
    cleaner, foreign, english, seen = Cleaner(ENGLISH), Counter(), Counter(), set()
    artists = defaultdict(set)
    for batch in (
        batch for path in paths for batch in pq.ParquetFile(path).iter_batches(3000, columns=["artist", "lyrics"])
    ):
        cleaned = cleaner.clean(batch["lyrics"])
        words = [cleaner.words[word_id] for word_id in cleaned.word_ids.tolist()]
        firsts = cleaned.line_offsets.searchsorted(cleaned.offsets)
        for artist, (first, last) in zip(batch["artist"].to_pylist(), pairwise(firsts), strict=True):
            cuts = cleaned.line_offsets[first : last + 1]
            distinct = frozenset(words[cuts[0] : cuts[-1]])
            if len(distinct) < 30 or hash(distinct) in seen:
                continue
            seen.add(hash(distinct))
            share = sum(map(ENGLISH.in_dictionary, distinct)) / len(distinct)
            if share >= 0.9:
                english.update(distinct)
            elif share < 0.6:
                lines = [words[start:end] for start, end in pairwise(cuts)]
                foreign.update({word for line in lines if is_plainly_foreign(line) for word in line})
                for word in distinct:
                    artists[word].add(artist_key(artist or ""))
    return Counter({word: count for word, count in foreign.items() if len(artists[word]) >= FEWEST_ARTISTS}), english


def is_plainly_foreign(line: list[str]) -> bool:
    return bool(np.mean([ENGLISH.documents(word) >= ENGLISH.common for word in line]) < 0.45)


def write(name: str, heading: str, words: list[str]) -> None:
    lines = [f"# {heading} Written by data/pages/foreign_words.py.", *textwrap.wrap(" ".join(sorted(words)), 120)]
    (ENGLISH.rules / "words" / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")


def main(paths: list[str]) -> None:
    foreign, english = count_words(paths)
    scale = english.total() / foreign.total()
    ratios = {
        word: scale * count / (english[word] + 1)
        for word, count in foreign.items()
        if count >= FEWEST_LYRICS and word.isascii()
    }
    sounds = {*ENGLISH.word_lists["syllables"], *ENGLISH.rewrites["vocables"].values()}
    marks = {
        word
        for word, ratio in ratios.items()
        if ratio >= FOREIGN_RATIO and len(word) > 1 and ENGLISH.documents(word) < ENGLISH.common and word not in sounds
    }
    shared = [
        word
        for word, ratio in ratios.items()
        if ratio >= SHARED_RATIO and word not in marks and ENGLISH.documents(word) >= ENGLISH.familiar
    ]
    write("foreign", "Words of other languages, in plain letters.", list(marks))
    write("shared", "English words that other languages spell alike.", shared)


if __name__ == "__main__":
    main(sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
