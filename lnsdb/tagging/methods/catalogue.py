"""From a choice among the subjects to the chance of each in a catalogue, where many songs have none.

Unlabelled songs are no negatives: some have a subject. If a fifth of the labelled war songs are clear cases of war, and
1% of the unlabelled songs are, then about 5% of those are war songs. Each subject's chance is set to meet that share.
This gives a song's chance of having any subject. Which subject it is stays the classifier's to say.
"""

from typing import NamedTuple

import numpy as np

from lnsdb.array_types import Floats, Indices
from lnsdb.tagging.methods.calibration import calibrate
from lnsdb.tagging.methods.features import Labels

# Added to the variance of each direction, as a multiple of the mean variance.
SHRINKAGE = 4.0
# What sets all labelled songs apart from the others may be their source, era or genre as well as having a subject.
SHARED_WEIGHT = 0.5
# The part of a subject's labelled songs that counts as its clear cases.
CLEAR_CASES = 0.3
# Of a small subject, up to half, so as to have this many.
_FEWEST_CLEAR_CASES = 10
# How far the shares that are found move toward those among the labels.
EVENED = 0.5
# A tiny catalogue is taken to have this many more songs, like the labelled ones.
_LIKE_LABELLED = 2
_NEARLY_ALL = 0.85
_MOST_WITH_A_SUBJECT = 0.99
_SCALING_STEPS = 100


class Catalogue(NamedTuple):
    """Each subject's logit against "none of these" from a song's vector, and its real share over its labelled one."""

    weights: Floats
    bias: Floats
    share_ratios: Floats

    def chance_of_any(self, vectors: Floats) -> Floats:
        from scipy.special import expit, logsumexp

        return expit(logsumexp(vectors @ self.weights + self.bias, axis=1))

    def apply(self, scores: Floats, vectors: Floats, *, exclusive: bool) -> Floats:
        """`scores` are probabilities among the labelled songs."""
        weighed = scores * self.share_ratios
        given_any = weighed / (weighed.sum(axis=1, keepdims=True) if exclusive else weighed + 1 - scores)
        return given_any * self.chance_of_any(vectors)[:, None]


def learn_catalogue(
    labelled: Floats, labels: Labels, folds: Indices, unlabelled: Floats, descriptions: Floats
) -> Catalogue:
    """From the vectors of the labelled songs, of a sample of the others, and of the subjects' descriptions.

    If the subjects' differences alone account for nearly every unlabelled song, then whatever else sets the labelled
    songs apart is no sign of a subject, and gets no weight.
    """
    by_differences = _learn(labelled, labels, folds, unlabelled, descriptions, shared_weight=0)
    if by_differences.chance_of_any(unlabelled).mean() >= _NEARLY_ALL:
        return by_differences
    return _learn(labelled, labels, folds, unlabelled, descriptions, SHARED_WEIGHT)


def _learn(
    labelled: Floats, labels: Labels, folds: Indices, unlabelled: Floats, descriptions: Floats, shared_weight: float
) -> Catalogue:
    vectors = np.vstack([labelled, unlabelled])
    members = np.zeros((len(vectors), labels.shape[1] + 1))
    members[: len(labels), :-1], members[len(labels) :, -1] = labels, 1
    folds = np.r_[folds, np.resize(np.unique(folds), len(unlabelled))]
    held_out = np.zeros((len(vectors), labels.shape[1]))
    for fold in np.unique(folds):
        directions, offsets = _discriminants(vectors[folds != fold], members[folds != fold], shared_weight)
        held_out[folds == fold] = vectors[folds == fold] @ directions + offsets

    # Each kind of score is 0 halfway between the subject's songs and the labelled songs at large.
    scores = np.array([held_out, vectors @ descriptions.T])
    of_labelled = scores[:, : len(labels)]
    halfway = ((of_labelled * labels).sum(axis=1) / labels.sum(axis=0) + of_labelled.mean(axis=1)) / 2
    scores -= halfway[:, None]
    rows, subjects = labels.nonzero()
    slopes, _ = calibrate(list(scores[:, rows]), np.eye(labels.shape[1], dtype=bool)[subjects], exclusive=True)
    logits = np.tensordot(slopes, scores, 1)
    shares = _shares(logits[: len(labels)], labels, logits[len(labels) :])

    directions, offsets = _discriminants(vectors, members, shared_weight)
    return Catalogue(
        slopes[0] * directions + slopes[1] * descriptions.T,
        slopes[0] * offsets - slopes @ halfway + _bias_to_meet(shares, logits[len(labels) :]),
        shares / shares.sum() / (labels.sum(axis=0) / labels.sum()),
    )


def _discriminants(vectors: Floats, members: Floats, shared_weight: float) -> tuple[Floats, Floats]:
    """Fisher's direction to each subject from the other songs, and the offset that puts the mean song at 0.

    `members` has a column for each subject, and last one for the unlabelled songs.
    """
    centre = vectors.mean(axis=0)
    centred = vectors - centre
    covariance = centred.T @ centred / len(vectors)
    covariance.flat[:: len(covariance) + 1] += SHRINKAGE * covariance.diagonal().mean() + 1e-12
    means = centred.T @ members / np.maximum(members.sum(axis=0), 1)
    origin = shared_weight * means[:, -1] + (1 - shared_weight) * means[:, :-1].mean(axis=1)
    directions = np.linalg.solve(covariance, means[:, :-1] - origin[:, None])
    return directions, -centre @ directions


def _shares(labelled: Floats, labels: Labels, unlabelled: Floats) -> Floats:
    """The mixture of the subjects that has as many clear cases of each as the unlabelled songs have, from logits."""
    from scipy.optimize import nnls

    sizes = labels.sum(axis=0)
    parts = np.clip(_FEWEST_CLEAR_CASES / sizes, CLEAR_CASES, 0.5)
    bars = np.array([np.quantile(labelled[labels[:, at], at], 1 - part) for at, part in enumerate(parts)])

    def clear(logits: Floats) -> Floats:
        return ((logits >= bars) & (logits == logits.max(axis=1, keepdims=True))).astype(np.float64)

    found, _ = nnls(clear(labelled).T @ labels / sizes, clear(unlabelled).mean(axis=0))
    found += EVENED * (found.sum() * sizes / sizes.sum() - found)
    shares = (len(unlabelled) * found + _LIKE_LABELLED * sizes / sizes.sum()) / (len(unlabelled) + _LIKE_LABELLED)
    return shares * min(1, _MOST_WITH_A_SUBJECT / shares.sum())


def _bias_to_meet(shares: Floats, logits: Floats) -> Floats:
    """By iterative scaling, where "none of these" is one more subject whose logit is 0."""
    from scipy.special import softmax

    wanted = np.r_[shares, 1 - shares.sum()]
    logits, bias = np.pad(logits, [(0, 0), (0, 1)]), np.log(wanted)
    for _ in range(_SCALING_STEPS):
        bias += np.log(wanted / np.maximum(softmax(logits + bias, axis=1).mean(axis=0), 1e-12))
    return bias[:-1] - bias[-1]
