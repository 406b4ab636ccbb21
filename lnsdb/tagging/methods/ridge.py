"""The methods `fast` and `best`: ridge regression on TF-IDF and embeddings, starting from the subjects' descriptions.

With K the songs' kernel, y their labels and m a similarity of theirs to each description, the logits are
a R(y) + Σ b (m - R(m)) + c N, where R(v) = k (K + λI)⁻¹ v. The first two are a Gaussian process whose prior
mean comes from the descriptions; N is naive Bayes, which gives a rare, telling word more weight than ridge
does. a, each b and c are fitted to held-out songs, so a name that says nothing gets no weight.
"""

from itertools import chain, cycle
from typing import NamedTuple

import numpy as np

from lnsdb.array_types import Floats, Indices
from lnsdb.meaning import unit
from lnsdb.tagging.methods.calibration import calibrate
from lnsdb.tagging.methods.features import Documents, Labels
from lnsdb.tagging.methods.learning import Linear, Logits, Training, held_out_scores

# The parts of the kernel: the TF-IDF, and the two views, of the whole and of its title, from each kind of vector.
TERM_WEIGHT = 4.0
WORD_VECTOR_WEIGHTS = (1.0, 0.15)
ENCODER_WEIGHTS = (2.0, 0.3)
PENALTY = 24.0
SMOOTHING = 0.1
# More songs are split into shards whose models are averaged.
SHARD_SONGS = 7000


def classify(training: Training, test: Documents) -> dict[str, Logits]:
    """Fit on the training songs and apply to the test songs."""
    model, held_out = fit_ridge(training)
    return {"ridge": Logits(held_out, model.logits(test))}


def fit_ridge(training: Training) -> tuple[Linear, Floats]:
    """The calibrated model and its held-out logits."""
    songs, descriptions, labels, inner_folds, exclusive = training
    views = songs.embeddings.swapaxes(0, 1)
    scalings = [
        _Scaling.of(*pair) for pair in zip(views, chain(WORD_VECTOR_WEIGHTS, cycle(ENCODER_WEIGHTS)), strict=False)
    ]
    scaled_views = _scaled(scalings, views)
    scaled = Documents(songs.terms, np.hstack(list(scaled_views)))

    # One similarity for shared words, and one for each view, all to be standardised.
    directions = _scaled(scalings, descriptions.embeddings.swapaxes(0, 1)).swapaxes(1, 2)
    similarities = np.array([(songs.terms @ descriptions.terms.T).toarray(), *(views @ directions)])
    means, spreads = similarities.mean(axis=1, keepdims=True), similarities.std(axis=1, keepdims=True)
    spreads[spreads < 1e-9] = np.inf
    shares = (labels.sum(axis=0) + 0.5) / (len(labels) + 1)
    targets = (labels - labels.mean(axis=0)) / np.sqrt(shares * (1 - shares))
    solved = _solve(scaled, np.hstack([targets, *((similarities - means) / spreads)]), inner_folds)
    duals, residuals = (np.hsplit(each, 1 + len(similarities)) for each in solved)

    bayes = held_out_scores(
        lambda train, test: songs.terms[test] @ _log_ratios(songs.take(train), labels[train]),
        labels,
        inner_folds,
    )
    held_out = [targets - residuals[0], *residuals[1:], bayes]
    base = np.log(shares) if exclusive else np.log(shares / (1 - shares))
    calibration = calibrate(held_out, labels, exclusive=exclusive, base=base)

    # Every part is linear in a song's features, so they add up to one set of weights.
    a, *b, c = calibration.slopes
    dual = a * duals[0] - np.tensordot(b, duals[1:], 1)
    gains = np.reshape(b, (-1, 1, 1)) / spreads
    term_weights = c * _log_ratios(songs, labels)
    term_weights += TERM_WEIGHT * (songs.terms.T @ dual)
    term_weights += gains[0] * descriptions.terms.T.toarray()
    embedding_weights = _scaled(scalings, dual.T @ scaled_views).swapaxes(1, 2) + gains[1:] * directions
    model = Linear(term_weights, embedding_weights, calibration.offsets - (gains * means).sum(axis=(0, 1)))
    return model, calibration.logits(held_out)


class _Scaling(NamedTuple):
    """Takes out of a view what all songs share, and leaves a set variance.

    The mean is projected out, not subtracted, so that the zeros of a missing title stay zeros.
    """

    shared: Floats
    factor: float

    @classmethod
    def of(cls, embeddings: Floats, variance: float) -> "_Scaling":
        shared = unit(embeddings.mean(axis=0))
        left = np.square(cls(shared, 1).apply(embeddings)).sum() / max(embeddings.any(axis=1).sum(), 1)
        return cls(shared, np.sqrt(variance / left) if left > 1e-9 else 0)

    def apply(self, rows: Floats) -> Floats:
        return self.factor * (rows - np.outer(rows @ self.shared, self.shared))


def _scaled(scalings: list[_Scaling], views: Floats) -> Floats:
    return np.array([scaling.apply(view) for scaling, view in zip(scalings, views, strict=True)])


def _log_ratios(songs: Documents, labels: Labels) -> Floats:
    """Naive Bayes: how much likelier each term is under a subject than under the average subject."""
    weights = songs.terms.T @ labels.astype(np.float64)
    totals = np.maximum(weights.sum(axis=0), 1e-9)
    smoothed = weights * totals.mean() / totals + SMOOTHING
    return np.log(smoothed / smoothed.mean(axis=1, keepdims=True))


def _solve(songs: Documents, targets: Floats, inner_folds: Indices) -> tuple[Floats, Floats]:
    """The dual weights, and each song's residual under a model fitted without its inner fold.

    With G = (K + λI)⁻¹, a fold's held-out residuals are G[fold, fold]⁻¹ (G y)[fold]: nothing is refitted.
    """
    from scipy import linalg

    duals, residuals = np.empty_like(targets), np.empty_like(targets)
    shards = -(-len(targets) // SHARD_SONGS)
    for rows in np.array_split(np.random.default_rng(0).permutation(len(targets)), shards):
        terms, embeddings = songs.take(rows)
        kernel = embeddings @ embeddings.T
        for block in np.array_split(np.arange(len(rows)), 8):
            kernel[block] += TERM_WEIGHT * (terms[block] @ terms.T).toarray()
        kernel.flat[:: len(rows) + 1] += PENALTY
        inverse = linalg.inv(kernel, overwrite_a=True, check_finite=False)
        weights = inverse @ targets[rows]
        duals[rows] = weights / shards
        for fold in np.unique(inner_folds[rows]):
            inside = np.flatnonzero(inner_folds[rows] == fold)
            residuals[rows[inside]] = np.linalg.solve(inverse[np.ix_(inside, inside)], weights[inside])
    return duals, residuals
