"""Bags of words, many to an array."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.loops import loop


@dataclass(frozen=True)
class Bags:
    """Bag i holds the distinct word_ids[offsets[i]:offsets[i + 1]], each with its count."""

    word_ids: NDArray[np.int32]
    counts: NDArray[np.int32]
    offsets: NDArray[np.int64]

    @classmethod
    def count(cls, word_ids: NDArray[np.int32], offsets: NDArray[np.int64]) -> Self:
        """Count the words of the texts word_ids[offsets[i]:offsets[i + 1]]."""
        return cls.with_places(word_ids, offsets)[0]

    @classmethod
    def with_places(cls, word_ids: NDArray[np.int32], offsets: NDArray[np.int64]) -> tuple[Self, NDArray[np.uint32]]:
        """As `count`, with each word's place in its bag. A bag lists its words in the order of their first uses."""
        highest = int(word_ids.max(initial=0))
        *bags, places = _count(word_ids.view(np.uint32).data.toreadonly(), np.array(offsets, np.int64), highest)
        return cls(*bags), places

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


@loop
def _count(word_ids: memoryview, offsets: NDArray[np.int64], highest: int) -> tuple[Any, Any, Any, Any]:
    distinct, counts = np.empty(len(word_ids) + 1, np.int32), np.zeros(len(word_ids), np.int32)
    bag_offsets, places = np.zeros(len(offsets), np.int64), np.empty(len(word_ids), np.uint32)
    # By word id: one more than its latest entry in `distinct`.
    after_entry = np.zeros(highest + 1, np.int32)

    entries = 0
    for text in range(1, len(offsets)):
        first = entries
        for at in range(offsets[text - 1], offsets[text]):
            # Arithmetic in place of `if` spares the processor a guess that it would often get wrong.
            word = distinct[entries] = word_ids[at]
            after = int(after_entry[word])
            is_new = after <= first
            entries += is_new
            after = after_entry[word] = max(after, entries * is_new)
            counts[after - 1] += 1
            places[at] = after - 1 - first
        bag_offsets[text] = entries
    return distinct[:entries].copy(), counts[:entries].copy(), bag_offsets, places
