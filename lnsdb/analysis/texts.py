"""A caller's texts, as the table that an Analyser takes."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files import MAX_LYRIC_BYTES

Texts = str | Iterable[str | None]


def songs_of(texts: Any, titles: Any = None, prose: Any = False) -> pa.Table:
    """From one text or a column of them, as many titles, and `prose` for all or as an Arrow column."""
    lyrics = _strings(texts, "text")
    names = pa.nulls(len(lyrics), pa.large_string()) if titles is None else _strings(titles, "title")
    if len(names) != len(lyrics):
        raise LnsdbError(f"Texts: {len(lyrics):,}; titles: {len(names):,}. Give each text a title, or None.")
    is_prose = prose if isinstance(prose, pa.ChunkedArray) else pa.repeat(bool(prose), len(lyrics))
    return pa.table({"lyrics": lyrics, "title": names, "prose": is_prose})


def _strings(values: Any, kind: str) -> pa.Array | pa.ChunkedArray:
    if isinstance(values, str):
        values = [values]
    if not isinstance(values, pa.Array | pa.ChunkedArray):
        is_column = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1 and not hasattr(values, "columns")
        if not is_column or isinstance(values, bytes | Mapping | Set):
            raise TypeError(f"a {kind} is a str, and several are a list or a column, not {type(values).__name__}")
        values = pa.array([_encoded(cell, kind) for cell in values], pa.large_string())
    strings = values.cast(pa.large_string())
    if (longest := pc.max(pc.binary_length(strings)).as_py() or 0) > MAX_LYRIC_BYTES:
        raise LnsdbError(f"A {kind} has {longest:,} bytes, and the limit is {MAX_LYRIC_BYTES:,}.")
    return strings


def _encoded(cell: object, kind: str) -> bytes | None:
    """Arrow would refuse half an emoji. None, NaN and pandas' NA are all gaps."""
    if isinstance(cell, str):
        return cell.encode(errors="replace")
    with suppress(pa.ArrowException):
        if not pa.scalar(cell, from_pandas=True).is_valid:
            return None
    raise TypeError(f"a {kind} is a str or None, not {type(cell).__name__}")
