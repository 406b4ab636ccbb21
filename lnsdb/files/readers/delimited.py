"""The records of CSV and its kin, by Python's strict parser, which lets no stray quote pass in silence."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.cells import BATCH_BYTES, BATCH_ROWS
from lnsdb.files.readers.csv_layout import ONE_COLUMN, Layout, csv, find_layout, refuse_unquoted_lines
from lnsdb.files.readers.headers import Request
from lnsdb.files.readers.limits import MAX_LYRIC_BYTES, MAX_RECORD_CHARACTERS, record_too_long
from lnsdb.files.readers.samples import rows_as_sample

# Where records end in LF, a CR without one is text: pandas leaves such fields unquoted.
_LONE_RETURNS = re.compile(r"\r(?<!\r\r)\r*+(?!\n|\Z)")
_HIDDEN_RETURN = "\x1e"
_SPACED_QUOTE = re.compile(' +"').match


def read_delimited(name: str, blocks: Iterable[str], request: Request) -> Iterator[pa.Table]:
    blocks = iter(blocks)
    first = next(blocks, "") + next(blocks, "")
    lines = _lines(first[:MAX_LYRIC_BYTES])
    layout = find_layout(lines, request)
    request.pick(name, layout.headers, rows_as_sample(layout.headers, layout.first_records))
    refuse_unquoted_lines(name, lines, layout)
    blocks = chain([first[sum(map(len, lines[: layout.header_lines])) :]], blocks)
    if layout.ends_in_line_feed:
        blocks = (_LONE_RETURNS.sub(lambda run: _HIDDEN_RETURN * len(run[0]), block) for block in blocks)

    rows, size = [], 0
    for row, characters in _records(name, blocks, layout):
        rows.append(row)
        size += characters
        if len(rows) == BATCH_ROWS or size >= BATCH_BYTES // 2:
            yield _table(rows, layout)
            rows, size = [], 0
    if rows:
        yield _table(rows, layout)


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _table(rows: list[list[str]], layout: Layout) -> pa.Table:
    columns = (pa.array(column, pa.string()) for column in zip(*rows, strict=True))
    return pa.table([pc.replace_substring(column, _HIDDEN_RETURN, "\r") for column in columns], names=layout.headers)


def _records(name: str, blocks: Iterable[str], layout: Layout) -> Iterator[tuple[list[str], int]]:
    """Each record's fields, and its length. A record that a block leaves unfinished is read again with the next."""
    line, width, text = layout.header_lines + 1, len(layout.headers), ""
    for block in chain(blocks, [None]):
        text += block or ""
        done = at = 0
        for row, end, stop in _rows(name, text, layout, line, last=block is None):
            if (characters := stop - at) > MAX_RECORD_CHARACTERS:
                raise record_too_long(f"{name}, line {line + done}")
            if len(row) > width and (any(row[width:]) or (any(row) and not layout.trailing_separator)):
                raise LnsdbError(
                    f"{name}, line {line + done}: {len(row)} fields, but the header has {width}. "
                    f"Put quotes round any field that holds {layout.separator!r}."
                )
            if row:
                yield row[:width] + [""] * (width - len(row)), characters
            done, at = end, stop
        line, text = line + done, text[at:]
        if len(text) > MAX_RECORD_CHARACTERS:
            raise record_too_long(f"{name}, line {line}")


def _rows(name: str, text: str, layout: Layout, line: int, *, last: bool) -> Iterator[tuple[list[str], int, int]]:
    """The finished records of a text that starts on the given line, and their ends in lines and in characters."""
    lines = _lines(text)
    if lines and not last and not text.endswith(("\n", "\r")):
        lines.pop()
    starts = [0, *accumulate(map(len, lines))]
    done, is_spaced = 0, False
    while done < len(lines):
        first = done
        unread = map(lines.__getitem__, range(first, len(lines)))
        reader = csv.reader(unread, delimiter=layout.separator, skipinitialspace=is_spaced, strict=True)
        try:
            for row in reader:
                # Spaces are text, except before an opening quote. Such a record is read again, skipping them.
                if is_spaced := not is_spaced and any(map(_SPACED_QUOTE, row)):
                    break
                done = first + reader.line_num
                yield row, done, starts[done]
                if reader.dialect.skipinitialspace:
                    break
        except csv.Error as error:
            if is_spaced := not is_spaced:
                continue
            unclosed = "end of data" in str(error)
            row, end = _split_escaped(text, starts[done], starts[-1], layout)
            if (unclosed or end is None) and not last:
                return
            length = len(_lines(text[starts[done] : end])) if row else 1
            if not (row := row or _split_unescaped(lines[done], layout)):
                stray = f"has a stray quote on line {line + first + reader.line_num - 1}"
                raise LnsdbError(
                    f"{name}, line {line + done}: a quoted field {'never closes' if unclosed else stray}. "
                    'Close each quoted field, and write quotes inside it as "".'
                ) from None
            done += length
            yield row, done, starts[done]


def _split_escaped(text: str, start: int, stop: int, layout: Layout) -> tuple[list[str], int | None]:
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


def _split_unescaped(line: str, layout: Layout) -> list[str]:
    """The fields of a one-line record whose inner quotes are not doubled, if it has only one reading."""
    line = line.rstrip("\r\n")
    width = len(layout.headers)
    if width > 1 and line.startswith('"') and line.endswith('"'):
        fields = line[1:-1].split(f'"{layout.separator}"')
        if len(fields) == width:
            return fields
    # Tab-separated files and lists often quote nothing, and then a title may start with a quote.
    if layout.separator in ("\t", ONE_COLUMN):
        fields = line.split(layout.separator)
        if len(fields) == width and all(field.count('"') % 2 == 0 for field in fields):
            return fields
    return []
