"""Scores, measures, vectors and tags of texts that are not stored: as functions, in SQL and for scikit-learn."""

from lnsdb.analysis.functions import embed, subjects
from lnsdb.analysis.texts import Texts
