"""Lexical diversity and repetition, for a batch of texts at a time. docs/method.md gives the definitions.

MTLD and HD-D follow McCarthy and Jarvis (2010), and MATTR Covington and McFall (2010). No result
depends on how the words are numbered, and time is linear in a text's length. NaN means "too short".
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from lnsdb.compiled import kernel
from lnsdb.text import Bags, WordOrder

Measures = dict[str, NDArray[np.float64]]
_Integers = NDArray[Any]

_UNRANKED = 2**31 - 1
_FEWEST_WORDS_FOR_MTLD = 10
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def ordered_measures(order: WordOrder, *, mtld_threshold: float, mattr_window: int) -> Measures:
    """The measures that need word order."""
    values = _measure_texts(order.places, order.offsets, order.line_offsets, float(mtld_threshold), int(mattr_window))
    return dict(zip(("mtld", "mattr", "repeated_lines", "compressibility"), values, strict=True))


def bag_measures(bags: Bags, zipfs: NDArray[np.float64], *, hdd_draws: int, coverages: dict[str, float]) -> Measures:
    """The measures that need no order, with the vocabulary that reaches each named percentage of coverage.

    The bags' word ids are ranks: 1 for the commonest word, and 0 for each unknown one. A rank indexes `zipfs`.
    """
    percentages = np.array(list(coverages.values()), np.float64)
    values = _measure_bags(bags.word_ids, _frozen(bags.counts), bags.offsets, zipfs, int(hdd_draws), percentages)
    return dict(zip(("words", "ttr", "hdd", "mean_zipf", *coverages), values, strict=True))


def _frozen(array: _Integers) -> _Integers:
    """Arrow's buffers are read-only, and Numba would compile once for those and once for the rest."""
    view = array.view()
    view.flags.writeable = False
    return view


@kernel
def _measure_texts(
    places: _Integers, offsets: _Integers, line_offsets: _Integers, threshold: float, window: int
) -> NDArray[np.float64]:
    """Unsigned indices spare Numba a test for negatives."""
    values = np.full((4, len(offsets) - 1), np.nan)
    first_lines = np.searchsorted(line_offsets, offsets)
    for text in range(len(offsets) - 1):
        types = places[offsets[text] : offsets[text + 1]]
        lines = line_offsets[first_lines[text] : first_lines[text + 1] + 1] - offsets[text]
        if len(types) >= _FEWEST_WORDS_FOR_MTLD:
            values[0, text] = (_mtld(types, threshold) + _mtld(types[::-1], threshold)) / 2
        if len(types) >= window:
            values[1, text] = _mattr(types, window)
        if len(lines) > 2:
            values[2, text] = _repeated_lines(types, lines)
        if len(types) > 1:
            values[3, text] = 1 - _pieces(types) / len(types)
    return values


@numba.njit(error_model="numpy")
def _mtld(types: _Integers, threshold: float) -> float:
    """Words per factor, a factor being a run that ends when its type-token ratio falls to the threshold."""
    factor_seen = np.full(len(types), -1, np.int32)
    factors, at, ratio = 0, 0, 1.0
    while at < len(types):
        run = distinct = 0
        for word in types[at:]:
            run += 1
            distinct += factor_seen[word] != factors
            factor_seen[word] = factors
            ratio = distinct / run
            if ratio <= threshold:
                factors, ratio = factors + 1, 1.0
                break
        at += run
    return len(types) / (factors + (1 - ratio) / (1 - threshold) or 1.0)


@numba.njit(error_model="numpy")
def _mattr(types: _Integers, window: int) -> float:
    """Each word adds one type to every window that holds it and starts after its previous use."""
    after_last_use = np.zeros(len(types), np.int32)
    windows = len(types) - window + 1
    total = 0
    for at in range(len(types)):
        total += max(min(at + 1, windows) - max(after_last_use[types[at]], at + 1 - window), 0)
        after_last_use[types[at]] = at + 1
    return total / (windows * window)


@numba.njit(error_model="numpy")
def _repeated_lines(types: _Integers, line_offsets: _Integers) -> float:
    """Lines are told apart by 64-bit hashes, kept in an open-addressed table."""
    lines = len(line_offsets) - 1
    bits = int(np.log2(lines)) + 3
    table = np.zeros(1 << bits, np.uint64)
    repeats = 0
    for line in range(lines):
        key = _MIXER
        for at in range(line_offsets[line], line_offsets[line + 1]):
            key = ((key >> np.uint64(32)) ^ (key + types[np.uint32(at)])) * _MIXER
        slot = np.int64(key >> np.uint64(64 - bits))
        while table[slot] and table[slot] != key:
            slot = (slot + 1) & (len(table) - 1)
        repeats += table[slot] == key
        table[slot] = key
    return repeats / lines


