"""All that can be worked out about a batch of lyrics without the database."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.novelty.near_duplicates import sketch
from lnsdb.novelty.vocabulary import Frequencies, Statistics, Vocabulary
from lnsdb.numbering import Numbering
from lnsdb.parallel import map_ahead
from lnsdb.text import Bags, Call, Cleaned, Language, Sifter, WordOrder, Workers

Result = TypeVar("Result")

# Most words of a huge corpus come once. Forgetting them all now and then bounds the memory.
_WORDS_REMEMBERED = 1_500_000


@dataclass(frozen=True)
class Prepared:
    """Bags with their figures. Their word ids are the vocabulary's."""

    bags: Bags
    vocabulary: Vocabulary
    fingerprints: NDArray[np.uint64]
    statistics: Statistics
    bands: NDArray[np.uint32]
    word_bits: NDArray[np.uint8]
    packed_orders: pa.Array | None


def prepare_bags(bags: Bags, vocabulary: Vocabulary, packed_orders: pa.Array | None = None) -> Prepared:
    sketches = sketch(bags, vocabulary.facts().hashes)
    return Prepared(bags, vocabulary, *vocabulary.statistics(bags), *sketches, packed_orders)


class WordCounter:
    """Cleans lyrics and counts their words, from any number of threads. Counting needs `title` and `prose` too."""

    def __init__(self, language: Language, frequencies: Frequencies, call: Call = operator.call) -> None:
        self._language, self._frequencies, self._call = language, frequencies, call
        self._in_use = self._fresh()

    @property
    def sifter(self) -> Sifter:
        return self._in_use[0]

    def spelled(self, songs: pa.RecordBatch) -> pa.Array:
        """Each lyric's words in order, joined by spaces."""
        sifter, vocabulary = self._current()
        cleaned = sifter.clean(songs["lyrics"])
        return pc.binary_join(pa.ListArray.from_arrays(cleaned.offsets, vocabulary.spell(cleaned.word_ids)), " ")

    def statistics(self, songs: pa.RecordBatch) -> tuple[NDArray[np.bool_], NDArray[np.uint64], Statistics]:
        """Which texts are no lyric, and just what their scores need."""
        cleaned, vocabulary = self.cleaned(songs)
        return cleaned.not_a_lyric, *vocabulary.statistics(Bags.count(cleaned.word_ids, cleaned.offsets))

    def prepare(self, songs: pa.RecordBatch) -> tuple[NDArray[np.bool_], Prepared]:
        """Which texts are no lyric, and all that a database keeps of them."""
        cleaned, vocabulary = self.cleaned(songs)
        order, bags = WordOrder.with_bags(cleaned)
        return cleaned.not_a_lyric, prepare_bags(bags, vocabulary, order.packed(bags))

    def prepare_counted(self, bags: Bags, words: list[str]) -> Prepared:
        """For bags that were counted elsewhere, whose ids are places in `words`."""
        sifter, vocabulary = self._current()
        return prepare_bags(bags.renumbered(sifter.number_words(words)), vocabulary)

    def cleaned(self, songs: pa.RecordBatch) -> tuple[Cleaned, Vocabulary]:
        """The words that are counted, in order, and the vocabulary of their ids."""
        sifter, vocabulary = self._current()
        prose = songs["prose"].to_numpy(zero_copy_only=False)
        return sifter.judge_and_clean(songs["lyrics"], songs["title"], prose), vocabulary

    def unjudged(self, songs: pa.RecordBatch) -> Cleaned:
        """As `cleaned`, for `lyrics` that are known to be songs."""
        return self._current()[0].clean(songs["lyrics"])

    def _current(self) -> tuple[Sifter, Vocabulary]:
        if len(self.sifter.words) > _WORDS_REMEMBERED:
            self._in_use = self._fresh()
        return self._in_use

    def _fresh(self) -> tuple[Sifter, Vocabulary]:
        sifter = Sifter(self._language, self._call)
        return sifter, Vocabulary(self._language, sifter.words, self._frequencies, sifter.in_dictionary)


def with_prose(batches: Iterable[pa.RecordBatch], prose: bool) -> Iterator[pa.RecordBatch]:
    """A reader's batches, with the column that says whether their texts are prose on purpose."""
    return (batch.append_column("prose", pa.repeat(bool(prose), len(batch))) for batch in batches)


def over_lyrics(
    work: Callable[[WordCounter, pa.RecordBatch], Result],
    language: Language,
    frequencies: Frequencies,
    batches: Iterable[pa.RecordBatch],
    workers: Workers,
) -> Iterator[tuple[pa.RecordBatch, Result]]:
    """Each batch, in order, with what a method of WordCounter makes of it, on all the cores."""
    counter = WordCounter(language, frequencies, workers)

    def work_on(batch: pa.RecordBatch) -> tuple[pa.RecordBatch, Result]:
        workers.expect(batch["lyrics"].nbytes)
        return batch, work(counter, batch)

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
