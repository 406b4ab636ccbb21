"""Findings as tables."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

_TEXTS = ("adjusted_for", "matched_on")


def rows_table(rows: Sequence[dict[str, Any]]) -> pa.Table:
    """A table in which a figure that could not be worked out is still a column of numbers."""
    table = pa.Table.from_pylist(rows)
    fields = (
        field.with_type(pa.string() if field.name in _TEXTS else pa.float64()) if field.type == pa.null() else field
        for field in table.schema
    )
    return table.cast(pa.schema(fields))
