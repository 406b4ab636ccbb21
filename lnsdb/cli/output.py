"""Rows to standard output, and notes to standard error."""

import csv
import json
import math
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from lnsdb.cli.options import Format

if TYPE_CHECKING:
    from lnsdb.store.rows import Rows

_WIDEST_CELL = 64


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Text that cannot break a line or drive the terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text)


def print_rows(rows: "Rows", output_format: Format) -> None:
    writer = {Format.table: _write_table, Format.csv: _write_csv, Format.json: _write_json}[output_format]
    writer(rows.columns, rows)
    sys.stdout.flush()
    for line in rows.notes:
        note(line)


def _write_json(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    opening = "["
    for row in rows:
        finite = (None if isinstance(cell, float) and not math.isfinite(cell) else cell for cell in row)
        print(
            opening,
            json.dumps(dict(zip(columns, finite, strict=True)), ensure_ascii=False, default=str),
            sep="\n",
            end="",
        )
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(rows)


def _write_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    for cells in zip(
        *(_aligned(name, column) for name, column in zip(columns, values, strict=True)), strict=True
    ):
        print("  ".join(cells).rstrip())


def _aligned(name: str, values: Sequence[Any]) -> Iterator[str]:
    is_numeric = any(isinstance(value, int | float) and not isinstance(value, bool) for value in values)
    cells = [_cell(name, value) for value in (name, *values)]
    width = max(map(_width, cells))
    for cell in (cells[0], "-" * width, *cells[1:]):
        padding = " " * (width - _width(cell))
        yield padding + cell if is_numeric else cell + padding


def _cell(column: str, value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}" if column.endswith("lns") else f"{value:.4f}"
    text = "" if value is None else printable(str(value))
    return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 1] + "…"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )
