"""Term counts to TF-IDF. The vocabulary and the IDF are learned from training songs alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lnsdb.array_types import Flags, Floats, Indices

if TYPE_CHECKING:
    from scipy import sparse

Labels = Flags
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
        return weighted(Documents(documents.terms[:, self.columns], documents.embeddings), self.idf, self.scaling)


def weighted(counts: Documents, idf: Floats, scaling: Scaling) -> Documents:
    """Counts to TF-IDF, given the IDF of each column."""
    weights = counts.terms.astype(np.float64)
    weights.eliminate_zeros()
    rows = np.repeat(np.arange(weights.shape[0]), np.diff(weights.indptr))
    if scaling == "largest":
        largest = np.zeros(weights.shape[0])
        np.maximum.at(largest, rows, weights.data)
        weights.data *= idf[weights.indices] / largest[rows]
    else:
        weights.data = (1 + np.log(weights.data)) * idf[weights.indices]
        weights.data /= np.sqrt(np.bincount(rows, weights.data**2))[rows]
    return Documents(weights, counts.embeddings)


def learn_weighting(counts: "sparse.csr_array", scaling: Scaling) -> Weighting:
    """Keep the terms seen three times or more. IDF is log(songs / songs with the term), plus 1 for "unit"."""
    columns = np.flatnonzero(counts.sum(axis=0) >= FEWEST_OCCURRENCES)
    songs_with_term = np.bincount(counts.indices, minlength=counts.shape[1])[columns]
    return Weighting(columns, np.log(counts.shape[0] / songs_with_term) + (scaling == "unit"), scaling)


def count_terms(texts: Iterable[Sequence[str]], columns: dict[str, int], *, grow: bool) -> "sparse.csr_array":
    """A row of counts for each text. A term that `columns` lacks is added to it if `grow`, else skipped."""
    from scipy import sparse

    texts = list(texts)
    found = term_columns(list(chain.from_iterable(texts)), columns, grow=grow)
    rows = np.repeat(np.arange(len(texts), dtype=np.int32), list(map(len, texts)))
    kept = found >= 0
    return sparse.csr_array((np.ones(kept.sum(), np.int32), (rows[kept], found[kept])), (len(texts), len(columns)))


def term_columns(terms: Sequence[str | None], columns: dict[str, int], *, grow: bool) -> NDArray[np.int32]:
    """Each term's column, or -1."""
    if grow:
        for term in dict.fromkeys(filter(None, terms)):
            columns.setdefault(term, len(columns))
    return np.fromiter(map(columns.get, terms, repeat(-1)), np.int32, len(terms))  # type: ignore[arg-type]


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
