"""What a finding can hold equal or be split by: a column of the songs, an expression, a chart, length or decade."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.arguments import Names, as_list
from lnsdb.catalogue import find_chart
from lnsdb.compare.regression import Codes
from lnsdb.errors import LnsdbError
from lnsdb.query import NO_CHART_YEARS, song_cells, song_columns, song_numbers
from lnsdb.store import fetch, quoted

_BUILT_IN = ("genre", "album", "length", "decade")


@dataclass(frozen=True)
class Trait:
    """`cells` has a song_id and its `cell`, a number or a text. `built_in` is lnsdb's own name, or "chart"."""

    name: str
    cells: pa.Table
    built_in: str | None = None

    @property
    def is_number(self) -> bool:
        return pa.types.is_floating(self.cells["cell"].type)

    def of(self, connection: DuckDBPyConnection, items: pa.Table, *, typical: bool = False) -> pa.ChunkedArray:
        """For each item, the cell of the earliest of its `song_ids` that has one, or else their median or commonest."""
        numbered = pa.table({"item": np.arange(len(items)), "song_ids": items["song_ids"]})
        if not typical:
            return fetch(connection, "compare/earliest_cells", items=numbered, cells=self.cells)["cell"]
        return fetch(connection, "compare/typical_cells", items=numbered, cells=self.cells, is_number=self.is_number)[0]


def trait_names(given: Names) -> list[str]:
    """Each once, whatever its case."""
    return list({name.strip().lower(): name.strip() for name in as_list(given)}.values())


def trait(connection: DuckDBPyConnection, name: str, years: pa.Table = NO_CHART_YEARS) -> Trait:
    """A column of the user's own comes before length, decade or a chart. A chart's `years` decide its songs' decade."""
    key, columns = name.lower(), song_columns(connection)
    if key in ("genre", "album") or (key in _BUILT_IN and key not in columns):
        cells = fetch(connection, "compare/built_in_cells", name=key, chart_years=years)
        return Trait(key, cells.rename_columns(["song_id", "cell"]).drop_null(), key)
    if key not in columns and (chart := find_chart(connection, name)):
        return Trait(name, song_cells(connection, quoted(chart.name)), "chart")
    cells = song_cells(connection, name)
    if key in columns and key not in ("artist", "title") and pa.types.is_string(cells["cell"].type):
        with suppress(LnsdbError):  # One "n/a" is enough to make a loaded column of numbers text.
            numbers = song_numbers(connection, name, None).rename_columns(["song_id", "cell"]).drop_null()
            cells = numbers if 2 * len(numbers) > len(cells) else cells
    return Trait(name, cells)


def codes_of(cells: pa.ChunkedArray | pa.Array) -> Codes:
    """Equal cells get the same number, from 0 in order of appearance. Each blank gets one of its own."""
    codes = pc.index_in(cells, pc.unique(cells.drop_null())).fill_null(-1).to_numpy().astype(np.intp)
    blank = codes < 0
    codes[blank] = codes.max(initial=-1) + 1 + np.arange(blank.sum())
    return codes
