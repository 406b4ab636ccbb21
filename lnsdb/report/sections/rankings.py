"""The songs and artists at either end."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from lnsdb.catalogue import public_rows
from lnsdb.compare import Analysis
from lnsdb.report.page import Column, Section, Table

_SONGS_AT_EACH_END = 500
_ARTISTS_AT_EACH_END = 1000


def rankings(analysis: Analysis) -> Iterator[Section]:
    if tables := [table for table in (_songs(analysis), _artists(analysis)) if table]:
        yield Section(
            "Highest and lowest",
            f"Select a heading to sort by it. Select {analysis.heading} to bring the lowest to the top.",
            tables,
        )


def _songs(analysis: Analysis) -> Table | None:
    songs = public_rows(analysis.fetch("report/songs", each=_SONGS_AT_EACH_END))
    if not len(songs):
        return None
    columns = [
        Column("Title", list(map(_title, songs.to_pylist()))),
        Column("Artist", songs["artist"].to_pylist()),
        Column("Year", songs["year"].to_pylist(), "d", minor=True),
        Column("Unique words", songs["unique_words"].to_pylist(), ",d", minor=True),
        _values(analysis, songs),
    ]
    filled = [column for column in columns if any(cell is not None for cell in column.cells)]
    return Table("Songs", _extent(songs, _SONGS_AT_EACH_END), filled)


def _title(song: dict[str, Any]) -> str:
    song_name = song["external_id"] or f"song {song['song_id']}"
    return song["title"] or f"Untitled ({song_name})"


def _artists(analysis: Analysis) -> Table | None:
    artists = public_rows(analysis.artists.rename_columns({"unit": "artist"}))
    if not len(artists):
        return None
    if len(artists) > 2 * _ARTISTS_AT_EACH_END:
        artists = pa.concat_tables([artists[:_ARTISTS_AT_EACH_END], artists[-_ARTISTS_AT_EACH_END:]])
    columns = [
        Column("Artist", artists["artist"].to_pylist()),
        Column("Lyrics", artists["lyrics"].to_pylist(), ",d"),
        _values(analysis, artists),
    ]
    return Table("Artists", _extent(artists, _ARTISTS_AT_EACH_END), columns)


def _values(analysis: Analysis, rows: pa.Table) -> Column:
    values = rows["value"].to_pylist()
    largest = max(map(abs, values))
    return Column(analysis.heading, values, ",.0f" if largest >= 1000 else ".2f" if largest >= 10 else ".3f")


def _extent(rows: pa.Table, each: int) -> str:
    return f"The {each:,} highest and the {each:,} lowest." if len(rows) == 2 * each else f"{len(rows):,} with a score."
