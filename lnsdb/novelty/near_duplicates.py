"""Sketches that find near-identical lyrics without comparing every pair.

`bands` are locality-sensitive hashes (one-permutation MinHash, Li et al. 2012): lyrics that share most of
their words very likely share a band. `word_bits` then tell how many words two such lyrics have in common.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lnsdb.numbering import hashes_of
from lnsdb.text import Bags

BANDS = 8
WORD_BITS = 1024
_BINS_PER_BAND = 4
_BINS = BANDS * _BINS_PER_BAND
_SHORT_BIT = np.uint64(1 << 31)


def word_hashes(words: Sequence[str]) -> NDArray[np.uint64]:
    """Each word's 64-bit identity. Bit 31 puts short words last in the MinHash order: they are in every lyric."""
    hashes = hashes_of(map(str.encode, words))
    is_short = np.fromiter(map(len, words), np.int64, len(words)) < 5
    return np.where(is_short, hashes | _SHORT_BIT, hashes & ~_SHORT_BIT)


def sketch(bags: Bags, hashes: NDArray[np.uint64]) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    """The bands and the word bits of each bag, a row each."""
    keys = hashes.take(bags.word_ids).astype(np.uint32)
    places = np.repeat(np.arange(len(bags)) * WORD_BITS, bags.sizes)
    places += keys & np.uint32(WORD_BITS - 1)
    present = np.zeros(len(bags) * WORD_BITS, bool)
    present[places] = True

    least = np.full(len(bags) * _BINS, 2**32 - 1, np.uint32)
    places //= WORD_BITS // _BINS
    np.minimum.at(least, places, keys)
    bands = np.arange(BANDS, dtype=np.uint64)
    for bin_keys in least.reshape(len(bags), BANDS, _BINS_PER_BAND).transpose(2, 0, 1):
        bands = (bands ^ (bands >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9) + bin_keys
    bands = (bands * np.uint64(0x94D049BB133111EB)) >> np.uint64(32)
    return bands.astype(np.uint32), np.packbits(present).reshape(len(bags), WORD_BITS // 8)
