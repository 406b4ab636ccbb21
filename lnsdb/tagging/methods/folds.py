"""Which songs are held out together, and which are drawn."""

import numpy as np

from lnsdb.array_types import Indices
from lnsdb.tagging.methods.features import Labels


def deal_folds(labels: Labels, groups: Indices, folds: int, rng: np.random.Generator) -> Indices:
    """Each song's fold. A group stays together, and every subject is spread as evenly as that allows.

    The largest groups are dealt first, each to the fold that has least of its subjects so far.
    """
    _, group_of_song, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    shares = np.zeros((len(sizes), labels.shape[1]))
    np.add.at(shares, group_of_song, labels / np.maximum(labels.sum(axis=0), 1))
    shuffled = rng.permutation(len(sizes))
    dealt_shares, dealt_songs = np.zeros((folds, labels.shape[1])), np.zeros(folds)
    fold_of_group = np.empty(len(sizes), np.intp)
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        fold = np.lexsort((dealt_songs, (dealt_shares @ shares[group]).round(12)))[0]
        fold_of_group[group] = fold
        dealt_shares[fold] += shares[group]
        dealt_songs[fold] += sizes[group]
    return fold_of_group[group_of_song]


def join_groups(first: Indices, second: Indices) -> Indices:
    """Groups in which songs are together if either grouping has them together, however indirectly."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    left, right = (np.unique(groups, return_inverse=True)[1] for groups in (first, second))
    songs = len(left)
    links = sparse.coo_array((np.ones(songs), (left, songs + right)), (2 * songs, 2 * songs))
    return connected_components(links, directed=False)[1][left].astype(np.intp)


def balanced_draw(labels: Labels, songs_each: int, rng: np.random.Generator) -> Indices:
    """As many songs for every subject, drawn from those that have no other subject."""
    alone = labels & (labels.sum(axis=1, keepdims=True) == 1)
    drawn = [rng.choice(np.flatnonzero(column), songs_each, replace=False) for column in alone.T]
    return np.sort(np.concatenate(drawn))
