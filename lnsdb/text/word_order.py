"""A lyric's words in order and in lines, without their spellings: all that the measures of word order need."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.text.arrays import cut, unpack
from lnsdb.text.bags import Bags
from lnsdb.text.cleaner import Cleaned

# Packed, a word is twice its place, plus one if it starts a line.
_CODE = np.dtype("<u2")
_MOST_DISTINCT_WORDS = 2**15


@dataclass(frozen=True)
class WordOrder:
    """As `Cleaned`, but each lyric numbers its own words from 0, as they first come."""

    places: NDArray[np.uint32]
    offsets: NDArray[np.int64]
    line_offsets: NDArray[np.int64]

    @classmethod
    def with_bags(cls, cleaned: Cleaned) -> tuple[Self, Bags]:
        bags, places = Bags.with_places(cleaned.word_ids, cleaned.offsets)
        return cls(places, cleaned.offsets, cleaned.line_offsets), bags

    @classmethod
    def unpacked(cls, packed: pa.Array) -> Self:
        byte_offsets, data = unpack(packed)
        codes = data.view(_CODE)
        line_offsets = np.append((codes & 1 == 1).nonzero()[0], len(codes))
        return cls((codes >> 1).astype(np.uint32), byte_offsets.astype(np.int64) // _CODE.itemsize, line_offsets)

    def packed(self, bags: Bags) -> pa.Array:
        """Bytes for each lyric; null for one with no words, or too many distinct ones."""
        codes = self.places.astype(_CODE)
        codes <<= 1
        codes[self.line_offsets[:-1]] |= 1
        packed = cut(pa.binary(), codes.view(np.uint8), (_CODE.itemsize * self.offsets).astype(np.int32))
        return pc.if_else((bags.sizes > 0) & (bags.sizes <= _MOST_DISTINCT_WORDS), packed, None)
