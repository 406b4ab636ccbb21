"""Numbers as people type them. The macros plain_number and number_style read a cell; its file picks the mark."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.formats import name_of
from lnsdb.store import OFFLINE, SANDBOX, build_definitions, fetch, run
from lnsdb.wording import quoted_names


def number_sandbox(*other_macros: str) -> duckdb.DuckDBPyConnection:
    """An empty database that has the macros, and can reach no file."""
    connection = duckdb.connect(config={**OFFLINE, "threads": 1})
    connection.execute("set temp_directory = ''")  # Or DuckDB would still let SQL write in the folder where it spills.
    for name, setting in SANDBOX.items():
        connection.execute(f"set {name} = {setting}")
    build_definitions(connection, ["number_style", "spelled_number", "telling_number", *other_macros])
    return connection


@dataclass
class NumberStyle:
    """What one file's column says of its decimal mark: how many cells have each `number_style`, and one of them."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    @property
    def has_decimal_comma(self) -> bool:
        return not self.counts["point"] and self.counts["comma"] >= max(self._commas_needed, 1)

    @property
    def is_mixed(self) -> bool:
        return bool(self.counts["point"] and self.counts["comma"])

    @property
    def is_open(self) -> bool:
        """Whether more cells could change how those so far are read."""
        return not self.counts["point"] and self._commas_needed > self.counts["comma"]

    @property
    def _commas_needed(self) -> float:
        """A slip of the finger overturns nothing. But of numbers with three decimals, a tenth drop a final 0."""
        return self.counts["maybe point"] + min(self.counts["maybe comma"], max(2, self.counts["maybe comma"] / 20))

    def fault(self, name: str) -> str | None:
        """Why the column cannot be read as numbers, if that is so."""
        column, examples = f"The column {quoted_names([name])}", self.examples
        if self.is_mixed:
            return f"{column} has both decimal points ({examples['point']}) and commas ({examples['comma']})."
        if self.counts["comma"] and self.is_open:
            other = examples.get("maybe comma") or examples["maybe point"]
            return f"{column} has {examples['comma']}, which would change how more cells, such as {other}, are read."
        return None

    def doubt(self, name: str) -> str | None:
        """A note, if commas were taken to part thousands on little evidence, or points that may do so were not."""
        if self.has_decimal_comma:
            return None
        either = f"The column {quoted_names([name])} could have either decimal mark, and"
        if self.counts["maybe comma"] > self.counts["point"]:
            example = self.examples["maybe comma"]
            return (
                f"{either} {example} was read as {example.replace(',', '')}. "
                "If that is wrong, save it with decimal points and nothing between thousands."
            )
        # Whatever keeps the last 0 of 1.250 would write 950 as 950.000.
        example = self.examples.get("maybe point", "")
        if example.endswith("0") and self.counts["plain"] and not self.counts["point"]:
            return (
                f"{either} {example} was read as a decimal. If that is wrong, save it with nothing between thousands."
            )
        return None


class ColumnStyles(defaultdict[int, NumberStyle]):
    """A column's style in each source."""

    def __init__(self) -> None:
        super().__init__(NumberStyle)

    def add(self, connection: duckdb.DuckDBPyConnection, cells: pa.Array, sources: pa.Array) -> None:
        rows = run(connection, "files/number_styles", cells=pa.table({"cell": cells, "source": sources}))
        for source, style, count, example in rows:
            self[source].counts[style] += count
            self[source].examples.setdefault(style, example)


def read_numbers(connection: duckdb.DuckDBPyConnection, cells: pa.Array, has_decimal_comma: pa.Array) -> pa.Table:
    """Each cell `spelled` so that it casts, its `number`, and whether it `is_no_number` though filled."""
    return fetch(connection, "files/numbers", cells=pa.table({"cell": cells, "has_decimal_comma": has_decimal_comma}))


def numbers(
    records: pa.Table | pa.RecordBatch,
    role: str,
    source: Any,
    *,
    whole: bool = False,
    has_decimal_comma: bool | None = None,
) -> pa.Array:
    """A text column that must hold numbers, as float64, or as int64 if `whole`. Gaps stay null.

    Ranks may be written #1, 1. or 1st. The cells decide their decimal mark, unless it is given.
    """
    column = records[role].combine_chunks() if isinstance(records, pa.Table) else records[role]
    if pc.all(pc.match_substring_regex(column, r"^\d{1,15}$"), min_count=0).as_py():
        return column.cast(pa.int64() if whole else pa.float64())
    cells = pc.replace_substring_regex(pc.utf8_normalize(column, "NFKC"), r"^(?:#|No\.) ?(\d)", r"\1")
    cells = pc.replace_substring_regex(cells, r"(\d)(?:st|nd|rd|th|\.)$", r"\1")
    with number_sandbox() as connection:
        if has_decimal_comma is None:
            (styles := ColumnStyles()).add(connection, cells, pa.repeat(0, len(cells)))
            has_decimal_comma = (style := styles[0]).has_decimal_comma
            # Among whole numbers a point parts thousands, unless all have the same three decimals.
            if whole and style.is_open and not style.counts["maybe comma"]:
                has_decimal_comma = not pc.all(pc.ends_with(cells, ".000")).as_py()
        read = read_numbers(connection, cells, pa.repeat(has_decimal_comma, len(cells)))
    values = read["number"]
    fits = pc.and_(pc.equal(pc.floor(values), values), pc.less(pc.abs(values), 2.0**53))
    is_unfit = pc.or_(read["is_no_number"], pc.invert(fits if whole else pc.is_finite(values)).fill_null(False))
    if (row := pc.index(is_unfit, True).as_py()) >= 0:
        raise LnsdbError(
            f"{name_of(source)}, record {records['position'][row]}: the {role} {quoted_names([column[row].as_py()])} "
            f"is not a {'whole ' if whole else ''}number written like the others. Correct it."
        )
    return values.combine_chunks().cast(pa.int64() if whole else pa.float64())
