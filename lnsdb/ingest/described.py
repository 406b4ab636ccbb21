"""Each song's vector, level and flag, worked out while its text and bag are at hand.

They are stored under the row's id, which a new song keeps. The refresh that ends every write would make the same, and
puts right the rows that turn out to be other songs, or none.
"""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.audience import judge, keep_audience, strong_words, word_levels
from lnsdb.meaning import bundled_vectors, keep_vectors, packed_vectors
from lnsdb.novelty import Prepared
from lnsdb.text import passes_dictionary_test

_DESCRIPTION = ["mean_level", "explicit", "is_english", "step", "steps"]


def describe(songs: pa.RecordBatch, prepared: Prepared) -> dict[str, pa.Array]:
    """More columns for the songs. Any thread may call it."""
    bags, by_word = prepared.bags, prepared.vocabulary.values
    levels, explicit = judge(songs, bags, by_word(word_levels, np.int8), by_word(strong_words, np.bool_))
    is_english = passes_dictionary_test(prepared.statistics["dictionary_words"], bags.sizes) & (bags.sizes > 0)
    vectors = packed_vectors(bags.renumbered(by_word(bundled_vectors().rows, np.int32)), songs["title"])
    return {
        "mean_level": pa.array(levels),
        "explicit": pa.array(explicit),
        "is_english": pa.array(is_english),
    } | vectors


def store_descriptions(connection: DuckDBPyConnection, rows: pa.RecordBatch) -> pa.RecordBatch:
    """Returns the rows without the columns of `describe`."""
    songs = rows.append_column("song_id", rows["row_id"]).drop_columns("lyrics")
    keep_audience(connection, songs.filter(songs["lyric_id"].is_valid()))
    keep_vectors(connection, songs.filter(songs["is_english"]))
    return rows.drop_columns(_DESCRIPTION)
