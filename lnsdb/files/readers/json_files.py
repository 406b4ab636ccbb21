"""JSON in the shapes that scrapers and pandas write, and JSON Lines."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.cells import BATCH_BYTES, BATCH_ROWS, strings
from lnsdb.files.readers.files import NotSongs, TextStream, one_string
from lnsdb.files.readers.headers import MAX_COLUMNS, Request, check_width, distinct
from lnsdb.files.readers.json_shapes import Record, records_in

if TYPE_CHECKING:
    import duckdb

_DECODER = json.JSONDecoder(strict=False)  # A line break typed inside a string has only one reading.
_SPACE = re.compile(r"\s*")


def read_json(name: str, stream: TextStream, request: Request) -> Iterator[pa.Table]:
    headers: dict[str, None] = {}  # A key that a batch lacks is still a column of the file.
    for number, table in enumerate(_read_batches(name, stream, request)):
        present = dict(zip(table.column_names, table.columns, strict=True))
        headers |= dict.fromkeys(present)
        if not number and request.lacks_any(list(headers)):
            for later in _read_batches(name, TextStream(name), request):
                headers |= dict.fromkeys(later.column_names)
                if len(headers) > MAX_COLUMNS or not request.lacks_any(list(headers)):
                    break
        check_width(name, headers)
        if headers:
            columns = [present.get(header, pa.nulls(table.num_rows, pa.string())) for header in headers]
            yield pa.table(columns, names=distinct(headers))


def _read_batches(name: str, stream: TextStream, request: Request) -> Iterator[pa.Table]:
    blocks = iter(stream)
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    if _is_flat_lines(first, request):
        return _read_lines(name, blocks, request)
    return _read_values(_Scanner(name, blocks), request)


@cache
def _database() -> "duckdb.DuckDBPyConnection":
    import duckdb

    return duckdb.connect(config={"threads": 1, "enable_external_access": False})


def fields_of(objects: pa.Array) -> pa.Table | None:
    """JSON objects as a text column for each key, or None if they make no table.

    Arrow's own JSON reader would turn the title "1999-12-31" into a time, and refuse mixed types.
    """
    import duckdb

    query = """select json_transform_strict(object, '"map(varchar, varchar)"') from objects"""
    with _database().cursor() as connection:
        connection.register("objects", pa.table({"object": objects}).to_reader())
        try:
            maps = connection.sql(query).to_arrow_table().column(0).combine_chunks()
        except duckdb.Error:
            return None
    keys = maps.keys.dictionary_encode()
    if len(keys.dictionary) > MAX_COLUMNS:
        return None
    rows = np.repeat(np.arange(len(maps)), np.diff(maps.offsets))
    entries = np.full((len(keys.dictionary), len(maps)), -1, np.int32)
    entries[keys.indices.to_numpy(), rows] = np.arange(len(rows))
    columns = [maps.items.take(pa.array(entry, mask=entry < 0)) for entry in entries]
    return pa.table(columns, names=keys.dictionary.to_pylist())


def _is_flat_lines(block: bytes, request: Request) -> bool:
    """Whether the file starts with two lines that are each one record."""
    lines = re.match(rb"\s*(\{[^\n]*)\n\s*\{", block)
    try:
        record = json.loads(lines[1]) if lines else None
    except ValueError:
        return False
    return record is not None and records_in(record, request) in ([], [record])


def _read_lines(name: str, blocks: Iterator[bytes], request: Request) -> Iterator[pa.Table]:
    line = 1
    for block in blocks:
        lines = pc.split_pattern(one_string(block), "\n").values
        objects = lines.filter(pc.match_substring_regex(lines, r"\S"))
        if b"NaN" in block:  # How Python writes a gap. DuckDB would make it a word.
            objects = pc.replace_substring_regex(objects, r'([^\\]":\s*)NaN\b', r"\1null")
        table = fields_of(objects)
        if table is None:  # Python's parser takes over, and names the fault if there is one.
            yield from _read_values(_Scanner(name, chain([block], blocks), line), request)
        else:
            yield table
        line += len(lines) - 1


class _Scanner:
    """The top-level values of a JSON text, with arrays opened, so that a long one is never held whole."""

    def __init__(self, name: str, blocks: Iterator[bytes], line: int = 1) -> None:
        self.name, self._blocks, self._line = name, blocks, line
        self._text, self._at = "", 0
        self.characters_read = 0

    def __iter__(self) -> Iterator[Any]:
        while character := self._peek():
            if character != "[":
                yield self._value()
                continue
            self._at += 1
            while self._peek() != "]":
                yield self._value()
                if self._peek() == ",":
                    self._at += 1
                elif self._peek() != "]":
                    raise self._fault("expecting ',' or ']'", self._at)
            self._at += 1

    def not_records(self) -> NotSongs:
        line = self._line + self._text.count("\n", 0, self._at)
        return NotSongs(f"{self.name}, line {line}", "a value with no field names", "Save records as objects.")

    def _peek(self) -> str:
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 16
                if not (cut_short and self._read_more()):
                    raise self._fault(error.msg.lower(), error.pos) from None
            else:
                self.characters_read += end - self._at
                self._at = end
                return value

    def _read_more(self) -> bool:
        """Double what is held, so that one huge value is parsed only a few times."""
        more, size = [], 0
        for block in self._blocks:
            more.append(block.decode())
            size += len(block)
            if size >= len(self._text) - self._at:
                break
        if more:
            self._line += self._text.count("\n", 0, self._at)
            self._text, self._at = "".join([self._text[self._at :], *more]), 0
        return bool(more)

    def _fault(self, cause: str, at: int) -> LnsdbError:
        line = self._line + self._text.count("\n", 0, at)
        cause = "it ends too soon" if at >= len(self._text) else re.sub(r"( starting)? at$", "", cause)
        return LnsdbError(f"{self.name}, line {line}: broken JSON ({cause}). Mend it, or save the file again.")


def _read_values(scanner: _Scanner, request: Request) -> Iterator[pa.Table]:
    records: list[Record] = []
    for number, value in enumerate(scanner):
        if isinstance(value, str) and len(request.required) == 1:
            # A list of lyrics does not open with an address or a single word.
            if not number and "lyrics" in request.required and len(value.split()) == 1:
                raise scanner.not_records()
            records.append({request.header_for(request.required[0]): value})
        elif found := records_in(value, request):
            records += found
        elif isinstance(value, dict):
            records.append(value)
        elif value is not None:
            raise scanner.not_records()
        if len(records) >= BATCH_ROWS or scanner.characters_read >= BATCH_BYTES:
            yield from _tables(scanner.name, records)
            records, scanner.characters_read = [], 0
    yield from _tables(scanner.name, records)


def _tables(name: str, records: list[Record]) -> Iterator[pa.Table]:
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    check_width(name, keys)
    for start in range(0, len(records), BATCH_ROWS):
        batch = records[start : start + BATCH_ROWS]
        yield pa.table([strings([record.get(key) for record in batch]) for key in keys], names=keys)
