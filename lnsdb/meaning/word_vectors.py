"""One vector for each word, so that a bag of words gets its meaning from one sparse product.

data/vectors/README.md says how they were made. The vector of a song, a query or a bag has length 1, or is all
zeros because none of its words is known.
"""

import json
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.resources import DATA
from lnsdb.text import ENGLISH, Bags, clean_token

Vectors = NDArray[np.float32]

UNKNOWN = -1
# A loop sums fewer in less time than SciPy takes to import.
_BAGS_WORTH_SCIPY = 2000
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
        rows = self._rows
        return np.array([rows.get(word, UNKNOWN) for word in words], np.int32)

    def of_rows(self, rows: NDArray[np.integer]) -> Vectors:
        """Known words' own vectors. Their lengths say how much each word counts."""
        stored = self._table[rows]
        return stored["steps"] * stored["step"][:, None]

    def bags(self, phrases: pa.Array | pa.ChunkedArray | Sequence[str | None]) -> Bags:
        """The cleaned words of short texts in which nothing is page residue: titles, queries and descriptions."""
        texts = phrases.combine_chunks() if isinstance(phrases, pa.ChunkedArray) else pa.array(phrases, pa.string())
        tokens = pc.utf8_split_whitespace(texts.fill_null(""))
        distinct = tokens.flatten().dictionary_encode()
        cleaned = [clean_token(ENGLISH, token) for token in distinct.dictionary.to_pylist()]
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
        has_words = vectors.any(axis=1, keepdims=True)
        vectors += self._title_weight * titles
        return unit(vectors) * has_words

    def of_lyrics(self, lyrics: Bags) -> Vectors:
        """What each lyric has that the mean lyric lacks. The more like it, the shorter."""
        vectors = self.of_bags(lyrics)
        return (vectors - self._mean_lyric) * vectors.any(axis=1, keepdims=True)

    def of_bags(self, bags: Bags) -> Vectors:
        """Each bag's words, weighted by 1 + log count."""
        bags = bags.recounted(bags.counts * (bags.word_ids != UNKNOWN))
        weights = 1 + np.log(bags.counts, dtype=np.float32)
        is_used = np.bincount(bags.word_ids, minlength=1) > 0
        columns = (is_used.cumsum(dtype=np.int32) - 1).take(bags.word_ids)
        used = self.of_rows(is_used.nonzero()[0])
        if len(bags) < _BAGS_WORTH_SCIPY:
            # In double precision, so that the order of a bag's words does not show.
            sums = [
                np.einsum("i,ij->j", weights[start:end], used[columns[start:end]], dtype=float)
                for start, end in pairwise(bags.offsets)
            ]
            return unit(np.array(sums, np.float32).reshape(len(bags), self.width))
        from scipy import sparse

        return unit(sparse.csr_array((weights, columns, bags.offsets), (len(bags), len(used))) @ used)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _table(self) -> NDArray[np.void]:
        return np.load(self._folder / "vectors.npy", mmap_mode="r")


@cache
def bundled_vectors() -> WordVectors:
    return WordVectors(DATA / "vectors")


def bare_titles(titles: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.replace_substring_regex(titles, _NOTES_IN_A_TITLE, r"\1", max_replacements=1)


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    """Rows of length 1. A row of zeros stays one."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
