"""Tables that have a row for each line of a song: how to tell them, and how to join their rows."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.cells import BATCH_ROWS, as_name, trimmed
from lnsdb.files.readers.formats import Records
from lnsdb.files.readers.headers import SONG_ROLES, Request
from lnsdb.files.readers.limits import MAX_LYRIC_BYTES, lyric_too_long
from lnsdb.messages import Message, Parameter
from lnsdb.resources import SQL

_HEADERS = Request(
    {
        "place": (
            "line number|line no|line num|line n|line nr|line index|line idx|line id|line order|song line|line",
            "start time|start time ms|start ms|start|begin|time tag",
            "verse number|verse no|verse|stanza number|stanza|section number|section|section name",
            "timestamp|time|time ms|seconds|offset",  # These may also be a song's length or date.
        ),
        "song": ("track n|track number|track no|url|song url|link|file|filename",),
    },
    (),
    {},
)
_NAMES = Request(SONG_ROLES, (), {})
_SONG_NAMES = ("artist", "title", "album", "year")
_OF_A_PART = r"(?i)^[\W\d]+$|^[a-z]\d?$|verse|chorus|intro|outro|bridge|hook|refrain|stanza"
_LONGEST_LINE, _LONGEST_VERSE = 100, 400  # Bytes, of the median row.
_MEMORY = "500MB"


@dataclass
class _Layout:
    song: list[str]  # The headers whose cells are the same in all of a song's rows.
    place: str | None  # The header of a line's number or time.


def with_lines_joined(
    name: str, batches: Iterator[Records], request: Request, are_lines: bool | None
) -> Iterator[Records]:
    """The records as they are, or a record for each song if they are lines. Unless told, the first batch decides."""
    if (first := next(batches, None)) is None:
        return
    if are_lines is not False and _names_only_first_lines(first):
        batches = _names_filled_down(chain([first], batches))
        first = next(batches)
    layout = _find_layout(name, first, request, are_lines)
    batches = chain([first], batches)
    yield from _songs(name, batches, layout) if layout else batches


def _names_only_first_lines(first: Records) -> bool:
    """In a sheet that is typed by hand, a title stands beside its song's first line alone."""
    if "title" not in first.picked or "id" in first.picked or first.cells.num_rows < 3:
        return False
    titles = trimmed(first.cells[first.picked["title"]])
    if not titles[0].is_valid or 3 * titles.null_count < 2 * len(titles):
        return False
    artists = trimmed(first.cells[first.picked.get("artist", first.picked["title"])])
    have_own_artists = pc.count_distinct(artists).as_py() > len(titles) - titles.null_count
    return not have_own_artists and _look_like_lines(first.cells[first.picked["lyrics"]])


def _names_filled_down(batches: Iterable[Records]) -> Iterator[Records]:
    """Each row without a title takes the names that it lacks from the last row that has one."""
    above: dict[str, str | None] = {}
    for records in batches:
        cells = records.cells
        headers = [records.picked[role] for role in _SONG_NAMES if role in records.picked]
        columns = {header: trimmed(cells[header]).to_pylist() for header in headers}
        for row, title in enumerate(list(columns.get(records.picked.get("title", ""), ()))):
            for header, column in columns.items():
                column[row] = above[header] = column[row] if title else column[row] or above.get(header)
        for header, column in columns.items():
            cells = cells.set_column(cells.column_names.index(header), header, pa.array(column, pa.string()))
        yield records._replace(cells=cells)


def _median_bytes(column: pa.ChunkedArray) -> float:
    return pc.approximate_median(pc.binary_length(column)).as_py() or 0


def _look_like_lines(column: pa.ChunkedArray) -> bool:
    return _median_bytes(column) <= _LONGEST_LINE and _share(column, r"\S\s*(?:\n|\\n)\s*\S") <= 0.25


