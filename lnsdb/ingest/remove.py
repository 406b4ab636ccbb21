"""Take a load of songs out again."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from lnsdb.catalogue import refresh_names, refresh_user_columns
from lnsdb.errors import LnsdbError
from lnsdb.ingest.families import regroup_families
from lnsdb.store import Store, own_tables, run, value

_IRREVERSIBLE = {
    "frequencies": "Go back to the bundled ones with `lnsdb load frequencies --reference`.",
    "reclean": "It added nothing.",
}


def remove(store: Store, load_id: int) -> int:
    """Delete what one load added, with all that was worked out from it. Returns its number of records."""
    with store.writing() as connection:
        load = connection.execute("select kind, records from loads where load_id = ?", [load_id]).fetchall()
        if not load:
            raise LnsdbError(f"There is no load {load_id}. `lnsdb info` lists the loads.")
        [(kind, records)] = load
        if kind in _IRREVERSIBLE:
            raise LnsdbError(f"Load {load_id} ({kind}) cannot be removed. {_IRREVERSIBLE[kind]}")
        if dependents := run(connection, "ingest/dependent_loads", load_id=load_id):
            named = ", ".join(f"{number} ({what})" for number, what in dependents)
            raise LnsdbError(f"What other loads added to load {load_id}'s songs would be lost. First remove {named}.")

        connection.execute("create temp table removed as select song_id from songs where load_id = ?", [load_id])
        delete_rows_of(connection, "song_id")
        connection.execute("create temp table removed as select ?::integer as load_id", [load_id])
        delete_rows_of(connection, "load_id")

        connection.execute(
            "create temp table removed as select lyric_id from lyric_bags anti join songs using (lyric_id)"
        )
        if value(connection, "select exists (from removed)"):
            connection.execute(
                "create temp table changed_bands as "
                "select unnest(bands) as band from lyric_sketches semi join removed using (lyric_id)"
            )
            delete_rows_of(connection, "lyric_id")
            regroup_families(connection)
            connection.execute("delete from words where word_id not in (select unnest(word_ids) from lyric_bags)")
        refresh_names(connection)
        refresh_user_columns(connection, load_id)
    return records


def delete_rows_of(connection: DuckDBPyConnection, key: str, keep: Collection[str] = ()) -> None:
    """Delete the keys in the temporary table `removed` from each of lnsdb's tables that has that column."""
    having_key = connection.execute("select table_name from duckdb_columns() where column_name = ?", [key]).fetchall()
    for table in sorted({name for (name,) in having_key} & own_tables() - set(keep)):
        connection.execute(f"delete from {table} where {key} in (from removed)")
    connection.execute("drop table removed")
