"""From bags of words to what the IDF quartiles need (Ellis et al. 2015, section 4.1).

Only words that the frequency table has take part. Quartiles are interpolated linearly.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lnsdb.novelty.limits import LONGEST
from lnsdb.text import Bags

QUARTILES = np.array([0.25, 0.5, 0.75])
DRAWS_OF_A_LONG_LYRIC = 15
MOST_DRAWS = 1_000_000_000

MOST_BAGS = 2**13
_COUNT_BITS = np.uint64(20)
_BAG_SHIFT = np.uint64(51)
_MOST_DOCUMENTS = 2**31 - 1
_NOISE_STARTS = 2**16


@dataclass(frozen=True)
class RankedBags:
    """Bags with their words from commonest to rarest. The first unique_words of each have an IDF."""

    keys: NDArray[np.uint64]
    starts: NDArray[np.int64]
    unique_words: NDArray[np.int32]

    def document_counts(self, entries: NDArray[np.int64] | slice) -> NDArray[np.int32]:
        return (~(self.keys[entries] >> _COUNT_BITS) & np.uint64(_MOST_DOCUMENTS)).astype(np.int32)

    def counts(self, entries: NDArray[np.int64] | slice) -> NDArray[np.int32]:
        return (self.keys[entries] & np.uint64(2**20 - 1)).astype(np.int32)


def rank_words(bags: Bags, document_counts: NDArray[np.int32]) -> RankedBags:
    """Order each of up to MOST_BAGS bags by IDF and then by count, which no numbering of words can change."""
    if len(bags) > MOST_BAGS:
        raise ValueError(f"{len(bags)} bags are more than {MOST_BAGS}")
    firsts = np.arange(len(bags), dtype=np.uint64) << _BAG_SHIFT
    keys = (_MOST_DOCUMENTS - document_counts.take(bags.word_ids)).astype(np.uint64)
    keys <<= _COUNT_BITS
    keys |= np.minimum(bags.counts, 2**20 - 1).view(np.uint32)
    keys |= np.repeat(firsts, bags.sizes)
    keys.sort()
    starts = bags.offsets[:-1]
    without_idf = keys.searchsorted(firsts | (np.uint64(_MOST_DOCUMENTS) << _COUNT_BITS))
    return RankedBags(keys, starts, (without_idf - starts).astype(np.int32))


def quartile_ranks(sizes: NDArray[np.int32]) -> NDArray[np.int64]:
    """For each size, the ranks just below and just above each quartile: six columns."""
    exact = np.multiply.outer(sizes - 1, QUARTILES)
    ranks = np.empty((len(sizes), 6), np.int64)
    ranks[:, 0::2] = np.floor(exact)
    ranks[:, 1::2] = np.ceil(exact)
    return ranks


def quartile_neighbours(ranked: RankedBags) -> NDArray[np.int32]:
    """The document counts on either side of each bag's IDF quartiles; zeros if no word has an IDF."""
    neighbours = np.zeros((len(ranked.starts), 6), np.int32)
    filled = ranked.unique_words > 0
    entries = ranked.starts[filled, None] + quartile_ranks(ranked.unique_words[filled])
    neighbours[filled] = ranked.document_counts(entries)
    return neighbours


def drawn_trimeans(ranked: RankedBags, seeds: NDArray[np.uint64], documents: int) -> NDArray[np.float64]:
    """For each bag of more than LONGEST unique words, the median trimean of 15 draws of that many; NaN for the rest.

    Words race with exponential times divided by their counts. The first LONGEST home are distributed
    as the first LONGEST unique words of a shuffle, which is how the calibration draws.
    """
    trimeans = np.full(len(seeds), np.nan)
    long_bags = (ranked.unique_words > LONGEST).nonzero()[0]
    # Bags of about the same size share one padded array.
    widths = (ranked.unique_words[long_bags] + 31) // 32 * 32
    for width in set(widths.tolist()):
        alike = long_bags[widths == width]
        for bags in np.array_split(alike, -(-len(alike) * width // 2**14)):
            if len(bags):
                trimeans[bags] = _median_draw(ranked, bags, width, seeds[bags], documents)
    return trimeans


def _median_draw(
    ranked: RankedBags, bags: NDArray[np.int64], width: int, seeds: NDArray[np.uint64], documents: int
) -> NDArray[np.float64]:
    starts, sizes = ranked.starts[bags, None], ranked.unique_words[bags, None]
    columns = np.arange(width)
    counts = ranked.counts(starts + np.minimum(columns, sizes - 1))
    pace = np.where(columns < sizes, 1 / counts, np.inf).astype(np.float32)

    length = DRAWS_OF_A_LONG_LYRIC * width
    noise = np.lib.stride_tricks.sliding_window_view(_noise(length.bit_length()), length)
    times = noise[seeds % np.uint64(_NOISE_STARTS)].reshape(len(bags), DRAWS_OF_A_LONG_LYRIC, width)
    times *= pace[:, None, :]

    # Positive floats sort as their bits do. With the column in the low bits there are no ties.
    column_mask = np.uint32(2 ** (width - 1).bit_length() - 1)
    racers = times.view(np.uint32)
    racers &= ~column_mask
    racers |= columns.astype(np.uint32)
    racers.partition(LONGEST - 1, axis=2)
    drawn = racers[:, :, :LONGEST] & column_mask
    drawn.sort(axis=2)

    neighbours = drawn[:, :, quartile_ranks(np.array([LONGEST], np.int32))[0]]
    idfs = np.log10(documents / ranked.document_counts(starts[:, None] + neighbours))
    above = (LONGEST - 1) * QUARTILES % 1
    q1, median, q3 = np.moveaxis(idfs[..., 0::2] * (1 - above) + idfs[..., 1::2] * above, 2, 0)
    return np.sort((q1 + 2 * median + q3) / 4, axis=1)[:, DRAWS_OF_A_LONG_LYRIC // 2]


@cache
def _noise(length_bits: int) -> NDArray[np.float32]:
    """Exponential noise by SplitMix64, written out because NumPy's streams may change between versions."""
    bits = np.arange(1, _NOISE_STARTS + 2**length_bits, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return (-np.log(((bits >> np.uint64(12)) + 0.5) / 2**52)).astype(np.float32)
