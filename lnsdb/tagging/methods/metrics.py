"""Which subjects a song gets, and how good those are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lnsdb.array_types import Floats
from lnsdb.defaults import MOST_SUBJECTS
from lnsdb.tagging.methods.calibration import is_exclusive
from lnsdb.tagging.methods.features import Labels


class Quality(NamedTuple):
    accuracy: float
    macro_f1: float
    average_precision: float
    calibration_error: float


def ranks(scores: Floats) -> NDArray[np.intp]:
    """1 for each song's best subject, 2 for its next, and so on."""
    return np.argsort(np.argsort(-scores, axis=1, kind="stable"), axis=1) + 1


def choose(scores: Floats, *, most: int = MOST_SUBJECTS, min_score: float = 0.0) -> Labels:
    """A song's best few subjects, of those that reach `min_score` and half of its best score."""
    floor = np.maximum(scores.max(axis=1, keepdims=True) / 2, min_score)
    return (ranks(scores) <= most) & (scores >= floor)


def hits(scores: Floats, labels: Labels) -> NDArray[np.bool_]:
    """Whether each song's best subject is one of its labels."""
    return labels[np.arange(len(labels)), scores.argmax(axis=1)]


def confusions(scores: Floats, labels: Labels) -> Floats:
    """Subject × subject: the songs labelled with the first that were wrongly given the second."""
    wrong = ~hits(scores, labels)
    return labels[wrong].T @ np.eye(labels.shape[1])[scores[wrong].argmax(axis=1)]


def quality(scores: Floats, labels: Labels) -> Quality:
    """Accuracy of the best subject, the two means over subjects, and the calibration error."""
    from sklearn.metrics import average_precision_score

    chosen = choose(scores, most=1 if is_exclusive(labels) else MOST_SUBJECTS)
    f1 = 2 * (chosen & labels).sum(axis=0) / (chosen.sum(axis=0) + labels.sum(axis=0))
    return Quality(
        float(hits(scores, labels).mean()),
        float(f1.mean()),
        float(average_precision_score(labels, scores)),
        calibration_error(scores, labels),
    )


def calibration_error(scores: Floats, labels: Labels) -> float:
    """The mean gap between the best subject's probability and its accuracy, in ten equal bins."""
    confidence = scores.max(axis=1)
    gaps = np.bincount(np.minimum(confidence * 10, 9).astype(int), confidence - hits(scores, labels))
    return float(np.abs(gaps).sum() / len(labels))


def paired_p(first: Floats, second: Floats) -> float:
    """The two-sided p of a paired t-test on how often each song was classified rightly by two sources."""
    from scipy.stats import ttest_1samp

    differences = first - second
    if np.ptp(differences) == 0:
        return 0.0 if differences.any() else 1.0
    return float(ttest_1samp(differences, 0).pvalue)
