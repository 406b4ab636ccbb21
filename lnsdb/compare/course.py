"""A measure's course over the years: its level in each period, and whether it bends."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lnsdb.array_types import Floats
from lnsdb.compare.regression import Codes, Slope, mean_interval, slope
from lnsdb.compare.tables import rows_table

_FEWEST_LYRICS = 10
_FEWEST_ARTISTS = 5
# The best of many years is taken for the bend, so a straight course would pass p < .05 too often.
_BEND_P = 0.005
# In standard deviations of the measure. With enough songs, every course bends a little.
_LEAST_BEND = 0.04
_LEAST_SHARE_A_SIDE = 0.05


class Bend(NamedTuple):
    """Two lines that meet in `year`, with their slopes per decade."""

    year: int
    before: Slope
    after: Slope


def periods(years: Floats, values: Floats, clusters: Codes, *, is_share: bool = False) -> pa.Table:
    """One row per year, or per run of thin years. The years must be in order.

    `year` is the median one of the lyrics. `value` is their trimean, or for a share their mean; `low` and `high`
    bound the mean.
    """
    edges, rows = _edges(years, clusters), []
    for start, end in pairwise(edges):
        own = values[start:end]
        q1, median, q3 = np.quantile(own, [0.25, 0.5, 0.75])
        low, high = mean_interval(own, clusters[start:end]) or (None, None)
        if is_share and low is not None and high is not None:
            low, high = max(low, 0), min(high, 1)
        rows.append(
            {
                "year": int(years[(start + end - 1) // 2]),
                "lyrics": end - start,
                "value": own.mean() if is_share else (q1 + 2 * median + q3) / 4,
                "q1": q1,
                "q3": q3,
                "first_year": int(years[start]),
                "last_year": int(years[end - 1]),
                "artists": len(np.unique(clusters[start:end])),
                "mean": own.mean(),
                "low": low,
                "high": high,
            }
        )
    return rows_table(rows)


def bend(years: Floats, values: Floats, clusters: Codes) -> Bend | None:
    """The two joined lines that fit best, if they fit clearly better than one."""
    distinct, codes, counts = np.unique(years, return_inverse=True, return_counts=True)
    shares = counts.cumsum() / len(years)
    before, after = shares - counts / len(years), 1 - shares
    candidates = distinct[np.minimum(before, after) >= _LEAST_SHARE_A_SIDE]
    if not len(candidates):
        return None
    roots, means = np.sqrt(counts), np.bincount(codes, values) / counts

    def misfit(knot: float) -> float:
        design = np.column_stack([np.ones(len(distinct)), *_legs(distinct, knot)]) * roots[:, None]
        return float(np.sum((means * roots - design @ np.linalg.lstsq(design, means * roots)[0]) ** 2))

    knot = min(candidates, key=misfit)
    early, late = _legs(years, knot)
    turn = slope(late, values, clusters, [years])
    if turn is None or not turn.is_trustworthy or turn.cautious_p >= _BEND_P:
        return None
    if misfit(distinct[0]) - misfit(knot) < _LEAST_BEND**2 * len(values) * values.var():
        return None
    first, second = slope(early, values, clusters, [late]), slope(late, values, clusters, [early])
    return Bend(int(knot), first, second) if first and second else None


def _legs(years: Floats, knot: float) -> tuple[Floats, Floats]:
    """Decades before the knot, and after it."""
    return np.minimum(years - knot, 0) / 10, np.maximum(years - knot, 0) / 10


def _edges(years: Floats, clusters: Codes) -> list[int]:
    """Where each period starts, and where the last ends. Years are added to a period until it is well filled."""
    artists = len(np.unique(clusters))
    fewest = min(_FEWEST_ARTISTS, max(artists // 2, 2))

    def is_filled(lyrics: Counter[int]) -> bool:
        shared = artists == 1 or (len(lyrics) >= fewest and 2 * max(lyrics.values()) <= lyrics.total())
        return shared and lyrics.total() >= _FEWEST_LYRICS

    edges, lyrics = [0], Counter[int]()
    for start, end in pairwise([*np.unique(years, return_index=True)[1].tolist(), len(years)]):
        lyrics.update(clusters[start:end].tolist())
        if is_filled(lyrics):
            edges.append(end)
            lyrics = Counter()
    # What is left over joins the periods before it.
    while lyrics and len(edges) > 1 and not is_filled(lyrics):
        end = edges.pop()
        lyrics.update(clusters[edges[-1] : end].tolist())
    return [*edges, len(years)] if lyrics else edges
