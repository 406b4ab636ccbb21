"""How well songs and words answer a query, given their vectors."""

import numpy as np
from numpy.typing import NDArray

from lnsdb.meaning.word_vectors import Vectors


def relevance(songs: Vectors, query: Vectors) -> NDArray[np.float32]:
    """The cosine of each song's unit vector with the query's. Songs come a batch at a time."""
    # Not @: the threads of BLAS would spin between batches, and take DuckDB's cores.
    return np.einsum("ij,j->i", songs, query)
