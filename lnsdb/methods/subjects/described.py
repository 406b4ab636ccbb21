"""Subjects without labels: a song is near a subject's description, or it is not."""

import numpy as np

from lnsdb.methods.subjects.features import Floats, unit
from lnsdb.methods.subjects.learning import Linear

TITLE_WEIGHT = 0.25
# A logistic fit of Songfacts labels to similarity, on subjects other than the paper's eight.
SLOPE = 10.0
OFFSET = -3.7
# There, about one song in forty gets none of eight subjects although one of them is its own.
MIN_SCORE = 0.08


def song_views(lyrics: Floats, titles: Floats) -> Floats:
    """Two unit vectors a song: its lyric with its title, and the title alone, or zeros if it has none."""
    return np.stack([unit(lyrics + TITLE_WEIGHT * titles), titles], axis=1)


def describe(descriptions: Floats, background: Floats) -> Linear:
    """Logits that rise with how much nearer to a description a song is than the `background` songs are.

    Without that contrast the description that sounds most like any song would win nearly always.
    """
    songs = background[:, 0]
    weights = SLOPE * descriptions[:, 0].T / songs.var(axis=0).sum()
    bias = OFFSET - songs.mean(axis=0) @ weights
    return Linear(np.zeros((0, len(bias))), np.stack([weights, np.zeros_like(weights)]), bias)
