"""All that can be worked out about a batch of lyrics without the database."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.methods.bags import Bags
from lnsdb.methods.near_duplicates import sketch
from lnsdb.pipeline.vocabulary import Frequencies, Statistics, Vocabulary
from lnsdb.text.cleaner import Cleaner


@dataclass(frozen=True)
class Prepared:
    """Bags with their figures. Their word ids are rows of `words`, so that any process can have made them."""

    bags: Bags
    words: pa.RecordBatch
    fingerprints: NDArray[np.uint64]
    statistics: Statistics
    bands: NDArray[np.uint32]
    word_bits: NDArray[np.uint8]


def prepare_bags(bags: Bags, vocabulary: Vocabulary) -> Prepared:
    facts = vocabulary.facts()
    is_used = np.zeros(len(facts.hashes), bool)
    is_used[bags.word_ids] = True
    used = is_used.nonzero()[0]
    # In hash order, which does not depend on what else this process has seen.
    used = used[facts.hashes[used].argsort()]
    rows = np.empty(len(is_used), np.int32)
    rows[used] = np.arange(len(used))
    words = {
        "word": vocabulary.spell(used),
        "word_hash": facts.hashes[used],
        "in_dictionary": facts.in_dictionary[used],
    }
    return Prepared(
        Bags(rows.take(bags.word_ids), bags.counts, bags.offsets),
        pa.record_batch(words),
        *vocabulary.statistics(bags),
        *sketch(bags, facts.hashes),
    )


class WordCounter:
    """Cleans lyrics and counts their words. A pickled one starts afresh, with the same frequencies."""

    def __init__(self, frequencies: Frequencies) -> None:
        self.cleaner = Cleaner()
        self._vocabulary = Vocabulary(self.cleaner.words, frequencies)

    def __reduce__(self) -> tuple[type, tuple[Frequencies]]:
        return type(self), (self._vocabulary.frequencies,)

    def bags(self, lyrics: pa.Array) -> tuple[NDArray[np.bool_], Bags]:
        """Which texts are no lyric, and the bags."""
        cleaned = self.cleaner.clean(lyrics)
        return cleaned.not_a_lyric, Bags.count(cleaned.word_ids, cleaned.offsets)

    def prepare(self, lyrics: pa.Array) -> tuple[NDArray[np.bool_], Prepared]:
        not_a_lyric, bags = self.bags(lyrics)
        return not_a_lyric, prepare_bags(bags, self._vocabulary)

    def statistics(self, lyrics: pa.Array) -> tuple[NDArray[np.bool_], NDArray[np.uint64], Statistics]:
        """Less than `prepare`: just what a score needs."""
        not_a_lyric, bags = self.bags(lyrics)
        return not_a_lyric, *self._vocabulary.statistics(bags)
