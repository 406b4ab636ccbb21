"""The default subjects' model: a logistic regression on the vectors and the common words of a lyric and its title."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lnsdb.array_types import Floats
from lnsdb.meaning import WordVectors
from lnsdb.tagging.methods.calibration import probabilities
from lnsdb.text import Bags

if TYPE_CHECKING:
    from scipy import sparse

# A title says less than a lyric, so the penalty should weigh more on it.
_TITLE_SCALE = 0.3


class DefaultModel(NamedTuple):
    """The last axis of the weights and offsets is the subject. The words are the first of the word vectors'."""

    word_idf: Floats
    word_weights: Floats
    vector_weights: Floats
    bias: Floats
    slope: float
    rivalry: float
    offsets: Floats

    def chances(self, vectors: Floats, words: "sparse.csr_array") -> Floats:
        return self.calibrated(self.logits(vectors, words))

    def logits(self, vectors: Floats, words: "sparse.csr_array") -> Floats:
        return vectors @ self.vector_weights + words @ self.word_weights + self.bias

    def calibrated(self, logits: Floats) -> Floats:
        """A song is about few things, so each subject loses by the strength of them all."""
        strength = np.logaddexp.reduce(logits, axis=1, keepdims=True)
        return probabilities(self.slope * logits - self.rivalry * strength + self.offsets, exclusive=False)


def features(vectors: WordVectors, lyrics: Bags, titles: Bags, idf: Floats) -> tuple[Floats, "sparse.csr_array"]:
    """The lyric's vector beside the title's, and likewise their TF-IDF."""
    from scipy import sparse

    dense = np.hstack([vectors.of_lyrics(lyrics), _TITLE_SCALE * vectors.of_bags(titles)], dtype=np.float64)
    return dense, sparse.hstack([tf_idf(lyrics, idf), _TITLE_SCALE * tf_idf(titles, idf)], format="csr")


def tf_idf(bags: Bags, idf: Floats) -> "sparse.csr_array":
    """Rows of length 1, with a column for each word that has an `idf`."""
    from scipy import sparse

    kept = bags.recounted(bags.counts * ((bags.word_ids >= 0) & (bags.word_ids < len(idf))))
    weights = (1 + np.log(kept.counts)) * idf[kept.word_ids]
    weights /= np.repeat(np.sqrt(kept.sum(weights**2, np.float64)), kept.sizes)
    return sparse.csr_array((weights, kept.word_ids, kept.offsets), (len(kept), len(idf)))
