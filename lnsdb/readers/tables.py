"""The inputs other than songs: any format, as one text column for each role."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from lnsdb.readers.cells import trimmed, without_point_zero
from lnsdb.readers.files import checksum
from lnsdb.readers.formats import read_records
from lnsdb.readers.headers import ARTIST_HEADERS, ID_HEADERS, TITLE_HEADERS, Request
from lnsdb.readers.numbers import numbers

__all__ = [
    "ARTIST_HEADERS",
    "ID_HEADERS",
    "TITLE_HEADERS",
    "checksum",
    "numbers",
    "read_batches",
    "read_table",
]


def read_batches(
    source: Any,
    roles: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str],
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
) -> Iterator[pa.RecordBatch]:
    """A file's or a frame's records: a trimmed text column for each role, and `position`, from 1.

    `roles` gives each role's usual headers, best first; those joined by "|" are equally good, and so
    ambiguous together. `columns` gives the user's own headers, and `table` a sheet or a SQLite table.
    """
    for cells, picked, first, _ in read_records(source, Request(roles, required, columns or {}, table)):
        batch = dict.fromkeys(roles, pa.nulls(cells.num_rows, pa.string()))
        batch |= {role: trimmed(cells[header].combine_chunks()) for role, header in picked.items()}
        if "id" in batch:  # Spelled as the songs' own ids are.
            batch["id"] = without_point_zero(batch["id"])
        yield pa.record_batch(
            batch | {"position": np.arange(first, first + cells.num_rows)}, schema=_schema(roles)
        )


def read_table(
    source: Any,
    roles: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str],
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
) -> pa.Table:
    """All that `read_batches` yields."""
    batches = read_batches(source, roles, required=required, columns=columns, table=table)
    return pa.Table.from_batches(batches, _schema(roles))


def _schema(roles: Mapping[str, Sequence[str]]) -> pa.Schema:
    return pa.schema(dict.fromkeys(roles, pa.string()) | {"position": pa.int64()})
