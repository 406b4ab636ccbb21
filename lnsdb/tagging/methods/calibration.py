"""Classifiers' scores to probabilities, by a logistic fit to held-out scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lnsdb.array_types import Floats
from lnsdb.tagging.methods.features import Labels

# Keeps the slopes finite when the held-out scores make no mistake.
_PENALTY = 0.05
_LEAST_SLOPE = 1e-3


class Calibration(NamedTuple):
    """One slope for each kind of score, shared by all subjects, and what is added to the sum."""

    slopes: Floats
    offsets: Floats

    def logits(self, scores: Sequence[Floats]) -> Floats:
        return np.tensordot(self.slopes, np.asarray(scores), 1) + self.offsets


def is_exclusive(labels: Labels) -> bool:
    """Whether no song has two subjects."""
    return bool(labels.sum(axis=1).max() <= 1)


def probabilities(logits: Floats, *, exclusive: bool) -> Floats:
    """A song's probabilities sum to 1 if the subjects exclude each other, and are independent if not."""
    from scipy.special import expit, softmax

    return softmax(logits, axis=1) if exclusive else expit(logits)


def calibrate(
    held_out: Sequence[Floats], labels: Labels, *, exclusive: bool, base: Floats | float = 0.0
) -> Calibration:
    """The likeliest slopes and shift of the `base` logits. Slopes are positive, to keep scores' order."""
    from scipy.optimize import minimize
    from scipy.special import logsumexp

    spreads = np.array([scores.std() if np.ptp(scores) > 1e-9 else 1.0 for scores in held_out])
    scaled = np.asarray(held_out) / spreads[:, None, None]

    def loss(parameters: Floats) -> tuple[float, Floats]:
        logits = np.tensordot(parameters[1:], scaled, 1) + parameters[0] + base
        normaliser = logsumexp(logits, axis=1) if exclusive else np.logaddexp(0, logits)
        errors = probabilities(logits, exclusive=exclusive) - labels
        gradient = np.array([errors.sum(), *np.tensordot(scaled, errors, 2)])
        value = normaliser.sum() - logits[labels].sum() + _PENALTY * parameters @ parameters / 2
        return value, gradient + _PENALTY * parameters

    bounds = [(None, None), *[(_LEAST_SLOPE, None)] * len(scaled)]
    fitted = minimize(loss, np.r_[0.0, np.ones(len(scaled))], jac=True, bounds=bounds).x
    return Calibration(fitted[1:] / spreads, np.zeros(labels.shape[1]) + fitted[0] + base)
