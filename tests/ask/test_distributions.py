import numpy as np
import pytest
from scipy.stats import ks_2samp, wasserstein_distance

from lnsdb.ask.bootstrap import trimean_interval
from lnsdb.ask.distances import wasserstein


def trimean(scores):
    return np.average(np.quantile(scores, [0.25, 0.5, 0.75], axis=-1), axis=0, weights=[1, 2, 1])


@pytest.mark.parametrize("size", [5, 10, 13, 120])
def test_the_interval_is_that_of_literal_resampling(size):
    rng = np.random.default_rng(size)
    scores = rng.uniform(0, 100, size)
    literal = [np.sort(trimean(rng.choice(scores, (2000, size))))[[49, -50]] for _ in range(40)]
    ours = [trimean_interval(scores, seed=seed) for seed in range(40)]
    for end in (0, 1):
        assert ks_2samp(np.round(literal, 6)[:, end], np.round(ours, 6)[:, end]).pvalue > 0.001


def test_the_interval_covers_the_truth_about_95_times_in_100():
    rng = np.random.default_rng(0)
    intervals = [trimean_interval(rng.uniform(0, 100, 40), seed=seed) for seed in range(400)]
    assert 0.92 <= np.mean([low <= 50 <= high for low, high in intervals]) <= 0.98


def test_the_interval_depends_on_the_seed_but_not_the_order():
    scores = np.random.default_rng(0).uniform(0, 100, 50)
    assert trimean_interval(scores, seed=1) == trimean_interval(scores[::-1], seed=1)
    assert trimean_interval(scores, seed=1) != trimean_interval(scores, seed=2)
    assert trimean_interval(scores[:4], seed=1) == (None, None)


@pytest.mark.parametrize("target_sizes", [[1], [30], [3, 200]])
def test_the_distance_equals_scipys(target_sizes):
    rng = np.random.default_rng(0)
    groups = [np.sort(rng.integers(0, 25, size) * 4.0) for size in (1, 2, 7, 300)]
    targets = [rng.integers(0, 25, size) * 4.0 for size in target_sizes]
    weights = np.concatenate([np.full(size, 1 / size) for size in target_sizes])
    found = wasserstein(np.concatenate(groups), np.cumsum([0, *map(len, groups)]), targets)
    assert found == pytest.approx(
        [wasserstein_distance(group, np.concatenate(targets), None, weights) for group in groups]
    )
