"""Which words mark one group of songs against another.

Monroe, Colaresi and Quinn (2008), "Fightin' Words", Political Analysis 16(4): log-odds with an informative Dirichlet
prior. Their counts are of tokens. Here every song gives a sample of equally many tokens, in which a word counts once,
so that neither a long lyric nor a repeated chorus weighs more.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lnsdb.array_types import Floats
from lnsdb.text import Bags

# A source with more songs weighs as much as this many.
MOST_SONGS_OF_A_SOURCE = 20
LEAST_Z = 1.96
FEWEST_SONGS = 3


@dataclass(frozen=True)
class Songs:
    """A batch of songs. Each has a source, such as its artist, and the number of that source's songs in all."""

    bags: Bags
    sources: NDArray[np.uint64]
    source_songs: NDArray[np.int64]

    @property
    def weights(self) -> Floats:
        return np.minimum(1, MOST_SONGS_OF_A_SOURCE / self.source_songs)


@dataclass(frozen=True)
class Marks:
    """The words that mark the first group, and how many songs of each group have them."""

    word_id: NDArray[np.intp]
    z: Floats
    first_songs: NDArray[np.int64]
    second_songs: NDArray[np.int64]


def log_odds_z(first: Floats, first_total: Floats | float, second: Floats, second_total: float) -> Floats:
    """Each word's difference in log-odds over its standard error, from its counts and the groups' totals.

        delta = ln((y1 + a) / (n1 + a0 - y1 - a)) - ln((y2 + a) / (n2 + a0 - y2 - a))
        z = delta / sqrt(1 / (y1 + a) + 1 / (y2 + a))

    The prior is as large as the smaller group, and a word's share of it is the mean of its shares of the two. Pooled
    counts would leave a small group's own words next to no prior, and so an error too large for them to be listed.
    """
    prior_total = np.minimum(first_total, second_total)
    prior = prior_total * (first / first_total + second / second_total) / 2
    one, other = first + prior, second + prior
    delta = np.log(one / (first_total + prior_total - one)) - np.log(other / (second_total + prior_total - other))
    return delta / np.sqrt(1 / one + 1 / other)


def chances_in_sample(bags: Bags, sample: int) -> Floats:
    """For each word of each bag, the chance that it is among so many of the bag's tokens: 1 - C(N - c, k) / C(N, k)."""
    from scipy.special import gammaln

    # A shorter bag is drawn whole, and then has each of its words for certain, as one of just that length has.
    lengths = np.add.reduceat(bags.counts, bags.offsets[:-1]).clip(min=sample)
    tokens = np.arange(lengths.max() + 1)
    log_orderings = gammaln(tokens + 1) - gammaln(tokens - sample + 1)  # Minus infinity if the tokens are too few.
    without_word = log_orderings.take(lengths.repeat(bags.sizes) - bags.counts)
    return -np.expm1(without_word - log_orderings[lengths].repeat(bags.sizes))


def marks(first: Iterable[Songs], second: Iterable[Songs], *, vocabulary: int, sample: int) -> Marks:
    """Each word is judged without the source that favours it most in the first group.

    No source of the first group may be split between batches. The second group is read before the first.
    """
    others = _Tally(vocabulary, sample)
    for songs in second:
        others.add(songs)
    own, keenest = _Tally(vocabulary, sample), _KeenestSources(others.counts / others.weight)
    for songs in first:
        keenest.add(songs, own.add(songs))

    # A word that more of the second group's songs have is no mark, though the first group's be the shorter.
    is_commoner = own.songs_with / own.songs > others.songs_with / others.songs
    counts, weights = own.counts - keenest.counts, own.weight - keenest.weights
    [ids] = np.nonzero(is_commoner & (own.songs_with >= FEWEST_SONGS) & (counts > 1e-9))
    z = log_odds_z(counts[ids], weights[ids] * sample, others.counts[ids], others.weight * sample)
    ids = ids[z >= LEAST_Z]
    return Marks(ids, z[z >= LEAST_Z], own.songs_with[ids], others.songs_with[ids])


class _Tally:
    """A group's `songs`, and the `songs_with` each word; `weight` and `counts` are the same, weighted and sampled."""

    def __init__(self, vocabulary: int, sample: int) -> None:
        self._sample = sample
        self.songs, self.songs_with = 0, np.zeros(vocabulary, np.int64)
        self.weight, self.counts = 0.0, np.zeros(vocabulary)

    def add(self, songs: Songs) -> Floats:
        """Returns what each word of each bag counts for."""
        bags = songs.bags
        counts = chances_in_sample(bags, self._sample) * songs.weights.repeat(bags.sizes)
        self.songs += len(bags)
        self.weight += songs.weights.sum()
        np.add.at(self.songs_with, bags.word_ids, 1)
        np.add.at(self.counts, bags.word_ids, counts)
        return counts


class _KeenestSources:
    """For each word, the count and the weight of the source whose count is furthest above the expected share."""

    def __init__(self, expected_shares: Floats) -> None:
        self._expected_shares = expected_shares
        self._excess, self.counts, self.weights = np.zeros((3, len(expected_shares)))

    def add(self, songs: Songs, counts: Floats) -> None:
        from scipy.sparse import csr_array

        _, sources = np.unique(songs.sources, return_inverse=True)
        # This sums the counts of each source and word.
        pairs = csr_array((counts, (sources.repeat(songs.bags.sizes), songs.bags.word_ids))).tocoo()
        word_ids, pair_counts, pair_weights = pairs.col, pairs.data, np.bincount(sources, songs.weights)[pairs.row]
        excess = pair_counts - pair_weights * self._expected_shares[word_ids]
        np.maximum.at(self._excess, word_ids, excess)
        leads = excess == self._excess[word_ids]
        self.counts[word_ids[leads]] = pair_counts[leads]
        self.weights[word_ids[leads]] = pair_weights[leads]
