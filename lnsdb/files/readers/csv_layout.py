"""How a CSV file is laid out: its separator, its header and its line ends."""

import importlib.util
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.headers import HEADER_SEARCH_ROWS, Request
from lnsdb.files.readers.limits import MAX_RECORD_CHARACTERS

ONE_COLUMN = "\x1f"  # A separator that no text holds, so that "Earth, Wind & Fire" stays whole.
_SEPARATORS = ",\t;|"

# Python's parser keeps its limit on a field in its module. This instance of it is ours, and the host's stays as it is.
_spec: Any = importlib.util.find_spec("_csv")
csv: Any = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(csv)
csv.field_size_limit(4 * MAX_RECORD_CHARACTERS)


@dataclass
class Layout:
    separator: str
    headers: list[str]
    header_lines: int
    trailing_separator: bool
    ends_in_line_feed: bool
    first_records: list[list[str]]


def find_layout(lines: list[str], request: Request) -> Layout:
    """The separator under which a row reads best as a header, and that row."""
    declared = lines[0].strip('"\r\n').lower() if lines else ""
    skipped = int(declared.startswith("sep=") and len(declared) >= 5 and declared[4].isascii())
    samples = {}
    for separator in declared[4] if skipped else _SEPARATORS:
        samples[separator] = _sample(lines[skipped:], separator)

    def merit(separator: str) -> tuple[int, int]:
        rows = samples[separator][0]
        start, headers = request.find_header(rows)
        if len(headers) < 2:
            return 0, 0
        return len(request.ranks(headers)), sum(len(row) == len(headers) for row in rows[start - 1 :])

    separator = max(samples, key=merit)
    rows, ends = samples[separator]
    recognised, even_rows = merit(separator)
    if not recognised and 2 * even_rows <= sum(map(any, rows)):
        separator = ONE_COLUMN
        rows, ends = _sample(lines[skipped:], separator)
    start, headers = request.find_header(rows)
    records = [row for row in rows[start:] if any(row)]
    trailing = bool(records) and all(len(row) > len(headers) and not row[-1] for row in records)
    header_lines = skipped + (ends[start - 1] if start else 0)
    line_feed = header_lines > 0 and lines[header_lines - 1].endswith("\n")
    return Layout(separator, headers, header_lines, trailing, line_feed, records)


def refuse_unquoted_lines(name: str, lines: list[str], layout: Layout) -> None:
    """A lyric's lines, left without quotes, would pass for records that lack their last fields."""
    rows, ends = _sample(lines[layout.header_lines :], layout.separator)
    if any('\\"' in line for line in lines):
        return  # The sample takes a quote after a backslash for the end of its field.
    stray = [len(layout.headers) > 2 and len(row) == 1 and len(row[0].split()) > 2 for row in rows]
    for index in range(1, len(rows) - 1):
        if stray[index] and stray[index + 1]:
            raise LnsdbError(
                f"{name}, line {layout.header_lines + ends[index]}: this line and the next seem to continue "
                "the record above. Put quotes round any field that has line breaks."
            )


def _sample(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The leading rows, read leniently, and the line on which each ends."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = [(row, reader.line_num) for row in islice(reader, HEADER_SEARCH_ROWS)]
    return [row for row, _ in rows], [end for _, end in rows]
