"""The words that a class would have to learn for each song."""

from itertools import chain, compress

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.audience import are_names_or_vocables, base_forms
from lnsdb.measures import KnownWords
from lnsdb.store import fetch


def new_words(connection: DuckDBPyConnection, song_ids: pa.ChunkedArray, known: KnownWords) -> pa.Array:
    """For each song, the most used first. Names, vocables and inflections of known words are not new."""
    shown = pa.table({"song_id": song_ids, "place": np.arange(len(song_ids))})
    unknown = fetch(connection, "ask/top/new_words", known_words=known.stored, shown_songs=shown)["words"].to_pylist()
    words = list(set(chain.from_iterable(unknown)))
    teachable = compress(words, ~are_names_or_vocables(words))
    new = {word for word in teachable if known.words.isdisjoint(base_forms(word))}
    return pa.array([" ".join(word for word in song if word in new) for song in unknown], pa.string())
