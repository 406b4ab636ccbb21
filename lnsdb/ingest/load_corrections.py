"""The user's rulings on names and songs, from a table such as `check` gives."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import (
    NAME_KINDS,
    artist_keys,
    match_songs,
    name_key,
    refresh_catalogue,
    refresh_names,
    require_songs,
    rulings,
    title_key,
)
from lnsdb.errors import LnsdbError
from lnsdb.files import name_of, numbers, read_table, without_formula_guard
from lnsdb.ingest.ledger import next_load_id, record_load, source_of
from lnsdb.ingest.restoring import restore_pages
from lnsdb.messages import Message, Verb
from lnsdb.store import Rows, Store, append, run
from lnsdb.wording import quoted_names

_ROLES = {
    "action": ("action", "ruling"),
    "kind": ("kind",),
    "name": ("name", "spelling", "title"),
    "other": ("other", "other spelling"),
    "artist": ("artist",),
    "song_id": ("song id",),
    "id": ("external id", "id"),
}
_ACTIONS = dict.fromkeys(NAME_KINDS, ("join", "part", "keep")) | {
    "song": ("exclude", "restore", "keep"),
    "titles": ("exclude", "keep"),
    "year": ("exclude", "keep"),
}
_SAID = dict.fromkeys(("action", "kind", "name", "other", "artist"), pa.string())
_STORED = pa.schema({"position": pa.int64(), **_SAID, "song_id": pa.int64()})
_UNMATCHED = pa.schema({"record": pa.int64(), **_SAID, "song_id": pa.int64(), "reason": pa.string()})

Row = dict[str, Any]


@dataclass(frozen=True)
class Corrected:
    """`applied` counts the rows that matched. `load_id` is None if there were none, or only the last ones again."""

    load_id: int | None
    applied: int
    unmatched: Rows
    notes: Sequence[str] = ()


def load_corrections(
    store: Store,
    source: Any,
    *,
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
) -> Corrected:
    """Apply rulings from a file or a data frame, such as the rows of `check`. Of two that conflict, the later holds.

    The `action` "join" or "part" takes a `kind` ("artist", "album" or "genre"), a `name` and an `other` name, which a
    join shows. "exclude" and "restore" take a song's `song_id`, its `id`, or its `artist` and its title as `name`.
    "keep" only takes a row off the list of doubts.
    """
    cells = read_table(source, _ROLES, required=["action"], columns=columns, table=table, encoding=encoding)
    for role in ("name", "other", "artist", "id"):
        cells = cells.set_column(cells.column_names.index(role), role, without_formula_guard(cells[role]))
    song_ids = numbers(cells, "song_id", name_of(source)).to_pylist()
    read = [row | {"song_id": _as_id(song_id)} for row, song_id in zip(cells.to_pylist(), song_ids, strict=True)]
    rows = [_checked(row, name_of(source)) for row in read if row["action"]]
    notes: list[str] = [f"Rows without an action: {len(read) - len(rows):,}."] if len(rows) < len(read) else []

    with store.writing() as connection:
        require_songs(connection)
        load_id = next_load_id(connection)
        reasons = _store(connection, rows, load_id)
        failed = [
            row | {"record": row["position"], "reason": reasons[row["position"]]}
            for row in rows
            if row["position"] in reasons
        ]
        unmatched = Rows(pa.Table.from_pylist(failed, _UNMATCHED))
        if rows and len(failed) == len(rows):
            first = f"record {failed[0]['record']}: {failed[0]['reason']}"
            raise LnsdbError(f"{name_of(source)}: no ruling matches ({first}). Check the names and the database.")
        if not rows or run(connection, "ingest/corrections/repeats", load_id=load_id)[0][0]:
            connection.execute("delete from corrections where load_id = ?", [load_id])
            return Corrected(None, 0, unmatched, notes)

        file = source_of(source)
        for (earlier,) in (
            run(connection, "ingest/corrections/from_path", path=file["path"]) if "sha256" in file else ()
        ):
            notes.append(Message("This file's earlier rulings stay. ", Verb("remove", earlier), " takes them back."))
        applied = len(rows) - len(failed)
        record_load(
            connection, "corrections", records=applied, sources=[file], options={"columns": columns, "table": table}
        )
    return Corrected(load_id, applied, unmatched, notes)


def _as_id(number: float | None) -> int | None:
    """Any other number matches no song."""
    return None if number is None else int(number) if 0 < number < 2**63 and number == int(number) else 0


def _checked(row: Row, file: str) -> Row:
    place, action = f"{file}, record {row['position']}", row["action"].lower()
    is_on_names = action in ("join", "part") or (action == "keep" and row["other"])
    kind = (row["kind"] or ("artist" if is_on_names else "song")).lower()
    if kind not in _ACTIONS:
        raise LnsdbError(f'{place}: "{row["kind"]}" is no kind of ruling. Choose from {quoted_names(list(_ACTIONS))}.')
    if action not in _ACTIONS[kind]:
        choices = quoted_names(_ACTIONS[kind])
        raise LnsdbError(f'{place}: "{row["action"]}" is no action for the kind "{kind}". Choose from {choices}.')
    if kind in NAME_KINDS and not (row["name"] and row["other"]):
        raise LnsdbError(f'{place}: "{action}" takes two names. Give them under "name" and "other".')
    if kind == "song" and not (row["song_id"] is not None or row["id"] or (row["artist"] and row["name"])):
        raise LnsdbError(f'{place}: "{action}" takes a song. Give its "song_id", its "id", or "artist" and "title".')
    return row | {"action": action, "kind": kind}


def _store(connection: DuckDBPyConnection, rows: Sequence[Row], load_id: int) -> dict[int, str]:
    """Store the rulings and apply them. Returns why, for the position of each that matches nothing.

    One on names is stored even so, and holds once they are loaded.
    """
    on_names = [
        row | {"song_id": None, "artist": row["artist"] if row["kind"] == "album" else None}
        for row in rows
        if row["kind"] in NAME_KINDS
    ]
    on_songs = [row for row in rows if row["kind"] not in NAME_KINDS]
    _append(connection, on_names, load_id)
    if on_names and on_songs:
        refresh_names(connection)  # A song may be named by an artist that this file joins or parts.
    stored, reasons = [], {}
    songs = _songs(connection, on_songs)
    for row in on_songs:
        if not (song_ids := songs[row["position"]]):
            reasons[row["position"]] = "no song fits all that it says"
        elif row["action"] == "keep" and row["kind"] != "song":
            stored.append(row | {"song_id": None})
        else:
            on_a_song = {"position": row["position"], "action": row["action"], "kind": "song"}
            stored += [on_a_song | {"song_id": song_id} for song_id in song_ids]
    _append(connection, stored, load_id)
    restore_pages(connection)
    for (position,) in run(connection, "ingest/corrections/drop_unrestored", load_id=load_id):
        reasons[position] = "the database has no text of it with words to score"
    refresh_catalogue(connection)

    linked = {each.position for kind in NAME_KINDS for each in rulings(connection, kind) if each.load_id == load_id}
    for row in rows:
        if row["action"] in ("join", "part") and row["position"] not in linked:
            reasons[row["position"]] = f"the database has no two {row['kind']}s that are spelled so"
    return reasons


def _append(connection: DuckDBPyConnection, rows: Sequence[Row], load_id: int) -> None:
    table = pa.Table.from_pylist(rows, _STORED).append_column("load_id", pa.repeat(load_id, len(rows)))
    append(connection, "corrections", table.append_column("by_user", pa.repeat(True, len(rows))))


def _songs(connection: DuckDBPyConnection, rows: Sequence[Row]) -> dict[int, list[int]]:
    """The song_ids that each row means. Ids recur from one database to the next, so the names must agree with them."""
    named = pa.Table.from_pylist(rows, _STORED.append(pa.field("id", pa.string())))
    keys = artist_keys(connection, named["artist"]).to_pylist()
    without_ids = {"id": pa.nulls(len(named), pa.string()), "title": named["name"]}
    by_name = match_songs(
        connection, pa.table({"position": named["position"], "artist": named["artist"], **without_ids})
    )
    candidates = defaultdict(list)
    for position, *song in run(connection, "ingest/corrections/songs", file_rows=named, by_name=by_name):
        candidates[position].append(song)

    found = {}
    for row, key in zip(rows, keys, strict=True):
        if row["kind"] != "song":
            group = run(connection, "ingest/corrections/groups", kind=row["kind"], name=row["name"], artist_key=key)
            found[row["position"]] = [song_id for (song_id,) in group]
            continue
        fits = defaultdict(list)
        for way, song_id, title, artist in candidates[row["position"]]:
            if title_key(title or "") == title_key(row["name"]) if row["name"] else key in (None, artist):
                # "Ferry (Live)" folds to "Ferry", but whoever names one of them means that one.
                fits[way, bool(row["name"]) and name_key(title or "") != name_key(row["name"])].append(song_id)
        found[row["position"]] = fits[min(fits)] if fits else []
    return found
