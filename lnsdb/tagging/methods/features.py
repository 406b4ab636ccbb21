"""Term counts to TF-IDF. The vocabulary and the IDF are learned from training songs alone."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy import sparse

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Labels = NDArray[np.bool_]
# "largest" is the paper's: counts over the song's largest. "unit" is 1 + log count, in rows of length 1.
Scaling = Literal["largest", "unit"]

FEWEST_OCCURRENCES = 3


class Documents(NamedTuple):
    """Texts as term counts or weights, and as embeddings: text × view × component, or no view at all."""

    terms: "sparse.csr_array"
    embeddings: Floats

    def take(self, rows: Indices) -> "Documents":
        return Documents(self.terms[rows], self.embeddings[rows])


@dataclass(frozen=True)
class Weighting:
    """The columns of a count matrix that are kept, and their IDF."""

    columns: Indices
    idf: Floats
    scaling: Scaling

    def apply(self, documents: Documents) -> Documents:
        weights = documents.terms[:, self.columns].astype(np.float64)
        weights.eliminate_zeros()
        rows = np.repeat(np.arange(weights.shape[0]), np.diff(weights.indptr))
        if self.scaling == "largest":
            largest = np.zeros(weights.shape[0])
            np.maximum.at(largest, rows, weights.data)
            weights.data *= self.idf[weights.indices] / largest[rows]
        else:
            weights.data = (1 + np.log(weights.data)) * self.idf[weights.indices]
            weights.data /= np.sqrt(np.bincount(rows, weights.data**2))[rows]
        return Documents(weights, documents.embeddings)


def learn_weighting(counts: "sparse.csr_array", scaling: Scaling) -> Weighting:
    """Keep the terms seen three times or more. IDF is log(songs / songs with the term), plus 1 for "unit"."""
    columns = np.flatnonzero(counts.sum(axis=0) >= FEWEST_OCCURRENCES)
    songs_with_term = np.bincount(counts.indices, minlength=counts.shape[1])[columns]
    return Weighting(columns, np.log(counts.shape[0] / songs_with_term) + (scaling == "unit"), scaling)


def count_terms(texts: Iterable[Sequence[str]], columns: dict[str, int], *, grow: bool) -> "sparse.csr_array":
    """A row of counts for each text. A term that `columns` lacks is added to it if `grow`, else skipped."""
    from scipy import sparse

    found, starts = array("i"), array("i", [0])
    for text in texts:
        if grow:
            found.extend(columns.setdefault(term, len(columns)) for term in text)
        else:
            found.extend(columns[term] for term in text if term in columns)
        starts.append(len(found))
    counts = sparse.csr_array((np.ones(len(found), np.int32), found, starts), (len(starts) - 1, len(columns)))
    counts.sum_duplicates()
    return counts


def concatenate(sources: Sequence[Documents]) -> Documents:
    """The sources side by side, as the paper's concatenation puts them."""
    from scipy import sparse

    return Documents(
        sparse.hstack([source.terms for source in sources], format="csr"),
        np.hstack([source.embeddings for source in sources]),
    )


def stack(batches: Sequence[Documents]) -> Documents:
    """Batches one under another. The vocabulary grew as they were read, so the last is the widest."""
    from scipy import sparse

    for batch in batches:
        batch.terms.resize(batch.terms.shape[0], batches[-1].terms.shape[1])
    return Documents(
        sparse.vstack([batch.terms for batch in batches], format="csr"),
        np.vstack([batch.embeddings for batch in batches]),
    )
