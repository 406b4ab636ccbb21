"""Delete by key from every table that has it, so that a new table needs no code for its rows to go."""

from collections.abc import Collection

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.store.migrate import own_tables
from lnsdb.store.queries import as_table, run


def delete_everywhere(connection: DuckDBPyConnection, keys: pa.Table, *, keep: Collection[str] = ()) -> None:
    """`keys` has one column, such as song_id. Tables that a user has added are left alone."""
    [key] = keys.column_names
    having_key = {name for (name,) in run(connection, "store/tables_with_column", column=key)}
    for table in sorted(having_key & own_tables() - set(keep)):
        delete_from(connection, table, keys)


def delete_from(connection: DuckDBPyConnection, table: str, keys: pa.Table) -> None:
    [key] = keys.column_names
    with as_table(connection, "deleted_keys", keys):
        connection.execute(f"delete from {table} where {key} in (from deleted_keys)")
