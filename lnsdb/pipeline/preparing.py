"""All that can be worked out about a batch of lyrics without the database."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.methods.bags import Bags
from lnsdb.methods.near_duplicates import sketch
from lnsdb.pipeline.vocabulary import Frequencies, Statistics, Vocabulary
from lnsdb.text.cleaner import Cleaned, Cleaner

# Most words of a huge corpus come once. Forgetting them all now and then bounds the memory.
_WORDS_REMEMBERED = 1_000_000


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
    """Cleans lyrics and counts their words, for one thread. A pickled one starts afresh, with the same frequencies."""

    def __init__(self, frequencies: Frequencies) -> None:
        self._start_afresh(frequencies)

    def _start_afresh(self, frequencies: Frequencies) -> None:
        self.cleaner = Cleaner()
        self._vocabulary = Vocabulary(self.cleaner.words, frequencies)

    def __reduce__(self) -> tuple[type, tuple[Frequencies]]:
        return type(self), (self._vocabulary.frequencies,)

    def spelled(self, lyrics: pa.Array) -> pa.Array:
        """Each lyric's words in order, joined by spaces."""
        cleaned = self._clean(lyrics)
        words = pa.ListArray.from_arrays(cleaned.offsets, self._vocabulary.spell(cleaned.word_ids))
        return pc.binary_join(words, " ")

    def statistics(self, lyrics: pa.Array) -> tuple[NDArray[np.bool_], NDArray[np.uint64], Statistics]:
        """Which texts are no lyric, and just what their scores need."""
        cleaned = self._clean(lyrics)
        return cleaned.not_a_lyric, *self._vocabulary.statistics(Bags.count(cleaned.word_ids, cleaned.offsets))

    def prepare(self, lyrics: pa.Array) -> tuple[NDArray[np.bool_], Prepared]:
        """Which texts are no lyric, and all that a database keeps of them."""
        cleaned = self._clean(lyrics)
        return cleaned.not_a_lyric, prepare_bags(Bags.count(cleaned.word_ids, cleaned.offsets), self._vocabulary)

    def _clean(self, lyrics: pa.Array) -> Cleaned:
        if len(self.cleaner.words) > _WORDS_REMEMBERED:
            self._start_afresh(self._vocabulary.frequencies)
        return self.cleaner.clean(lyrics)
