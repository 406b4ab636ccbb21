"""Charts in a user's condition: a chart's name is a column that says whether the song is in it."""

import re

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from lnsdb.catalogue import Chart, all_charts, find_chart
from lnsdb.store import quoted

_ENTRY_COLUMNS = ("chart_rank", "chart_year")
ENTRY_YEAR = "lnsdb_entry_year"
CHART_YEARS_NOTE = "The chart's songs count in the year in which it first lists them."


def bare_chart(connection: DuckDBPyConnection, songs: DuckDBPyRelation, condition: str) -> Chart | None:
    """The chart whose name is the whole condition, unless a column of that name is a condition already."""
    flags = {name.lower() for name, kind in zip(songs.columns, songs.types, strict=True) if kind.id == "boolean"}
    return None if condition.strip().lower() in flags else find_chart(connection, condition)


def charts_in(connection: DuckDBPyConnection, songs: DuckDBPyRelation, sql: str) -> list[Chart]:
    """The charts that some SQL names. A column of the songs hides a chart of its name."""
    names = _names_in(sql) - set(map(str.lower, songs.columns))
    return [chart for chart in all_charts(connection) if chart.name.lower() in names]


def is_in(chart: Chart) -> str:
    return f"song_id in (select song_id from chart_matches where load_id = {chart.load_id})"


def with_charts(connection: DuckDBPyConnection, songs: DuckDBPyRelation, sql: str) -> DuckDBPyRelation:
    """The songs, with a column for each chart that the SQL names."""
    for chart in charts_in(connection, songs, sql):
        songs = songs.select(f"*, {is_in(chart)} as {quoted(chart.name)}")
    return songs


def sole_chart(connection: DuckDBPyConnection, songs: DuckDBPyRelation, condition: str) -> Chart | None:
    charts = charts_in(connection, songs, condition)
    return bare_chart(connection, songs, condition) or (charts[0] if len(charts) == 1 else None)


def asks_for_entries(songs: DuckDBPyRelation, condition: str) -> bool:
    """Whether the condition names chart_rank or chart_year, other than as a column of the songs or of chart_songs."""
    names = _names_in(condition) - set(map(str.lower, songs.columns))
    return not names.isdisjoint(_ENTRY_COLUMNS) and "chart_songs" not in names


def with_entries(connection: DuckDBPyConnection, songs: DuckDBPyRelation, chart: Chart) -> DuckDBPyRelation:
    """A row for each entry of a song in the chart, or one if it has none. The user's own columns hide the entry's."""
    entries = connection.sql(
        f"select song_id, rank as chart_rank, chart_year, chart_year as {ENTRY_YEAR} from chart_songs where chart = ?",
        params=[chart.name],
    )
    unhidden = [name for name in _ENTRY_COLUMNS if name not in map(str.lower, songs.columns)]
    return songs.join(entries.select("song_id", ENTRY_YEAR, *unhidden), "song_id", "left")


def _names_in(sql: str) -> set[str]:
    """The bare and double-quoted names, in lower case. Text in single quotes and numbers are none."""
    found = re.findall(r"""'[^']*'|"((?:[^"]|"")*)"|\b([^\W\d]\w*)""", sql.lower())
    return {in_quotes.replace('""', '"') or bare for in_quotes, bare in found}
