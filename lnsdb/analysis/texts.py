"""A caller's texts, as the table that an Analyser takes."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files import MAX_LYRIC_BYTES

Texts = str | Iterable[str | None] | None


def songs_of(texts: Any, titles: Any = None, prose: Any = False) -> pa.Table:
    """From one text or a column of them, as many titles, and `prose` for all or as an Arrow column."""
    lyrics = _strings(texts, "text")
    names = pa.nulls(len(lyrics), pa.large_string()) if titles is None else _strings(titles, "title")
    if len(names) != len(lyrics):
        raise LnsdbError(f"Texts: {len(lyrics):,}; titles: {len(names):,}. Give each text a title, or None.")
    is_prose = prose if isinstance(prose, pa.ChunkedArray) else pa.repeat(bool(prose), len(lyrics))
    return pa.table({"lyrics": lyrics, "title": names, "prose": is_prose})


def is_one_text(value: object) -> bool:
    """A str, or the gap where one is missing."""
    return isinstance(value, str) or (not isinstance(value, Iterable) and _is_gap(value))


def holds_texts(column: pa.Array | pa.ChunkedArray) -> bool:
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    return kind in (pa.string(), pa.large_string(), pa.string_view()) or column.null_count == len(column)


def _strings(values: Any, kind: str) -> pa.Array | pa.ChunkedArray:
    if is_one_text(values):
        values = [values]
    if isinstance(values, pa.Array | pa.ChunkedArray):
        if not holds_texts(values):
            raise TypeError(f"a {kind} is a str or None, not {values.type}")
    else:
        is_column = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1 and not hasattr(values, "columns")
        if not is_column or isinstance(values, bytes | Mapping | Set):
            raise TypeError(f"a {kind} is a str, and several are a list or a column, not {type(values).__name__}")
        values = pa.array([_encoded(cell, kind) for cell in values], pa.large_string())
    strings = values.cast(pa.large_string())
    if (longest := pc.max(pc.binary_length(strings)).as_py() or 0) > MAX_LYRIC_BYTES:
        raise LnsdbError(f"A {kind} has {longest:,} bytes, and the limit is {MAX_LYRIC_BYTES:,}.")
    return strings


def _encoded(cell: object, kind: str) -> bytes | None:
    """Arrow would refuse half an emoji."""
    if isinstance(cell, str):
        return cell.encode(errors="replace")
    if _is_gap(cell):
        return None
    raise TypeError(f"a {kind} is a str or None, not {type(cell).__name__}")


def _is_gap(cell: object) -> bool:
    """None, NaN or pandas' NA."""
    with suppress(pa.ArrowException):
        return not pa.scalar(cell, from_pandas=True).is_valid
    return False
