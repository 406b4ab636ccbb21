"""The paper's method as the paper words it, for the fast code to be held against."""

import numpy as np


def trimean(values):
    q1, median, q3 = np.percentile(values, [25, 50, 75])
    return (q1 + 2 * median + q3) / 4


def first_unique(words, length):
    return list(dict.fromkeys(words))[:length]


def shuffle_and_take(lyrics, idfs, length, draws, rng):
    """Trimeans of the first `length` unique words of shuffled lyrics that have more than that."""
    eligible = [lyric for lyric in lyrics if len(set(lyric)) > length]
    picks = rng.integers(len(eligible), size=draws)
    taken = np.array([first_unique(rng.permutation(eligible[pick]).tolist(), length) for pick in picks])
    q1, median, q3 = np.percentile(idfs[taken], [25, 50, 75], axis=1)
    return (q1 + 2 * median + q3) / 4


def nearest_percentile(curve, millionths):
    """Section 4.3: the nearest of the 9,999 percentiles, the higher on a tie; 0 and 100 beyond them."""
    if millionths < curve[0]:
        return 0.0
    if millionths > curve[-1]:
        return 100.0
    distances = np.abs(curve - millionths)
    return (np.flatnonzero(distances == distances.min())[-1] + 1) / 100
