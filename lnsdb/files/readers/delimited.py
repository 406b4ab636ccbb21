"""CSV and its kin.

Arrow parses quickly, but takes a stray quote in silence. So it gets only the blocks in which every quote
is seen to be in its place. Python's strict parser reads the others, and names the line of a fault.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.cells import table_of_rows
from lnsdb.files.readers.files import MAX_LYRIC_BYTES
from lnsdb.files.readers.headers import HEADER_SEARCH_ROWS, Request

Codes = NDArray[np.uint8]
Positions = NDArray[np.intp]

_SEPARATORS = ",\t;|"
_ONE_COLUMN = "\x1f"  # A separator that no text holds, so that "Earth, Wind & Fire" stays whole.
_HIDDEN_RETURN = "\x1e"
_MAX_RECORD_BYTES = 16 * MAX_LYRIC_BYTES
_QUOTE, _CR, _LF = b'"\r\n'


@dataclass
class _Layout:
    separator: str
    headers: list[str]
    header_lines: int
    trailing_separator: bool
    ends_in_line_feed: bool


def read_delimited(name: str, blocks: Iterable[bytes], request: Request) -> Iterator[pa.Table]:
    csv.field_size_limit(max(csv.field_size_limit(), 4 * _MAX_RECORD_BYTES))
    blocks = iter(blocks)
    first = next(blocks, b"") + next(blocks, b"")
    lines = _lines(first[:MAX_LYRIC_BYTES].decode(errors="ignore"))
    layout = _find_layout(lines, request)
    request.pick(name, layout.headers)
    _refuse_unquoted_lines(name, lines, layout)
    first = first[len("".join(lines[: layout.header_lines]).encode()) :]

    line = layout.header_lines + 1
    unfinished = b""
    for block in chain([first], blocks, [None]):
        data = unfinished + (_hide_lone_returns(block or b"") if layout.ends_in_line_feed else block or b"")
        last = block is None
        table, end = (not last and _parse_regular(data, layout)) or _parse_strictly(name, data, layout, line, last)
        if _HIDDEN_RETURN.encode() in data:
            columns = [pc.replace_substring(column, _HIDDEN_RETURN, "\r") for column in table.columns]
            table = pa.table(columns, names=layout.headers)
        yield table
        line += _count_lines(data, end)
        unfinished = data[end:]
        if len(unfinished) > _MAX_RECORD_BYTES:
            raise LnsdbError(
                f"{name}, line {line}: this record is over {_MAX_RECORD_BYTES >> 20} MB long. "
                "Close its quote, or remove it."
            )


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _hide_lone_returns(block: bytes) -> bytes:
    """Where records end in LF, a CR without one is text: pandas leaves such fields unquoted."""
    if b"\r" not in block:
        return block
    codes = np.frombuffer(block + b"\n", np.uint8).copy()
    returns = np.flatnonzero(codes == _CR)
    after_runs = returns[codes[returns + 1] != _CR] + 1
    following = codes[after_runs[np.searchsorted(after_runs, returns)]]
    codes[returns[following != _LF]] = ord(_HIDDEN_RETURN)
    return codes[:-1].tobytes()


def _count_lines(data: bytes, end: int) -> int:
    codes = np.frombuffer(data, np.uint8, end)
    lone_returns = 0
    if b"\r" in data:
        after = np.minimum(np.flatnonzero(codes == _CR) + 1, end - 1)
        lone_returns = int(np.count_nonzero(codes[after] != _LF))
    return int(np.count_nonzero(codes == _LF)) + lone_returns


def _find_layout(lines: list[str], request: Request) -> _Layout:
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
        separator = _ONE_COLUMN
        rows, ends = _sample(lines[skipped:], separator)
    start, headers = request.find_header(rows)
    records = [row for row in rows[start:] if any(row)]
    trailing = bool(records) and all(len(row) > len(headers) and not row[-1] for row in records)
    header_lines = skipped + (ends[start - 1] if start else 0)
    line_feed = header_lines > 0 and lines[header_lines - 1].endswith("\n")
    return _Layout(separator, headers, header_lines, trailing, line_feed)


def _refuse_unquoted_lines(name: str, lines: list[str], layout: _Layout) -> None:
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


def _parse_regular(data: bytes, layout: _Layout) -> tuple[pa.Table, int] | None:
    """The whole records in a block and where they end, if they are quoted by the book."""
    codes = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(codes == _QUOTE)
    opening, closing = quotes[::2], quotes[1::2]
    before, after = codes[opening[opening > 0] - 1], codes[closing[closing < len(data) - 1] + 1]
    if not np.isin(np.concatenate([before, after]), [_QUOTE, _CR, _LF, ord(layout.separator)]).all():
        return None
    ends = _outside_quotes((codes == _LF) | (codes == _CR), quotes)
    if not len(ends):
        return None
    codes = codes[: ends[-1] + 1]
    table = _read_with_arrow(codes, layout)
    if table is None:  # Give the records that lack their last fields the separators for them.
        separators = _outside_quotes(codes == ord(layout.separator), quotes)
        counts = np.diff(np.searchsorted(separators, ends), prepend=0)
        missing = np.maximum(len(layout.headers) - 1 - counts, 0) * (np.diff(ends, prepend=-1) > 1)
        table = _read_with_arrow(np.insert(codes, np.repeat(ends, missing), ord(layout.separator)), layout)
    return None if table is None else (table, len(codes))


def _outside_quotes(wanted: NDArray[np.bool_], quotes: Positions) -> Positions:
    positions = np.flatnonzero(wanted)
    return positions[np.searchsorted(quotes, positions) % 2 == 0]


def _read_with_arrow(codes: Codes, layout: _Layout) -> pa.Table | None:
    types = dict.fromkeys(layout.headers, pa.string())
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(codes)),
            pyarrow.csv.ReadOptions(column_names=layout.headers, use_threads=False, block_size=len(codes) + 1),
            pyarrow.csv.ParseOptions(delimiter=layout.separator, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(column_types=types, check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None


def _parse_strictly(name: str, data: bytes, layout: _Layout, line: int, last: bool) -> tuple[pa.Table, int]:
    """The whole records in a block that starts on the given line, and where they end."""
    text = data.decode()
    lines = _lines(text)
    starts = [0, *accumulate(map(len, lines))]
    whole = len(lines) - bool(lines and not last and not lines[-1].endswith(("\n", "\r")))
    width = len(layout.headers)
    rows = []
    done = 0
    while done < whole:
        reader = csv.reader(
            map(lines.__getitem__, range(done, whole)), delimiter=layout.separator, skipinitialspace=True, strict=True
        )
        try:
            row, length = next(reader), reader.line_num
        except csv.Error as error:
            unclosed = "end of data" in str(error)
            if unclosed and not last:
                break
            row, end = _split_escaped(text, starts[done], starts[whole], layout)
            if end is None and not last:
                break
            length = len(_lines(text[starts[done] : end])) if row else 1
            row = row or _split_unescaped(lines[done], layout)
            if not row:
                stray = f"has a stray quote on line {line + done + reader.line_num - 1}"
                raise LnsdbError(
                    f"{name}, line {line + done}: a quoted field {'never closes' if unclosed else stray}. "
                    'Close each quoted field, and write quotes inside it as "".'
                ) from None
        if any(row[width:]) or (len(row) > width and any(row) and not layout.trailing_separator):
            raise LnsdbError(
                f"{name}, line {line + done}: {len(row)} fields, but the header has {width}. "
                f"Put quotes round any field that holds {layout.separator!r}."
            )
        rows.append(row[:width] + [""] * (width - len(row)))
        done += length
    return table_of_rows(layout.headers, rows), len(data) - len(text[starts[done] :].encode())


def _split_escaped(text: str, start: int, stop: int, layout: _Layout) -> tuple[list[str], int | None]:
    """The fields of a record that has \\" for its inner quotes or spaces after a closing one, and its end.

    No fields unless there is one for each header, and no end if a quote is still open at `stop`.
    """
    separator = re.escape(layout.separator)
    field = re.compile(
        rf'(?s)(?: *+"((?:[^"\\]++|""|\\.)*+)(?:" *+|(\Z))|(?! *+")([^\r\n{separator}]*+))({separator}|\r\n?|\n|\Z)'
    )
    fields = []
    while match := field.match(text, start, stop):
        quoted, still_open, plain, ending = match.groups()
        if still_open is not None:
            return [], None
        fields.append(plain if quoted is None else re.sub(r'\\(["\\])|"(")', r"\1\2", quoted))
        start = match.end()
        if ending != layout.separator:
            return fields if len(fields) == len(layout.headers) else [], start
    return [], start


def _split_unescaped(line: str, layout: _Layout) -> list[str]:
    """The fields of a one-line record whose inner quotes are not doubled, if it has only one reading."""
    line = line.rstrip("\r\n")
    width = len(layout.headers)
    if width > 1 and line.startswith('"') and line.endswith('"'):
        fields = line[1:-1].split(f'"{layout.separator}"')
        if len(fields) == width:
            return fields
    # Tab-separated files and lists often quote nothing, and then a title may start with a quote.
    if layout.separator in ("\t", _ONE_COLUMN):
        fields = line.split(layout.separator)
        if len(fields) == width and all(field.count('"') % 2 == 0 for field in fields):
            return fields
    return []
