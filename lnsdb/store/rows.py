"""What a verb returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow as pa


@dataclass(frozen=True, repr=False)
class Rows:
    """A table in memory, with remarks on it and, if it is a finding, its `reading` in a sentence.

    Iterating gives tuples.
    """

    table: "pa.Table"
    notes: Sequence[str] = ()
    reading: str | None = None

    def __post_init__(self) -> None:
        if (names := distinct_names(self.columns)) != self.columns:
            object.__setattr__(self, "table", self.table.rename_columns(names))

    @property
    def columns(self) -> list[str]:
        return self.table.column_names

    def __len__(self) -> int:
        return self.table.num_rows

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        for batch in self.table.to_batches(8192):
            yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    def fetchone(self) -> tuple[Any, ...] | None:
        """The next row, or None after the last."""
        return next(self._unfetched, None)

    def fetchmany(self, size: int = 1) -> list[tuple[Any, ...]]:
        return list(islice(self._unfetched, size))

    def fetchall(self) -> list[tuple[Any, ...]]:
        """The rows not yet fetched. The next fetch starts again from the first."""
        rows = list(self._unfetched)
        del self.__dict__["_unfetched"]
        return rows

    @cached_property
    def _unfetched(self) -> Iterator[tuple[Any, ...]]:
        return iter(self)

    def __getstate__(self) -> dict[str, Any]:
        """An iterator cannot be pickled."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def dicts(self) -> list[dict[str, Any]]:
        return self.table.to_pylist()

    def arrow(self) -> "pa.Table":
        return self.table

    def df(self) -> "pandas.DataFrame":
        """The rows as a pandas frame, with DuckDB's types (integers stay whole beside NULLs). It needs pandas."""
        import duckdb

        if not self.columns:
            return self.table.to_pandas()
        with duckdb.connect() as connection:
            return connection.from_arrow(self.table).df()

    fetchdf = df
    to_arrow_table = arrow

    def pl(self) -> "polars.DataFrame":
        """The rows as a Polars frame. Polars must be installed."""
        import polars

        return polars.DataFrame(self.table)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)

    def __repr__(self) -> str:
        shown = [repr(row) for row in self.table.slice(0, 10).to_pylist()]
        more = [f"... {len(self):,} rows in all"] if len(self) > len(shown) else []
        return (
            "\n".join([*shown, *more, *filter(None, [self.reading]), *self.notes])
            or f"no rows of {', '.join(self.columns)}"
        )


def distinct_names(names: Sequence[str]) -> list[str]:
    """Repeated names numbered, as in lns, lns_1. Objects and data frames would lose such columns."""
    reserved = set(names)
    distinct: dict[str, None] = {}
    for name in names:
        free, number = name, 0
        while free in distinct or (number and free in reserved):
            number += 1
            free = f"{name}_{number}"
        distinct[free] = None
    return list(distinct)
