"""Group linked lyrics so that every two of a family share half their words.

A lyric is a row of `word_bits`, and a share is Jaccard's index. Two lyrics that each share three quarters with a
third share half with each other, so a long chain needs no comparison of every pair.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lnsdb.novelty.near_duplicates import WORD_BITS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_SHARE_WITH_EACH = 0.5
_SHARE_WITH_HEAD = (1 + _SHARE_WITH_EACH) / 2
_MOST_COMPARED_IN_PAIRS = 100
# By the number of bits that are set, as in the macro words_in_sketch.
_WORDS = -(WORD_BITS + 1) * np.log1p(-np.arange(WORD_BITS + 1) / (WORD_BITS + 1))


def families(word_bits: NDArray[np.uint64], left: NDArray[np.intp], right: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each row, a row that stands for its family, given links between rows. Ties go to the earlier row."""
    from scipy import sparse

    ends = np.concatenate([left, right]), np.concatenate([right, left])
    links = sparse.csr_array((np.ones(2 * len(left), bool), ends), (len(word_bits), len(word_bits)))
    _, chains = sparse.csgraph.connected_components(links, directed=False)
    heads = np.unique(chains, return_index=True)[1][chains]
    loose = np.flatnonzero(_is_loose(word_bits, chains)[chains])
    heads[loose] = loose[_cut(word_bits[loose], links[loose][:, loose])]
    return heads


def _share(first_bits: Any, second_bits: Any, bits_in_either: Any) -> Any:
    return (_WORDS[first_bits] + _WORDS[second_bits]) / _WORDS[bits_in_either] - 1


def _is_loose(word_bits: NDArray[np.uint64], chains: NDArray[np.int32]) -> NDArray[np.bool_]:
    """For each chain, whether it has two lyrics that are far apart, or too many to tell."""
    lengths = np.bincount(chains)
    is_loose = lengths > _MOST_COMPARED_IN_PAIRS
    rows = chains.argsort()
    chain_ends = lengths.cumsum()[chains[rows]]
    bit_counts = np.bitwise_count(word_bits).sum(axis=1)
    places = np.arange(len(rows))
    for gap in range(1, _MOST_COMPARED_IN_PAIRS):
        places = places[(places + gap < chain_ends[places]) & ~is_loose[chains[rows[places]]]]
        first, second = rows[places], rows[places + gap]
        in_either = np.bitwise_count(word_bits[first] | word_bits[second]).sum(axis=1)
        is_far = _share(bit_counts[first], bit_counts[second], in_either) < _SHARE_WITH_EACH
        is_loose[chains[first[is_far]]] = True
    return is_loose


def _cut(word_bits: NDArray[np.uint64], links: "csr_array") -> list[int]:
    """Each row's head. The free row with the most links is the next, so that a lyric keeps its many versions.

    A family spreads along links for as long as it stays near its head, and each row's links are followed once.
    """
    bits = [int.from_bytes(row.tobytes()) for row in word_bits]
    starts, neighbours = links.indptr.tolist(), links.indices.tolist()
    heads = [-1] * len(bits)
    for head in np.argsort(-np.diff(starts), kind="stable").tolist():
        if heads[head] >= 0:
            continue
        heads[head], family = head, [head]
        for member in family:
            for row in neighbours[starts[member] : starts[member + 1]]:
                if heads[row] < 0:
                    counts = bits[head].bit_count(), bits[row].bit_count(), (bits[head] | bits[row]).bit_count()
                    if _share(*counts) >= _SHARE_WITH_HEAD:
                        heads[row] = head
                        family.append(row)
    return heads
