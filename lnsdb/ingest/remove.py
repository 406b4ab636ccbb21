"""Take a load, or some songs, out again."""

from collections import defaultdict
from collections.abc import Iterable

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.arguments import Names, as_list
from lnsdb.errors import LnsdbError
from lnsdb.ingest.ledger import record_load
from lnsdb.ingest.restoring import judge_again
from lnsdb.ingest.withdrawal import settle, songs_that_would_go
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.query import songs_where
from lnsdb.store import Store, delete_everywhere, fetch, run
from lnsdb.wording import quoted_names

_IRREVERSIBLE = {
    "frequencies": Message("Go back to the bundled ones with ", Verb("load_frequencies", None), "."),
    "reclean": "It added nothing.",
    "remove": "Load again what it took out.",
}
_OF_SONGS = ("lyrics", "sync", "release")


def remove(
    store: Store,
    load_id: int | None = None,
    *,
    song_id: int | Iterable[int] | None = None,
    external_id: Names = None,
    where: str | None = None,
) -> int:
    """Delete one load, or songs by their ids or by an SQL condition, with all that was worked out from them.

    What another load supplies too stays, and a song that the load corrected goes back to what it was.
    Returns the number of songs removed, or for another kind of load its number of records.
    """
    song_ids, external_ids = as_list(song_id), [str(each).strip() for each in as_list(external_id)]
    if [load_id is not None, bool(song_ids or external_ids), where is not None].count(True) != 1:
        songs = Parameter("song_id"), " or ", Parameter("external_id"), ", or those that meet ", Parameter("where")
        raise LnsdbError("Name one thing to remove: a load, songs by ", *songs, ".")
    if load_id is not None:
        with store.writing() as connection:
            return _remove_load(connection, load_id)

    # Only a reader's connection is sandboxed. Ids are never reused, so these still mean the same songs below.
    with store.reading() as connection:
        if where is None:
            doomed = _by_id(connection, song_ids, external_ids)
        else:
            doomed = songs_where(connection, where, may_widen=False)
    if len(doomed):
        with store.writing() as connection:
            options = {"song_id": list(map(int, song_ids)), "external_id": external_ids, "where": where}
            record_load(connection, "remove", records=0, removed=len(doomed), sources=[], options=options)
            settle(connection, fetch(connection, "ingest/withdrawal/records_of", doomed=doomed), doomed)
    return len(doomed)


def _remove_load(connection: DuckDBPyConnection, load_id: int) -> int:
    load = connection.execute(
        "select kind, records from loads where load_id = try_cast(? as int)", [str(load_id)]
    ).fetchall()
    if not load:
        raise LnsdbError(f"There is no load {load_id}. ", Verb("info"), " lists the loads.")
    [(kind, records)] = load
    if kind in _IRREVERSIBLE:
        raise LnsdbError(f"Load {load_id} ({kind}) cannot be removed. ", _IRREVERSIBLE[kind])

    judge_again(connection, fetch(connection, "ingest/corrections/restored_by", load_id=load_id))
    delete_everywhere(connection, pa.table({"load_id": [load_id]}), keep=["songs", "loads"])
    if kind in _OF_SONGS:
        unsupplied = fetch(connection, "ingest/withdrawal/unsupplied_records")
        doomed = songs_that_would_go(connection, unsupplied)
        if dependents := run(connection, "ingest/attached_to", doomed=doomed):
            named = ", ".join(f"{number} ({what})" for number, what in dependents)
            raise LnsdbError(f"What other loads added to load {load_id}'s songs would be lost. First remove {named}.")
        settle(connection, unsupplied, doomed, undoes_a_load=True)
        records = len(doomed)
    elif kind == "corrections":
        no_ids = pa.array([], pa.int64())
        settle(connection, pa.table({"record_id": no_ids}), pa.table({"song_id": no_ids}))
    # Recorded first, so that the removed load's id is not issued again.
    record_load(connection, "remove", records=0, removed=records, sources=[], options={"load_id": int(load_id)})
    connection.execute("delete from loads where load_id = ?", [load_id])
    return records


def _by_id(connection: DuckDBPyConnection, song_ids: list[int], external_ids: list[str]) -> pa.Table:
    """Each id must mean exactly one song."""
    possible = [number for number in song_ids if 0 < number < 2**63]
    songs = fetch(connection, "ingest/songs_by_id", song_ids=possible, external_ids=external_ids)
    by_external_id = defaultdict(list)
    for song in songs.to_pylist():
        by_external_id[song["external_id"]].append(song)
    missing = {*song_ids} - {*songs["song_id"].to_pylist()} | {*external_ids} - by_external_id.keys()
    if missing:
        raise LnsdbError(f"No song has the id {quoted_names(sorted(map(str, missing)))}. Nothing was removed.")
    for wanted in external_ids:
        if len(found := by_external_id[wanted]) > 1:
            shown = "; ".join(f"{song['song_id']} is {song['title'] or 'untitled'}" for song in found[:8])
            raise LnsdbError(
                f'{len(found):,} songs have the id "{wanted}". Choose with ', Parameter("song_id"), f": {shown}."
            )
    return songs.select(["song_id"])
