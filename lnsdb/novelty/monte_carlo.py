"""The scaling distributions of Ellis et al. 2015, section 4.2.

The paper draws, for a length w: pick a lyric with more than w unique words, shuffle its words, repeats
included, and take the IDF trimean of the first w unique ones. Here every such lyric gets the same number
of shuffles, and one shuffle serves many lengths: it is dealt from its far end, and each time the last copy
of a word goes, what is left is a draw one word shorter.
"""

import threading
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
from numpy.typing import NDArray

from lnsdb.compiled import kernel
from lnsdb.novelty.curves import PERCENTILES
from lnsdb.novelty.limits import LONGEST, SHORTEST
from lnsdb.novelty.quartiles import MOST_DRAWS, rank_words
from lnsdb.parallel import cores
from lnsdb.progress import Progress, silent
from lnsdb.text import Bags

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
    stop = np.zeros(1, bool)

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
            ranked.unique_words.astype(np.int64),
            shuffles,
            np.uint64(seed % 2**64),
            tallies[threading.get_ident()],
            stop,
        )

    def percentiles(length: int) -> NDArray[np.float64]:
        return _percentiles(np.sum([own[length] for own in tallies.values()], axis=0, dtype=np.int64))

    # With no bags this only compiles the kernel, on the thread that Ctrl-C reaches.
    tally(len(bags))
    starts = range(0, len(bags), _BAGS_PER_TASK)
    with ThreadPoolExecutor(threads or min(cores(), _MOST_THREADS)) as pool:
        try:
            for done, _ in enumerate(pool.map(tally, starts), 1):
                progress("Simulating", done, len(starts))
        finally:
            stop[0] = True
        return np.array(list(pool.map(percentiles, range(shortest, longest + 1))))


def _percentiles(tally: NDArray[np.int64]) -> NDArray[np.float64]:
    reached = tally.cumsum()
    wanted = PERCENTILES / 100 * reached[-1]
    bins = reached.searchsorted(wanted)
    return ((bins + 1 - (reached[bins] - wanted) / tally[bins]) / _BINS_PER_ROOT) ** 2


# The kernel's indices are unsigned, which spares Numba a test for negative ones in the inner loops.
_index = np.uint64
# A word's row in the linked list: the word before it, itself, and the word after it.
_BEFORE, _AFTER, _ROW = _index(0), _index(2), _index(4)


@kernel
def _tally_bags(
    idfs: NDArray[np.float32],
    document_counts: NDArray[np.int32],
    counts: NDArray[np.int32],
    starts: NDArray[np.int64],
    unique_words: NDArray[np.int64],
    shuffles: NDArray[np.int64],
    seed: np.uint64,
    tallies: NDArray[np.uint32],
    stop: NDArray[np.bool_],
) -> None:
    for bag in range(len(starts)):
        start, size = starts[bag], int(unique_words[bag])
        longest = min(size - 1, len(shuffles) - 1)
        if longest < 1:
            continue

        # Words are numbered from 1 in IDF order; 0 and size + 1 are the ends of the list.
        idf = np.zeros(size + 2, np.float32)
        all_copies = np.zeros(size + 2, np.uint32)
        state, total = _mix(seed), 0
        for word in range(1, size + 1):
            entry = start + word - 1
            idf[word], all_copies[word] = idfs[entry], counts[entry]
            state = _mix(state + np.uint64(document_counts[entry] * 2**20 + counts[entry]))
            total += counts[entry]
        deck = np.zeros(total, np.uint32)
        all_links = np.zeros(4 * (size + 2), np.uint32)
        for word in range(size + 2):
            for place in range(3):
                all_links[4 * word + place] = word - 1 + place
            for _ in range(all_copies[word]):
                total -= 1
                deck[total] = word

        copies, gone = np.zeros(size + 2, np.uint32), np.zeros(size + 2, np.uint32)
        links = np.zeros(len(all_links), np.uint32)
        four_trimeans = np.zeros(longest + 1, np.float32)
        shortest = 1
        for shuffle in range(shuffles[longest]):
            if stop[0]:
                return
            # Shorter lengths have more lyrics to draw from, and so need fewer shuffles of each.
            while shuffles[shortest] <= shuffle:
                shortest += 1
            for at in range(len(copies)):
                copies[at] = all_copies[at]
            for at in range(len(links)):
                links[at] = all_links[at]
            state = _deal(deck, copies, gone, size - shortest, state)
            _shorten(idf, gone, links, size, shortest, longest, four_trimeans)
            # Most tallies are outside the processor's cache. In a loop of their own, it fetches many at once.
            for length in range(_index(shortest), _index(longest + 1)):
                tallies[length, np.uint32(np.sqrt(four_trimeans[length]) * np.float32(_BINS_PER_ROOT / 2))] += 1


@numba.njit
def _mix(state: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@numba.njit(error_model="numpy")
def _deal(
    deck: NDArray[np.uint32], copies: NDArray[np.uint32], gone: NDArray[np.uint32], wanted: int, state: np.uint64
) -> np.uint64:
    """Fisher-Yates from the far end, until `wanted` words have lost their last copy. They go to `gone`."""
    left, found, one = _index(len(deck)), _index(0), _index(1)
    while found < _index(wanted):
        # The high half of Knuth's 64-bit congruential generator.
        state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        pick = ((state >> np.uint64(32)) * left) >> np.uint64(32)
        left -= one
        word = deck[pick]
        deck[pick] = deck[left]
        deck[left] = word
        remaining = copies[word] - one
        copies[word] = remaining
        gone[found] = word
        found += _index(remaining == _index(0))
    return state


@numba.njit(error_model="numpy")
def _shorten(
    idf: NDArray[np.float32],
    gone: NDArray[np.uint32],
    links: NDArray[np.uint32],
    size: int,
    shortest: int,
    longest: int,
    four_trimeans: NDArray[np.float32],
) -> None:
    """Unlink the words in `gone` one by one, and note four times the trimean of what is left at each length."""
    # The word at or just below each quartile. One removal moves it by a step at most.
    q1, q2, q3 = _index((size + 3) // 4), _index((size + 1) // 2), _index((3 * size + 1) // 4)
    for step in range(size - shortest):
        length = size - 1 - step
        word = _index(gone[_index(step)])
        left, right = links[word * _ROW + _BEFORE], links[word * _ROW + _AFTER]
        links[left * _ROW + _AFTER] = right
        links[right * _ROW + _BEFORE] = left
        q1 = _index(links[_next_link(q1, word, 1, length)])
        q2 = _index(links[_next_link(q2, word, 2, length)])
        q3 = _index(links[_next_link(q3, word, 3, length)])
        if length <= longest:
            four_trimeans[_index(length)] = (
                _quartile(idf[q1], idf[links[q1 * _ROW + _AFTER]], 1, length)
                + _quartile(idf[q2], idf[links[q2 * _ROW + _AFTER]], 2, length) * np.float32(2)
                + _quartile(idf[q3], idf[links[q3 * _ROW + _AFTER]], 3, length)
            )


@numba.njit
def _next_link(at: np.uint64, removed: np.uint64, quarters: int, length: int) -> np.uint64:
    """Which link a quartile follows after a removal. A branch here would be a coin toss, so there is none."""
    keeps_rank = _index((quarters * length) & 3 >= quarters)
    return at * _ROW + keeps_rank + _index(removed < at + keeps_rank)


@numba.njit
def _quartile(below: np.float32, above: np.float32, quarters: int, length: int) -> np.float32:
    return below + np.float32((quarters * (length - 1)) & 3) * np.float32(0.25) * (above - below)
