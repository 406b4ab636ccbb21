"""The Mann-Whitney test, once or resampled (Ellis et al. 2015, section 7).

Z is negative where the first group is the lower. It is corrected for ties and for continuity, and p is
two-sided, as in scipy.stats.mannwhitneyu(method="asymptotic"). Values that are all equal give a Z of 0.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lnsdb.array_types import Floats

Integers = NDArray[np.integer]

MOST_TESTS = 1_000_000
# Tests run in blocks that fit the processor's cache. Changing this changes what a seed draws.
_VALUES_AT_ONCE = 100_000


class Test(NamedTuple):
    u: float
    z: float
    p: float


def mann_whitney(first: Floats, second: Floats) -> Test:
    """One test of two whole groups. U counts the pairs in which the first is higher, and half the ties."""
    first_codes, second_codes = _codes(first, second)
    (u,), (z,) = _test_rows(first_codes[None], second_codes[None])
    return Test(float(u), float(z), math.erfc(abs(z) / math.sqrt(2)))


def resampled_z(first: Floats, second: Floats, *, size: int, tests: int, rng: np.random.Generator) -> Floats:
    """The Z of each of many tests of `size` values against `size`, drawn without replacement.

    `size` is lowered to that of the smaller group, which is then used whole. Order does not matter.
    """
    if size < 1 or not 1 <= tests <= MOST_TESTS:
        raise ValueError(f"size must be 1 or more, and tests from 1 to {MOST_TESTS:,}")
    groups = _codes(first, second)
    size = min(size, len(first), len(second))
    block = max(1, _VALUES_AT_ONCE // (2 * size))
    z_values = np.empty(tests)
    for start in range(0, tests, block):
        rows = min(block, tests - start)
        samples = [codes[draw_indices(len(codes), size, rows, rng)] for codes in groups]
        z_values[start : start + rows] = _test_rows(*samples)[1]
    return z_values


def critical_z(p: float) -> float:
    """The absolute Z past which a test is significant at this level."""
    return -NormalDist().inv_cdf(p / 2)


def draw_indices(population: int, size: int, rows: int, rng: np.random.Generator) -> Integers:
    """Rows of `size` different indices, every such set being equally likely."""
    if size == population:
        return np.broadcast_to(np.arange(size), (rows, size))
    if population <= 8 * size:
        return np.argpartition(rng.random((rows, population)), size, axis=1)[:, :size]
    # Repeats are rare here. Drawing them again favours no index, and costs nothing per item left undrawn.
    indices = rng.integers(population, size=(rows, size), dtype=np.int32)
    unchecked = np.arange(rows)
    while len(unchecked):
        ordered = np.sort(indices[unchecked], axis=1)
        row, column = np.nonzero(ordered[:, 1:] == ordered[:, :-1])
        ordered[row, column] = rng.integers(population, size=len(row))
        indices[unchecked] = ordered
        unchecked = unchecked[np.unique(row)]
    return indices


def _codes(first: Floats, second: Floats) -> tuple[Integers, Integers]:
    """Each group, sorted, as integers that order as the values do. The lowest bit marks the first group."""
    if not len(first) or not len(second):
        raise ValueError("each group needs at least one value")
    groups = np.sort(first), np.sort(second)
    distinct = np.unique(np.concatenate(groups))
    first_ranks, second_ranks = (np.searchsorted(distinct, group).astype(np.int32) for group in groups)
    return 2 * first_ranks + 1, 2 * second_ranks


def _test_rows(first: Integers, second: Integers) -> tuple[Floats, Floats]:
    """U and Z for each row of two arrays of codes."""
    (rows, n_first), n_second = first.shape, second.shape[1]
    n = n_first + n_second
    pooled = np.sort(np.hstack([first, second]), axis=1)
    in_first, values = pooled & 1, pooled >> 1
    rank_sum = in_first @ np.arange(1.0, n + 1)

    # Each run of equal values shares its mean rank. In a run the first group's codes sort last, so its
    # ranks are too high by half a rank for each pair of its own and the other's.
    as_previous = np.zeros(pooled.size + 1, dtype=bool)
    as_previous[:-1].reshape(rows, n)[:, 1:] = values[:, 1:] == values[:, :-1]
    edges = np.flatnonzero(as_previous[1:] != as_previous[:-1])
    starts, ends = edges[::2], edges[1::2] + 1
    firsts_before = np.concatenate([[0], np.cumsum(in_first.ravel())])
    tied, tied_firsts = (ends - starts).astype(float), firsts_before[ends] - firsts_before[starts]
    rank_sum -= np.bincount(starts // n, tied_firsts * (tied - tied_firsts), rows) / 2
    ties = np.bincount(starts // n, tied**3 - tied, rows)

    u = rank_sum - n_first * (n_first + 1) / 2
    excess = u - n_first * n_second / 2
    variance = n_first * n_second / 12 * (n + 1 - ties / (n * (n - 1)))
    corrected = excess - np.sign(excess) / 2
    return u, np.divide(corrected, np.sqrt(np.abs(variance)), out=np.zeros(rows), where=corrected != 0)
