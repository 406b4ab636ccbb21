"""Cells as text, spelled the same whichever format they came from."""

import datetime
import json
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.files.readers.decoding import UTF16_MARKS, decode

BATCH_ROWS = 8192
BATCH_BYTES = 10 << 20
_SPACES = "\0\t\n\v\f\r \xa0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"


def text_of(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return None if math.isnan(value) else repr(float(value)).removesuffix(".0")
    if isinstance(value, dict | list | tuple):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=text_of)
    if isinstance(value, bytes):
        return decode(value) if b"\0" not in value or value.startswith(UTF16_MARKS) else value.hex()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def strings(values: Sequence[Any]) -> pa.Array:
    texts = [value if type(value) is str else text_of(value) for value in values]
    try:
        return pa.array(texts, pa.string())
    except UnicodeEncodeError:  # JSON can spell half an emoji.
        return pa.array([text and text.encode(errors="replace") for text in texts], pa.string())


def table_of_rows(headers: Sequence[str], rows: Sequence[Sequence[Any]]) -> pa.Table:
    """Rows of Python values, each as long as the headers, as a table of text."""
    columns = zip(*rows, strict=True) if rows else [()] * len(headers)
    return pa.table([strings(column) for column in columns], names=list(headers))


def as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        return as_text(column.dictionary).take(column.indices)
    if pa.types.is_decimal(column.type) and column.type.scale > 0:
        return pc.replace_substring_regex(column.cast(pa.string()), r"\.0+$|(\.\d*[1-9])0+$", r"\1")
    if pa.types.is_float16(column.type):
        return as_text(column.cast(pa.float32()))
    if pa.types.is_floating(column.type):
        text = pc.if_else(pc.is_nan(column), None, column).cast(pa.string())
        # Arrow spells 12345678901 with an exponent.
        whole = pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), 1e16))
        return pc.coalesce(pc.if_else(whole, column, None).cast(pa.int64(), safe=False).cast(pa.string()), text)
    if pa.types.is_timestamp(column.type):
        return pc.replace_substring_regex(column.cast(pa.string()), r"(?: 00:00:00)?(?:\.0+)?$", "")
    if not isinstance(column.type, pa.BaseExtensionType):
        try:
            return column.cast(pa.string())
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            pass  # Nested values, and bytes that are not UTF-8.
    return strings(column.to_pylist())


def trimmed(column: pa.Array) -> pa.Array:
    """Without outer spaces, and null where nothing else is left."""
    column = pc.utf8_trim(column, _SPACES)
    return pc.if_else(pc.equal(column, ""), None, column)


def as_name(column: pa.Array) -> pa.Array:
    """Trimmed, and with plain spaces for the no-break ones that web pages put in names."""
    return pc.replace_substring(trimmed(column), "\xa0", " ")


def without_point_zero(column: pa.Array) -> pa.Array:
    """12 for 12.0, which is how pandas writes whole numbers in a column that has gaps."""
    return pc.replace_substring_regex(column, r"^(-?\d+)\.0$", r"\1")


def map_distinct(column: pa.Array, function: Callable[[str], Any], result: pa.DataType) -> pa.Array:
    """Call a Python function once for each distinct value."""
    encoded = column.dictionary_encode()
    return pa.array([function(value) for value in encoded.dictionary.to_pylist()], result).take(encoded.indices)


def small_slices(table: pa.Table) -> Iterator[pa.Table]:
    """The table in slices within the batch limits."""
    for start in range(0, table.num_rows, BATCH_ROWS):
        part = table.slice(start, BATCH_ROWS)
        if part.nbytes <= BATCH_BYTES or part.num_rows == 1:
            yield part
        else:
            half = part.num_rows // 2
            yield from small_slices(part.slice(0, half))
            yield from small_slices(part.slice(half))
