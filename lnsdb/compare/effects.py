"""How large a difference or an association is, with 95% intervals."""

import math
from typing import NamedTuple

import numpy as np

from lnsdb.compare.mann_whitney import Floats, critical_z


class Estimate(NamedTuple):
    """The bounds are None where there are too few values to tell."""

    value: float
    low: float | None
    high: float | None


class Correlation(NamedTuple):
    r: float
    p: float


def cliffs_delta(first: Floats, second: Floats) -> Estimate:
    """P(first > second) - P(first < second) over all pairs, from -1 to 1; also called the rank-biserial r.

    The interval is Cliff's asymmetric one, with the variance taken from each value's mean dominance.
    """
    first, second = np.sort(first), np.sort(second)
    dominances = _dominance(first, second), _dominance(second, first)
    delta, fewest, z = float(dominances[0].mean()), min(len(first), len(second)), critical_z(0.05)
    if fewest < 2:
        return Estimate(delta, None, None)
    if abs(delta) == 1:  # Groups that do not overlap show no variance; their size alone bounds delta.
        bound = delta * (fewest - z**2) / (fewest + z**2)
        return Estimate(delta, min(delta, bound), max(delta, bound))
    room = 1 - delta**2
    variance = sum(float(each.var(ddof=1)) / len(each) for each in dominances)
    margin = z * math.sqrt(max(variance, room / (len(first) * len(second) - 1)))
    reach = margin * math.hypot(room, margin)
    low, high = ((delta * room + side * reach) / (room + margin**2) for side in (-1, 1))
    return Estimate(delta, low, high)


def pearson(x: Floats, y: Floats) -> Correlation | None:
    """Pearson's r and its two-sided p. None for fewer than three pairs, or if either side never varies."""
    if len(x) < 3 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    from scipy.special import betainc

    # scipy.stats.pearsonr rounds otherwise, and would move the last digit of published figures.
    r = float(np.corrcoef(x, y)[0, 1])
    return Correlation(r, float(betainc(len(x) / 2 - 1, 0.5, 1 - r**2)))


def spearman(x: Floats, y: Floats) -> Correlation | None:
    from scipy import stats

    return pearson(stats.rankdata(x), stats.rankdata(y))


def slope(x: Floats, y: Floats) -> Estimate:
    """The least-squares slope of y on x."""
    from scipy import stats

    line = stats.linregress(x, y)
    margin = stats.t.ppf(0.975, len(x) - 2) * line.stderr
    return Estimate(float(line.slope), float(line.slope - margin), float(line.slope + margin))


def _dominance(values: Floats, others: Floats) -> Floats:
    """For each value, the share of the sorted others that are below it less the share that are above it."""
    below, not_above = np.searchsorted(others, values, "left"), np.searchsorted(others, values, "right")
    return (below + not_above - len(others)) / len(others)
