"""The kernels against slow, literal versions of the definitions."""

import math
from collections import Counter
from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lnsdb.measures.diversity import bag_measures, ordered_measures
from lnsdb.text import Cleaned, WordOrder

WORDS = 40
RANKS = np.array([0 if word % 9 == 8 else 1 + word**3 for word in range(WORDS)], np.int32)
ZIPFS = np.append(np.nan, 7 - np.log10(np.arange(1, WORDS**3)))


def one_way_mtld(words, threshold):
    factors, run = 0, []
    for word in words:
        run.append(word)
        if len(set(run)) / len(run) <= threshold:
            factors, run = factors + 1, []
    factors += (1 - len(set(run)) / len(run)) / (1 - threshold) if run else 0
    return len(words) / (factors or 1)


def pieces(words):
    count = at = 0
    while at < len(words):
        sources = [start for start in range(at) if words[start : start + 2] == words[at : at + 2]]
        length = 1
        while sources and at + length < len(words) and words[sources[-1] + length] == words[at + length]:
            length += 1
        count, at = count + 1, at + length
    return count


def vocabulary(words, percentage):
    ranks = sorted(RANKS[word] for word in words if RANKS[word])
    return next((rank for n, rank in enumerate(ranks, 1) if 100 * n >= percentage * len(words)), math.nan)


def literal(lines, threshold, window, draws):
    words = [word for line in lines for word in line]
    size = len(words)
    windows = [len(set(words[at : at + window])) / window for at in range(size - window + 1)]
    zipfs = [ZIPFS[RANKS[word]] for word in words if RANKS[word]]
    return {
        "words": size,
        "ttr": len(set(words)) / size if size else math.nan,
        "mtld": (one_way_mtld(words, threshold) + one_way_mtld(words[::-1], threshold)) / 2 if size >= 10 else math.nan,
        "mattr": np.mean(windows) if windows else math.nan,
        "hdd": sum(1 - math.comb(size - n, draws) / math.comb(size, draws) for n in Counter(words).values()) / draws
        if size >= draws
        else math.nan,
        "repeated_lines": 1 - len(set(map(tuple, lines))) / len(lines) if len(lines) > 1 else math.nan,
        "compressibility": 1 - pieces(words) / size if size > 1 else math.nan,
        "mean_zipf": np.mean(zipfs) if zipfs else math.nan,
        "most": vocabulary(words, 80),
        "all": vocabulary(words, 100),
    }


def measured(texts, threshold=0.72, window=50, draws=42):
    lines = [line for text in texts for line in text]
    cleaned = Cleaned(
        np.array([word for line in lines for word in line], np.int32),
        np.array([0, *accumulate(sum(map(len, text)) for text in texts)]),
        np.zeros(len(texts), bool),
        np.array([0, *accumulate(map(len, lines))]),
    )
    order, bags = WordOrder.with_bags(cleaned)
    ordered = ordered_measures(order, mtld_threshold=threshold, mattr_window=window)
    measures = ordered | bag_measures(
        bags.renumbered(RANKS), ZIPFS, hdd_draws=draws, coverages={"most": 80, "all": 100}
    )
    return [{name: values[at] for name, values in measures.items()} for at in range(len(texts))]


def texts_of(words):
    return st.lists(st.lists(st.integers(0, words - 1), min_size=1, max_size=8), max_size=25)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(texts_of(2) | texts_of(6) | texts_of(WORDS), min_size=1, max_size=4),
    st.sampled_from([0.5, 0.72, 0.75, 0.9]),
    st.integers(1, 50),
    st.integers(1, 42),
)
def test_every_measure_follows_its_definition(texts, threshold, window, draws):
    for text, found in zip(texts, measured(texts, threshold, window, draws), strict=True):
        assert found == pytest.approx(literal(text, threshold, window, draws), abs=1e-11, nan_ok=True)


def test_mtld_mattr_and_hdd_equal_lexicalrichness():
    richness = pytest.importorskip("lexicalrichness").LexicalRichness
    rng = np.random.default_rng(0)
    texts = [(rng.zipf(1.3, size) % WORDS).tolist() for size in (50, 51, 97, 400)] + [list(range(WORDS))]
    for words, found in zip(texts, measured([[words] for words in texts], window=40, draws=40), strict=True):
        theirs = richness(list(map(str, words)), preprocessor=None, tokenizer=None)
        assert [found["mtld"], found["mattr"], found["hdd"]] == pytest.approx(
            [theirs.mtld(0.72), theirs.mattr(40), theirs.hdd(40)], abs=1e-9
        )


def test_a_repeated_verse_costs_one_piece():
    verse = [list(range(start, stop)) for start, stop in pairwise(range(0, 21, 5))]
    [once, twice] = measured([verse, verse * 2])
    assert (once["compressibility"], once["repeated_lines"]) == (0, 0)
    assert (twice["compressibility"], twice["repeated_lines"]) == (1 - 21 / 40, 0.5)


def test_half_a_million_words_of_two_kinds():
    words = np.random.default_rng(0).integers(2, size=500_000).reshape(-1, 2).tolist()
    [found] = measured([words])
    assert found["repeated_lines"] == 1 - 4 / len(words)
    assert found["mattr"] == pytest.approx(2 / 50)
