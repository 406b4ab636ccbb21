"""The scaling distributions of Ellis et al. 2015, section 4.2.

The paper draws, for a length w: pick a lyric with more than w unique words, shuffle its words, repeats
included, and take the IDF trimean of the first w unique ones. Here every such lyric gets the same number
of shuffles, and one shuffle serves many lengths: it is dealt from its far end, and each time the last copy
of a word goes, what is left is a draw one word shorter.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
from numpy.typing import NDArray

from lnsdb.methods.bags import Bags
from lnsdb.methods.curves import PERCENTILES
from lnsdb.methods.novelty import LONGEST, MOST_DRAWS, SHORTEST, rank_words
from lnsdb.progress import Progress, silent

# Trimeans are tallied by their square root, in bins much narrower than the simulation's own noise.
_BINS_PER_ROOT = 16_384
_BAGS_PER_TASK = 512
# Each thread has its own 35 MB of tallies.
_MOST_THREADS = 8


def simulate(
    bags: Bags,
    document_counts: NDArray[np.int32],
    documents: int,
    *,
    draws: int,
    seed: int,
    shortest: int = SHORTEST,
    longest: int = LONGEST,
    threads: int | None = None,
    progress: Progress = silent,
) -> NDArray[np.float64]:
    """The percentiles 0.01 to 99.99 of at least `draws` trimeans, one row for each length.

    The result depends on the seed and on the set of bags, not on their order or on the threads.
    """
    # The kernel checks no bounds.
    if not 1 <= draws <= MOST_DRAWS or bags.counts.min(initial=1) < 1 or document_counts.min(initial=0) < 0:
        raise ValueError(f"draws must be from 1 to {MOST_DRAWS:,}, and counts positive")
    if document_counts.max(initial=0) > documents:
        raise ValueError("a word cannot be in more documents than there are")
    unique_words = bags.sum((document_counts > 0).take(bags.word_ids))
    eligible = len(bags) - np.bincount(unique_words, minlength=longest + 1).cumsum()[: longest + 1]
    if eligible[longest] == 0:
        raise ValueError(f"no lyric has more than {longest} unique words")
    shuffles = -(-draws // eligible)
    shuffles[:shortest] = 0
    bins = int(np.sqrt(np.log10(documents)) * _BINS_PER_ROOT) + 2
    tallies: dict[int, NDArray[np.uint32]] = {}

    def tally(start: int) -> None:
        ranked = rank_words(bags.slice(start, start + _BAGS_PER_TASK), document_counts)
        counted_in = ranked.document_counts(slice(None))
        idfs = np.log10(documents / np.maximum(counted_in, 1)).astype(np.float32)
        if threading.get_ident() not in tallies:
            tallies[threading.get_ident()] = np.zeros((longest + 1, bins), np.uint32)
        _tally_bags(
            idfs,
            counted_in,
            ranked.counts(slice(None)),
            ranked.starts,
            ranked.unique_words,
            shuffles,
            np.uint64(seed % 2**64),
            tallies[threading.get_ident()],
        )

    def percentiles(length: int) -> NDArray[np.float64]:
        return _percentiles(np.sum([own[length] for own in tallies.values()], axis=0, dtype=np.int64))

    starts = range(0, len(bags), _BAGS_PER_TASK)
    with ThreadPoolExecutor(threads or min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        for done, _ in enumerate(pool.map(tally, starts), 1):
            progress("Simulating", done, len(starts))
        return np.array(list(pool.map(percentiles, range(shortest, longest + 1))))


def _percentiles(tally: NDArray[np.int64]) -> NDArray[np.float64]:
    reached = tally.cumsum()
    wanted = PERCENTILES / 100 * reached[-1]
    bins = reached.searchsorted(wanted)
    return ((bins + 1 - (reached[bins] - wanted) / tally[bins]) / _BINS_PER_ROOT) ** 2


# Indices are unsigned throughout, which spares Numba a test for negative ones in the inner loops.
@numba.njit(nogil=True, cache=True, error_model="numpy")
def _tally_bags(
    idfs: NDArray[np.float32],
    document_counts: NDArray[np.int32],
    counts: NDArray[np.int32],
    starts: NDArray[np.int64],
    unique_words: NDArray[np.int32],
    shuffles: NDArray[np.int64],
    seed: np.uint64,
    tallies: NDArray[np.uint32],
) -> None:
    for bag in range(len(starts)):
        start, size = starts[bag], np.int64(unique_words[bag])
        longest = min(size - 1, len(shuffles) - 1)
        if longest < 1:
            continue

        # Words are numbered from 1 in IDF order; 0 and size + 1 end the linked list.
        state = _mix(seed)
        total = 0
        for entry in range(start, start + size):
            state = _mix(
                state + np.uint64(document_counts[entry]) * np.uint64(2**20) + np.uint64(counts[entry])
            )
            total += counts[entry]
        deck = np.empty(total, np.uint32)
        idf = np.empty(size + 2, np.float32)
        idf[0] = idf[size + 1] = 0
        for word in range(size):
            idf[word + 1] = idfs[start + word]
            for _ in range(counts[start + word]):
                total -= 1
                deck[total] = word + 1

        copies = np.empty(size + 2, np.uint32)
        gone = np.empty(size + 2, np.uint32)
        before = np.empty(size + 2, np.uint32)
        after = np.empty(size + 2, np.uint32)
        own_counts = counts[start : start + size]
        shortest = 1
        for shuffle in range(shuffles[longest]):
            # Shorter lengths have more lyrics to draw from, and so need fewer shuffles of each.
            while shuffles[shortest] <= shuffle:
                shortest += 1
            for word in range(size):
                copies[word + 1] = own_counts[word]
            state = _deal(deck, copies, gone, size - shortest, state)
            _tally_lengths(idf, gone, before, after, size, shortest, longest, tallies)


@numba.njit(inline="always")
def _mix(state: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@numba.njit(inline="always")
def _deal(
    deck: NDArray[np.uint32],
    copies: NDArray[np.uint32],
    gone: NDArray[np.uint32],
    wanted: int,
    state: np.uint64,
) -> np.uint64:
    """Fisher-Yates from the far end, until `wanted` words have lost their last copy. They go to `gone`."""
    left, found, one = np.uint64(len(deck)), np.uint64(0), np.uint64(1)
    while found < np.uint64(wanted):
        state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        pick = ((state >> np.uint64(32)) * left) >> np.uint64(32)
        left -= one
        word = deck[pick]
        deck[pick] = deck[left]
        deck[left] = word
        remaining = copies[word] - one
        copies[word] = remaining
        gone[found] = word
        found += np.uint64(remaining == np.uint64(0))
    return state


@numba.njit(inline="always")
def _tally_lengths(
    idf: NDArray[np.float32],
    gone: NDArray[np.uint32],
    before: NDArray[np.uint32],
    after: NDArray[np.uint32],
    size: int,
    shortest: int,
    longest: int,
    tallies: NDArray[np.uint32],
) -> None:
    """Unlink the words in `gone` one by one, and tally the trimean of what is left."""
    for word in range(size + 2):
        before[word] = word - 1
        after[word] = word + 1
    q1 = np.uint32((size - 1) // 4 + 1)
    median = np.uint32((size - 1) // 2 + 1)
    q3 = np.uint32(3 * (size - 1) // 4 + 1)
    for step in range(size - shortest):
        length = size - 1 - step
        word = gone[np.uint64(step)]
        left, right = before[word], after[word]
        after[left] = right
        before[right] = left
        q1 = _follow(q1, word, 1, length, before, after)
        median = _follow(median, word, 2, length, before, after)
        q3 = _follow(q3, word, 3, length, before, after)
        if length <= longest:
            four_trimeans = (
                _quartile(q1, 1, length, idf, after)
                + np.float32(2) * _quartile(median, 2, length, idf, after)
                + _quartile(q3, 3, length, idf, after)
            )
            tallies[
                np.uint64(length), np.uint32(np.sqrt(four_trimeans) * np.float32(_BINS_PER_ROOT / 2))
            ] += 1


@numba.njit(inline="always")
def _follow(
    at: np.uint32,
    removed: np.uint32,
    quarters: int,
    length: int,
    before: NDArray[np.uint32],
    after: NDArray[np.uint32],
) -> np.uint32:
    """The word just below a quartile, which one removal moves by a step at most."""
    if (quarters * length) & 3 < quarters:
        # The quartile's rank has dropped by one. Arithmetic, as a branch here would be a coin toss.
        return np.uint32(at + np.uint32(removed >= at) * (before[at] - at))
    return np.uint32(at + np.uint32(removed <= at) * (after[at] - at))


@numba.njit(inline="always")
def _quartile(
    at: np.uint32, quarters: int, length: int, idf: NDArray[np.float32], after: NDArray[np.uint32]
) -> np.float32:
    share = np.float32((quarters * (length - 1)) & 3) * np.float32(0.25)
    return idf[at] + share * (idf[after[at]] - idf[at])
