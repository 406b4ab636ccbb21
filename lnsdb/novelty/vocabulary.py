"""What scoring needs to know of each word, and the figures that follow for a batch of bags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any, Self

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.novelty.near_duplicates import word_hashes
from lnsdb.novelty.quartiles import drawn_trimeans, quartile_neighbours, rank_words
from lnsdb.text import Bags, Language, WordValues

Statistics = dict[str, NDArray[Any]]

_NEIGHBOURS = ("q1_below", "q1_above", "median_below", "median_above", "q3_below", "q3_above")


@dataclass(frozen=True)
class Frequencies:
    document_counts: Mapping[str, int]
    documents: int

    @classmethod
    def of(cls, connection: DuckDBPyConnection) -> Self:
        counts = dict(connection.execute("select word, document_count from frequencies").fetchall())
        [(documents,)] = connection.execute("select documents from frequency_table").fetchall()
        return cls(counts, documents)


@dataclass(frozen=True)
class WordFacts:
    """Arrays that a word id indexes."""

    hashes: NDArray[np.uint64]
    document_counts: NDArray[np.int32]
    in_dictionary: NDArray[np.bool_]

    @classmethod
    def of(cls, connection: DuckDBPyConnection) -> Self:
        """The facts of a database's own word ids."""
        stored = connection.execute("select * exclude (word_id) from word_document_counts order by word_id")
        return cls(*map(np.asarray, stored.fetchnumpy().values()))


class Vocabulary:
    """Keeps WordFacts in step with a list of words that other threads may be adding to."""

    def __init__(
        self,
        language: Language,
        words: Sequence[str],
        frequencies: Frequencies,
        in_dictionary: WordValues | None = None,
    ) -> None:
        """A sifter's `in_dictionary` spares looking its words up twice."""
        self.words, self.frequencies = words, frequencies
        self._others: dict[object, WordValues] = {}
        self._facts = (
            WordValues(words, word_hashes, np.uint64),
            WordValues(words, lambda new: map(frequencies.document_counts.get, new, repeat(0))),
            in_dictionary or WordValues(words, partial(map, language.in_dictionary), np.bool_),
        )

    def facts(self) -> WordFacts:
        """Of at least the words that there were when it was called."""
        return WordFacts(*(fact.so_far() for fact in self._facts))

    def values(self, values_of: Callable[[Sequence[str]], Iterable[Any]], dtype: type[np.generic]) -> NDArray[Any]:
        """Some other fact, by word id. It is worked out once for each word."""
        return self._others.setdefault(values_of, WordValues(self.words, values_of, dtype)).so_far()

    def spell(self, word_ids: NDArray[np.integer]) -> pa.Array:
        used = pa.array(word_ids).dictionary_encode()
        spellings = pa.array([self.words[word_id] for word_id in used.dictionary.to_pylist()], pa.string())
        return spellings.take(used.indices)

    def statistics(self, bags: Bags) -> tuple[NDArray[np.uint64], Statistics]:
        return bag_statistics(bags, self.facts(), self.frequencies.documents)


def bag_statistics(bags: Bags, facts: WordFacts, documents: int) -> tuple[NDArray[np.uint64], Statistics]:
    """Each bag's fingerprint, and its columns of lyric_statistics."""
    fingerprints = bags.fingerprints(facts.hashes)
    ranked = rank_words(bags, facts.document_counts)
    return fingerprints, {
        "words": bags.sum(bags.counts),
        "distinct_words": bags.sizes,
        "dictionary_words": bags.sum(facts.in_dictionary.take(bags.word_ids)),
        "unique_words": ranked.unique_words,
        **dict(zip(_NEIGHBOURS, quartile_neighbours(ranked).T, strict=True)),
        "drawn_trimean": drawn_trimeans(ranked, fingerprints, documents),
    }


def statistics_table(lyric_ids: NDArray[np.int64], statistics: Statistics, rows: NDArray[np.bool_] | slice) -> pa.Table:
    """These rows of a batch's statistics, as lyric_statistics stores them: NULL where there is no value."""
    columns = {name: values[rows] for name, values in statistics.items()}
    missing = dict.fromkeys(_NEIGHBOURS, columns["unique_words"] == 0)
    missing["drawn_trimean"] = np.isnan(columns["drawn_trimean"])
    arrays = {name: pa.array(values, mask=missing.get(name)) for name, values in columns.items()}
    return pa.table({"lyric_id": lyric_ids} | arrays)