@numba.njit(error_model="numpy")
def _pieces(types: _Integers) -> int:
    """The pieces of a greedy LZ77 parse: single words, and copies from the latest use of the next two."""
    sources = _previous_pairs(types)
    pieces = at = 0
    while at < len(types):
        source, length = sources[np.uint32(at)], 1
        if source >= 0:
            while at + length < len(types) and types[np.uint32(source + length)] == types[np.uint32(at + length)]:
                length += 1
        at += length
        pieces += 1
    return pieces


@numba.njit(error_model="numpy")
def _previous_pairs(types: _Integers) -> _Integers:
    """For each position, where its word was last followed by the same word, or -1."""
    counts = np.zeros(types.max() + 1, np.uint32)
    for word in types:
        counts[word] += 1
    slots = (np.cumsum(counts) - counts).astype(np.uint32)
    by_word = np.empty(len(types), np.uint32)
    for at in range(len(types)):
        by_word[slots[types[at]]] = at
        slots[types[at]] += 1
    # With one word's uses visited together, a table by the following word tells its pairs apart.
    last_use = np.zeros(len(counts), np.uint32)
    last_word = np.full(len(counts), len(counts), np.uint32)
    previous = np.full(len(types), -1, np.int32)
    for use in by_word:
        if use + 1 < len(types):
            word, follower = types[use], types[np.uint32(use + 1)]
            previous[use] = (last_use[follower] + 1) * (last_word[follower] == word) - 1
            last_use[follower], last_word[follower] = use, word
    return previous


@kernel
def _measure_bags(
    all_ranks: _Integers,
    all_counts: _Integers,
    offsets: _Integers,
    zipfs: NDArray[np.float64],
    draws: int,
    percentages: NDArray[np.float64],
) -> NDArray[np.float64]:
    values = np.full((4 + len(percentages), len(offsets) - 1), np.nan)
    for bag in range(len(offsets) - 1):
        words, counts = all_ranks[offsets[bag] : offsets[bag + 1]], all_counts[offsets[bag] : offsets[bag + 1]]
        own_ranks = np.empty(len(words), np.int32)
        size = with_zipf = 0
        zipf_sum = 0.0
        for at in range(len(words)):
            rank = np.uint32(words[at])
            own_ranks[at] = rank if rank else _UNRANKED
            size += counts[at]
            if not np.isnan(zipfs[rank]):
                zipf_sum += zipfs[rank] * counts[at]
                with_zipf += counts[at]
        values[0, bag] = size
        if size:
            values[1, bag] = len(words) / size
            values[2, bag] = _hdd(counts, size, draws) if size >= draws else np.nan
            values[3, bag] = zipf_sum / with_zipf
            for at, percentage in enumerate(percentages):
                values[4 + at, bag] = _vocabulary(own_ranks, counts, size * percentage / 100)
    return values


@numba.njit(error_model="numpy")
def _hdd(counts: _Integers, size: int, draws: int) -> float:
    """The expected type-token ratio of words drawn without replacement."""
    words_by_count = np.zeros(counts.max() + 1, np.int32)
    for count in counts:
        words_by_count[np.uint32(count)] += 1
    # The chance that the draws miss every use of a word with this count.
    missed, types = 1.0, 0.0
    for count in range(1, len(words_by_count)):
        missed *= max(size - draws - count + 1, 0) / (size - count + 1)
        types += words_by_count[count] * (1 - missed)
    return types / draws


@numba.njit(error_model="numpy")
def _vocabulary(ranks: _Integers, counts: _Integers, needed: float) -> float:
    """The smallest rank that covers `needed` words, by bisection: vectorised sums beat a sort."""
    low, high = 0, 1024
    while _covered(ranks, counts, high) < needed:
        if high == _UNRANKED - 1:
            return np.nan
        low, high = high, min(8 * high, _UNRANKED - 1)
    while high - low > 1:
        middle = (low + high) // 2
        if _covered(ranks, counts, middle) < needed:
            low = middle
        else:
            high = middle
    return high


@numba.njit(error_model="numpy")
def _covered(ranks: _Integers, counts: _Integers, rank: int) -> int:
    covered, limit = np.int32(0), np.int32(rank)
    for at in range(len(ranks)):
        covered = np.int32(covered + counts[at] * (ranks[at] <= limit))
    return int(covered)
