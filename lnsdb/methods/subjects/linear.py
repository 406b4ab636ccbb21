"""What every method leaves behind: a linear model, which is only numbers."""

from typing import NamedTuple

from lnsdb.methods.subjects.features import Documents, Floats


class Linear(NamedTuple):
    """Logits as a weighted sum of a song's TF-IDF and its embedding. Each array has a column a subject."""

    term_weights: Floats
    embedding_weights: Floats
    bias: Floats

    def logits(self, songs: Documents) -> Floats:
        return songs.terms @ self.term_weights + songs.embeddings @ self.embedding_weights + self.bias


class Logits(NamedTuple):
    """Calibrated logits of the training songs, each while it was held out, and of the test songs."""

    held_out: Floats
    test: Floats
