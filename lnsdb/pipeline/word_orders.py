"""The cleaned words of a load's songs in order, kept so that `measure` need not clean them again.

A batch is packed into one compressed value. DuckDB takes much longer to store it as rows.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.store.queries import append, value
from lnsdb.text.cleaner import Cleaned


def keep_order(connection: DuckDBPyConnection, load_id: int, first_song_id: int, cleaned: Cleaned) -> None:
    """`cleaned` has the database's word ids, and its songs are numbered from first_song_id without a gap."""
    lines = pa.ListArray.from_arrays(cleaned.line_offsets, cleaned.word_ids)
    songs = pa.record_batch(
        {"lines": pa.ListArray.from_arrays(cleaned.line_offsets.searchsorted(cleaned.offsets), lines)}
    )
    packed = pa.BufferOutputStream()
    with pa.ipc.new_stream(packed, songs.schema, options=pa.ipc.IpcWriteOptions(compression="lz4")) as stream:
        stream.write(songs)
    row = {"load_id": [load_id], "first_song_id": [first_song_id], "arrow_stream": [packed.getvalue().to_pybytes()]}
    append(connection, "word_orders", pa.table(row))


def kept_orders(connection: DuckDBPyConnection, from_song_id: int) -> Iterator[tuple[pa.Array, Cleaned]]:
    """Each kept batch from this song on: its song ids, and its words."""
    firsts = connection.execute(
        "select first_song_id from word_orders where first_song_id >= ? order by 1", [from_song_id]
    )
    for (first,) in firsts.fetchall():
        packed = value(connection, "select arrow_stream from word_orders where first_song_id = ?", first)
        songs = pa.ipc.open_stream(packed).read_next_batch()["lines"]
        line_offsets = songs.values.offsets.to_numpy().astype(np.int64)
        offsets = line_offsets[songs.offsets.to_numpy()]
        cleaned = Cleaned(songs.values.values.to_numpy(), offsets, np.zeros(len(songs), bool), line_offsets)
        yield pa.array(np.arange(first, first + len(songs))), cleaned
