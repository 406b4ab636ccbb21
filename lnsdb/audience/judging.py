"""Songs' levels and explicit flags, from their bags, texts and names."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.audience.explicit import are_explicit, are_strong
from lnsdb.audience.levels import mean_levels, word_levels
from lnsdb.store import value
from lnsdb.text import Bags


def judge(
    songs: pa.Table | pa.RecordBatch, bags: Bags, levels: NDArray[np.int8], is_strong: NDArray[np.bool_]
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each song's mean level and flag, from its `lyrics`, `title` and `artist`, and what each word id is."""
    # The bag has the words that cleaning mended, and spares reading most explicit texts.
    explicit = (bags.sum(is_strong.take(bags.word_ids)) > 0) | are_strong(songs["artist"])
    # In one call, since each must build its automaton anew.
    doubtful = pa.table(songs.select(["lyrics", "title"])).filter(~explicit)
    found = are_explicit(
        pa.chunked_array([*doubtful["lyrics"].chunks, *doubtful["title"].chunks], pa.string()).combine_chunks()
    )
    explicit[~explicit] = found.reshape(2, -1).any(axis=0)
    return mean_levels(bags, levels), explicit


def strong_words(words: Sequence[str]) -> NDArray[np.bool_]:
    return are_strong(pa.array(words, pa.string()))


def text_audience(
    connection: DuckDBPyConnection, words: Sequence[str], text: str, title: str | None
) -> tuple[str, bool] | tuple[None, None]:
    """As `song_audience` would give them for a text that is not stored. `words` are its distinct cleaned words."""
    if not words:
        return None, None
    song = pa.table({"lyrics": [text], "title": pa.array([title], pa.string()), "artist": [""]})
    bag = Bags.count(np.arange(len(words), dtype=np.int32), np.array([0, len(words)]))
    [level], [explicit] = judge(song, bag, word_levels(words), strong_words(words))
    return value(connection, "select cefr_level(?)", float(level)), bool(explicit)
