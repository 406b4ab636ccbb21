"""Each song's vector, kept in the database. A song that is not in English has none, nor has one with no known word."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.meaning.word_vectors import UNKNOWN, Vectors, bundled_vectors
from lnsdb.parallel import map_ahead
from lnsdb.store import Store, append, delete_from, fetch, kept, next_id, text, value
from lnsdb.text import Bags

_SONGS_TO_COMPUTE = 8192
# Few enough for their vectors to stay in the processor's cache.
_SONGS_TO_READ = 2048
_MADE_FROM = ("song_id", "lyric_id", "title")
_PACKED = np.dtype("<u8")


def song_vectors(
    connection: DuckDBPyConnection, songs: pa.Table | None = None
) -> Iterator[tuple[NDArray[np.int64], Vectors]]:
    """Batches of song_ids and their vectors, in no order: of all songs, or of those in this table's `song_id`.

    A query stays open on the connection until the last batch has been taken, so run no other in between.
    """
    wanted = _sorted_ids(songs)
    stored = connection.sql(text("meaning/vectors"))
    if wanted is not None:
        stored = stored.filter(f"song_id between {wanted[0]} and {wanted[-1]}" if len(wanted) else "false")
    yield from _unpacked(stored.to_arrow_reader(_SONGS_TO_READ), wanted)


def searched_vectors(
    store: Store, connection: DuckDBPyConnection, songs: pa.Table | None
) -> Iterator[tuple[NDArray[np.int64], Vectors]]:
    """As `song_vectors`, but from memory if the store keeps things there."""
    if store.keeps_in_memory:
        return _unpacked(_all_packed(store, connection), _sorted_ids(songs))
    return song_vectors(connection, songs)


@kept
def _all_packed(connection: DuckDBPyConnection) -> list[pa.RecordBatch]:
    return list(connection.sql(text("meaning/vectors")).to_arrow_reader(_SONGS_TO_READ))


def _sorted_ids(songs: pa.Table | None) -> NDArray[np.int64] | None:
    return None if songs is None else np.sort(songs["song_id"].to_numpy())


def _unpacked(
    batches: Iterable[pa.RecordBatch], wanted: NDArray[np.int64] | None
) -> Iterator[tuple[NDArray[np.int64], Vectors]]:
    width = bundled_vectors().width
    for batch in batches:
        song_ids, step = batch["song_id"].to_numpy(), batch["step"].to_numpy()
        steps = batch["steps"].flatten().to_numpy().view(np.int8).reshape(len(batch), -1)[:, :width]
        rows = slice(None) if wanted is None else wanted.searchsorted(song_ids, "right") > wanted.searchsorted(song_ids)
        vectors = steps[rows].astype(np.float32)
        vectors *= step[rows, None]
        if len(vectors):
            yield song_ids[rows].copy(), vectors


def vectors_are_bundled(connection: DuckDBPyConnection) -> bool:
    """Whether the songs' vectors were made from this version's word vectors."""
    return bool(value(connection, "select fingerprint from vector_settings") == bundled_vectors().fingerprint)


def forget_vectors(connection: DuckDBPyConnection) -> None:
    connection.execute("delete from stored_vectors; delete from vector_settings")


def refresh_vectors(connection: DuckDBPyConnection) -> None:
    """Compute the vectors of the songs that are new, or whose lyric or title has changed."""
    if not vectors_are_bundled(connection):
        forget_vectors(connection)
        settings = [bundled_vectors().fingerprint, bundled_vectors().width]
        connection.execute("insert into vector_settings values (?, ?)", settings)
    if not len(outdated := fetch(connection, "meaning/outdated")):
        return
    delete_from(connection, "stored_vectors", outdated.select(["song_id"]))
    songs = outdated.filter(pc.is_valid(outdated["lyric_id"]))
    batches = (
        fetch(connection, "meaning/bags", given=songs.slice(start, _SONGS_TO_COMPUTE))
        for start in range(0, len(songs), _SONGS_TO_COMPUTE)
    )
    for rows in map_ahead(partial(_stored_rows, rows_by_word_id(connection)), batches):
        append(connection, "stored_vectors", rows)


def rows_by_word_id(connection: DuckDBPyConnection) -> NDArray[np.int32]:
    """For each of the database's words, its row among the word vectors."""
    words = bundled_vectors().words
    known = fetch(connection, "meaning/word_rows", vector_words=pa.table({"word": words, "row": np.arange(len(words))}))
    rows = np.full(next_id(connection, "words", "word_id"), UNKNOWN, np.int32)
    rows[known["word_id"].to_numpy()] = known["row"].to_numpy()
    return rows


def packed_vectors(lyrics: Bags, titles: pa.Array | pa.ChunkedArray) -> dict[str, pa.Array]:
    """The columns that hold songs' vectors: each one's step, and its bytes, eight to a number."""
    step, steps = _rounded(bundled_vectors().of_songs(lyrics, titles))
    packed = np.pad(steps.astype(np.int8), [(0, 0), (0, -steps.shape[1] % _PACKED.itemsize)]).view(_PACKED)
    return {"step": pa.array(step), "steps": pa.FixedSizeListArray.from_arrays(packed.ravel(), packed.shape[1])}


def keep_vectors(connection: DuckDBPyConnection, songs: pa.RecordBatch) -> None:
    """Store the `packed_vectors` of songs that may yet be added. A refresh drops the rows that no song fits."""
    append(connection, "stored_vectors", songs.select([*_MADE_FROM, "step", "steps"]))


def _stored_rows(rows: NDArray[np.int32], songs: pa.Table) -> pa.Table:
    lyrics = Bags.from_lists(songs["word_ids"], songs["counts"]).renumbered(rows)
    return pa.table({name: songs[name] for name in _MADE_FROM} | packed_vectors(lyrics, songs["title"]))


def as_stored(vectors: Vectors) -> Vectors:
    """As a database gives them back."""
    step, steps = _rounded(vectors)
    return steps * step[:, None]


def _rounded(vectors: Vectors) -> tuple[Vectors, Vectors]:
    """The step that brings each vector back to length 1, and its components in steps that fit a signed byte."""
    steps = np.rint(vectors * (127 / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)))
    lengths = np.sqrt(np.einsum("ij,ij->i", steps, steps))
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0), steps
