"""Rows to standard output, and notes to standard error."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import typer

from lnsdb.cli.options import Format
from lnsdb.cli.wording import as_typed
from lnsdb.messages import Message

if TYPE_CHECKING:
    import pyarrow as pa

    from lnsdb.store import Rows

_WIDEST_CELL = 64
# The last column pushes no other out of line.
_WIDEST_LAST_CELL = 240
_ROWS_ALIGNED_AT_ONCE = 4096
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def note(message: str) -> None:
    print(printable(message.worded(as_typed) if isinstance(message, Message) else message), file=sys.stderr)


def printable(text: str) -> str:
    """Text that cannot break a line or drive the terminal."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, " ", text)


def print_rows(rows: "Rows", output_format: Format) -> None:
    print_batches(rows.columns, rows.table.combine_chunks().to_batches(), output_format)
    for line in rows.notes:
        note(line)


def print_batches(
    names: list[str], batches: Iterable["pa.RecordBatch"], output_format: Format, *, exact: bool = False
) -> None:
    """Print rows as they come. `exact` leaves CSV cells that a spreadsheet would run as they are."""
    if output_format is Format.table:
        chunks = _table_chunks(names, batches)
    else:
        from lnsdb.files import csv_chunks, json_chunks

        is_csv = output_format is Format.csv
        chunks = map(bytes.decode, csv_chunks(names, batches, exact=exact) if is_csv else json_chunks(batches))
    try:
        for text in chunks:
            sys.stdout.write("\n".join(map(printable, text.split("\n"))) if sys.stdout.isatty() else text)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has what it wanted. Left to typer, this would be a failure.
        raise typer.Exit from None


def _table_chunks(names: Sequence[str], batches: Iterable["pa.RecordBatch"]) -> Iterator[str]:
    """Aligned text. The first few thousand rows set the widths, which later rows can only widen."""
    limits = [_WIDEST_CELL] * (len(names) - 1) + [_WIDEST_LAST_CELL]
    headers = [_shortened(name, limit) for name, limit in zip(names, limits, strict=True)]
    widths = list(map(width_of, headers))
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
            width = widths[at] = max([widths[at], *map(width_of, cells)])
            if page is first_page:
                cells = [headers[at], "-" * min(width, _WIDEST_CELL), *cells]
            pad = str.rjust if is_numeric else str.ljust
            columns.append([pad(cell, width + len(cell) - width_of(cell)) for cell in cells])
        yield "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def _cells(name: str, column: "pa.Array") -> tuple[list[str], bool]:
    """A column as text, and whether it is of numbers."""
    from pyarrow import types

    is_integer = types.is_integer(column.type)
    if types.is_floating(column.type):
        decimals = 2 if name.endswith("lns") else 4
        return ["" if value is None else _rounded(value, decimals) for value in column.to_pylist()], True
    if not is_integer and not types.is_string(column.type):
        from lnsdb.files import text_cells

        return [text or "" for text in text_cells(column).to_pylist()], types.is_decimal(column.type)
    return ["" if value is None else str(value) for value in column.to_pylist()], is_integer


def _rounded(value: float, decimals: int) -> str:
    """A small p-value must not read as zero."""
    return f"{value:.1e}" if 0 < abs(value) < 1e-4 or abs(value) >= 1e16 else f"{value:.{decimals}f}"


def _shortened(text: str, limit: int) -> str:
    return printable(text if len(text) <= limit else text[: limit - 1] + "…")


def width_of(text: str) -> int:
    """The columns that text takes in a terminal."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
