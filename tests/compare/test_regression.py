import numpy as np
import pytest
import statsmodels.api as sm
from scipy import linalg

from lnsdb.compare.course import bend, periods
from lnsdb.compare.regression import Categories, mean_interval, slope


def careers(rng, artists=60):
    """Years, values and artists, in order of year, with no trend. An artist's songs are alike in year and value."""
    clusters = np.repeat(np.arange(artists), rng.integers(2, 25, artists))
    years = rng.integers(1960, 2015, artists)[clusters] + rng.integers(8, size=len(clusters)).astype(float)
    order = np.argsort(years)
    return years[order], (rng.normal(size=artists)[clusters] + rng.normal(size=len(clusters)))[order], clusters[order]


def clustered(y, columns, clusters):
    return sm.OLS(y, np.column_stack(columns)).fit(cov_type="cluster", cov_kwds={"groups": clusters}, use_t=True)


@pytest.mark.parametrize("names", ["", "length", "genre", "tags", "artist length", "artist label genre tags constant"])
def test_slopes_equal_statsmodels(names):
    rng = np.random.default_rng(1)
    x, y, artists = careers(rng, 150)
    rows = np.arange(len(x))
    # An artist has one label, so that control adds nothing to the artist.
    factors = {
        "artist": artists,
        "label": artists % 7,
        "genre": (x // 15 + rng.integers(2, size=len(x))).astype(int) % 4,
    }
    numbers = {"length": 1e6 + 50 * x + rng.normal(0, 900, len(x)), "constant": np.full(len(x), 3.0)}
    tags = (rng.random((len(x), 6)) < 0.3) | np.eye(6, dtype=bool)[artists % 6]
    ours = (
        numbers
        | {name: Categories(rows, codes) for name, codes in factors.items()}
        | {"tags": Categories(*tags.nonzero())}
    )
    dense = {name: np.eye(codes.max() + 1)[codes] for name, codes in factors.items()}
    dense |= {name: each - each.mean() for name, each in numbers.items()} | {"tags": tags / tags.sum(1, keepdims=True)}
    # statsmodels counts a redundant column as a parameter.
    basis = linalg.orth(np.column_stack([np.ones(len(x)), *(dense[name] for name in names.split())]), rcond=1e-11)
    theirs = clustered(y, [x, basis], artists)
    found = slope(x, y, artists, [ours[name] for name in names.split()])
    assert found.figures == pytest.approx((theirs.params[0], *theirs.conf_int()[0], theirs.pvalues[0]), rel=1e-6)


def test_a_means_interval_equals_statsmodels():
    _, values, artists = careers(np.random.default_rng(2))
    assert mean_interval(values, 3 * artists) == pytest.approx(
        clustered(values, [np.ones(len(values))], artists).conf_int()[0]
    )


def test_with_artists_songs_alike_and_no_trend_one_run_in_twenty_is_significant():
    rng, found = np.random.default_rng(3), []
    for _ in range(400):
        years, values, artists = careers(rng, 100)
        genres = Categories(np.arange(len(years)), artists % 4)
        lines = slope(years, values, artists), slope(years, values, artists, [genres])
        found.append([line.p < 0.05 for line in (*lines, slope(years, values, np.arange(len(years))))])
    raw, adjusted, unclustered = np.mean(found, axis=0)
    assert 0.03 <= raw <= 0.08 and 0.03 <= adjusted <= 0.08
    assert unclustered > 0.3


@pytest.mark.parametrize(
    "sizes", [[12] * 8, [200] * 6 + [2] * 34, [200] * 3 + [3] * 200], ids=["few", "mostly large", "three large"]
)
def test_few_or_very_large_artists_are_not_taken_for_a_trend(sizes):
    rng, artists, found = np.random.default_rng(8), np.repeat(np.arange(len(sizes)), sizes), []
    for _ in range(400):
        years = (rng.integers(1960, 2015, len(sizes))[artists] + rng.integers(8, size=len(artists))).astype(float)
        values = rng.normal(size=len(sizes))[artists] + rng.normal(size=len(artists))
        low, high = mean_interval(values, artists)
        lines = slope(years, values, artists), slope(years, values + years / 5, artists)
        found.append([lines[0].p < 0.05, not low < 0 < high, lines[1].p < 0.05])
    false_slopes, false_means, true_slopes = np.mean(found, axis=0)
    assert false_slopes <= 0.07 and false_means <= 0.07
    assert true_slopes > 0.7


def test_artists_who_never_change_have_no_slope():
    artists = np.repeat(np.arange(30), 3)
    assert slope(np.tile([1.0, 2.0, 3.0], 30), artists % 2 * 1.0, artists).figures[:3] == (0, 0, 0)


def test_small_groups_seldom_reach_the_far_tail():
    rng = np.random.default_rng(7)
    lines = [line for line in (slope(*careers(rng, 8)) for _ in range(2000)) if line.is_trustworthy]
    assert np.mean([line.cautious_p < 0.002 for line in lines]) <= 0.003


def test_what_cannot_be_estimated_is_not():
    years, values, artists = careers(np.random.default_rng(4))
    rows = np.arange(len(years))
    assert slope(years, values, artists, [years / 10]) is None
    assert slope(years, values, artists, [Categories(rows, np.unique(years, return_inverse=True)[1])]) is None
    assert slope(years, values, artists % 2).p is None
    # Only two artists' careers span more than a year.
    assert slope(np.where(artists < 2, years, artists), values, artists, [Categories(rows, artists)]).p is None
    outlier = slope(np.where(artists == 0, 1000, years), values + 9 * (artists == 0), artists)
    assert outlier.p > 0.05 and not outlier.is_trustworthy


def test_a_bend_is_found_and_a_line_is_left_alone():
    rng = np.random.default_rng(5)
    years, values, artists = careers(rng, 300)
    found = bend(years, values + np.abs(years - 1990) / 10, artists)
    assert found.year == pytest.approx(1990, abs=3)
    assert (found.before.value, found.after.value) == pytest.approx((-1, 1), abs=0.3)
    straight = (careers(rng, 100) for _ in range(100))
    assert sum(bend(years, values + years / 10, artists) is not None for years, values, artists in straight) <= 8


def test_a_few_large_catalogues_seldom_make_a_bend():
    rng, bends = np.random.default_rng(7), 0
    artists = np.repeat(np.arange(40), [200] * 6 + [2] * 34)
    for _ in range(100):
        years = (rng.integers(1960, 2015, 40)[artists] + rng.integers(8, size=len(artists))).astype(float)
        bends += bend(years, rng.normal(size=40)[artists] + rng.normal(size=len(artists)), artists) is not None
    assert bends <= 8


def test_no_period_is_thin_or_one_artists():
    years, values, artists = careers(np.random.default_rng(6))
    years, values, artists = (
        np.append(each, [last] * 40) for each, last in ((years, 2030), (values, 9), (artists, 99))
    )
    rows = periods(years, values, artists).to_pylist()
    assert sum(row["lyrics"] for row in rows) == len(years)
    for row in rows:
        inside = (row["first_year"] <= years) & (years <= row["last_year"])
        assert row["lyrics"] == inside.sum() >= max(10, 2 * np.bincount(artists[inside]).max())
        assert row["artists"] >= 5
        assert row["low"] < row["mean"] == pytest.approx(values[inside].mean())
