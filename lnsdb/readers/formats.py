"""Any file or frame as numbered records of text, under their own headers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.readers.cells import BATCH_BYTES, BATCH_ROWS, as_text, small_slices, strings
from lnsdb.readers.files import TextStream, kind_by_content, split_name
from lnsdb.readers.headers import Request, distinct


class Records(NamedTuple):
    cells: pa.Table
    picked: dict[str, str]  # The header of each role.
    first_position: int
    fraction_read: float


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def name_of(source: Any) -> str:
    return os.fspath(source) if is_path(source) else f"<{type(source).__name__}>"


@contextmanager
def faults_named(name: str) -> Iterator[None]:
    """Turn what the system or a library says of a bad file into a message for the user."""
    try:
        yield
    except FileNotFoundError as error:
        raise LnsdbError(f"{error.filename or name}: no such file or folder. Check the path.") from None
    except (OSError, UnicodeError, RecursionError, pa.ArrowException) as error:
        if isinstance(error, OSError) and error.filename:
            raise LnsdbError(
                f"{error.filename}: {error.strerror}. Check the path and its permissions."
            ) from None
        cause = " ".join(str(error).split()).rstrip(".")[:200]
        raise LnsdbError(f"{name}: damaged or cut short ({cause}). Save or fetch it again.") from None


def read_records(source: Any, request: Request) -> Iterator[Records]:
    """A source's records in small batches. Wholly empty rows are no records."""
    name = name_of(source)
    position = 1
    with faults_named(name):
        for table, fraction in _read_file(name, request) if is_path(source) else _read_frame(source):
            for part in small_slices(table) if table.num_rows else [table]:
                columns = [as_text(column.combine_chunks()) for column in part.columns]
                cells = _unwrapped(pa.table(columns, names=distinct(part.column_names)), request)
                picked = request.pick(name, cells.column_names)
                cells = _without_empty_rows(cells)
                if cells.num_rows:
                    yield Records(cells, picked, position, fraction)
                    position += cells.num_rows


def _read_file(name: str, request: Request) -> Iterator[tuple[pa.Table, float]]:
    with Path(name).open("rb") as file:
        if not file.seekable():
            raise LnsdbError(f"{name}: a table cannot be read from a pipe. Save it to a file first.")
        head = file.read(64)
    kind = kind_by_content(head) or split_name(name)[1]
    if kind == "parquet":
        yield from _read_parquet(name)
    elif kind == "arrow":
        with Path(name).open("rb") as file, pa.ipc.open_file(file) as reader:
            for index in range(count := reader.num_record_batches):
                yield pa.table(reader.get_batch(index)), (index + 1) / count
    elif kind in ("workbook", "sqlite"):
        from lnsdb.readers.sheets import read_sqlite, read_workbook

        yield from (read_workbook if kind == "workbook" else read_sqlite)(name, request)
    else:
        from lnsdb.readers.delimited import read_delimited
        from lnsdb.readers.json_files import read_json

        stream = TextStream(name)
        for table in (read_json if kind == "json" else read_delimited)(name, stream, request):
            yield table, stream.fraction_read


def _read_parquet(name: str) -> Iterator[tuple[pa.Table, float]]:
    import pyarrow.parquet as pq

    with pa.OSFile(os.fsencode(name)) as file:
        parquet = pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
        rows = parquet.metadata.num_rows
        size = sum(
            parquet.metadata.row_group(group).total_byte_size for group in range(parquet.num_row_groups)
        )
        yield parquet.schema_arrow.empty_table(), 0
        read = 0
        batch_rows = min(max(int(0.8 * BATCH_BYTES * rows / (size or 1)), 1), BATCH_ROWS)
        for batch in parquet.iter_batches(batch_rows, use_threads=False):
            read += batch.num_rows
            yield pa.table(batch), read / rows


def _read_frame(frame: Any) -> Iterator[tuple[pa.Table, float]]:
    if hasattr(frame, "iloc") and hasattr(frame, "columns"):
        yield from _read_pandas(frame)
        return
    if hasattr(frame, "collect"):
        frame = frame.collect()
    try:
        reader = pa.RecordBatchReader.from_stream(frame)
    except (TypeError, pa.ArrowInvalid):
        raise LnsdbError(
            f"{name_of(frame)} cannot be read. Pass a path, a data frame, or an Arrow table or reader."
        ) from None
    # Slices of string views share their text, and so would never seem small.
    plain = pa.schema(
        field.with_type(pa.large_string()) if pa.types.is_string_view(field.type) else field
        for field in reader.schema
    )
    yield plain.empty_table(), 0
    rows, read = getattr(frame, "shape", [0])[0], 0
    for batch in reader:
        for start in range(0, batch.num_rows, BATCH_ROWS):
            part = pa.table(batch.slice(start, BATCH_ROWS).cast(plain))
            read += part.num_rows
            yield part, read / rows if rows else 0


def _read_pandas(frame: Any) -> Iterator[tuple[pa.Table, float]]:
    """Column by column, since one may mix text and numbers, which Arrow refuses."""
    for start in range(0, len(frame) or 1, BATCH_ROWS):
        part = frame.iloc[start : start + BATCH_ROWS]
        if named := [level for level in part.index.names if level is not None and level not in part.columns]:
            part = part.reset_index(named)
        columns = []
        for _, column in part.items():
            try:
                columns.append(pa.array(column))
            except (pa.ArrowException, OverflowError, UnicodeError):
                columns.append(strings(column.astype(object).where(column.notna(), None).tolist()))
        yield pa.table(columns, names=list(map(str, part.columns))), (start + len(part)) / (len(frame) or 1)


def _unwrapped(cells: pa.Table, request: Request) -> pa.Table:
    """With the fields of an object such as "metadata" as columns such as "metadata.artist"."""
    for header in cells.column_names:
        if request.opens(header) and pc.all(pc.starts_with(cells[header], "{")).as_py():
            from lnsdb.readers.json_files import fields_of

            if fields := fields_of(cells[header]):
                columns = dict(zip(cells.column_names, cells.columns, strict=True))
                del columns[header]
                cells = pa.table(columns | {f"{header}.{key}": fields[key] for key in fields.column_names})
    return cells


def _without_empty_rows(cells: pa.Table) -> pa.Table:
    filled = np.zeros(cells.num_rows, bool)
    for column in sorted(cells.columns, key=lambda column: column.nbytes):
        blank = pc.or_(pc.utf8_is_space(column), pc.equal(column, ""))
        filled |= ~blank.fill_null(True).to_numpy()
        if filled.all():
            return cells
    return cells.filter(filled)
