"""A release on disk, checked before anything in it is believed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection
from pyarrow import csv

from lnsdb import __version__
from lnsdb.errors import LnsdbError
from lnsdb.files import without_formula_guard
from lnsdb.release.format import CHECKSUMS, DESCRIPTOR, FIELD_TYPES, FORMAT_VERSION, verified_files
from lnsdb.store import append, first_line
from lnsdb.wording import quoted_names

_REQUIRED = ("song_scores", "words", "bags", "frequencies")
_ROWS_IN_A_BATCH = {"bags": 1 << 19, "song_texts": 4096}
_CSV_BLOCK_BYTES = 8 << 20
_MALFORMED = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    OverflowError,
    RecursionError,
    pa.ArrowException,
    duckdb.DataError,
    duckdb.IntegrityError,
    duckdb.ProgrammingError,
)


class Release:
    """`method` tells how its scores were made, and `rows` counts each of its tables."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        vouched = verified_files(folder)
        self._require_listed(DESCRIPTOR, vouched)
        with self.checking():
            package = json.loads((folder / DESCRIPTOR).read_bytes())
            self.method: dict[str, Any] = package["lnsdb"]
            if self.method["format_version"] > FORMAT_VERSION:
                raise LnsdbError(
                    f"{folder}: a release of format {self.method['format_version']}, from a newer lnsdb. "
                    f"This one ({__version__}) reads format {FORMAT_VERSION}. Upgrade lnsdb to load it."
                )
            self._resources = {resource["name"]: resource for resource in package["resources"]}
            for resource in self._resources.values():
                self._require_listed(resource["path"], vouched)
            self.rows = {name: int(self._resources[name]["rows"]) for name in (*_REQUIRED, *self._resources)}
        expected = {CHECKSUMS} | {name.partition("/")[0] for name in vouched}
        strays = sorted(path.name for path in folder.iterdir() if path.name not in expected and path.name[0] != ".")
        self.notes = [f"Not read, because {CHECKSUMS} does not list them: {quoted_names(strays)}."] if strays else []

    @contextmanager
    def checking(self, table: str | None = None) -> Iterator[None]:
        """Name the file in any fault. Checksums show that it is as it was published, not that it makes sense."""
        try:
            yield
        except _MALFORMED as error:
            name = self._resources[table]["path"] if table else DESCRIPTOR
            cause = f"no {error}" if isinstance(error, KeyError) else first_line(error)[:200].rstrip(".")
            raise LnsdbError(f"{self.folder / name}: not as lnsdb writes it ({cause}). Export it again.") from error

    def batches(self, table: str) -> Iterator[pa.RecordBatch]:
        import pyarrow.parquet as pq

        resource = self._resources[table]
        with (self.folder / resource["path"]).open("rb") as file:
            if resource["format"] == "parquet":
                parquet = pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
                yield from parquet.iter_batches(_ROWS_IN_A_BATCH.get(table, 65_536))
            else:
                yield from _csv_batches(file, self._schema(table))

    def read(self, table: str) -> pa.Table:
        """The whole of a table that does not grow with the number of songs."""
        schema = self._schema(table)
        return pa.Table.from_batches([batch.cast(schema) for batch in self.batches(table)], schema)

    def copy(self, table: str, connection: DuckDBPyConnection, *, into: str) -> None:
        """Make a temporary table of the caller's from a large one, since DuckDB can spill that to disk."""
        connection.register("no_rows", self._schema(table).empty_table())
        connection.execute(f"create temp table {into} as from no_rows")
        for batch in self.batches(table):
            append(connection, into, batch)

    def _schema(self, table: str) -> pa.Schema:
        fields = self._resources[table]["schema"]["fields"]
        return pa.schema((field["name"], FIELD_TYPES[field["type"]]) for field in fields)

    def _require_listed(self, name: str, vouched: set[str]) -> None:
        if name not in vouched:
            raise LnsdbError(
                f"{self.folder / CHECKSUMS}: does not list {name}, which is needed. Fetch the release again."
            )


def _csv_batches(file: Any, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    # Lists are JSON text.
    types = {field.name: pa.string() if pa.types.is_list(field.type) else field.type for field in schema}
    reader = csv.open_csv(
        file,
        csv.ReadOptions(column_names=schema.names, skip_rows_after_names=1, block_size=_CSV_BLOCK_BYTES),
        csv.ParseOptions(newlines_in_values=True),
        csv.ConvertOptions(
            column_types=types, null_values=[""], strings_can_be_null=True, quoted_strings_can_be_null=False
        ),
    )
    for batch in reader:
        columns = []
        for field, column in zip(schema, batch.columns, strict=True):
            if pa.types.is_list(field.type):
                column = pa.array(map(json.loads, column.to_pylist()), field.type)
            columns.append(without_formula_guard(column) if field.type == pa.string() else column)
        yield pa.record_batch(columns, schema=schema)
