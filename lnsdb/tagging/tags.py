"""Chances to the lists that are stored."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lnsdb.tagging.methods.features import Floats
from lnsdb.tagging.methods.metrics import choose


def chosen_tags(
    chances: Floats, subjects: Sequence[str], *, top: int, min_score: float
) -> tuple[pa.ListArray, pa.ListArray]:
    """Each song's subjects and their scores, the surest first."""
    rows, columns = choose(chances, most=top, min_score=min_score).nonzero()
    order = np.lexsort((-chances[rows, columns], rows))
    offsets = pa.array(rows.searchsorted(np.arange(len(chances) + 1)), pa.int32())
    names = pa.array(subjects, pa.string()).take(columns[order])
    scores = pa.array(chances[rows, columns][order], pa.float64())
    return pa.ListArray.from_arrays(offsets, names), pa.ListArray.from_arrays(offsets, scores)
