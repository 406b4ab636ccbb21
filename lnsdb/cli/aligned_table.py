"""Rows as aligned text, for --format table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from rich.cells import cell_len

from lnsdb.wording import printable

if TYPE_CHECKING:
    import pyarrow as pa

_WIDEST_CELL = 64
# The last column pushes no other out of line.
_WIDEST_LAST_CELL = 240
_ROWS_ALIGNED_AT_ONCE = 4096


def table_chunks(names: Sequence[str], batches: Iterable["pa.RecordBatch"]) -> Iterator[str]:
    """The first few thousand rows set the widths, which later rows can only widen."""
    limits = [_WIDEST_CELL] * (len(names) - 1) + [_WIDEST_LAST_CELL]
    headers = [_shortened(name, limit) for name, limit in zip(names, limits, strict=True)]
    widths = list(map(cell_len, headers))
    pages = (
        [_cells(name, column) for name, column in zip(names, page.columns, strict=True)]
        for batch in batches
        for start in range(0, len(batch), _ROWS_ALIGNED_AT_ONCE)
        if len(page := batch.slice(start, _ROWS_ALIGNED_AT_ONCE))
    )
    first_page: list[tuple[list[str], bool]] = next(pages, [([], False)] * len(names))
    for page in chain([first_page], pages):
        columns = []
        for at, (texts, is_numeric) in enumerate(page):
            cells = [_shortened(text, limits[at]) for text in texts]
            width = widths[at] = max([widths[at], *map(cell_len, cells)])
            if page is first_page:
                cells = [headers[at], "-" * min(width, _WIDEST_CELL), *cells]
            pad = str.rjust if is_numeric else str.ljust
            columns.append([pad(cell, width + len(cell) - cell_len(cell)) for cell in cells])
        yield "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def _cells(name: str, column: "pa.Array") -> tuple[list[str], bool]:
    """A column as text, and whether it is of numbers."""
    from pyarrow import types

    from lnsdb.files import is_number, text_cells

    if types.is_floating(column.type):
        decimals = 2 if name.endswith("lns") else 4
        return ["" if value is None else _rounded(value, decimals) for value in column.to_pylist()], True
    return [text or "" for text in text_cells(column).to_pylist()], is_number(column.type)


def _rounded(value: float, decimals: int) -> str:
    """A small p-value must not read as zero."""
    return f"{value:.1e}" if 0 < abs(value) < 1e-4 or abs(value) >= 1e16 else f"{value:.{decimals}f}"


def _shortened(text: str, limit: int) -> str:
    return printable(text if len(text) <= limit else text[: limit - 1] + "…")
