"""Run the files of sql/queries, and move Arrow tables in and out."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from types import SimpleNamespace
from typing import Any

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.resources import SQL

_ROWS_AT_ONCE = 16_384
_ROWS_IN_A_BATCH = 8192


@cache
def text(query: str) -> str:
    return (SQL / "queries" / f"{query}.sql").read_text(encoding="utf-8")


def run(connection: DuckDBPyConnection, query: str, /, **arguments: object) -> list[tuple[Any, ...]]:
    """Execute sql/queries/<query>.sql, and return its rows.

    An argument that is an Arrow table is a table of that name in the query; any other is a $parameter.
    """
    with _bound(connection, query, arguments) as parameters:
        return connection.execute(text(query), parameters).fetchall()


def fetch(connection: DuckDBPyConnection, query: str, /, **arguments: object) -> pa.Table:
    """Like `run`, with the rows as an Arrow table."""
    with _bound(connection, query, arguments) as parameters:
        return connection.sql(text(query), params=parameters).to_arrow_table()


def fetch_for(connection: DuckDBPyConnection, query: str, wanted: pa.Table, key: str) -> Iterator[pa.RecordBatch]:
    """`fetch` for some of the `wanted` rows at a time, whose keys run from $first to $last. No query stays open."""
    for some in filter(len, wanted.sort_by(key).to_batches(_ROWS_AT_ONCE)):
        rows = fetch(connection, query, wanted=some, first=some[key][0].as_py(), last=some[key][-1].as_py())
        yield from rows.combine_chunks().to_batches(_ROWS_IN_A_BATCH)


def value(connection: DuckDBPyConnection, statement: str, *parameters: object) -> Any:
    """The first value that a one-line look-up returns, or None if it returns no row."""
    rows = connection.execute(statement, parameters).fetchall()
    return rows[0][0] if rows else None


def quoted(name: str) -> str:
    """A name as a SQL identifier."""
    return '"{}"'.format(name.replace('"', '""'))


def append(connection: DuckDBPyConnection, table_name: str, rows: pa.Table | pa.RecordBatch) -> None:
    """Insert rows by column name."""
    with as_table(connection, "appended_rows", rows):
        connection.execute(f"insert into {table_name} by name from appended_rows")


def next_id(connection: DuckDBPyConnection, table_name: str, column: str) -> int:
    return value(connection, f"select coalesce(max({column}), 0) + 1 from {table_name}")


def in_ranges(connection: DuckDBPyConnection, table_name: str, key: str, first: int = 0) -> Iterator[pa.RecordBatch]:
    """A table's rows in batches, from this key on. No query stays open, so the caller may write in between."""
    for start in range(first, next_id(connection, table_name, key), _ROWS_AT_ONCE):
        rows = connection.sql(f"from {table_name} where {key} >= {start} and {key} < {start + _ROWS_AT_ONCE}")
        yield from rows.to_arrow_table(_ROWS_IN_A_BATCH).to_batches(_ROWS_IN_A_BATCH)


@contextmanager
def _bound(connection: DuckDBPyConnection, query: str, arguments: Mapping[str, object]) -> Iterator[dict[str, object]]:
    """Register the tables among the arguments, and give the rest. A failure names the query's file."""
    tables = {name: each for name, each in arguments.items() if isinstance(each, pa.Table | pa.RecordBatch)}
    with ExitStack() as registered:
        for name, table in tables.items():
            registered.enter_context(as_table(connection, name, table))
        try:
            yield {name: each for name, each in arguments.items() if name not in tables}
        except duckdb.Error as error:
            error.add_note(f"in sql/queries/{query}.sql")
            raise


@contextmanager
def as_table(connection: DuckDBPyConnection, name: str, table: pa.Table | pa.RecordBatch) -> Iterator[None]:
    # A transaction holds on to whatever was registered in it, so it gets a handle that is emptied afterwards.
    handle = SimpleNamespace(__arrow_c_stream__=table.__arrow_c_stream__)
    connection.register(name, handle)
    try:
        yield
    finally:
        del handle.__arrow_c_stream__
        # In a failed transaction this fails too, and would hide the cause.
        with suppress(duckdb.Error):
            connection.unregister(name)
