"""Rows to standard output, and notes to standard error. All that a command prints passes through here."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, islice
from typing import TYPE_CHECKING

import typer

from lnsdb.cli.aligned_table import table_chunks
from lnsdb.cli.options import Format
from lnsdb.cli.wording import worded
from lnsdb.errors import LnsdbError
from lnsdb.wording import printable

if TYPE_CHECKING:
    import pyarrow as pa

    from lnsdb.store import Rows

# The characters that a terminal acts on and CSV has no use for.
_TERMINAL_CODES = "[\x00-\x08\x0b\x0c\x0e-\x1f\x90\x98\x9b\x9d-\x9f]"
_SHOWN_OF_A_KIND = 10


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
    if output_format == "table" and len(rows):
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
        chunks = table_chunks(names, batches)
    elif output_format == "json":
        chunks = map(bytes.decode, json_chunks(batches))
    else:
        chunks = map(bytes.decode, csv_chunks(names, batches, exact=exact))
        if not exact and not sys.stdout.seekable():  # A pipe often ends on a terminal, as through `head`.
            chunks = (re.sub(_TERMINAL_CODES, " ", text) for text in chunks)
    for text in chunks:
        write("\n".join(map(printable, text.split("\n"))) if sys.stdout.isatty() else text)
