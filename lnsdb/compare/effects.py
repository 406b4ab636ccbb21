"""How large a difference or an association is, with 95% intervals."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lnsdb.array_types import Flags, Floats
from lnsdb.compare.mann_whitney import critical_z
from lnsdb.compare.regression import Codes, Estimate, critical_t

_Counts = NDArray[Any]


@dataclass(frozen=True)
class Effect(Estimate):
    """`items` and `clusters` count each group's that had pairs."""

    items: tuple[int, int]
    clusters: tuple[int, int]

    @property
    def direction(self) -> int:
        """1 where the first group is clearly the higher, -1 where it is clearly the lower, and otherwise 0."""
        return 0 if self.low is None or self.high is None else int(self.low > 0) - int(self.high < 0)


class Correlation(NamedTuple):
    r: float
    p: float


def cliffs_delta(
    values: Floats, is_first: Flags, clusters: Codes, strata: Codes | None = None, *, are_shares: bool = False
) -> Effect | None:
    """P(first > second) - P(first < second) over the pairs within strata. None if no stratum has both groups.

    A stratum weighs n1 n2 / (n1 + n2), as in van Elteren's test. The variance is the jackknife's, leaving out one
    cluster at a time, and the interval is Cliff's asymmetric one with Welch's degrees of freedom. A group that is a
    single cluster cannot be left out, so its items are, one at a time.

    For values of 0 and 1, delta is the difference in shares. `are_shares` keeps it so for values between them.
    """
    strata = np.zeros(len(values), np.intp) if strata is None else strata
    firsts, seconds = np.bincount(strata, is_first), np.bincount(strata, ~is_first)
    paired = (firsts * seconds > 0)[strata]
    if not paired.any():
        return None
    values, is_first, clusters, strata = values[paired], is_first[paired], clusters[paired], strata[paired]
    sides = (is_first, ~is_first)
    items = int(is_first.sum()), int((~is_first).sum())
    counts = len(np.unique(clusters[is_first])), len(np.unique(clusters[~is_first]))
    for side, count in zip(sides, counts, strict=True):
        if count == 1:
            clusters = np.where(side, clusters.max() + 1 + np.arange(len(side)), clusters)
    delta, others = _jackknife(values, is_first, clusters, strata, _differences if are_shares else _signs)
    if others is None:
        return Effect(delta, None, None, items, counts)
    one, other = (size if count == 1 else count for size, count in zip(items, counts, strict=True))
    if abs(delta) > 1 - 1e-12:  # Groups that do not overlap show no variance; their size alone bounds delta.
        fewest, z = min(one, other), critical_z(0.05)
        bound = delta * (fewest - z**2) / (fewest + z**2)
        return Effect(delta, min(delta, bound), max(delta, bound), items, counts)
    room = 1 - delta**2
    variance = max(float(others.var()) * (len(others) - 1), room / (float((firsts * seconds).sum()) - 1))
    if are_shares:  # A group in which a rare subject happens not to occur shows no variance.
        variance = max(variance, _chance_variance(values, is_first, strata))
    degrees = (1 / one + 1 / other) ** 2 / (1 / (one**2 * (one - 1)) + 1 / (other**2 * (other - 1)))
    margin = critical_t(min(degrees, len(others) - 1)) * math.sqrt(variance)
    reach = margin * math.hypot(room, margin)
    low, high = ((delta * room + side * reach) / (room + margin**2) for side in (-1, 1))
    return Effect(delta, low, high, items, counts)


def pearson(x: Floats, y: Floats) -> Correlation | None:
    """Pearson's r and its two-sided p, for independent pairs. None for under three, or if either side never varies."""
    if len(x) < 3 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    from scipy.special import betainc

    # scipy.stats.pearsonr rounds otherwise, and would move the last digit of published figures.
    r = float(np.corrcoef(x, y)[0, 1])
    return Correlation(r, float(betainc(len(x) / 2 - 1, 0.5, 1 - r**2)))


def ranks(values: Floats) -> Floats:
    """From 1, with ties sharing their mean rank."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[codes]


def _jackknife(
    values: Floats, is_first: Flags, clusters: Codes, strata: Codes, summed: Callable[[Floats, Flags, Codes], Floats]
) -> tuple[float, Floats | None]:
    """Delta, and delta without each cluster in turn, unless some cluster is in every pair."""
    # A cell is one cluster's part of one stratum.
    _, examples, cells = np.unique(strata * (clusters.max() + 1) + clusters, return_index=True, return_inverse=True)
    home, owner = strata[examples], np.unique(clusters[examples], return_inverse=True)[1]
    signs = summed(values, is_first, strata)
    wins = np.bincount(strata, signs * is_first)
    firsts, seconds = np.bincount(strata, is_first), np.bincount(strata, ~is_first)
    # A pair within the cell is among the signs of both its items.
    lost = np.bincount(cells, signs - summed(values, is_first, cells) * is_first)
    whole = _weighted(wins, firsts, seconds)
    without = _weighted(
        wins[home] - lost, firsts[home] - np.bincount(cells, is_first), seconds[home] - np.bincount(cells, ~is_first)
    )
    total, weight = whole.sum(axis=1)
    totals, weights = (whole[at].sum() + np.bincount(owner, without[at] - whole[at, home]) for at in (0, 1))
    # One pair weighs a half.
    return float(total / weight), totals / weights if weights.min() > 0.25 else None


def _weighted(wins: _Counts, firsts: _Counts, seconds: _Counts) -> Floats:
    """Two rows: each stratum's delta times its weight, and its weight."""
    return np.array([wins, firsts * seconds]) / np.maximum(firsts + seconds, 1)


def _signs(values: Floats, is_first: Flags, strata: Codes) -> Floats:
    """For each item, the sum of the signs of first - second over its pairs in its stratum."""
    levels = np.unique(values, return_inverse=True)[1]
    span = levels.max() + 1
    keys, signs = strata * span + levels, np.zeros(len(levels))
    for side, sign in ((is_first, 1), (~is_first, -1)):
        others, own, floor = np.sort(keys[~side]), keys[side], strata[side] * span
        below = others.searchsorted(own) - others.searchsorted(floor)
        above = others.searchsorted(floor + span) - others.searchsorted(own, "right")
        signs[side] = sign * (below - above)
    return signs


def _differences(values: Floats, is_first: Flags, strata: Codes) -> Floats:
    """For each item, the sum of first - second over its pairs in its stratum."""
    against_firsts, against_seconds = (
        values * np.bincount(strata, side)[strata] - np.bincount(strata, values * side)[strata]
        for side in (is_first, ~is_first)
    )
    return np.where(is_first, against_seconds, -against_firsts)


def _chance_variance(values: Floats, is_first: Flags, strata: Codes) -> float:
    """Of the difference in means, were each stratum's items dealt to the groups at random."""
    sizes, firsts = np.bincount(strata)[strata], np.bincount(strata, is_first)[strata]
    squares = (values - np.bincount(strata, values)[strata] / sizes) ** 2
    weights = firsts * (sizes - firsts) / sizes
    return float(np.sum(weights * squares / (sizes - 1)) / np.sum(weights / sizes) ** 2)
