import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from lnsdb.compare.effects import _differences, _jackknife, _signs, cliffs_delta, pearson, ranks

items = st.lists(st.tuples(st.integers(0, 6), st.booleans(), st.integers(0, 5), st.integers(0, 2)), min_size=1)


def literal_delta(values, is_first, strata, are_shares):
    total = weight = 0
    for stratum in set(strata):
        first, second = (values[(strata == stratum) & (is_first == side)] for side in (True, False))
        pairs = np.subtract.outer(first, second)
        total += (pairs if are_shares else np.sign(pairs)).sum() / (len(first) + len(second))
        weight += len(first) * len(second) / (len(first) + len(second))
    return total / weight if weight else None


@settings(derandomize=True, deadline=None, max_examples=150)
@given(items, st.booleans())
def test_delta_and_its_jackknife_equal_a_count_of_pairs(rows, are_shares):
    values, is_first, clusters, strata = map(np.array, zip(*rows, strict=True))
    values = values / 6
    effect = cliffs_delta(values, is_first, clusters, strata, are_shares=are_shares)
    expected = literal_delta(values, is_first, strata, are_shares)
    if expected is None:
        assert effect is None
        return
    assert effect.value == pytest.approx(expected)
    assert effect.low is None or -1 - 1e-9 <= effect.low <= effect.value <= effect.high <= 1 + 1e-9
    kept = (clusters != cluster for cluster in np.unique(clusters))
    without = [literal_delta(values[each], is_first[each], strata[each], are_shares) for each in kept]
    ours = _jackknife(values, is_first, clusters, strata, _differences if are_shares else _signs)[1]
    assert ours is None if None in without else ours == pytest.approx(without)


def test_the_interval_holds_the_true_delta_95_times_in_100():
    rng, true = np.random.default_rng(6), 2 * stats.norm.cdf(0.6 / np.sqrt(2)) - 1
    is_first = np.arange(340) < 40
    estimates = [cliffs_delta(rng.normal(0.6 * is_first), is_first, np.arange(340)) for _ in range(1500)]
    assert np.mean([each.low < true < each.high for each in estimates]) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize(("artists", "in_first"), [(60, 30), (80, 12)])
def test_with_artists_songs_alike_and_no_effect_one_run_in_twenty_is_significant(artists, in_first):
    rng, found = np.random.default_rng(8), []
    for _ in range(400):
        clusters = np.repeat(np.arange(artists), rng.integers(2, 25, artists))
        values = rng.normal(size=artists)[clusters] + rng.normal(size=len(clusters))
        years = rng.integers(10, size=artists)[clusters] + rng.integers(8, size=len(clusters))
        settings = ((clusters, None), (clusters, years), (np.arange(len(values)), None))
        found.append([cliffs_delta(values, clusters < in_first, *each).direction != 0 for each in settings])
    raw, matched, unclustered = np.mean(found, axis=0)
    assert 0.03 <= raw <= 0.08 and 0.03 <= matched <= 0.08
    assert unclustered > 0.3


def test_so_too_where_each_artist_has_songs_in_both_groups():
    rng, clusters, is_first = np.random.default_rng(10), np.arange(480) // 20, np.arange(480) % 2 == 0
    runs = (2 * rng.normal(size=24)[clusters] + rng.normal(size=480) for _ in range(400))
    assert 0.03 <= np.mean([cliffs_delta(values, is_first, clusters).direction != 0 for values in runs]) <= 0.08


def test_one_artists_own_spread_counts_when_they_are_a_whole_group():
    rng, is_first = np.random.default_rng(9), np.arange(1020) < 20
    clusters = np.where(is_first, 0, 1 + np.arange(1020) // 5)
    effects = [cliffs_delta(rng.normal(size=1020), is_first, clusters) for _ in range(400)]
    assert effects[0].clusters == (1, 200)
    assert 0.02 <= np.mean([each.direction != 0 for each in effects]) <= 0.08


def test_a_rare_subject_missing_from_a_small_group_is_no_difference():
    is_first, items = np.arange(5040) < 40, np.arange(5040)
    assert cliffs_delta((items % 50 == 49) * 1.0, is_first, items, are_shares=True).direction == 0


def test_pearson_and_ranks_equal_scipys():
    rng = np.random.default_rng(7)
    x = rng.integers(10, size=50).astype(float)
    y = np.round(x + 8 * rng.normal(size=50))
    assert pearson(x, y) == pytest.approx(tuple(stats.pearsonr(x, y)))
    assert np.array_equal(ranks(y), stats.rankdata(y))
    assert pearson(x, np.ones(50)) is None
