"""Subjects without labels: a song is near a subject's description, or it is not."""

import numpy as np

from lnsdb.tagging.methods.features import Floats, unit
from lnsdb.tagging.methods.learning import Linear

TITLE_WEIGHT = 0.25
# With all of it projected out, a text that is no song fits every subject; with none, a short song fits none.
_PROJECTED = 0.7
# A logistic fit of Songfacts labels to similarity, on subjects other than the paper's eight.
SLOPE = 15.0
OFFSET = -4.5
# There, about one song in thirty gets none of eight subjects although one of them is its own.
MIN_SCORE = 0.08


def song_views(lyrics: Floats, titles: Floats) -> Floats:
    """Two unit vectors from each encoder: the lyric with its title, and the title alone or else zeros."""
    views = np.repeat(titles, 2, axis=1)
    views[:, ::2] = unit(lyrics + TITLE_WEIGHT * titles)
    return views


def describe(descriptions: Floats, background: Floats) -> Linear:
    """Logits that rise as a song departs from the `background` songs towards a description.

    Most of what those songs share is projected out, or the description that sounds most like any song
    would nearly always win. Each encoder counts alike, and a title counts only beside its lyric.
    """
    wholes, described = background[:, ::2], descriptions[:, ::2]
    shared = unit(wholes.mean(axis=0))
    departures = described - _PROJECTED * (described * shared).sum(axis=2, keepdims=True) * shared
    spreads = wholes.var(axis=0).sum(axis=1, keepdims=True)
    weights = np.zeros_like(descriptions)
    weights[:, ::2] = SLOPE * departures / spreads / len(spreads)
    bias = OFFSET - np.tensordot(weights, background.mean(axis=0), 2)
    return Linear(np.zeros((0, len(bias))), weights.transpose(1, 2, 0), bias)
