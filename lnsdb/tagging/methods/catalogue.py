"""From a choice among the subjects to the chance of each in a catalogue, where many songs have none.

Unlabelled songs are no negatives: some have a subject. If p(k | x) is the chance of subject k in the catalogue and π(k)
its mean there, then the songs labelled k are the catalogue's, each drawn with the weight p(k | x) / π(k). That is a
likelihood without a single negative, as ecologists use for sightings of a species. It gives the
chance of any subject, and the subjects' real shares. Which subject it is stays the classifier's to say.
"""

from typing import NamedTuple

import numpy as np

from lnsdb.tagging.methods.features import Floats, Indices, Labels

# Added to the variance of each direction, as a multiple of the mean variance.
SHRINKAGE = 4.0
# The data bound the share of songs with a subject from above only. It is drawn upward with the weight of so many songs.
UPWARD_PULL = 1.0
# The subjects' shares are drawn toward those among the labels.
SHARE_PENALTY = 3.0
# The labelled songs count as this many of the catalogue, which matters only in a tiny one.
_LABELLED_WEIGHT = 5.0
# What all labelled songs share is taken for their source if it cuts the share of songs with a subject below this part.
LEAST_LEFT = 1 / 3
_SLOPE_PENALTY = 0.05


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

    What sets all labelled songs apart from the others helps to tell "none of these". But it may be no more than their
    source, era or genre, and then no unlabelled song would get a subject. So there is a second fit without it.
    """
    both = [_learn(labelled, labels, folds, unlabelled, descriptions, use_shared) for use_shared in (True, False)]
    share_with, share_without = (catalogue.chance_of_any(unlabelled).mean() for catalogue in both)
    return both[0] if share_with >= LEAST_LEFT * share_without else both[1]


def _learn(
    labelled: Floats, labels: Labels, folds: Indices, unlabelled: Floats, descriptions: Floats, use_shared: bool
) -> Catalogue:
    vectors = np.vstack([labelled, unlabelled])
    members = np.zeros((len(vectors), labels.shape[1] + 1))
    members[: len(labels), :-1], members[len(labels) :, -1] = labels, 1
    folds = np.r_[folds, np.resize(np.unique(folds), len(unlabelled))]

    held_out = np.zeros((len(vectors), labels.shape[1]))
    for fold in np.unique(folds):
        directions, offsets = _discriminants(vectors[folds != fold], members[folds != fold], use_shared)
        held_out[folds == fold] = vectors[folds == fold] @ directions + offsets
    centre = unlabelled.mean(axis=0)
    scores = np.array([held_out, (vectors - centre) @ descriptions.T])
    spreads = np.array([each.std() if np.ptp(each) > 1e-9 else np.inf for each in scores])
    slopes, bias, shares = _fit(scores / spreads[:, None, None], labels)

    directions, offsets = _discriminants(vectors, members, use_shared)
    learned, described = slopes / spreads
    return Catalogue(
        learned * directions + described * descriptions.T,
        bias + learned * offsets - described * descriptions @ centre,
        shares / shares.sum() / (labels.sum(axis=0) / labels.sum()),
    )


def _discriminants(vectors: Floats, members: Floats, use_shared: bool) -> tuple[Floats, Floats]:
    """Fisher's direction to each subject, from the unlabelled songs (the last column) or else from the mean subject.

    The offsets put the unlabelled songs' mean at 0.
    """
    centred = vectors - vectors.mean(axis=0)
    covariance = centred.T @ centred / len(vectors)
    covariance.flat[:: len(covariance) + 1] += SHRINKAGE * covariance.diagonal().mean() + 1e-12
    means = centred.T @ members / np.maximum(members.sum(axis=0), 1)
    origin = means[:, -1] if use_shared else means[:, :-1].mean(axis=1)
    directions = np.linalg.solve(covariance, means[:, :-1] - origin[:, None])
    return directions, -(vectors.mean(axis=0) + means[:, -1]) @ directions


def _fit(scores: Floats, labels: Labels) -> tuple[Floats, Floats, Floats]:
    """The likeliest slope for each kind of score, and each subject's bias and share. The labelled songs come first."""
    from scipy.optimize import minimize

    kinds, songs, _ = scores.shape
    sizes = labels.sum(axis=0)
    base = np.log(sizes / sizes.sum())
    weights = np.r_[np.full(len(labels), _LABELLED_WEIGHT / len(labels)), np.ones(songs - len(labels))]
    weights /= weights.sum()

    def chances(parameters: Floats) -> Floats:
        odds = np.exp(np.clip(np.tensordot(parameters[:kinds], scores, 1) + parameters[kinds:] + base, -60, 60))
        return odds / (1 + odds.sum(axis=1, keepdims=True))

    def loss(parameters: Floats) -> tuple[float, Floats]:
        p = chances(parameters)
        shares = weights @ p
        slopes, departures = parameters[:kinds], parameters[kinds:] - parameters[kinds:].mean()
        value = sizes @ np.log(shares) - np.log(p[: len(labels)][labels]).sum() - UPWARD_PULL * np.log(shares.sum())
        value += (_SLOPE_PENALTY * slopes @ slopes + SHARE_PENALTY * departures @ departures) / 2
        by_log_chance = weights[:, None] * p * (sizes / shares - UPWARD_PULL / shares.sum())
        by_log_chance[: len(labels)] -= labels
        by_logit = by_log_chance - p * by_log_chance.sum(axis=1, keepdims=True)
        by_slope = np.tensordot(scores, by_logit, 2) + _SLOPE_PENALTY * slopes
        return value, np.r_[by_slope, by_logit.sum(axis=0) + SHARE_PENALTY * departures]

    bounds = [(0, None)] * kinds + [(None, None)] * len(sizes)
    fitted = minimize(loss, np.r_[np.full(kinds, 0.5), np.zeros(len(sizes))], jac=True, bounds=bounds).x
    return fitted[:kinds], fitted[kinds:] + base, weights @ chances(fitted)
