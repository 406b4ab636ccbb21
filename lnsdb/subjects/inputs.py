"""What `load subjects` and `load interpretations` share: finding each row's songs, and recording the load."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import artist_key, match_songs
from lnsdb.errors import LnsdbError
from lnsdb.files import ARTIST_HEADERS, ID_HEADERS, TITLE_HEADERS, name_of
from lnsdb.ingest import record_load, source_of
from lnsdb.store import Rows, fetch, lent

# Beside "song id", a plain "id" is the label's or the comment's own.
SONG_ROLES = {
    "id": ("external id", "song id", "track id", *ID_HEADERS),
    "artist": ARTIST_HEADERS,
    "title": TITLE_HEADERS,
}


@dataclass(frozen=True)
class Attached:
    """What a load attached to songs. `load_id` is None if all of it was there already."""

    load_id: int | None
    added: int
    songs: int
    unmatched: Rows
    notes: Sequence[str] = ()


@contextmanager
def resolving(connection: DuckDBPyConnection, rows: pa.Table, source: Any) -> Iterator[Rows]:
    """Let SQL read `resolved`, each row's position with its song_ids, and yield the rows that have none."""
    nothing = pa.nulls(len(rows), pa.string())
    named = {role: rows[role] for role in ("position", *SONG_ROLES)}
    keys = pa.array([artist_key(name or "") or None for name in rows["artist"].to_pylist()], pa.string())
    by_id = match_songs(connection, pa.table(named | {"artist": nothing, "title": nothing}))
    by_name = match_songs(connection, pa.table(named | {"id": nothing}))
    with (
        lent(connection, "file_rows", pa.table(named | {"artist_key": keys})),
        lent(connection, "by_id", by_id),
        lent(connection, "by_name", by_name),
        lent(connection, "resolved", fetch(connection, "subjects/resolve")),
    ):
        unmatched = Rows(fetch(connection, "subjects/unmatched"))
        if len(unmatched) == len(rows):
            first = unmatched.table.slice(0, 1).to_pylist()
            reason = f"record {first[0]['record']}: {first[0]['reason']}" if first else "it has no rows"
            raise LnsdbError(
                f"{name_of(source)}: no row matches a song ({reason}). Load the lyrics first, "
                "or name the columns with --column id=, or artist= and title=."
            )
        yield unmatched


def record(
    connection: DuckDBPyConnection, kind: str, source: Any, added: int, options: Mapping[str, object]
) -> int | None:
    """Record a load that added something."""
    if not added:
        return None
    return record_load(connection, kind, records=added, sources=[source_of(source)], options=options)
