"""Subjects without labels: a song is near a subject's description, or it is not."""

import numpy as np

from lnsdb.methods.subjects.features import Floats, unit
from lnsdb.methods.subjects.linear import Linear

TITLE_WEIGHT = 0.25
# A logistic fit of Songfacts labels to similarity, on subjects other than the paper's eight.
SLOPE = 10.0
OFFSET = -3.7
# On those subjects, about one song in thirty falls under this for all of eight that include its own.
MIN_SCORE = 0.08


def song_embeddings(lyrics: Floats, titles: Floats) -> Floats:
    """One unit vector for a lyric and its title. A missing title is a row of zeros."""
    return unit(lyrics + TITLE_WEIGHT * titles)


def describe(descriptions: Floats, background: Floats) -> Linear:
    """Logits that rise with how much nearer to a description a song is than the `background` songs are.

    Without that contrast the description that sounds most like any song would win nearly always.
    """
    centre = background.mean(axis=0)
    weights = SLOPE * descriptions.T / background.var(axis=0).sum()
    return Linear(np.zeros((0, len(descriptions))), weights, OFFSET - centre @ weights)
