"""Late fusion: α p(interpretations) + (1 - α) p(lyrics) (Choi et al. 2016, "Ensemble Method")."""

from typing import NamedTuple

import numpy as np

from lnsdb.array_types import Floats
from lnsdb.tagging.methods.calibration import calibrate, probabilities
from lnsdb.tagging.methods.features import Labels
from lnsdb.tagging.methods.metrics import hits

ALPHAS = np.arange(11) / 10


class Fusion(NamedTuple):
    """A mean of probabilities is too timid, so it is calibrated again. That keeps the subjects' order."""

    alpha: float
    slope: float
    offset: float

    def apply(self, lyrics: Floats, interpretations: Floats, *, exclusive: bool) -> Floats:
        logits = _logits(_mix(lyrics, interpretations, self.alpha), exclusive)
        return probabilities(self.slope * logits + self.offset, exclusive=exclusive)


def learn_fusion(lyrics: Floats, interpretations: Floats, *, labels: Labels, exclusive: bool) -> Fusion:
    """From held-out probabilities, the most accurate α; of several, the middle one."""
    accuracies = alpha_sweep(lyrics, interpretations, labels=labels)
    best = ALPHAS[accuracies == accuracies.max()]
    alpha = float(best[len(best) // 2])
    logits = _logits(_mix(lyrics, interpretations, alpha), exclusive)
    slopes, offsets = calibrate([logits], labels, exclusive=exclusive)
    return Fusion(alpha, float(slopes[0]), float(offsets[0]))


def alpha_sweep(lyrics: Floats, interpretations: Floats, *, labels: Labels) -> Floats:
    """The accuracy at each of ALPHAS (the paper's Figure 3)."""
    return np.array([hits(_mix(lyrics, interpretations, alpha), labels).mean() for alpha in ALPHAS])


def _mix(lyrics: Floats, interpretations: Floats, alpha: float) -> Floats:
    return alpha * interpretations + (1 - alpha) * lyrics


def _logits(scores: Floats, exclusive: bool) -> Floats:
    scores = scores.clip(1e-12, 1 - 1e-12)
    return np.log(scores if exclusive else scores / (1 - scores))
