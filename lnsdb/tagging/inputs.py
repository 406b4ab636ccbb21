"""What loading labels and interpretations share: finding each row's songs, and recording the load."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import artist_keys, match_songs
from lnsdb.errors import LnsdbError
from lnsdb.files import ARTIST_HEADERS, ID_HEADERS, TITLE_HEADERS, name_of
from lnsdb.ingest import next_load_id, record_load, source_of
from lnsdb.messages import Parameter
from lnsdb.store import Rows, fetch, run

# Beside "song id", a plain "id" is the label's or the comment's own.
SONG_ROLES = {
    "id": ("external id", "song id", "track id", *ID_HEADERS),
    "artist": ARTIST_HEADERS,
    "title": TITLE_HEADERS,
}

_STORED = {"subjects": ("labels", "subject_labels"), "interpretations": ("interpretations", "interpretations")}


@dataclass(frozen=True)
class Attached:
    """What a load attached to songs. `load_id` is None if it only repeated an earlier load."""

    load_id: int | None
    added: int
    songs: int
    unmatched: Rows
    notes: Sequence[str] = ()


def resolve(connection: DuckDBPyConnection, rows: pa.Table, source: Any) -> tuple[pa.Table, Rows]:
    """Pairs of a row's `position` and a `song_id` that it means, and the rows that mean no song."""
    nothing = pa.nulls(len(rows), pa.string())
    named = {role: rows[role] for role in ("position", *SONG_ROLES)}
    file_rows = pa.table(named | {"artist_key": artist_keys(connection, rows["artist"])})
    by_id = match_songs(connection, pa.table(named | {"artist": nothing, "title": nothing}))
    by_name = match_songs(connection, pa.table(named | {"id": nothing}))
    resolved = fetch(connection, "tagging/resolve", file_rows=file_rows, by_id=by_id, by_name=by_name)
    unmatched = fetch(connection, "tagging/unmatched", file_rows=file_rows, by_id=by_id, resolved=resolved)
    if len(unmatched) == len(rows):
        reason = f"record {unmatched['record'][0]}: {unmatched['reason'][0]}" if len(rows) else "it has no rows"
        advice = "Load the lyrics first, or name the id, or the artist and title, with ", Parameter("columns"), "."
        raise LnsdbError(f"{name_of(source)}: no row matches a song ({reason}). ", *advice)
    return resolved, Rows(unmatched)


def attach(
    connection: DuckDBPyConnection, kind: str, source: Any, options: Mapping[str, object], **tables: pa.Table
) -> tuple[int | None, int]:
    """Store the "subjects" or "interpretations" of one load. Returns its load_id and the number that are new.

    Each load keeps its own rows, so what two supply stays until both are gone. One that only repeats has no id.
    """
    name, view = _STORED[kind]
    table, load_id, file = f"supplied_{name}", next_load_id(connection), source_of(source)
    [earlier] = run(connection, "tagging/checksum", view=view)
    if options["replace"]:
        connection.execute(f"delete from {table}")
    run(connection, f"tagging/add_{name}", load_id=load_id, **tables)
    [now] = run(connection, "tagging/checksum", view=view)
    if (
        now == earlier
        and run(connection, "tagging/repeats_a_load", table=table, path=file["path"], load_id=load_id)[0][0]
    ):
        connection.execute(f"delete from {table} where load_id = ?", [load_id])
        return None, 0
    removed = earlier[0] if options["replace"] else 0
    added = now[0] - earlier[0] + removed
    return record_load(connection, kind, records=added, removed=removed, sources=[file], options=options), added
