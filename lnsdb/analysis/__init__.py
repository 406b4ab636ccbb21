"""Scores, measures, vectors and tags of texts that are not stored: as functions, in SQL, scikit-learn and Spark."""

from typing import Any

from lnsdb.analysis.analyser import analyser_for, as_matrix
from lnsdb.analysis.batches import analyse_batches, analysed_schema
from lnsdb.analysis.functions import embed, subjects
from lnsdb.analysis.sql_functions import register_functions, text_functions
from lnsdb.analysis.texts import Texts, songs_of


def transformer_class() -> Any:
    """LyricFeatures, which takes scikit-learn's import with it."""
    from lnsdb.analysis.transformer import LyricFeatures

    return LyricFeatures
