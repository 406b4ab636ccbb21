"""All that rests on a text alone, from one cleaning, by the code that a load, `measure` and tagging run."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise, repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.analysis.parts import Part
from lnsdb.errors import LnsdbError
from lnsdb.ingest import sealed_bags
from lnsdb.meaning import as_stored, bundled_vectors
from lnsdb.measures import Measurer
from lnsdb.messages import Message, Verb
from lnsdb.novelty import Frequencies, Vocabulary, WordCounter, install_frequencies, scorer_for
from lnsdb.parallel import map_ahead
from lnsdb.store import Store, kept_until_changed, open_scratch
from lnsdb.tagging import Tagger
from lnsdb.text import ENGLISH, Bags, WordOrder, passes_dictionary_test

_TEXTS_IN_A_BATCH = 4096
_BYTES_IN_A_BATCH = 8_000_000
_BATCH = pa.schema({"lyrics": pa.string(), "title": pa.string(), "prose": pa.bool_()})


class Analyser:
    """Works out some parts, from any number of threads. What it needs of a database it reads when it is made."""

    def __init__(self, store: Store | None, parts: tuple[Part, ...]) -> None:
        self._parts = parts
        self._scorer = scorer_for(store) if "score" in parts else None
        self._measurer = _measurer_for(store) if "measures" in parts else None
        self._tagger = Tagger(store) if "subjects" in parts else None
        self.ignores_trained_model = bool(self._tagger and self._tagger.ignores_trained_model)
        self._counter = self._scorer.counter if self._scorer else _plain_counter()

    def analyse(
        self, songs: pa.Table, *, min_score: float | None = None, top: int | None = None, despite_model: bool = False
    ) -> pa.Table:
        """A column for each part, from `lyrics`, `title` and `prose`. `min_score` and `top` choose the subjects.

        Those are refused where a trained model would give a stored song others, unless `despite_model`.
        """
        if self.ignores_trained_model and not despite_model:
            raise LnsdbError(
                "This database's subjects are a trained model's, which tags only stored songs. ",
                Message("Load the texts and run ", Verb("tag_subjects"), ", or go back to the default subjects: "),
                Message(Verb("tag_subjects", described=True), "."),
            )
        work = partial(self._batch, min_score=min_score, top=top)
        batches = list(_batches(songs))
        # No worker processes: the kept counter remembers its tokens, which gains more than they would.
        return work(batches[0]) if len(batches) == 1 else pa.concat_tables(map_ahead(work, batches))

    def _batch(self, songs: pa.RecordBatch, *, min_score: float | None, top: int | None) -> pa.Table:
        cleaned, vocabulary = self._counter.cleaned(songs)
        order, bags = WordOrder.with_bags(cleaned)
        used = pc.unique(bags.word_ids).to_numpy()
        words = [vocabulary.words[word_id] for word_id in used.tolist()]
        columns = {}
        if self._scorer:
            columns["score"] = self._scorer.scores(cleaned.not_a_lyric, vocabulary.statistics(bags)[1])
        if "bag" in self._parts:
            columns["bag"] = sealed_bags(songs, cleaned.not_a_lyric, bags, vocabulary)
        if self._measurer:
            ranks = _by_word_id(used, np.fromiter(map(self._measurer.ranks.get, words, repeat(0)), np.int32))
            columns["measures"] = self._measurer.of_texts(order, bags, ranks).to_struct_array()
        if self._tagger or "vector" in self._parts:
            lyrics = _in_english(bags, vocabulary).renumbered(_by_word_id(used, bundled_vectors().rows(words)))
            vectors = as_stored(bundled_vectors().of_songs(lyrics, songs["title"]))
            is_missing = pa.array(~vectors.any(axis=1))
            columns["vector"] = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1], mask=is_missing)
            if self._tagger:
                columns["subjects"] = self._tagger.tags(lyrics, songs["title"], vectors, min_score=min_score, top=top)
        return pa.table(columns).select(self._parts)


def analyser_for(store: Store | None, *parts: Part) -> Analyser:
    """Kept for as long as the database's file does not change."""
    if store is None:
        return _bundled_analyser(parts)
    return _kept_analyser(store, parts)


def as_matrix(vectors: pa.ChunkedArray) -> NDArray[np.float32]:
    """The part "vector", with NaN for a text that has none."""
    whole = vectors.combine_chunks()
    matrix = np.full((len(whole), whole.type.list_size), np.nan, np.float32)
    matrix[whole.is_valid().to_numpy(zero_copy_only=False)] = whole.flatten().to_numpy().reshape(-1, matrix.shape[1])
    return matrix


@cache
def _bundled_analyser(parts: tuple[Part, ...]) -> Analyser:
    return Analyser(None, parts)


_kept_analyser = kept_until_changed(Analyser, results=4)


@cache
def _plain_counter() -> WordCounter:
    return WordCounter(ENGLISH, Frequencies({}, 0))


def _measurer_for(store: Store | None) -> Measurer:
    with store.reading() if store else open_scratch("word_ranks") as connection:
        if not store:
            install_frequencies(connection)
        return Measurer(connection)


def _batches(songs: pa.Table) -> Iterator[pa.RecordBatch]:
    """At least one, so that no texts give a table of no rows."""
    sizes = pc.binary_length(songs["lyrics"]).fill_null(0).to_numpy()
    filled = np.maximum(sizes, _BYTES_IN_A_BATCH // _TEXTS_IN_A_BATCH).cumsum() // _BYTES_IN_A_BATCH
    for start, stop in pairwise([0, *np.diff(filled).nonzero()[0] + 1, len(songs)]):
        batch = songs.slice(start, stop - start).cast(_BATCH)
        yield pa.record_batch([column.combine_chunks() for column in batch.columns], _BATCH)


def _by_word_id(word_ids: NDArray[np.int32], values: NDArray[np.int32]) -> NDArray[np.int32]:
    spread = np.zeros(word_ids.max(initial=0) + 1, np.int32)
    spread[word_ids] = values
    return spread


def _in_english(bags: Bags, vocabulary: Vocabulary) -> Bags:
    """With those emptied that a load calls not_english."""
    passed = passes_dictionary_test(bags.sum(vocabulary.facts().in_dictionary.take(bags.word_ids)), bags.sizes)
    return bags.recounted(bags.counts * np.repeat(passed, bags.sizes))
