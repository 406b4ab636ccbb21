"""Rows to standard output, and notes to standard error. All that a command prints passes through here."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING

import typer
from rich.cells import cell_len

from lnsdb.cli.options import Format
from lnsdb.cli.wording import worded
from lnsdb.errors import LnsdbError

if TYPE_CHECKING:
    import pyarrow as pa

    from lnsdb.store import Rows

_WIDEST_CELL = 64
# The last column pushes no other out of line.
_WIDEST_LAST_CELL = 240
_ROWS_ALIGNED_AT_ONCE = 4096
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
# Of these, what a terminal acts on and CSV has no use for.
_TERMINAL_CODES = "[\x00-\x08\x0b\x0c\x0e-\x1f\x90\x98\x9b\x9d-\x9f]"
_SHOWN_OF_A_KIND = 10


def printable(text: str) -> str:
    """Text that cannot break a line or drive the terminal."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, " ", text)


def note_figure(figure: object) -> None:
    if figure:
        note(f"Wrote {figure}.")


def note(*messages: str) -> None:
    for message in messages:
        print(printable(worded(message)), file=sys.stderr)


def print_lines(*lines: str) -> None:
    write("".join(f"{printable(worded(line))}\n" for line in lines))


def write(text: str) -> None:
    """Print text that is known to be safe where it goes."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Python would try again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # The reader has what it wanted.
            raise typer.Exit from None
        raise LnsdbError(f"Standard output cannot be written: {error.strerror}.") from error


def print_rows(rows: "Rows", output_format: Format, *, hide_if_blank: Iterable[str] = ()) -> None:
    if output_format == "table":
        blank = [name for name in hide_if_blank if rows.table[name].null_count == len(rows)]
        rows = replace(rows, table=rows.table.drop_columns(blank))
    print_batches(rows.columns, rows.table.combine_chunks().to_batches(), output_format)
    note(*rows.notes)


def print_first_of_each(column: str, rows: "Rows", output_format: Format, *, everything: bool) -> None:
    """As a table, only the first rows of each run of one value in the column, and nothing if there are none."""
    shown = rows
    if output_format == "table" and not everything and len(rows):
        runs = groupby(enumerate(rows.table[column].to_pylist()), key=lambda row: row[1])
        shown = replace(rows, table=rows.table.take([at for _, run in runs for at, _ in islice(run, _SHOWN_OF_A_KIND)]))
    if len(rows) or output_format != "table":
        print_rows(shown, output_format, hide_if_blank=rows.columns)
    if len(shown) < len(rows):
        note(f"These are the first {_SHOWN_OF_A_KIND} of each kind. --all lists every {column}.")


def print_batches(
    names: list[str], batches: Iterable["pa.RecordBatch"], output_format: Format, *, exact: bool = False
) -> None:
    """Print rows as they come. `exact` leaves CSV cells as they are, except on a terminal."""
    from lnsdb.files import csv_chunks, json_chunks

    if output_format == "table":
        chunks = _table_chunks(names, batches)
    elif output_format == "json":
        chunks = map(bytes.decode, json_chunks(batches))
    else:
        chunks = map(bytes.decode, csv_chunks(names, batches, exact=exact))
        if not exact and not sys.stdout.seekable():  # A pipe often ends on a terminal, as through `head`.
            chunks = (re.sub(_TERMINAL_CODES, " ", text) for text in chunks)
    for text in chunks:
        write("\n".join(map(printable, text.split("\n"))) if sys.stdout.isatty() else text)


def _table_chunks(names: Sequence[str], batches: Iterable["pa.RecordBatch"]) -> Iterator[str]:
    """Aligned text. The first few thousand rows set the widths, which later rows can only widen."""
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
