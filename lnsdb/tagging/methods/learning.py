"""What the methods learn from, and what they give back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lnsdb.array_types import Floats, Indices
from lnsdb.tagging.methods.features import Documents, Labels, Weighting

# Learns from the first rows and gives the scores of the second.
Scorer = Callable[[Indices, Indices], Floats]


class Source(NamedTuple):
    """One kind of text for each song, and each subject's description in the same terms."""

    songs: Documents
    descriptions: Documents

    def weighted(self, weighting: Weighting) -> "Source":
        return Source(weighting.apply(self.songs), weighting.apply(self.descriptions))


class Training(NamedTuple):
    """All that a method may see. It tunes and calibrates itself on the inner folds."""

    songs: Documents
    descriptions: Documents
    labels: Labels
    inner_folds: Indices
    exclusive: bool


class Linear(NamedTuple):
    """Logits as a weighted sum of a song's TF-IDF and embeddings. Each array's last axis is the subject."""

    term_weights: Floats
    embedding_weights: Floats
    bias: Floats

    def logits(self, songs: Documents) -> Floats:
        from_embeddings = np.tensordot(songs.embeddings, self.embedding_weights, 2)
        return songs.terms @ self.term_weights + from_embeddings + self.bias


class Logits(NamedTuple):
    """Calibrated logits of the training songs, each while it was held out, and of the test songs."""

    held_out: Floats
    test: Floats


def held_out_scores(scorer: Scorer, labels: Labels, folds: Indices) -> Floats:
    """Each song's scores, learned from the other folds."""
    scores = np.zeros(labels.shape)
    for fold in np.unique(folds):
        if (folds != fold).any():
            scores[folds == fold] = scorer(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold))
    return scores
