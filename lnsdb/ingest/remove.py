"""Take a load of songs out again."""

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import refresh_names, refresh_user_columns
from lnsdb.errors import LnsdbError
from lnsdb.ingest.families import regroup_families
from lnsdb.messages import Message, Verb
from lnsdb.store import Store, delete_everywhere, fetch, run

_IRREVERSIBLE = {
    "frequencies": Message("Go back to the bundled ones with ", Verb("load_frequencies", None), "."),
    "reclean": "It added nothing.",
}


def remove(store: Store, load_id: int) -> int:
    """Delete what one load added, with all that was worked out from it. Returns its number of records."""
    with store.writing() as connection:
        load = connection.execute("select kind, records from loads where load_id = ?", [load_id]).fetchall()
        if not load:
            raise LnsdbError(f"There is no load {load_id}. ", Verb("info"), " lists the loads.")
        [(kind, records)] = load
        if kind in _IRREVERSIBLE:
            raise LnsdbError(f"Load {load_id} ({kind}) cannot be removed. ", _IRREVERSIBLE[kind])
        if dependents := run(connection, "ingest/dependent_loads", load_id=load_id):
            named = ", ".join(f"{number} ({what})" for number, what in dependents)
            raise LnsdbError(f"What other loads added to load {load_id}'s songs would be lost. First remove {named}.")

        songs = connection.sql("select song_id from songs where load_id = ?", params=[load_id]).to_arrow_table()
        delete_everywhere(connection, songs)
        delete_everywhere(connection, pa.table({"load_id": [load_id]}))
        drop_orphaned_lyrics(connection)
        refresh_names(connection)
        refresh_user_columns(connection)
    return records


def drop_orphaned_lyrics(connection: DuckDBPyConnection) -> None:
    if len(orphans := fetch(connection, "ingest/orphaned_lyrics")):
        delete_everywhere(connection, orphans.select(["lyric_id"]))
        regroup_families(connection, pa.table({"band": pc.list_flatten(orphans["bands"])}))
        connection.execute("delete from words where word_id not in (select unnest(word_ids) from lyric_bags)")
