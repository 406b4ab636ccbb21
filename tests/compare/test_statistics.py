from collections import Counter
from math import comb

import duckdb
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from lnsdb.compare.mann_whitney import critical_z, draw_indices, mann_whitney, resampled_z
from lnsdb.compare.mann_whitney_udf import register_mann_whitney

groups = st.lists(st.integers(0, 6) | st.floats(-50, 50), min_size=1, max_size=40).map(
    lambda values: np.array(values, dtype=float)
)


def scipy_z(first, second):
    u, p = stats.mannwhitneyu(first, second, method="asymptotic")
    return np.sign(u - len(first) * len(second) / 2) * stats.norm.isf(p / 2)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(groups, groups)
def test_u_z_and_p_equal_scipys(first, second):
    ours = mann_whitney(first, second)
    if np.ptp(np.append(first, second)) == 0:
        assert (ours.z, ours.p) == (0, 1)
    else:
        u, p = stats.mannwhitneyu(first, second, method="asymptotic")
        assert ours == pytest.approx((u, scipy_z(first, second), p), rel=1e-9, abs=1e-12)


@pytest.mark.parametrize("rest", [20, 50, 4000])
@pytest.mark.parametrize("distinct", [3, 1000])
def test_each_resampled_z_is_scipys_on_the_same_draw(rest, distinct):
    values = np.random.default_rng(1).integers(distinct, size=20 + rest).astype(float)
    first, second = values[:20], values[20:]
    ours = resampled_z(first, second, size=100, tests=60, rng=np.random.default_rng(2))
    draws = np.sort(second)[draw_indices(rest, 20, 60, np.random.default_rng(2))]
    assert ours == pytest.approx([scipy_z(first, draw) for draw in draws], abs=1e-9)


@pytest.mark.parametrize(("population", "size"), [(6, 3), (17, 2), (25, 3)])
def test_every_subset_is_equally_likely(population, size):
    draws = draw_indices(population, size, 60_000, np.random.default_rng(3))
    counts = Counter(map(frozenset, draws.tolist()))
    assert {len(subset) for subset in counts} == {size}
    assert len(counts) == comb(population, size)
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_random_lists_are_significant_one_time_in_twenty():
    rng = np.random.default_rng(4)
    scores, z_values = np.round(100 * rng.random(3000)), []
    for _ in range(1500):
        rng.shuffle(scores)
        z_values.append(resampled_z(scores[:100], scores[100:], size=100, tests=10, rng=rng))
    assert np.mean(np.abs(z_values) > critical_z(0.05)) == pytest.approx(0.05, abs=0.01)


def test_the_order_of_values_does_not_matter():
    first, second = np.random.default_rng(5).random((2, 500))
    runs = [
        resampled_z(first[::step], second[::step], size=30, tests=4000, rng=np.random.default_rng(0))
        for step in (1, -1)
    ]
    assert np.array_equal(*runs)


def test_sql_functions_work_by_group_and_skip_nulls():
    connection = duckdb.connect()
    register_mann_whitney(connection)
    rows = connection.sql("""
        select mann_whitney(a, b), mann_whitney_draws(a, b, 100, 2, 0)
        from (values ([1, 2, null, 2], [2, 4, 5]), ([9, 8], [1, 'nan'::double, 2]), ([], [1]), (null, [1]))
            as pairs (a, b)
    """).fetchall()
    for (once, resampled), pair in zip(rows[:2], [([1, 2, 2], [2, 4, 5]), ([9, 8], [1, 2])], strict=True):
        assert [once["z"], *resampled] == pytest.approx([scipy_z(*pair)] * 3)
    assert rows[2:] == [(None, None)] * 2
