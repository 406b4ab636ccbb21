"""Records under any headers, as songs under the standard ones."""

import ast
import json
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.files.readers.cells import as_name, map_distinct, text_of, trimmed, without_point_zero
from lnsdb.files.readers.headers import DATE_HEADERS, Request
from lnsdb.files.readers.lyric_formats.recognition import sung_text
from lnsdb.files.readers.samples import BEETS_SEPARATOR
from lnsdb.files.readers.years import short_year, year_of

SONGS = pa.schema(
    {
        "source": pa.int32(),
        "position": pa.int64(),
        "external_id": pa.string(),
        "artist": pa.string(),
        "title": pa.string(),
        "album": pa.string(),
        "year": pa.int32(),
        "genre": pa.string(),
        "lyrics": pa.string(),
        "extra": pa.map_(pa.string(), pa.string()),
    }
)

_NESTED = r"""^(?:\[[\s\[]*[{"']|\{\s*["']|\[\]$)"""
_MARKED_UP = r"""^\s*(?:\[(?:\d+:\d|\w+:.*\]\s*\[|Script )|<tt|<\?xml|WEBVTT|\{(?:"t":|\\rtf|title:|t:)|\d+\s+\d+:\d)"""
_SLASHED_LINES = r"/ .*\n.* / "
_KEYS_OF_NAMES = ("name", "title")
_KEYS_OF_TEXTS = (
    "plain",
    "text",
    "lyrics",
    "body",
    "lyrics_body",
    "lines",
    "words",
    "line",
    "lyric",
    "content",
    "$oid",
)
_JOINERS = {"lyrics": "\n", "artist": "; "}  # After a semicolon, artists are guests.
_SYNCED = Request({"lyrics": ("synced lyrics",)}, (), {})
_DATES = Request({"date": DATE_HEADERS}, (), {})


def standard_columns(cells: pa.Table, picked: Mapping[str, str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The standard columns, and those left for `extra`: the others, and originals that say more."""
    others = {header: cells[header].combine_chunks() for header in cells.column_names}
    nothing = pa.nulls(cells.num_rows, pa.string())
    given = {role: others[header] for role, header in picked.items()}
    for header in set(picked.values()):
        del others[header]

    standard = {}
    for role in ("id", "artist", "title", "album", "genre", "lyrics"):
        column = given.get(role, nothing)
        for header in others if role == "lyrics" else ():
            if _SYNCED.ranks([header]):  # LRCLIB has some lyrics only with their time stamps.
                column = pc.coalesce(trimmed(column), others[header])
        nested = pc.match_substring_regex(column, _NESTED)
        if pc.any(nested).as_py():
            originals = pc.if_else(nested, column, None)
            unnest = partial(_unnest, joiner=_JOINERS.get(role, ", "))
            column = pc.coalesce(map_distinct(originals, unnest, pa.string()), column)
            if role != "lyrics":
                others[picked[role]] = pc.if_else(pc.equal(column, originals), None, originals)
        if role in ("artist", "genre"):
            column = pc.replace_substring(column, BEETS_SEPARATOR, "; ")
        standard[role] = column if role == "lyrics" else as_name(column)
    standard["external_id"] = without_point_zero(standard.pop("id"))

    date = without_point_zero(trimmed(given.get("year", nothing)))
    year = _years(date, picked.get("year", ""))
    if "year" in picked:
        others[picked["year"]] = pc.if_else(pc.equal(date, year.cast(pa.string())).fill_null(False), None, date)
        for header in others:
            if year.null_count and header != picked["year"] and _DATES.ranks([header]):
                year = pc.coalesce(year, _years(trimmed(others[header]), header))
        if year.null_count and "year" in picked["year"].lower():
            year = pc.coalesce(year, map_distinct(date, short_year, pa.int32()))
    return standard | {"year": year}, others


def with_sung_text(cells: pa.Table, header: str) -> pa.Table:
    """A cell may hold a whole file, such as TTML, or a translation beside each line."""
    column = cells[header]
    is_marked_up = pc.or_(*(pc.match_substring_regex(column, sign) for sign in (_MARKED_UP, _SLASHED_LINES)))
    if not pc.any(is_marked_up).as_py():
        return cells
    marked_up = pc.if_else(is_marked_up, column, None).combine_chunks()
    sung = pc.coalesce(
        map_distinct(marked_up, lambda text: sung_text(text).encode(errors="replace"), pa.string()), column
    )
    return cells.set_column(cells.column_names.index(header), header, sung)


def _years(dates: pa.Array, header: str) -> pa.Array:
    # Under "year", 19999 is a slip of the finger. Under "date", it is how Excel spells a day in 1954.
    return map_distinct(dates, partial(year_of, day_counts="year" not in header.lower()), pa.int32())


def _unnest(text: str, joiner: str) -> str | None:
    """The name in {"name": ...}, or a list's items joined; None if the text only looks like these."""
    for parse in (json.loads, ast.literal_eval):  # pandas writes lists to CSV as Python spells them.
        try:
            return _plain(parse(text), joiner).encode(errors="replace").decode()
        except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            continue
    return None


def _plain(value: Any, joiner: str) -> str:
    if isinstance(value, list):
        return joiner.join(_plain(item, joiner) for item in value)
    if isinstance(value, dict):
        # A lyric's section has a name too, which is not sung.
        keys = (*_KEYS_OF_TEXTS, *_KEYS_OF_NAMES) if joiner == "\n" else (*_KEYS_OF_NAMES, *_KEYS_OF_TEXTS)
        key = next((key for key in keys if key in value), None)
        if key or joiner == "\n":
            return _plain(value[key] if key else list(value.values()), joiner)
        return ""
    return text_of(value) or ""


def as_map(columns: Mapping[str, pa.Array], rows: int) -> pa.Array:
    """One map for each row, of its cells that are not blank. Sorted, so that the order of columns is no change."""
    columns = dict(sorted(columns.items()))
    cells = [without_point_zero(trimmed(column)) for column in columns.values()]
    present = np.zeros((rows, len(cells)), bool)
    for index, column in enumerate(cells):
        present[:, index] = column.is_valid().to_numpy(zero_copy_only=False)
    row, key = np.nonzero(present)
    values = pa.concat_arrays([*cells, pa.array([], pa.string())]).take(key * rows + row)
    offsets = np.concatenate([[0], present.sum(axis=1).cumsum()]).astype(np.int32)
    return pa.MapArray.from_arrays(offsets, pa.array(list(columns), pa.string()).take(key), values)
