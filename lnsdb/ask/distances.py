"""How far apart two distributions of scores are."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def wasserstein(
    scores: NDArray[np.float64], offsets: NDArray[np.integer], targets: Sequence[NDArray[np.float64]]
) -> NDArray[np.float64]:
    """The earth mover's distance from each group to the pooled targets, each of which weighs the same.

    Group i is scores[offsets[i]:offsets[i + 1]], sorted and not empty. The distance is the area between two
    quantile functions, so it is in the scores' own unit: how far a score must move, on average.
    """
    values = np.concatenate(targets)
    weights = np.concatenate([np.full(len(target), 1 / len(target) / len(targets)) for target in targets])
    order = values.argsort(kind="stable")
    shares = np.append(0, weights[order].cumsum())
    areas = np.append(0, (weights * values)[order].cumsum())

    # Each score is its group's quantile from `start` to `stop`; the target's passes it at `crossing`.
    sizes = np.diff(offsets)
    places = np.arange(len(scores)) - offsets[:-1].repeat(sizes)
    start, stop = places / sizes.repeat(sizes), (places + 1) / sizes.repeat(sizes)
    crossing = shares[values[order].searchsorted(scores)].clip(start, stop)
    to_start, to_crossing, to_stop = (np.interp(share, shares, areas) for share in (start, crossing, stop))
    between = scores * (2 * crossing - start - stop) + to_start + to_stop - 2 * to_crossing
    return np.add.reduceat(between, offsets[:-1]).clip(0) if len(sizes) else np.zeros(0)
