"""Subjects without labels: a song is near a subject's description, or it is not."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lnsdb.array_types import Floats
from lnsdb.tagging.methods.calibration import probabilities


class Nearness(NamedTuple):
    """The log odds that a song is on a subject, as a line through the cosine of their vectors."""

    slope: float
    offset: float

    def chances(self, songs: NDArray[np.floating[Any]], subjects: Floats) -> Floats:
        return probabilities(self.slope * (songs @ subjects.T).astype(np.float64) + self.offset, exclusive=False)
