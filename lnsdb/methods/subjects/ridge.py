"""The method `best`: ridge regression on TF-IDF and embeddings, starting from the subjects' descriptions.

With K the songs' kernel, y their labels and m their similarity to each description, the logits are
a R(y) + b (m - R(m)), where R(v) = k (K + λI)⁻¹ v. That is a Gaussian process whose prior mean is the
description. a and b come from held-out songs, so a name that says nothing gets no weight.
"""

import numpy as np

from lnsdb.methods.subjects.calibration import calibrate
from lnsdb.methods.subjects.features import Documents, Floats, Indices, Labels
from lnsdb.methods.subjects.linear import Linear, Logits

# Both are relative to embeddings of total variance 1.
PENALTY = 5.0
TERM_WEIGHT = 2.0
# More songs are split into shards whose models are averaged.
SHARD_SONGS = 7000


def classify(
    train: Documents,
    test: Documents,
    labels: Labels,
    inner_folds: Indices,
    *,
    exclusive: bool,
    descriptions: Floats,
) -> dict[str, Logits]:
    """Fit on the training songs and apply to the test songs."""
    model, held_out = fit_ridge(train, labels, inner_folds, exclusive=exclusive, descriptions=descriptions)
    return {"ridge": Logits(held_out, model.logits(test))}


def fit_ridge(
    train: Documents, labels: Labels, inner_folds: Indices, *, exclusive: bool, descriptions: Floats
) -> tuple[Linear, Floats]:
    """The calibrated model and its held-out logits. `descriptions` has an embedding for each subject."""
    centre = train.embeddings.mean(axis=0)
    spread = max(np.sqrt(train.embeddings.var(axis=0).sum()), 1e-6)
    embeddings = (train.embeddings - centre) / spread
    # Concatenated sources have their embeddings side by side.
    directions = np.tile(descriptions, embeddings.shape[1] // descriptions.shape[1]).T
    directions = directions / np.maximum((embeddings @ directions).std(axis=0), 1e-6)
    similarities = embeddings @ directions
    shares = (labels.sum(axis=0) + 0.5) / (len(labels) + 1)
    targets = (labels - labels.mean(axis=0)) / np.sqrt(shares * (1 - shares))

    duals, residuals = _solve(
        Documents(train.terms, embeddings), np.hstack([targets, similarities]), inner_folds
    )
    label_duals, similarity_duals = np.hsplit(duals, 2)
    label_residuals, similarity_residuals = np.hsplit(residuals, 2)
    held_out = [targets - label_residuals, similarity_residuals]
    log_shares = np.log(shares) if exclusive else np.log(shares / (1 - shares))
    calibration = calibrate(held_out, labels, exclusive=exclusive, base=log_shares)

    a, b = calibration.slopes
    duals = a * label_duals - b * similarity_duals
    weights = (embeddings.T @ duals + b * directions) / spread
    model = Linear(TERM_WEIGHT * (train.terms.T @ duals), weights, calibration.offsets - centre @ weights)
    return model, calibration.logits(held_out)


def _solve(songs: Documents, targets: Floats, inner_folds: Indices) -> tuple[Floats, Floats]:
    """The dual weights, and each song's residual under a model fitted without its inner fold.

    With G = (K + λI)⁻¹, a fold's held-out residuals are G[fold, fold]⁻¹ (G y)[fold]: nothing is refitted.
    """
    from scipy import linalg

    duals, residuals = np.empty_like(targets), np.empty_like(targets)
    shards = -(-len(targets) // SHARD_SONGS)
    for shard in range(shards):
        rows = np.arange(shard, len(targets), shards)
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
