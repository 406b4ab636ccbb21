"""The inputs other than songs: any format, as one text column for each role."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.cells import as_name, without_point_zero
from lnsdb.files.readers.formats import read_records
from lnsdb.files.readers.headers import Request
from lnsdb.files.readers.numbers import numbers


def read_table(
    source: Any,
    roles: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str],
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
    offers: Collection[str] = Request.offers,
) -> pa.Table:
    """A file's or a frame's records: a trimmed text column for each role, and `position`, from 1. No row of totals.

    `roles` gives each role's usual headers, best first; those joined by "|" are equally good, and so
    ambiguous together. `columns` gives the user's own headers, and `table` a sheet or a SQLite table.
    `offers` says which of those two the verb has.
    """
    request = Request(roles, required, columns or {}, table, encoding=encoding, offers=offers)
    schema = pa.schema(dict.fromkeys(roles, pa.string()) | {"position": pa.int64()})
    batches = []
    for cells, picked, positions, *_ in read_records(source, request):
        batch = dict.fromkeys(roles, pa.nulls(cells.num_rows, pa.string()))
        batch |= {role: as_name(cells[header].combine_chunks()) for role, header in picked.items()}
        if "id" in batch:  # Spelled as the songs' own ids are.
            batch["id"] = without_point_zero(batch["id"])
        batches.append(pa.record_batch(batch | {"position": np.array(positions)}, schema=schema))
    request.check_applied()
    records = pa.Table.from_batches(batches, schema)
    return records.slice(0, records.num_rows - _ends_in_total(records, roles))


def _ends_in_total(records: pa.Table, roles: Mapping[str, Sequence[str]]) -> bool:
    """Whether the last row is a spreadsheet's "Total" of a column, and not an entry of that name."""
    last = {role: records[role][-1].as_py() or "" for role in roles if records.num_rows > 2}
    if not any(re.fullmatch(r"(grand )?totals?:?|sum", cell, re.IGNORECASE) for cell in last.values()):
        return False
    for role in last:
        with suppress(LnsdbError):
            *entries, total = numbers(records, role, "").fill_null(0).to_pylist()
            if total and math.isclose(total, sum(entries), rel_tol=1e-6):
                return True
    return False
