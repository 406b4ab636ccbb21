"""Lyrics as numbers, for scikit-learn."""

import os
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import validate_data

from lnsdb import connect
from lnsdb.analysis.analyser import analyser_for, as_matrix
from lnsdb.analysis.parts import TYPES, Part
from lnsdb.analysis.texts import is_one_text, songs_of
from lnsdb.arguments import as_list
from lnsdb.meaning import bundled_vectors

_PARTS: dict[str, Part] = {"novelty": "score", "measures": "measures", "vector": "vector"}
_COLUMNS = {"score": ["lns", "idf_trimean", "unique_words"], "measures": TYPES["measures"].names}


class LyricFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Texts to their `features`: any of "novelty", "measures" and "vector". A value that a text lacks is NaN.

    X is a list, a Series or a table of one column. With `title`, the name or place of a column, it has two.
    `prose` is as in `lnsdb.score`. `database` is the path of one whose frequencies, calibration and settings
    stand in for the bundled ones. Fitting learns nothing, so no fold can leak into another.
    """

    def __init__(
        self,
        features: str | Sequence[str] = ("novelty", "measures", "vector"),
        *,
        title: str | int | None = None,
        prose: bool = False,
        database: str | os.PathLike[str] | None = None,
    ) -> None:
        self.features = features
        self.title = title
        self.prose = prose
        self.database = database

    def fit(self, X: Any, y: Any = None) -> Self:
        self._parts()
        self._columns(X, reset=True)
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        parts, songs = self._parts(), songs_of(*self._columns(X, reset=False), self.prose)
        store = None if self.database is None else connect(self.database)
        analysed = analyser_for(store, *parts).analyse(songs)
        return np.hstack([_numbers(part, analysed[part]) for part in parts], dtype=np.float64)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        names = _COLUMNS | {"vector": [f"vector_{at}" for at in range(bundled_vectors().width)]}
        return np.array([name for part in self._parts() for name in names[part]], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        # To scikit-learn that means numbers.
        tags.input_tags.two_d_array = False
        return tags

    def _parts(self) -> list[Part]:
        names = as_list(self.features)
        if not names or not set(names) <= _PARTS.keys():
            raise ValueError(f"features={self.features!r}: give one or more of {list(_PARTS)}")
        return [_PARTS[name] for name in dict.fromkeys(names)]

    def _columns(self, X: Any, *, reset: bool) -> tuple[Any, Any]:
        """The texts, and their titles or None."""
        if is_one_text(X):
            raise ValueError(f"X is a list or a column of texts, not one {type(X).__name__}")
        is_table = len(getattr(X, "shape", ())) > 1 or (
            isinstance(X, list) and len(X) > 0 and isinstance(X[0], list | tuple)
        )
        columns, names = [X], []
        if is_table:
            if reset or hasattr(self, "n_features_in_"):
                validate_data(self, X, reset=reset, skip_check_array=True)
            columns, names = list(np.asarray(X, object).T), list(getattr(X, "column_names", getattr(X, "columns", ())))
        if len(columns) != (1 if self.title is None else 2):
            raise ValueError(
                f"X has {len(columns)} column(s). Give the texts alone, or texts and titles with title=COLUMN"
            )
        if self.title is None:
            return columns[0], None
        if self.title not in (*names, 0, 1):
            raise ValueError(f"title={self.title!r}: give one of {[*names, 0, 1]}")
        titles = columns.pop(names.index(self.title) if self.title in names else int(self.title))
        return columns[0], titles


def _numbers(part: Part, values: pa.ChunkedArray) -> NDArray[np.floating[Any]]:
    if part == "vector":
        return as_matrix(values)
    table = pa.Table.from_struct_array(values)
    return np.column_stack([table[name].cast(pa.float64()).to_numpy() for name in _COLUMNS[part]])
