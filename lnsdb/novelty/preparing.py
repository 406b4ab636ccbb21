"""All that can be worked out about a batch of lyrics without the database."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.novelty.bags import Bags
from lnsdb.novelty.near_duplicates import sketch
from lnsdb.novelty.vocabulary import Frequencies, Statistics, Vocabulary
from lnsdb.numbering import Numbering
from lnsdb.parallel import map_ahead
from lnsdb.text import Call, Cleaned, Cleaner, Language, Workers

Result = TypeVar("Result")

# Most words of a huge corpus come once. Forgetting them all now and then bounds the memory.
_WORDS_REMEMBERED = 2_000_000


@dataclass(frozen=True)
class Prepared:
    """Bags with their figures. Their word ids are the vocabulary's."""

    bags: Bags
    vocabulary: Vocabulary
    fingerprints: NDArray[np.uint64]
    statistics: Statistics
    bands: NDArray[np.uint32]
    word_bits: NDArray[np.uint8]


def prepare_bags(bags: Bags, vocabulary: Vocabulary) -> Prepared:
    return Prepared(bags, vocabulary, *vocabulary.statistics(bags), *sketch(bags, vocabulary.facts().hashes))


class WordCounter:
    """Cleans lyrics and counts their words, from any number of threads."""

    def __init__(self, language: Language, frequencies: Frequencies, call: Call = operator.call) -> None:
        self._language, self._frequencies, self._call = language, frequencies, call
        self._in_use = self._fresh()

    @property
    def cleaner(self) -> Cleaner:
        return self._in_use[0]

    def spelled(self, lyrics: pa.Array) -> pa.Array:
        """Each lyric's words in order, joined by spaces."""
        cleaned, vocabulary = self._clean(lyrics)
        return pc.binary_join(pa.ListArray.from_arrays(cleaned.offsets, vocabulary.spell(cleaned.word_ids)), " ")

    def statistics(self, lyrics: pa.Array) -> tuple[NDArray[np.bool_], NDArray[np.uint64], Statistics]:
        """Which texts are no lyric, and just what their scores need."""
        cleaned, vocabulary = self._clean(lyrics)
        return cleaned.not_a_lyric, *vocabulary.statistics(Bags.count(cleaned.word_ids, cleaned.offsets))

    def prepare(self, lyrics: pa.Array) -> tuple[NDArray[np.bool_], Prepared]:
        """Which texts are no lyric, and all that a database keeps of them."""
        cleaned, vocabulary = self._clean(lyrics)
        return cleaned.not_a_lyric, prepare_bags(Bags.count(cleaned.word_ids, cleaned.offsets), vocabulary)

    def _clean(self, lyrics: pa.Array) -> tuple[Cleaned, Vocabulary]:
        if len(self.cleaner.words) > _WORDS_REMEMBERED:
            self._in_use = self._fresh()
        cleaner, vocabulary = self._in_use
        return cleaner.clean(lyrics), vocabulary

    def _fresh(self) -> tuple[Cleaner, Vocabulary]:
        cleaner = Cleaner(self._language, self._call)
        return cleaner, Vocabulary(self._language, cleaner.words, self._frequencies)


def over_lyrics(
    work: Callable[[WordCounter, pa.Array], Result],
    language: Language,
    frequencies: Frequencies,
    batches: Iterable[pa.RecordBatch],
    workers: Workers,
) -> Iterator[tuple[pa.RecordBatch, Result]]:
    """Each batch, in order, with what a method of WordCounter makes of its `lyrics`, on all the cores."""
    counter = WordCounter(language, frequencies, workers)

    def work_on(batch: pa.RecordBatch) -> tuple[pa.RecordBatch, Result]:
        workers.expect(batch["lyrics"].nbytes)
        return batch, work(counter, batch["lyrics"])

    return map_ahead(work_on, batches)


def number_lyrics(
    numbering: Numbering, fingerprints: NDArray[np.uint64], statistics: Statistics
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Each bag's lyric_id, 0 for an empty one, and whether it is the first to have that id."""
    filled = statistics["words"].nonzero()[0]
    lyric_ids, is_new = np.zeros(len(fingerprints), np.int64), np.zeros(len(fingerprints), bool)
    lyric_ids[filled], new = numbering.number(fingerprints[filled])
    is_new[filled[new]] = True
    return lyric_ids, is_new
