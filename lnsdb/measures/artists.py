"""Artists' vocabularies, from their lyrics' bags."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.measures.vocabulary import Vocabulary, sampled_vocabulary
from lnsdb.parallel import map_ahead
from lnsdb.store import fetch, run, value

_LYRICS_AT_ONCE = 100_000


def sample_words(connection: DuckDBPyConnection) -> int:
    """The length of a sample, as `measure` was last given it."""
    return value(connection, "select artist_words from measure_settings") or defaults.ARTIST_WORDS


def artist_vocabularies(connection: DuckDBPyConnection, songs: pa.Table | None, *, words: int, seed: int) -> pa.Table:
    """The artist_key, lyrics, words and Vocabulary of each artist with enough words among these song_ids, or all."""
    return _with_vocabularies(connection, _artists(connection, songs, words), words, seed)


def measure_artists(connection: DuckDBPyConnection) -> None:
    """Store the figure of each artist for whom it is missing or outdated."""
    words, inputs = sample_words(connection), connection.sql("from artist_measure_inputs").to_arrow_table()
    run(connection, "measures/forget_artists", inputs=inputs)
    if value(connection, "select count(*) from measures_of_artists") < len(inputs):
        pending = fetch(connection, "measures/pending_artists", artists=_artists(connection, None, words))
        vocabularies = _with_vocabularies(connection, pending, words, defaults.SEED)
        run(connection, "measures/store_vocabularies", vocabularies=vocabularies, inputs=inputs)


def _artists(connection: DuckDBPyConnection, songs: pa.Table | None, words: int) -> pa.Table:
    passing = pa.table({"song_id": pa.nulls(0, pa.int64())}) if songs is None else songs
    return fetch(
        connection, "measures/vocabulary_lyrics", passing=passing, every_song=songs is None, sample_words=words
    )


def _with_vocabularies(connection: DuckDBPyConnection, artists: pa.Table, words: int, seed: int) -> pa.Table:
    def vocabulary(bags: pa.Table) -> Vocabulary:
        word_ids = bags["word_ids"].combine_chunks()
        arrays = word_ids.values.to_numpy(), word_ids.offsets.to_numpy(), bags["words"].to_numpy()
        return sampled_vocabulary(*arrays, words=words, seed=seed)

    found = list(map_ahead(vocabulary, _bags_of_each(connection, artists)))
    for name in Vocabulary._fields:
        artists = artists.append_column(name, pa.array([getattr(each, name) for each in found], pa.int32()))
    return artists.drop_columns("lyric_ids")


def _bags_of_each(connection: DuckDBPyConnection, artists: pa.Table) -> Iterator[pa.Table]:
    batch_numbers = np.cumsum(artists["lyrics"].to_numpy()) // _LYRICS_AT_ONCE
    for number in np.unique(batch_numbers):
        batch = artists.filter(batch_numbers == number)
        wanted = pa.table({"lyric_id": batch["lyric_ids"].combine_chunks().flatten()})
        bags = fetch(connection, "measures/vocabulary_bags", wanted=wanted).combine_chunks()
        fetched = bags["lyric_id"].to_numpy()
        order = np.argsort(fetched)
        places = order[np.searchsorted(fetched, wanted["lyric_id"], sorter=order)]
        yield from map(bags.take, np.split(places, np.cumsum(batch["lyrics"])[:-1]))