def _find_layout(name: str, first: Records, request: Request, are_lines: bool | None) -> _Layout | None:
    cells, header = first.cells, first.picked["lyrics"]
    if are_lines is False or (cells.num_rows < 3 and not are_lines):
        return None
    if _median_bytes(cells[header]) > _LONGEST_VERSE and not are_lines:
        return None
    places = {
        h: rank for h in cells.column_names if (rank := _HEADERS.ranks([h]).get("place")) is not None and h != header
    }
    place = min(places, key=places.__getitem__, default=None)
    layout = _Layout(_song_headers(first, place), place)
    names = set(layout.song) - {first.picked.get(role) for role in ("artist", "album", "year")}
    is_named = bool(names)
    if are_lines:
        if not is_named and "artist" in first.picked and place is None:
            raise LnsdbError(
                f"{name}: nothing says which song a line is of. Use ", Parameter("columns", {"title": "HEADER"}), "."
            )
        return layout

    # Rows that only repeat each other are copies of a song, and blank titles are not the same title.
    worded = cells.filter(trimmed(cells[header]).is_valid())
    if is_named:
        worded = worded.filter(pc.coalesce(*(trimmed(worded[name]) for name in names)).is_valid())
    rows, songs = _distinct(worded, [*layout.song, header]), _distinct(worded, layout.song)
    look_like_lines = _look_like_lines(worded[header])
    if rows < 3:
        return None
    if is_named:
        # A whole song has a time or a section of its hymnal too, so verses need a place that only a part can have.
        are_placed = place and (look_like_lines or (places[place] < 3 and _share(worded[place], _OF_A_PART) > 0.5))
        if (rows >= 2 * songs and are_placed) or (rows >= 3 * songs and look_like_lines):
            request.note(
                Message(
                    f"{name}: its rows were joined, as lines of songs. If each is a song, use ",
                    Parameter("columns", {"line": ""}),
                    ".",
                )
            )
            return layout
    elif place and look_like_lines and _rises(cells[place]) and (places[place] < 3 or not layout.song):
        return layout
    if (
        look_like_lines
        and _share(worded[header], r"\S \S+ \S") > 0.5
        and (rows >= 1.5 * songs if is_named else rows >= 10)
    ):
        advice = Message("If each is a line, use ", Parameter("columns", {"line": header}), ".")
        request.note(Message(f"{name}: its rows are as short as lines, but were read as songs. ", advice))
    return None


def _song_headers(first: Records, place: str | None) -> list[str]:
    """The names and the year, and such ids as are not a line's own."""
    cells, picked = first.cells, first.picked
    names = [picked[role] for role in _SONG_NAMES if picked.get(role, place) != place]
    if {"artist", "title"} <= picked.keys() and _take_turns(cells, picked["artist"], picked["title"], place):
        names = [header for header in names if header != picked["artist"]]
    ids = [
        h
        for h in cells.column_names
        if "id" in _NAMES.ranks([h]) or "song" in _HEADERS.ranks([h]) or h == picked.get("id")
    ]
    return names + [header for header in ids if 1.5 * pc.count_distinct(cells[header]).as_py() <= cells.num_rows]


def _take_turns(cells: pa.Table, artist: str, title: str, place: str | None) -> bool:
    """Whether the artists under one title sing parts of a song, and not a version each.

    In a duet a singer comes back after another, and no line's number comes twice.
    """
    rows = zip(cells[title].to_pylist(), cells[artist].to_pylist(), strict=True)
    turns = [[singer for singer, _ in groupby(song)] for _, song in groupby(rows, key=itemgetter(0))]
    shared = [singers for singers in turns if len(singers) > 1]
    if 2 * sum(len(set(singers)) < len(singers) for singers in shared) <= len(shared):
        return False
    return place is None or _distinct(cells, [title, place]) > 0.75 * _distinct(cells, [title, artist, place])


def _distinct(cells: pa.Table, headers: list[str]) -> int:
    return cells.group_by(headers, use_threads=False).aggregate([]).num_rows if headers else 1


def _share(column: pa.ChunkedArray, pattern: str) -> float:
    return pc.mean(pc.match_substring_regex(column, pattern).cast(pa.int8())).as_py() or 0


def _rises(column: pa.ChunkedArray) -> bool:
    places = _places(column).drop_null().to_numpy()
    return len(places) > 2 and bool(np.all(places[1:] >= places[:-1])) and places[-1] > places[0]


def _places(column: pa.ChunkedArray) -> pa.Array:
    """Numbers, and times such as 1:02.5 in seconds. Musixmatch's time is an object that has the total."""
    cells = pc.replace_substring_regex(column.combine_chunks(), r'^\{.*?"(?:total|start|begin)": *"?([\d:.]+).*', r"\1")
    number = (
        r"^\W*(?:(?:(?P<hours>\d{1,9}):)?(?P<minutes>\d{1,9}):)?(?P<seconds>\d{1,15}(?:\.\d+)?(?:[eE][-+]?\d\d?)?)\W*$"
    )
    parts = pc.extract_regex(pc.replace_substring(cells, ",", "."), number).flatten()
    hours, minutes, seconds = (pc.utf8_lpad(part, 1, "0").cast(pa.float64()) for part in parts)
    return pc.add(pc.multiply(pc.add(pc.multiply(hours, 60), minutes), 60), seconds)


