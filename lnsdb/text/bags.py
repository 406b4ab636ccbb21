"""Bags of words, many to an array."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


@dataclass(frozen=True)
class Bags:
    """Bag i holds the distinct word_ids[offsets[i]:offsets[i + 1]], each with its count."""

    word_ids: NDArray[np.int32]
    counts: NDArray[np.int32]
    offsets: NDArray[np.int64]

    @classmethod
    def count(cls, word_ids: NDArray[np.int32], offsets: NDArray[np.int64]) -> Self:
        """Count the words of the texts word_ids[offsets[i]:offsets[i + 1]]."""
        texts = len(offsets) - 1
        shift = int(word_ids.max(initial=0)).bit_length()
        # Sorting is the main cost, and 32-bit keys halve it.
        key_type: Any = np.uint32 if texts << shift < 2**32 else np.uint64
        firsts = np.arange(texts + 1, dtype=key_type) << key_type(shift)
        keys = np.repeat(firsts[:-1], offsets[1:] - offsets[:-1])
        keys |= word_ids.view(np.uint32)
        keys.sort()
        is_edge = np.ones(len(keys) + 1, bool)
        np.not_equal(keys[1:], keys[:-1], out=is_edge[1:-1])
        edges = is_edge.nonzero()[0]
        distinct = keys.take(edges[:-1])
        return cls(
            word_ids=(distinct & key_type(2**shift - 1)).astype(np.int32),
            counts=(edges[1:] - edges[:-1]).astype(np.int32),
            offsets=distinct.searchsorted(firsts),
        )

    @classmethod
    def from_lists(cls, word_ids: pa.ListArray | pa.ChunkedArray, counts: pa.ListArray | pa.ChunkedArray) -> Self:
        if isinstance(word_ids, pa.ChunkedArray):
            word_ids, counts = word_ids.combine_chunks(), counts.combine_chunks()
        offsets = word_ids.offsets.to_numpy().astype(np.int64)
        return cls(word_ids.flatten().to_numpy(), counts.flatten().to_numpy(), offsets - offsets[0])

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def sizes(self) -> NDArray[np.int64]:
        """The distinct words in each bag."""
        return self.offsets[1:] - self.offsets[:-1]

    def slice(self, start: int, stop: int) -> Self:
        offsets = self.offsets[start : stop + 1]
        entries = slice(offsets[0], offsets[-1])
        return type(self)(self.word_ids[entries], self.counts[entries], offsets - offsets[0])

    def where(self, kept: NDArray[np.bool_]) -> Self:
        entries = np.repeat(kept, self.sizes)
        return type(self)(self.word_ids[entries], self.counts[entries], np.append(0, self.sizes[kept].cumsum()))

    def renumbered(self, new_ids: NDArray[np.int32]) -> Self:
        """The same bags, with `new_ids[word_id]` for each word."""
        return type(self)(new_ids.take(self.word_ids), self.counts, self.offsets)

    def recounted(self, counts: NDArray[np.int32]) -> Self:
        """The same bags with these counts, and without the words that then have none."""
        kept = counts > 0
        gone = (~kept).nonzero()[0]
        return type(self)(self.word_ids[kept], counts[kept], self.offsets - gone.searchsorted(self.offsets))

    def sum(self, values: NDArray[Any], dtype: type[np.number] = np.int32) -> NDArray[Any]:
        """Add up one value per entry, bag by bag."""
        sums = np.zeros(len(self), dtype)
        filled = self.sizes > 0
        sums[filled] = np.add.reduceat(values, self.offsets[:-1][filled], dtype=dtype)
        return sums

    def fingerprints(self, word_hashes: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """A 64-bit identity for each bag that does not depend on how words are numbered or ordered."""
        return self.sum(word_hashes.take(self.word_ids) * self.counts.view(np.uint32), np.uint64)
