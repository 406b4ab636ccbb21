"""Numbers as people type them. The macros plain_number and number_style read a cell; its column picks the mark."""

from dataclasses import dataclass, field
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.formats import name_of
from lnsdb.store import build_definitions, fetch, run
from lnsdb.wording import quoted_names


def number_sandbox() -> duckdb.DuckDBPyConnection:
    """An empty database that has the macros, and can reach no file."""
    no_extensions = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    connection = duckdb.connect(config={"threads": 1, "python_enable_replacements": False, **no_extensions})
    # In this order, or DuckDB would still let SQL write in the folder where it spills.
    connection.execute("set temp_directory = ''; set enable_external_access = false; set lock_configuration = true")
    build_definitions(connection, ["number_style"])
    return connection


@dataclass
class NumberStyle:
    """What a column's cells say of its decimal mark: an example of each `number_style` among them."""

    examples: dict[str, str] = field(default_factory=dict)

    def add(self, connection: duckdb.DuckDBPyConnection, cells: pa.Array) -> None:
        self.examples = dict(run(connection, "files/number_styles", cells=pa.table({"cell": cells}))) | self.examples

    @property
    def mark(self) -> str:
        return "," if "comma" in self.examples and "point" not in self.examples else "."

    @property
    def is_mixed(self) -> bool:
        return self.examples.keys() >= {"point", "comma"}

    @property
    def is_ambiguous(self) -> bool:
        return self.examples.keys() & {"point", "comma", "either"} == {"either"}

    def doubt(self, name: str) -> str:
        column = f"The column {quoted_names([name])}"
        if self.is_mixed:
            return f"{column} has both decimal points ({self.examples['point']}) and commas ({self.examples['comma']})."
        example = self.examples["either"]
        return (
            f"{column} could have either decimal mark, and {example} was read as {example.replace(',', '')}. "
            "If that is wrong, save it with decimal points and nothing between thousands."
        )


def numbers(records: pa.Table | pa.RecordBatch, role: str, source: Any, *, whole: bool = False) -> pa.Array:
    """A text column that must hold numbers, as float64, or as int64 if `whole`. Gaps stay null.

    Ranks may be written #1, 1. or 1st.
    """
    column = records[role].combine_chunks() if isinstance(records, pa.Table) else records[role]
    if pc.all(pc.match_substring_regex(column, r"^\d{1,15}$"), min_count=0).as_py():
        return column.cast(pa.int64() if whole else pa.float64())
    cells = pc.replace_substring_regex(pc.utf8_normalize(column, "NFKC"), r"^(?:#|No\.) ?(\d)", r"\1")
    cells = pc.replace_substring_regex(cells, r"(\d)(?:st|nd|rd|th|\.)$", r"\1")
    with number_sandbox() as connection:
        style = NumberStyle()
        style.add(connection, cells)
        mark = style.mark
        # Among whole numbers a point parts thousands, unless all have the same three decimals.
        if whole and style.is_ambiguous and "." in style.examples["either"]:
            mark = "." if pc.all(pc.ends_with(cells, ".000")).as_py() else ","
        values, gaps = fetch(connection, "files/numbers", cells=pa.table({"cell": cells}), mark=mark).columns
    if whole:
        fits = pc.and_(pc.equal(pc.floor(values), values), pc.less(pc.abs(values), 2.0**53))
        values = pc.if_else(fits, values, None).cast(pa.int64())
    if (row := pc.index(pc.and_not(values.is_null(), gaps), True).as_py()) >= 0:
        raise LnsdbError(
            f"{name_of(source)}, record {records['position'][row]}: the {role} {quoted_names([column[row].as_py()])} "
            f"is not a {'whole ' if whole else ''}number written like the others. Correct it."
        )
    return values.combine_chunks()
