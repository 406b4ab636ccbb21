"""Least-squares slopes with other things held equal, and intervals clustered by artist.

The variance is Liang and Zeger's sandwich times G / (G - 1) * (N - 1) / (N - K), and t has G - 1 degrees of freedom,
as in statsmodels' OLS with cov_type="cluster" and use_t=True. That is too sure where the clusters are few or unequal,
so `_error` then turns to the jackknife, and to degrees of freedom for what the clusters are worth.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lnsdb.array_types import Floats

Codes = NDArray[np.intp]

# Two clusters can lie exactly on a line, and then show no variance at all.
_FEWEST_CLUSTERS = 3
_FEWEST_TO_TRUST = 5
# With clusters worth fewer equal ones, the sandwich finds a slope in a tenth to a fifth of samples that have none.
_FEWEST_FOR_THE_SANDWICH = 20
_ROUNDING = 1e-10


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval, whose bounds are None where too few clusters tell."""

    value: float
    low: float | None
    high: float | None

    def holds(self, value: float) -> bool:
        return self.low is None or self.high is None or self.low <= value <= self.high


@dataclass(frozen=True)
class Slope(Estimate):
    """`p` is None where the bounds are.

    `weights` has the share of the slope that each cluster decides, without those that decide none of it.
    `worth` is the number of equal clusters that would tell as much.
    """

    p: float | None
    weights: Floats
    t: float = 0.0
    worth: float = 0.0

    @property
    def figures(self) -> tuple[float | None, ...]:
        return self.value, self.low, self.high, self.p

    @property
    def has_few_clusters(self) -> bool:
        return self.p is None or len(self.weights) < _FEWEST_TO_TRUST

    @property
    def is_trustworthy(self) -> bool:
        """The sandwich cannot see the error of a cluster that the line must pass through."""
        return not self.has_few_clusters and self.weights.max() <= 0.5

    @property
    def is_rough(self) -> bool:
        return _worth(self.weights) < 10

    @property
    def direction(self) -> int:
        """1 for a clear rise, -1 for a clear fall, and otherwise 0."""
        return int(np.sign(self.value)) if self.is_trustworthy and not self.holds(0) else 0

    @property
    def cautious_p(self) -> float:
        """With degrees of freedom for what the clusters are worth. Far in the tail, a few make `p` much too small."""
        from scipy.special import stdtr

        return float(2 * stdtr(max(self.worth - 1, 1), -abs(self.t)))


class Categories(NamedTuple):
    """Row `rows[i]` is in category `codes[i]`, both numbered from 0 without gaps. A row in k of them is 1/k in each."""

    rows: Codes
    codes: Codes

    @property
    def width(self) -> int:
        return int(self.codes.max()) + 1


Control = Floats | Categories


def slope(x: Floats, y: Floats, clusters: Codes, controls: Sequence[Control] = ()) -> Slope | None:
    """The coefficient of x in a regression of y on x and the controls. None if y, or x beyond them, never varies."""
    from scipy.special import stdtr

    if len(x) < 3 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    residual, rank = _residual_maker(len(x), controls)
    free_x, free_y = residual(x - x.mean()), residual(y - y.mean())
    spread = float(free_x @ free_x)
    if spread < _ROUNDING * len(x) * x.var():
        return None
    value = float(free_x @ free_y) / spread
    weights = np.bincount(clusters, free_x**2) / spread
    weights = weights[weights > _ROUNDING / len(x)]
    if len(weights) < _FEWEST_CLUSTERS or len(x) < rank + 2:
        return Slope(value, None, None, None, weights)
    if np.abs(free_y).max() < _ROUNDING * np.ptp(y):  # The controls tell y exactly, so the rest is rounding.
        return Slope(0.0, 0.0, 0.0, 1.0, weights)
    error, degrees, worth = _error(free_x, free_y - value * free_x, clusters, rank + 1)
    margin = critical_t(degrees) * error
    t = value / error if error else math.inf
    return Slope(value, value - margin, value + margin, float(2 * stdtr(degrees, -abs(t))), weights, t, worth)


