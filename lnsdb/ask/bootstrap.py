"""The percentile bootstrap interval of a trimean (Efron and Tibshirani 1993, chapter 13).

A resample's trimean depends on six of its order statistics, so only those are drawn: the k-th smallest
of n uniform numbers is a sum of k exponentials over a sum of n + 1. The cost does not grow with n.
"""

from functools import lru_cache, partial

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from lnsdb.errors import LnsdbError
from lnsdb.measures import is_share
from lnsdb.messages import Parameter
from lnsdb.novelty import QUARTILES, quartile_ranks

RESAMPLES = 2000
# A resample of fewer scores varies too little to say how far off they may be.
FEWEST_SCORES = 5
_Z = 1.959963984540054
_TAIL = RESAMPLES // 40


def trimean_interval(scores: ArrayLike, *, seed: int) -> tuple[float, float] | tuple[None, None]:
    """The 95% interval, which depends on the seed and the scores alone, in whatever order they come."""
    if seed < 0:
        raise LnsdbError(Parameter("seed", seed), ": give a whole number of 0 or more.")
    ordered = np.sort(np.asarray(scores, np.float64))
    if len(ordered) < FEWEST_SCORES:
        return None, None
    neighbours = ordered[_resampled_neighbours(len(ordered), seed)]
    below, above = neighbours[0::2], neighbours[1::2]
    q1, median, q3 = below + (above - below) * ((len(ordered) - 1) * QUARTILES % 1)[:, None]
    trimeans = np.sort((q1 + 2 * median + q3) / 4)
    return float(trimeans[_TAIL - 1]), float(trimeans[-_TAIL])


def share_interval(answers: list[float]) -> tuple[float, float]:
    """Wilson's 95% interval for the mean of ones and zeros. A bootstrap would be certain wherever all agree."""
    share, spread = np.mean(answers), _Z**2 / len(answers)
    margin = np.sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = np.clip((share + spread / 2 + np.array([-margin, margin])) / (1 + spread), 0, 1).round(12)
    return float(low), float(high)


def with_intervals(groups: pa.Table, seed: int, measure: str = "lns") -> pa.Table:
    """Replace the column `scores`, a list for each group, with low_lns and high_lns or their like."""
    interval = share_interval if is_share(measure) else partial(trimean_interval, seed=seed)
    intervals = list(map(interval, groups["scores"].to_pylist()))
    return (
        groups.drop_columns("scores")
        .append_column(f"low_{measure}", pa.array([low for low, _ in intervals], pa.float64()))
        .append_column(f"high_{measure}", pa.array([high for _, high in intervals], pa.float64()))
    )


@lru_cache(maxsize=256)
def _resampled_neighbours(size: int, seed: int) -> NDArray[np.int64]:
    """For each resample, a column with the indices of the sorted scores on either side of its quartiles."""
    ranks, which = np.unique(quartile_ranks(np.array([size], np.int32))[0] + 1, return_inverse=True)
    gaps = np.diff(ranks, prepend=0, append=size + 1)
    # RandomState's stream is the one that NumPy promises not to change.
    sums = np.random.RandomState(np.random.MT19937(seed)).standard_gamma(gaps[:, None], (len(gaps), RESAMPLES))
    sums = sums.cumsum(axis=0)
    return np.minimum(size * sums[which] / sums[-1], size - 1).astype(np.int64)
