"""What loading labels and interpretations share: finding each row's songs, and recording the load."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import artist_key, key_column, match_songs
from lnsdb.errors import LnsdbError
from lnsdb.files import ARTIST_HEADERS, ID_HEADERS, TITLE_HEADERS, name_of
from lnsdb.ingest import record_load, source_of
from lnsdb.messages import Parameter
from lnsdb.store import Rows, fetch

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


def resolve(connection: DuckDBPyConnection, rows: pa.Table, source: Any) -> tuple[pa.Table, Rows]:
    """Pairs of a row's `position` and a `song_id` that it means, and the rows that mean no song."""
    nothing = pa.nulls(len(rows), pa.string())
    named = {role: rows[role] for role in ("position", *SONG_ROLES)}
    file_rows = pa.table(named | {"artist_key": key_column(artist_key, rows["artist"])})
    by_id = match_songs(connection, pa.table(named | {"artist": nothing, "title": nothing}))
    by_name = match_songs(connection, pa.table(named | {"id": nothing}))
    resolved = fetch(connection, "subjects/resolve", file_rows=file_rows, by_id=by_id, by_name=by_name)
    unmatched = fetch(connection, "subjects/unmatched", file_rows=file_rows, by_id=by_id, resolved=resolved)
    if len(unmatched) == len(rows):
        reason = f"record {unmatched['record'][0]}: {unmatched['reason'][0]}" if len(rows) else "it has no rows"
        advice = "Load the lyrics first, or name the id, or the artist and title, with ", Parameter("columns"), "."
        raise LnsdbError(f"{name_of(source)}: no row matches a song ({reason}). ", *advice)
    return resolved, Rows(unmatched)


def record(
    connection: DuckDBPyConnection, kind: str, source: Any, added: int, options: Mapping[str, object]
) -> int | None:
    """Record a load that added something."""
    if not added:
        return None
    return record_load(connection, kind, records=added, sources=[source_of(source)], options=options)