def mean_interval(values: Floats, clusters: Codes) -> tuple[float, float] | None:
    """The 95% interval of the mean. None for a single cluster, or a single value."""
    _, codes = np.unique(clusters, return_inverse=True)
    if not codes.any() or np.ptp(values) == 0:
        return None
    error, degrees, _ = _error(np.ones(len(values)), values - values.mean(), codes, 1)
    margin = critical_t(degrees) * error
    return float(values.mean() - margin), float(values.mean() + margin)


def critical_t(degrees: float) -> float:
    """How many standard errors a 95% interval reaches on each side."""
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 0.975))


def absorbed(rows: int, controls: Sequence[Control]) -> Categories | None:
    """The widest control that has one category a row. Subtracting its means removes it, however wide it is."""
    single = [each for each in controls if isinstance(each, Categories) and len(each.rows) == rows]
    return max(single, key=lambda each: each.width, default=None)


def _error(x: Floats, residuals: Floats, clusters: Codes, parameters: int) -> tuple[float, float, float]:
    """The standard error of x's coefficient, its degrees of freedom, and what the clusters are worth."""
    sizes, squares = np.bincount(clusters), np.bincount(clusters, x**2)
    scores = np.bincount(clusters, x * residuals)
    # Each cluster's part of the variance: the more alike its rows are, the more a large one has.
    likeness = _likeness(residuals, clusters, sizes)
    worth = _worth((1 - likeness) * squares + likeness * np.bincount(clusters, x) ** 2)
    if worth < _FEWEST_FOR_THE_SANDWICH:
        # How far the coefficient moves without each cluster, the controls' fit staying as it is.
        moves = scores / (squares.sum() - squares)
        return math.sqrt(moves @ moves), max(worth - 1, 1), worth
    count = int(np.count_nonzero(sizes))
    allowance = count / (count - 1) * (len(x) - 1) / (len(x) - parameters)
    return math.sqrt(scores @ scores * allowance) / float(squares.sum()), count - 1, worth


def _likeness(residuals: Floats, clusters: Codes, sizes: Codes) -> float:
    """The correlation between two residuals of one cluster, from 0 to just under 1, so that each cluster counts."""
    sums, total = np.bincount(clusters, residuals), float(residuals @ residuals)
    at_most = float(sizes @ (sizes - 1)) * total / len(residuals)
    return float(np.clip((sums @ sums - total) / at_most, 0, 0.99)) if at_most else 0.0


def _worth(parts: Floats) -> float:
    """Kish's effective number: how many equal parts would be as evenly spread."""
    return float(parts.sum() ** 2 / (parts @ parts))


def _residual_maker(rows: int, controls: Sequence[Control]) -> tuple[Callable[[Floats], Floats], int]:
    """A function that takes out of a column what the controls and a constant predict, and the rank of those."""
    if not controls:
        return lambda column: column - column.mean(), 1
    from scipy import sparse

    widest = absorbed(rows, controls) or Categories(np.arange(rows), np.zeros(rows, np.intp))
    members = _columns(widest)
    averaging = sparse.diags_array(1 / members.sum(axis=0)) @ members.T

    def centred(column: Floats) -> Floats:
        return column - members @ (averaging @ column)

    others = [_columns(each) for each in controls if each is not widest]
    if not others:
        return centred, widest.width
    design = sparse.hstack(others, format="csr")
    products = (design.T @ design).toarray()
    lengths = np.sqrt(np.maximum(products.diagonal(), _ROUNDING))
    products -= ((members.T @ design).T @ (averaging @ design)).toarray()
    sizes, directions = np.linalg.eigh(products / np.outer(lengths, lengths))
    basis = directions[:, sizes > _ROUNDING] / np.sqrt(sizes[sizes > _ROUNDING]) / lengths[:, None]

    def residual(column: Floats) -> Floats:
        return centred(column - design @ (basis @ (basis.T @ (design.T @ centred(column)))))

    return residual, widest.width + basis.shape[1]


def _columns(control: Control) -> Any:
    """As a sparse matrix."""
    from scipy import sparse

    if isinstance(control, Categories):
        return sparse.csr_array((1 / np.bincount(control.rows)[control.rows], (control.rows, control.codes)))
    return sparse.csr_array(((control - control.mean()) / (control.std() or 1))[:, None])
