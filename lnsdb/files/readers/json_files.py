"""JSON in the shapes that scrapers and pandas write, and JSON Lines."""

import json
from collections.abc import Iterator
from itertools import chain, islice

import pyarrow as pa

from lnsdb.files.readers.cells import BATCH_BYTES, BATCH_ROWS, strings
from lnsdb.files.readers.decoding import TextStream
from lnsdb.files.readers.headers import Request, check_width, distinct
from lnsdb.files.readers.json_shapes import Record, are_titles, records_in
from lnsdb.files.readers.json_values import JsonValues
from lnsdb.files.readers.kinds import NotSongs
from lnsdb.files.readers.limits import MAX_COLUMNS

_TEXTS_JUDGED = 20


def read_json(name: str, stream: TextStream, request: Request) -> Iterator[pa.Table]:
    headers: dict[str, None] = {}  # A key that a batch lacks is still a column of the file.
    for number, table in enumerate(_read_batches(name, stream, request)):
        present = dict(zip(table.column_names, table.columns, strict=True))
        headers |= dict.fromkeys(present)
        if not number and request.lacks_any(list(headers)):
            for later in _read_batches(name, stream, request):
                headers |= dict.fromkeys(later.column_names)
                if len(headers) > MAX_COLUMNS or not request.lacks_any(list(headers)):
                    break
        check_width(name, headers)
        if headers:
            columns = [present.get(header, pa.nulls(table.num_rows, pa.string())) for header in headers]
            yield pa.table(columns, names=distinct(headers))


def fields_of(name: str, objects: pa.Array) -> pa.Table | None:
    """JSON objects as a text column for each key, or None if they make no table."""
    try:
        return pa.concat_tables(_tables(name, [json.loads(text or "{}") for text in objects.to_pylist()]))
    except (ValueError, NotSongs):
        return None


def _read_batches(name: str, stream: TextStream, request: Request) -> Iterator[pa.Table]:
    values = JsonValues(name, stream, stream.size, request)
    batch_start = 0
    records: list[Record] = []
    rest = iter(values)
    opening = [first := next(rest, None)]
    if isinstance(first, str) and "lyrics" in request.required:
        opening += islice(rest, _TEXTS_JUDGED)
        # A list of lyrics does not open with an address or a single word.
        if len(first.split()) == 1 or are_titles(opening):
            raise values.not_records()
    for value in chain(opening, rest):
        if isinstance(value, str) and len(request.required) == 1:
            records.append({request.header_for(request.required[0]): value})
        elif found := records_in(value, request):
            records += found
        elif isinstance(value, dict):
            records.append(value)
        elif value is not None:
            raise values.not_records()
        if len(records) >= BATCH_ROWS or values.position - batch_start >= BATCH_BYTES:
            yield from _tables(name, records)
            records, batch_start = [], values.position
    yield from _tables(name, records)


def _tables(name: str, records: list[Record]) -> Iterator[pa.Table]:
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    check_width(name, keys)
    for start in range(0, len(records), BATCH_ROWS):
        batch = records[start : start + BATCH_ROWS]
        yield pa.table([strings([record.get(key) for record in batch]) for key in keys], names=keys)
