"""The paper's four classifiers, each with its grid search (Choi et al. 2016, "Classification Setup").

The SVMs and kNN need only inner products, so a fold's Gram matrix is computed once and every point of
every grid takes slices of it. A training song with several subjects counts once for each.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lnsdb.array_types import Floats, Indices
from lnsdb.tagging.methods.calibration import Calibration, calibrate
from lnsdb.tagging.methods.features import Documents, Labels
from lnsdb.tagging.methods.learning import Linear, Logits, Scorer, Training, held_out_scores
from lnsdb.tagging.methods.metrics import hits

if TYPE_CHECKING:
    from scipy import sparse

LINEAR_COSTS = (0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 10.0)
RBF_COSTS = (1.0, 10.0, 100.0)
# In units of one over the training songs' mean squared length.
RBF_GAMMAS = (0.03, 0.1, 0.3, 1.0)
SMOOTHINGS = (0.03, 0.1, 0.3, 1.0)
NEIGHBOURS = (1, 5, 9, 15, 25, 45)
GRID_FOLDS = 5
_WINNING_LEAD = 1e-4


class _Fold(NamedTuple):
    """Training songs and then test songs. The Gram matrix has a column for each training song."""

    terms: "sparse.csr_array"
    gram: Floats
    squared_lengths: Floats
    labels: Labels


class _Svm(NamedTuple):
    """Mean margins are kernel @ duals + bias. `vote` gives the subject for each row of a kernel."""

    duals: Floats
    bias: Floats
    vote: Callable[[Floats], Indices]


def classify(training: Training, test: Documents, *, classifiers: Sequence[str]) -> dict[str, Logits]:
    """Tune each classifier on the inner folds, calibrate it there, and apply it to the test songs."""
    from scipy import sparse

    train, labels = training.songs, training.labels
    terms = sparse.vstack([train.terms, test.terms], format="csr")
    fold = _Fold(terms, (terms @ train.terms.T).toarray(), (terms * terms).sum(axis=1), labels)
    train_rows, test_rows = np.split(np.arange(terms.shape[0]), [len(labels)])
    logits = {}
    for classifier in classifiers:
        grid = list(GRIDS[classifier](fold))
        best, held_out, calibration = _tune(grid, training)
        scores = grid[best](train_rows, test_rows)
        logits[classifier] = Logits(calibration.logits([held_out]), calibration.logits([scores]))
    return logits


def fit_linear_svm(training: Training) -> tuple[Linear, Floats]:
    """The tuned and calibrated linear SVM as term weights, which decide by margin, and its held-out logits."""
    train, labels = training.songs, training.labels
    gram = (train.terms @ train.terms.T).toarray()
    grid = list(_linear_svms(_Fold(train.terms, gram, gram.diagonal(), labels)))
    best, held_out, calibration = _tune(grid, training)
    duals, bias, _ = _fit_svm(gram, labels, LINEAR_COSTS[best])
    [slope] = calibration.slopes
    model = Linear(slope * (train.terms.T @ duals), np.zeros((0, 0, len(bias))), calibration.logits([bias]))
    return model, calibration.logits([held_out])


def _tune(grid: list[Scorer], training: Training) -> tuple[int, Floats, Calibration]:
    labels, inner_folds = training.labels, training.inner_folds
    right = [hits(held_out_scores(scorer, labels, inner_folds % GRID_FOLDS), labels).sum() for scorer in grid]
    best = int(np.argmax(right))
    held_out = held_out_scores(grid[best], labels, inner_folds)
    return best, held_out, calibrate([held_out], labels, exclusive=training.exclusive)


def _fit_svm(kernel: Floats, labels: Labels, cost: float) -> _Svm:
    """LIBSVM's one-against-one machines, added up: a subject's score is its mean margin over the others."""
    from sklearn import config_context
    from sklearn.svm import SVC

    songs, subjects = np.nonzero(labels)
    present = np.unique(subjects)
    duals, bias = np.zeros(labels.shape), np.where(labels.any(axis=0), 0.0, -2.0)
    if len(present) < 2:
        return _Svm(duals, bias, lambda rows: np.full(len(rows), present[0]))
    if len(songs) > len(labels):
        kernel = kernel[np.ix_(songs, songs)]
    with config_context(assume_finite=True, skip_parameter_validation=True):
        svm = SVC(C=cost, kernel="precomputed").fit(kernel, subjects)
    # A support vector has a coefficient against each other subject, in order.
    own = np.searchsorted(present, subjects[svm.support_])
    opponents = np.arange(len(present) - 1)[:, None]
    pulls, supports = np.abs(svm.dual_coef_) / len(opponents), songs[svm.support_]
    np.add.at(duals, (supports, present[own]), pulls.sum(axis=0))
    np.subtract.at(duals, (supports, present[opponents + (opponents >= own)]), pulls)
    first, second = np.transpose(list(combinations(present, 2)))
    # scikit-learn turns the sign round when there are only two classes.
    intercepts = svm.intercept_ / len(opponents) * (-1 if len(present) == 2 else 1)
    np.add.at(bias, first, intercepts)
    np.subtract.at(bias, second, intercepts)
    return _Svm(duals, bias, lambda rows: svm.predict(rows[:, songs]))


def _svm(kernel: Callable[[Indices, Indices], Floats], labels: Labels, cost: float) -> Scorer:
    def score(train: Indices, test: Indices) -> Floats:
        duals, bias, vote = _fit_svm(kernel(train, train), labels[train], cost)
        rows = kernel(test, train)
        margins = rows @ duals + bias
        # LIBSVM decides by votes. Their winner is nearly always the widest margin, and is made so if not.
        margins[np.arange(len(test)), vote(rows)] = margins.max(axis=1) + _WINNING_LEAD
        return margins

    return score


def _slice(matrix: Floats, rows: Indices, columns: Indices) -> Floats:
    return matrix[rows].take(columns, axis=1)


def _linear_svms(fold: _Fold) -> Iterator[Scorer]:
    for cost in LINEAR_COSTS:
        yield _svm(partial(_slice, fold.gram), fold.labels, cost)


def _rbf_svms(fold: _Fold) -> Iterator[Scorer]:
    training_lengths = fold.squared_lengths[: len(fold.labels)]
    distances = fold.squared_lengths[:, None] + training_lengths - 2 * fold.gram
    distances /= training_lengths.mean() or 1

    def kernel(gamma: float, rows: Indices, columns: Indices) -> Floats:
        return np.exp(-gamma * _slice(distances, rows, columns))

    for cost, gamma in product(RBF_COSTS, RBF_GAMMAS):
        yield _svm(partial(kernel, gamma), fold.labels, cost)


def _naive_bayes(fold: _Fold) -> Iterator[Scorer]:
    from scipy.special import log_softmax

    def score(smoothing: float, train: Indices, test: Indices) -> Floats:
        labels = fold.labels[train].astype(np.float64)
        weights = fold.terms[train].T @ labels + smoothing
        priors = np.log(np.maximum(labels.sum(axis=0), 1e-9))
        return log_softmax(fold.terms[test] @ np.log(weights / weights.sum(axis=0)) + priors, axis=1)

    return (partial(score, smoothing) for smoothing in SMOOTHINGS)


def _nearest_neighbours(fold: _Fold) -> Iterator[Scorer]:
    lengths = np.sqrt(np.maximum(fold.squared_lengths, 1e-12))

    def by_cosine(neighbours: int, train: Indices, test: Indices) -> Floats:
        count = min(neighbours, len(train))
        similarities = _slice(fold.gram, test, train) / lengths[train]
        nearest = np.argpartition(-similarities, count - 1, axis=1)[:, :count]
        return fold.labels[train[nearest]].mean(axis=1)

    return (partial(by_cosine, neighbours) for neighbours in NEIGHBOURS)


GRIDS = {
    "linear_svm": _linear_svms,
    "rbf_svm": _rbf_svms,
    "naive_bayes": _naive_bayes,
    "knn": _nearest_neighbours,
}
