"""One vector for each word, so that a bag of words gets its meaning from one weighted sum.

data/vectors/README.md says how they were made. The vector of a song, a query or a bag has length 1, or is all
zeros because none of its words is known.
"""

import json
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise, repeat
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.loops import are_worth_compiling, compiled
from lnsdb.resources import DATA
from lnsdb.text import ENGLISH, Bags, clean_token

Vectors = NDArray[np.float32]

UNKNOWN = -1
# NumPy sums fewer in less time than Numba takes to start.
_BAGS_WORTH_COMPILING = 2000
_TOKENS_REMEMBERED = 50_000
# Guests and editions: "(feat. Bo)", "[Live]", " - 2011 Remaster".
_NOTES_IN_A_TITLE = r"(?i)(.)(?:[(\[].*| [-–—] .*|[ -](?:feat|ft|featuring)[. -].*)"


class WordVectors:
    """Vectors of one `fingerprint` can be compared. A bag's word ids are rows of `words`, or UNKNOWN."""

    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / "vectors.json").read_bytes())
        self.fingerprint: str = settings["fingerprint"]
        self._title_weight: float = settings["title_weight"]
        self._mean_lyric = np.array(settings["mean_lyric"], np.float32)
        self._folder = folder
        self.width = len(self._mean_lyric)

    @cached_property
    def words(self) -> list[str]:
        return (self._folder / "words.txt").read_text("utf-8").split()

    def rows(self, words: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self._rows.get, words, repeat(UNKNOWN)), np.int32, len(words))

    def of_rows(self, rows: NDArray[np.integer]) -> Vectors:
        """Known words' own vectors. Their lengths say how much each word counts."""
        stored = self._table[rows]
        return stored["steps"] * stored["step"][:, None]

    def bags(self, phrases: pa.Array | pa.ChunkedArray | Sequence[str | None]) -> Bags:
        """The cleaned words of short texts in which nothing is page residue: titles, queries and descriptions."""
        texts = phrases.combine_chunks() if isinstance(phrases, pa.ChunkedArray) else pa.array(phrases, pa.string())
        tokens = pc.utf8_split_whitespace(texts.fill_null(""))
        distinct = tokens.flatten().dictionary_encode()
        cleaned = list(map(_cleaned, distinct.dictionary.to_pylist()))
        words = pa.array(cleaned, pa.list_(pa.string())).take(distinct.indices)
        spellings = words.flatten().dictionary_encode()
        offsets = words.offsets.to_numpy()[tokens.offsets.to_numpy()].astype(np.int64)
        counted = Bags.count(spellings.indices.to_numpy(), offsets)
        return counted.renumbered(self.rows(spellings.dictionary.to_pylist()))

    def of_phrases(self, phrases: pa.Array | pa.ChunkedArray | Sequence[str | None]) -> Vectors:
        return self.of_bags(self.bags(phrases))

    def of_queries(self, queries: Sequence[str]) -> Vectors:
        """What songs should be near. Without what all lyrics share, or a query that sounds like any song fits most."""
        vectors, shared = self.of_phrases(queries), unit(self._mean_lyric)
        return unit(vectors - np.outer(vectors @ shared, shared))

    def of_songs(self, lyrics: Bags, titles: pa.Array | pa.ChunkedArray) -> Vectors:
        return self.titled(lyrics, self.of_phrases(bare_titles(titles)))

    def titled(self, lyrics: Bags, titles: Vectors) -> Vectors:
        """Each lyric with some of its title. A title alone makes no song."""
        vectors = self.of_lyrics(lyrics)
        has_words = _lengths(vectors) > 0
        vectors += self._title_weight * titles
        vectors[~has_words] = 0
        return unit(vectors)

    def of_lyrics(self, lyrics: Bags) -> Vectors:
        """What each lyric has that the mean lyric lacks. The more like it, the shorter."""
        vectors = self.of_bags(lyrics)
        is_empty = _lengths(vectors) == 0
        vectors -= self._mean_lyric
        vectors[is_empty] = 0
        return vectors

    def of_bags(self, bags: Bags) -> Vectors:
        """Each bag's words, weighted by 1 + log count. In double precision, so that their order does not show."""
        weights = 1 + np.log(bags.counts, dtype=np.float32)
        if len(bags) >= _BAGS_WORTH_COMPILING or are_worth_compiling():
            return unit(
                compiled(_sums)(
                    np.array(bags.word_ids, np.int32), weights, np.array(bags.offsets, np.int64), *self._columns
                )
            )
        words = self._table[bags.word_ids]
        scales = np.multiply(weights, words["step"], dtype=float) * (bags.word_ids != UNKNOWN)
        sums = [
            np.einsum("i,ij->j", scales[start:end], words["steps"][start:end]) for start, end in pairwise(bags.offsets)
        ]
        return unit(np.array(sums, np.float32).reshape(len(bags), self.width))

    @cached_property
    def _columns(self) -> tuple[Vectors, NDArray[np.int8]]:
        return np.array(self._table["step"]), np.array(self._table["steps"])

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _table(self) -> NDArray[np.void]:
        return np.load(self._folder / "vectors.npy", mmap_mode="r")


_cleaned = lru_cache(_TOKENS_REMEMBERED)(partial(clean_token, ENGLISH))


def _sums(
    rows: NDArray[np.int32], weights: Vectors, offsets: NDArray[np.int64], step: Vectors, steps: NDArray[np.int8]
) -> Vectors:
    sums = np.empty((len(offsets) - 1, steps.shape[1]), np.float32)
    total = np.empty(steps.shape[1])
    for bag in range(len(sums)):
        total[:] = 0
        for entry in range(offsets[bag], offsets[bag + 1]):
            row = rows[entry]
            if row != UNKNOWN:
                scale = np.float64(weights[entry]) * step[row]
                for component in range(len(total)):
                    total[component] += scale * steps[row, component]
        for component in range(len(total)):
            sums[bag, component] = total[component]
    return sums


@cache
def bundled_vectors() -> WordVectors:
    return WordVectors(DATA / "vectors")


def bare_titles(titles: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.replace_substring_regex(titles, _NOTES_IN_A_TITLE, r"\1", max_replacements=1)


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    """Rows of length 1. A row of zeros stays one."""
    return vectors / np.maximum(_lengths(vectors), 1e-12)[..., None]


def _lengths(vectors: Vectors) -> Vectors:
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))
