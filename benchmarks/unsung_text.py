"""Checks the removal of unsung text on a real corpus: python benchmarks/unsung_text.py FILE.parquet..."""

import sys
from collections import Counter
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lnsdb.text import ENGLISH
from lnsdb.text.cleaner import Cleaned, Cleaner

LEFTOVERS = {"chorus", "verse", "intro", "outro", "embed", "lyrics", "contributors", "instrumental", "quot"}
SAMPLE_STEP = 20
MOST_CHANGED_AGAIN = 1e-3
MOST_LEFTOVERS = 3e-4


def spell(cleaner: Cleaner, cleaned: Cleaned, step: int = 1) -> list[list[str]]:
    spans = list(pairwise(cleaned.offsets))[::step]
    return [[cleaner.words[word] for word in cleaned.word_ids[start:end]] for start, end in spans]


def main(paths: list[str]) -> bool:
    cleaner = Cleaner(ENGLISH)
    count: Counter[str] = Counter()
    for path in paths:
        for batch in pq.ParquetFile(path).iter_batches(3000, columns=["lyrics"]):
            texts = batch["lyrics"]
            cleaned = cleaner.clean(texts)
            leftovers = [number for number, word in enumerate(cleaner.words) if word in LEFTOVERS]
            count["words"] += len(cleaned.word_ids)
            count["leftovers"] += int(np.isin(cleaned.word_ids, leftovers).sum())
            count["not a lyric"] += int(cleaned.not_a_lyric.sum())
            sample = spell(cleaner, cleaned, SAMPLE_STEP)
            again = spell(cleaner, cleaner.clean(pa.array(map(" ".join, sample), pa.string())))
            for text, words, twice in zip(texts.to_pylist()[::SAMPLE_STEP], sample, again, strict=True):
                lines = cleaner.trace(text or "").lines
                count["sampled"] += 1
                count["traced differently"] += words != [w for line in lines for _, ws in line for w in ws]
                count["changed again"] += words != twice
    for name, number in count.items():
        print(f"{name:20}{number:>12,}")
    return (
        count["traced differently"] == 0
        and count["changed again"] <= MOST_CHANGED_AGAIN * count["sampled"]
        and count["leftovers"] <= MOST_LEFTOVERS * count["words"]
    )


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]) if sys.argv[1:] else __doc__)
