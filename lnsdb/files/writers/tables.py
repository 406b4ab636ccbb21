"""Streams of batches as CSV, JSON, JSON Lines or Parquet."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.files.writers.cells import csv_cells, joined, json_cells

Batches = Iterable[pa.RecordBatch]

FILE_FORMATS = ("csv", "json", "jsonl", "parquet")
_ROWS_AS_TEXT_AT_ONCE = 32_768
_ROWS_IN_A_GROUP = 1 << 20
_BYTES_IN_A_GROUP = 64 << 20


def csv_chunks(names: list[str], batches: Batches, *, exact: bool = False) -> Iterator[bytes]:
    yield (",".join(csv_cells(pa.array(names, pa.string()), exact=exact).to_pylist()) + "\n").encode()
    for batch in _slices(batches):
        cells = [csv_cells(column, exact=exact) for column in batch.columns]
        if len(cells) == 1:  # Readers skip an empty line.
            cells[0] = pc.replace_substring_regex(cells[0], "^$", '""')
        yield _bytes_of(joined(joined(*cells, separator=","), "\n"))


def json_chunks(batches: Batches) -> Iterator[bytes]:
    """One array, with an object on each line."""
    opening = b"["
    for batch in _slices(batches):
        yield opening + _bytes_of(joined(",\n", _objects(batch)))[1:]
        opening = b","
    yield b"[]\n" if opening == b"[" else b"\n]\n"


def write_table(
    path: Path,
    file_format: str,
    schema: pa.Schema,
    batches: Batches,
    *,
    exact: bool = False,
    rising: Collection[str] = (),
) -> int:
    """Write a file in one of FILE_FORMATS, and return its number of rows.

    `exact` is as in `csv_cells`. Parquet stores the `rising` integer columns as differences.
    """
    rows = 0

    def counted() -> Iterator[pa.RecordBatch]:
        nonlocal rows
        for batch in batches:
            rows += len(batch)
            yield batch

    with path.open("wb") as file:
        if file_format == "parquet":
            _write_parquet(file, schema, counted(), rising)
        elif file_format == "csv":
            file.writelines(csv_chunks(schema.names, counted(), exact=exact))
        elif file_format == "json":
            file.writelines(json_chunks(counted()))
        else:
            file.writelines(_bytes_of(joined(_objects(batch), "\n")) for batch in _slices(counted()))
    return rows


def _write_parquet(file: BinaryIO, schema: pa.Schema, batches: Batches, rising: Collection[str]) -> None:
    import pyarrow.parquet as pq

    encodings = {
        f"{field.name}.list.element" if pa.types.is_list(field.type) else field.name: "DELTA_BINARY_PACKED"
        for field in schema
        if field.name in rising
    }
    others = [name for name in schema.names if name not in rising]
    options = {"column_encoding": encodings, "use_dictionary": others} if encodings else {}
    with pq.ParquetWriter(file, schema, compression="zstd", **options) as writer:
        for group in _row_groups(batches):
            # In one piece, so that the bytes do not depend on how the rows arrived.
            writer.write_table(group.combine_chunks(), row_group_size=len(group))


def _row_groups(batches: Batches) -> Iterator[pa.Table]:
    held: list[pa.RecordBatch] = []
    rows = size = 0
    for batch in batches:
        held.append(batch)
        rows, size = rows + len(batch), size + batch.nbytes
        if rows >= _ROWS_IN_A_GROUP or size >= _BYTES_IN_A_GROUP:
            yield pa.Table.from_batches(held)
            held, rows, size = [], 0, 0
    if rows:
        yield pa.Table.from_batches(held)


def _slices(batches: Batches) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        for start in range(0, len(batch), _ROWS_AS_TEXT_AT_ONCE):
            yield batch.slice(start, _ROWS_AS_TEXT_AT_ONCE)


def _objects(batch: pa.RecordBatch) -> pa.Array:
    keys = json_cells(pa.array(batch.schema.names, pa.string())).to_pylist()
    pairs = (joined(f"{key}: ", json_cells(column)) for key, column in zip(keys, batch.columns, strict=True))
    return joined("{", joined(*pairs, separator=", "), "}")


def _bytes_of(lines: pa.Array) -> bytes:
    _, offsets, data = lines.buffers()
    ends = memoryview(offsets).cast("q")
    return data[ends[lines.offset] : ends[lines.offset + len(lines)]].to_pybytes()
