from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from literal import first_unique, shuffle_and_take, trimean

from lnsdb.novelty.curves import PERCENTILES
from lnsdb.novelty.monte_carlo import simulate
from lnsdb.novelty.quartiles import drawn_trimeans, rank_words
from lnsdb.text import Bags

DOCUMENTS = 8388
DOCUMENT_COUNTS = (DOCUMENTS / np.arange(1, 3001) ** 0.9).astype(np.int32)
IDFS = np.log10(DOCUMENTS / DOCUMENT_COUNTS)


def bags_of(lyrics):
    return Bags.count(np.concatenate(lyrics).astype(np.int32), np.cumsum([0, *map(len, lyrics)]))


def zipf_lyrics(count, seed, words=(30, 1500)):
    rng = np.random.default_rng(seed)
    lyrics = []
    for _ in range(count):
        weights = np.arange(1, 3001) ** -rng.uniform(0.9, 1.3)
        lyrics.append(rng.choice(3000, rng.integers(*words), p=weights / weights.sum()))
    return lyrics


def share_at_or_below(curve, values):
    return np.searchsorted(curve, values, side="right") / 10_000


@pytest.fixture(scope="module")
def lyrics():
    return zipf_lyrics(60, seed=1)


@pytest.fixture(scope="module")
def curves(lyrics):
    return simulate(bags_of(lyrics), DOCUMENT_COUNTS, DOCUMENTS, draws=50_000, seed=0)


@pytest.mark.parametrize("length", [12, 13, 14, 15, 101, 275])
def test_kernel_agrees_with_shuffle_and_take(lyrics, curves, length):
    literal = np.sort(shuffle_and_take(lyrics, IDFS, length, 6000, np.random.default_rng(length)))
    gap = np.abs(share_at_or_below(curves[length - 12], literal) - np.arange(1, 6001) / 6000).max()
    assert gap < 0.027  # Kolmogorov-Smirnov at p = .001


@pytest.mark.parametrize("length", [1, 2, 3, 4])
def test_kernel_agrees_with_every_order_of_a_tiny_lyric(length):
    lyric = [0, 0, 0, 4, 4, 30, 200, 2500]
    orders = Counter(frozenset(first_unique(order, length)) for order in permutations(lyric))
    exact = Counter()
    for words, ways in orders.items():
        exact[round(trimean(IDFS[list(words)]), 9)] += ways / orders.total()
    values = np.array(sorted(exact))
    simulated = simulate(bags_of([lyric]), DOCUMENT_COUNTS, DOCUMENTS, draws=400_000, seed=3, shortest=1, longest=4)
    curve = simulated[length - 1]
    assert np.abs(curve[:, None] - values).min(axis=1).max() < 3e-4
    assert share_at_or_below(curve, values + 3e-4) == pytest.approx(np.cumsum([exact[v] for v in values]), abs=0.003)


def test_every_length_has_every_percentile(curves):
    assert curves.shape == (264, len(PERCENTILES)) == (264, 9999)
    assert (np.diff(curves, axis=1) >= 0).all()


def test_the_seed_alone_decides_the_table():
    lyrics = zipf_lyrics(1200, seed=2, words=(20, 200)) + zipf_lyrics(10, seed=3, words=(2000, 2500))

    def table(lyrics, seed=5, threads=1, counts=DOCUMENT_COUNTS):
        return simulate(bags_of(lyrics), counts, DOCUMENTS, draws=3000, seed=seed, threads=threads)

    expected = table(lyrics)
    assert np.array_equal(table(lyrics, threads=3), expected)
    assert np.array_equal(table(lyrics[::-1]), expected)
    assert np.array_equal(table([2999 - lyric for lyric in lyrics], counts=DOCUMENT_COUNTS[::-1].copy()), expected)
    assert not np.array_equal(table(lyrics, seed=6), expected)


def test_words_without_an_idf_take_no_part(lyrics, curves):
    padded = [np.append(lyric, [3000, 3001, 3001]) for lyric in lyrics]
    counts = np.append(DOCUMENT_COUNTS, [0, 0]).astype(np.int32)
    assert np.array_equal(simulate(bags_of(padded), counts, DOCUMENTS, draws=50_000, seed=0), curves)


def test_a_long_lyric_gets_the_median_of_fifteen_shuffles():
    [lyric] = zipf_lyrics(1, seed=4, words=(2500, 2501))
    rng = np.random.default_rng(0)
    literal = np.median(shuffle_and_take([lyric], IDFS, 275, 15 * 200, rng).reshape(200, 15), axis=1)
    ranked = rank_words(bags_of([lyric] * 200 + [lyric[:200]]), DOCUMENT_COUNTS)
    *fast, short = drawn_trimeans(ranked, rng.integers(2**63, size=201).astype(np.uint64), DOCUMENTS)
    assert np.mean(fast) == pytest.approx(literal.mean(), abs=0.35 * literal.std())
    assert np.std(fast) == pytest.approx(literal.std(), rel=0.25)
    assert np.isnan(short)
