"""The level and the flag of a text that is not stored."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.audience.explicit import are_explicit, are_strong
from lnsdb.audience.levels import mean_levels, word_levels
from lnsdb.store import value
from lnsdb.text import Bags


def text_audience(
    connection: DuckDBPyConnection, words: pa.Array, text: str, title: str | None
) -> tuple[str, bool] | tuple[None, None]:
    """As `song_audience` would give them. `words` are the text's distinct cleaned words."""
    if not len(words):
        return None, None
    bag = Bags.count(np.arange(len(words), dtype=np.int32), np.array([0, len(words)]))
    level = value(connection, "select cefr_level(?)", float(mean_levels(bag, word_levels(words))[0]))
    return level, bool(are_strong(words).any() or are_explicit(pa.array([text, title], pa.string())).any())