def _songs(name: str, batches: Iterable[Records], layout: _Layout) -> Iterator[Records]:
    """Lines may come in any order and number, so they wait on disk, where DuckDB sorts them."""
    import duckdb
    import pyarrow.parquet as pq

    with tempfile.TemporaryDirectory(prefix="lnsdb-") as folder:
        headers: dict[str, str] = {}  # Each under a name that no user's header can clash with.
        parts: list[str] = []
        rows = 0
        for records in batches:
            cells = records.cells
            lines = {headers.setdefault(h, f"cell_{len(headers)}"): cells[h] for h in cells.column_names}
            nothing = pa.chunked_array([pa.nulls(len(cells), pa.string())])
            key = [as_name(cells[h]) if h in cells.column_names else nothing for h in layout.song]
            lines["song"] = pc.binary_join_element_wise(nothing, *key, "\x1f", null_handling="replace")
            lines["place"] = _places(cells[layout.place] if layout.place in cells.column_names else nothing)
            lines["position"] = pa.array(records.positions)
            parts.append(str(Path(folder, f"{len(parts)}.parquet")))
            pq.write_table(pa.table(lines), parts[-1])
            rows += len(cells)
        with duckdb.connect(config={"temp_directory": folder, "memory_limit": _MEMORY, "threads": 2}) as connection:
            query = (SQL / "queries/files/lines_in_order.sql").read_text(encoding="utf-8")
            ordered = connection.sql(query, params={"parts": parts}).to_arrow_reader(BATCH_ROWS)
            done = 0
            for lines in _whole_songs(name, ordered, headers[records.picked["lyrics"]]):
                songs = _joined(lines, headers, records.picked, layout)
                done += len(lines)
                positions = lines["first_position"].unique().to_pylist()
                picked = _picked_for_songs(records.picked, layout)
                yield Records(songs, picked, positions, done / rows, False, not layout.song)


def _whole_songs(name: str, batches: Iterable[pa.RecordBatch], lyrics: str) -> Iterator[pa.Table]:
    """Sorted lines, cut only between songs."""
    last_song = None
    for batch in batches:
        lines = pa.table(batch) if last_song is None else pa.concat_tables([last_song, pa.table(batch)])
        firsts = lines["first_position"].to_numpy()
        last_song = lines.slice(start := int(firsts.searchsorted(firsts[-1])))
        if len(last_song) + (pc.sum(pc.binary_length(last_song[lyrics])).as_py() or 0) > MAX_LYRIC_BYTES:
            raise lyric_too_long(f"{name}, the lines from record {firsts[-1]}")
        if start:
            yield lines.slice(0, start)
    if last_song is not None:
        yield last_song


def _joined(lines: pa.Table, headers: dict[str, str], picked: dict[str, str], layout: _Layout) -> pa.Table:
    """A row for each song. It keeps the cells on which its lines agree, and the first line's names."""
    starts = np.unique(lines["first_position"].to_numpy(), return_index=True)[1]
    songs = {}
    for header, own in headers.items():
        column = lines[own].combine_chunks()
        if header == picked["lyrics"]:
            offsets = np.append(starts, len(lines)).astype(np.int32)
            songs[header] = pc.binary_join(pa.ListArray.from_arrays(offsets, column.fill_null("")), "\n")
        elif header != layout.place:
            codes = column.dictionary_encode().indices.fill_null(-1).to_numpy()
            differs = np.minimum.reduceat(codes, starts) != np.maximum.reduceat(codes, starts)
            songs[header] = column.take(pa.array(starts, mask=None if header in picked.values() else differs))
    if picked.get("id") in songs and picked["id"] not in layout.song:
        del songs[picked["id"]]
    return pa.table(songs)


def _picked_for_songs(picked: dict[str, str], layout: _Layout) -> dict[str, str]:
    """The id is the song's, where the best-named one is the line's."""
    ids = [header for header in layout.song if header == picked.get("id") or "id" in _NAMES.ranks([header])]
    kept = {role: header for role, header in picked.items() if role != "id" and header != layout.place}
    return kept | ({"id": picked["id"] if picked["id"] in ids else ids[0]} if ids and "id" in picked else {})
