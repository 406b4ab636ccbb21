"""Chances to the lists that are stored."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lnsdb.array_types import Floats
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.tagging.methods.features import Labels
from lnsdb.tagging.methods.metrics import choose


def chosen_tags(
    chances: Floats, subjects: Sequence[str], *, top: int, min_score: float
) -> tuple[pa.ListArray, pa.ListArray]:
    """Each song's subjects and their scores, the surest first."""
    return ranked_tags(chances, choose(chances, most=top, min_score=min_score), subjects)


def ranked_tags(chances: Floats, chosen: Labels, subjects: Sequence[str]) -> tuple[pa.ListArray, pa.ListArray]:
    rows, columns = chosen.nonzero()
    order = np.lexsort((-chances[rows, columns], rows))
    offsets = pa.array(rows.searchsorted(np.arange(len(chances) + 1)), pa.int32())
    names = pa.array(subjects, pa.string()).take(columns[order])
    scores = pa.array(chances[rows, columns][order], pa.float64())
    return pa.ListArray.from_arrays(offsets, names), pa.ListArray.from_arrays(offsets, scores)


def require_tag_settings(min_score: float | None, top: int | None) -> None:
    if not (min_score is None or 0 <= min_score <= 1) or not (top is None or top >= 1):
        raise LnsdbError(Parameter("min_score"), " must be between 0 and 1, and ", Parameter("top"), " 1 or more.")
