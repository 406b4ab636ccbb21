"""A calibration's percentile curves, filed for the `lns` macro's look-up (Ellis et al. 2015, section 4.3).

Trimeans are whole millionths here, so that a look-up gives the same score on every machine.
"""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

PERCENTILES = np.arange(1, 10_000) / 100

# sql/macros/lns.sql finds the cell by the inverse of this: a quarter of the square root.
_CELL_FLOORS = (4 * np.arange(512)) ** 2


def file_in_cells(lengths: NDArray[np.int32], curves: NDArray[np.int32]) -> pa.Table:
    """Turn each length's 9,999 percentiles into the 10,000 trimeans at which its score rises by 0.01.

    Steps lie midway between percentiles, which is nearest-neighbour interpolation. Under the first
    percentile the score is 0, and over the last it is 100. A cell's row has its steps, and the count of those under it.
    """
    midpoints = (curves[:, :-1] + curves[:, 1:] + 1) // 2
    steps = np.hstack([curves[:, :1], midpoints, curves[:, -1:] + 1])
    below = np.array([row.searchsorted(_CELL_FLOORS) for row in steps]).reshape(-1, len(_CELL_FLOORS))
    starts = below + steps.shape[1] * np.arange(len(steps))[:, None]
    cells = np.add.outer(lengths * len(_CELL_FLOORS), np.arange(len(_CELL_FLOORS)))
    own_steps = pa.ListArray.from_arrays(np.append(starts, steps.size).astype(np.int32), steps.ravel())
    return pa.table({"cell": cells.ravel(), "steps_below": below.ravel(), "steps": own_steps})
