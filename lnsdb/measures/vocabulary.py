"""How many distinct words a sample of a fixed length from some lyrics has, with a 95% interval.

A sample takes whole lyrics in a random order until it has that many words. The last counts in part: if a third of
its words fit, so do a third of its new ones. The vocabulary is the mean over the samples.

The samples' own spread is no interval: it is nil for an artist who has only just enough words. The interval is
the jackknife's (Efron and Tibshirani 1993, chapter 11), from how much each lyric adds beyond its length's due.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SAMPLES = 100
# Fewer lyrics vary too little to say how far off they may be.
_FEWEST_FOR_AN_INTERVAL = 5


class Vocabulary(NamedTuple):
    vocabulary: int
    low_vocabulary: int | None
    high_vocabulary: int | None


def sampled_vocabulary(
    word_ids: NDArray[np.integer], offsets: NDArray[np.integer], lengths: NDArray[np.integer], *, words: int, seed: int
) -> Vocabulary:
    """Lyric i has the distinct `word_ids[offsets[i] : offsets[i + 1]]`, in `lengths[i]` words sung."""
    from scipy.sparse import csr_array
    from scipy.special import stdtrit

    _, columns, lyrics_using = np.unique(word_ids, return_inverse=True, return_counts=True)
    uses = csr_array((np.ones(len(columns), np.float32), columns, offsets), shape=(len(lengths), len(lyrics_using)))
    samples = np.minimum(uses.T @ _shares_taken(lengths, words, seed), 1).sum(axis=0, dtype=np.float64)
    mean = samples.mean()
    if (lyrics := len(lengths)) < _FEWEST_FOR_AN_INTERVAL:
        return Vocabulary(round(mean), None, None)

    # A lyric adds a word to a sample that has this lyric and no other with the word.
    taken = words / lengths.sum()
    added = uses @ (taken * (1 - taken) ** (lyrics_using - 1))
    beyond_due = added - lengths * added.sum() / lengths.sum()
    variance = (beyond_due**2).sum() * lyrics / (lyrics - 1) + samples.var(ddof=1) / SAMPLES
    margin = stdtrit(lyrics - 1, 0.975) * np.sqrt(variance)
    return Vocabulary(round(mean), max(round(mean - margin), 1), min(round(mean + margin), words))


def _shares_taken(lengths: NDArray[np.integer], words: int, seed: int) -> NDArray[np.float32]:
    """For each lyric, a row with the share of it that each sample takes."""
    # RandomState's stream is the one that NumPy promises not to change.
    orders = np.random.RandomState(np.random.MT19937(seed)).random_sample((SAMPLES, len(lengths))).argsort(axis=1)
    drawn = lengths[orders]
    shares = np.empty(orders.shape, np.float32)
    np.put_along_axis(shares, orders, np.clip((words - drawn.cumsum(axis=1)) / drawn + 1, 0, 1), axis=1)
    return shares.T
