"""The user's own SQL."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypedDict, Unpack

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.files import FILE_FORMATS, output_file, staged, typed_table, write_table
from lnsdb.query import guard
from lnsdb.query.dialects import translated
from lnsdb.query.errors import explained
from lnsdb.store import SANDBOX, Rows, Store, damage_named, distinct_names, first_line, quoted, run

Parameters = Sequence[object] | Mapping[str, object] | None

_ROWS_IN_A_BATCH = 32_768
_HUGEINT = pa.decimal128(38, 0)


class SqlOptions(TypedDict, total=False):
    """dialect: such as "postgres", to translate from. write: allow changes to the database. files: allow
    reading and writing other files. Either also allows several statements; the last gives the rows.
    frames: data frames, Arrow tables or lists of dicts, each under the name that the query gives it."""

    dialect: str | None
    write: bool
    files: bool
    frames: Mapping[str, object] | None


def sql(store: Store, query: str, parameters: Parameters = None, **options: Unpack[SqlOptions]) -> Rows:
    """Run a query, with a list of values for its ? marks or a mapping for its $names.

    By default it can change nothing, and read nothing but the database.
    """
    with sql_batches(store, query, parameters, **options) as batches:
        table = batches.read_all()
    for at, field in enumerate(table.schema):
        # A sum of integers has 128 bits, which data frames would hold as Python objects.
        if field.type == _HUGEINT:
            with suppress(pa.ArrowInvalid):
                table = table.set_column(at, field.name, table[at].cast(pa.int64()))
    return Rows(table)


@contextmanager
def sql_batches(
    store: Store, query: str, parameters: Parameters = None, **options: Unpack[SqlOptions]
) -> Iterator[pa.RecordBatchReader]:
    """Like `sql`, for rows that need not fit in memory. The database stays open within the `with` block."""
    if unknown := options.keys() - SqlOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    write, files = options.get("write", False), options.get("files", False)
    if dialect := options.get("dialect"):
        query = translated(query, dialect.lower())
    # Before the database is opened, since a frame may be a stream from it.
    frames = _as_tables(options.get("frames"))
    functions = store.sql_functions(query)
    opened = store.writing(functions=functions) if write else store.reading(functions=functions, files=files)
    with opened as connection:
        if write and not files:
            for name, setting in SANDBOX.items():
                connection.execute(f"set {name} = {setting}")
        with explained(connection, query):
            _register(connection, frames)
            guard.check(connection, query, write=write, files=files)
            statements = connection.extract_statements(query)
        has_attached = any(statement.type == duckdb.StatementType.ATTACH for statement in statements)
        with damage_named(store.path, has_attached=has_attached), explained(connection, query):
            result = _run(connection, statements, parameters)
        # An unfinished result would keep the file locked.
        with closing(result):
            batches = _with_faults_explained(result, connection, query, store.path, has_attached)
            if not write:
                yield batches
                return
            changed = batches.read_all()
    # Committed first, so that a reader who stops early undoes nothing.
    yield changed.to_reader()


def sql_to_file(
    store: Store,
    query: str,
    path: str | os.PathLike[str],
    parameters: Parameters = None,
    *,
    overwrite: bool = False,
    exact: bool = False,
    **options: Unpack[SqlOptions],
) -> int:
    """Stream a query's rows to a .csv, .json, .jsonl or .parquet file, and return their number.

    `exact` leaves CSV cells that a spreadsheet would run, such as =1+1, as they are.
    """
    target = output_file(path, [f".{each}" for each in FILE_FORMATS], store.path, overwrite=overwrite)
    file_format = target.suffix.lower().removeprefix(".")
    with sql_batches(store, query, parameters, **options) as batches, staged(target, overwrite=overwrite) as new:
        try:
            return write_table(new, file_format, batches.schema, batches, exact=exact)
        except pa.ArrowNotImplementedError as error:
            raise LnsdbError(f"{target}: {first_line(error)}. Cast that column to varchar.") from error


def _as_tables(frames: Mapping[str, object] | None) -> dict[str, pa.Table]:
    if frames is None:
        return {}
    if not isinstance(frames, Mapping):
        raise LnsdbError("Give each frame a name, as in {'plays': frame}.")
    return {name: typed_table(frame) for name, frame in frames.items()}


def _register(connection: DuckDBPyConnection, frames: Mapping[str, pa.Table]) -> None:
    """For this connection alone. Under a table's name, a frame would take its place in the views too."""
    for name, table in frames.items():
        if run(connection, "query/relation_named", name=name):
            raise LnsdbError(f'A table or view is called "{name}" already. Give the frame another name.')
        connection.register(name, table)


def _run(
    connection: DuckDBPyConnection, statements: list[duckdb.Statement], parameters: Parameters
) -> pa.RecordBatchReader:
    if not statements:
        raise LnsdbError('The query is empty. Try "select * from song_scores limit 5".')
    *earlier, last = statements
    for statement in earlier:
        connection.execute(statement, _used_by(statement, parameters)).fetchall()
    relation = connection.sql(last, params=_used_by(last, parameters) if earlier else parameters)
    if relation is None:
        return pa.table({}).to_reader()
    return _legible(relation).to_arrow_reader(_ROWS_IN_A_BATCH)


def _with_faults_explained(
    result: pa.RecordBatchReader, connection: DuckDBPyConnection, query: str, path: Path, has_attached: bool
) -> pa.RecordBatchReader:
    names = distinct_names(result.schema.names)

    def batches() -> Iterator[pa.RecordBatch]:
        with damage_named(path, has_attached=has_attached), explained(connection, query):
            for batch in result:
                yield batch.rename_columns(names)

    schema = pa.schema(zip(names, result.schema.types, strict=True))
    return pa.RecordBatchReader.from_batches(schema, batches())


def _legible(relation: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """With text for the types that would reach Arrow as DuckDB's own bytes."""
    casts = ["::varchar" if str(kind) in ("BIGNUM", "BIT", "VARIANT") else "" for kind in relation.types]
    if not any(casts):
        return relation
    columns = enumerate(zip(casts, relation.columns, strict=True), 1)
    return relation.select(", ".join(f"#{at}{cast} as {quoted(name)}" for at, (cast, name) in columns))


def _used_by(statement: duckdb.Statement, parameters: Parameters) -> Parameters:
    """DuckDB refuses values that a statement has no place for, and a script's statements share theirs."""
    if isinstance(parameters, Mapping):
        return {name: value for name, value in parameters.items() if name in statement.named_parameters}
    return parameters if statement.named_parameters else None
