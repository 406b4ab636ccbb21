"""The terms that mark each subject."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lnsdb.array_types import Floats, Indices
from lnsdb.tagging.methods.features import Labels

if TYPE_CHECKING:
    from scipy import sparse

TOP_TERMS = 20
# Among thousands of terms, many are in two songs of one subject by chance.
_FEWEST_SONGS = 3
_LEAST_RATIO = 2
# Dunning's G² at p = .01.
_LEAST_EVIDENCE = 6.63


class TopTerm(NamedTuple):
    """`songs` are those of the subject that use the term."""

    term: str
    weight: float
    songs: int


def marking_terms(
    counts: "sparse.csr_array", terms: Sequence[str], labels: Labels, groups: Indices
) -> list[list[TopTerm]]:
    """For each subject, the terms that its songs use at least twice as often as others do, the most used first.

    Where there are too many, those with the most evidence (Dunning's G²) are kept. A phrase is left out if one of
    its words marks the subject too. The weight is the log of the ratio.
    """
    from scipy.special import xlogy

    uses, labels = _once_a_group(counts, labels, groups)
    everywhere = uses.sum(axis=0)
    found = []
    for has_subject in labels.T:
        inside = uses[has_subject].sum(axis=0)
        size, others = has_subject.sum(), (~has_subject).sum()
        table = np.array([[inside, size - inside], [everywhere - inside, others - everywhere + inside]], np.float64)
        expected = table.sum(axis=0) * table.sum(axis=1, keepdims=True) / len(labels)
        evidence = 2 * xlogy(table, table / np.maximum(expected, 1e-12)).sum(axis=(0, 1))
        ratios = (inside / max(size, 1)) / ((everywhere - inside + 0.5) / (others + 1))
        is_mark = (inside >= _FEWEST_SONGS) & (ratios >= _LEAST_RATIO) & (evidence >= _LEAST_EVIDENCE)
        marks: list[int] = np.flatnonzero(is_mark).tolist()
        words = {terms[column] for column in marks if " " not in terms[column]}
        new = [column for column in marks if terms[column] in words or words.isdisjoint(terms[column].split())]
        kept = sorted(new, key=lambda column: (-evidence[column], terms[column]))[:TOP_TERMS]
        kept.sort(key=lambda column: -inside[column])
        found.append([TopTerm(terms[column], float(np.log(ratios[column])), int(inside[column])) for column in kept])
    return found


def weightiest_terms(
    counts: "sparse.csr_array", terms: Sequence[str], labels: Labels, groups: Indices, weights: Floats
) -> list[list[TopTerm]]:
    """For each subject, a linear model's weightiest terms (Choi et al. 2016, Tables 5 and 6)."""
    uses, labels = _once_a_group(counts, labels, groups)
    return [
        [
            TopTerm(terms[column], float(of_subject[column]), int(songs[column]))
            for column in np.argsort(-of_subject, kind="stable")[:TOP_TERMS]
            if of_subject[column] > 0
        ]
        for of_subject, songs in zip(weights.T, labels.T @ uses, strict=True)
    ]


def _once_a_group(counts: "sparse.csr_array", labels: Labels, groups: Indices) -> tuple["sparse.csr_array", Labels]:
    """Whether any version of each song uses each term, and whether any has each subject."""
    from scipy import sparse

    _, numbers = np.unique(groups, return_inverse=True)
    members = sparse.csr_array((np.ones(len(groups), np.int32), (numbers, np.arange(len(groups)))))
    return (members @ counts > 0).astype(np.int32), members @ labels > 0
