"""Charts in a user's condition: a chart's name is a column that says whether the song is in it."""

import re

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from lnsdb.catalogue import Chart, all_charts, find_chart
from lnsdb.errors import LnsdbError
from lnsdb.store import quoted

_ENTRY_COLUMNS = ("chart_rank", "chart_year")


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


def entries_asked_for(
    connection: DuckDBPyConnection, songs: DuckDBPyRelation, condition: str
) -> DuckDBPyRelation | None:
    """If the condition asks for chart_rank or chart_year: those, for each entry and song_id of its chart."""
    own = set(map(str.lower, songs.columns))
    if not (asked := [name for name in _ENTRY_COLUMNS if name in _names_in(condition) - own]):
        return None
    if len(charts := charts_in(connection, songs, condition)) != 1:
        if "chart_songs" in _names_in(condition):
            return None
        raise LnsdbError(f"{condition}: name one chart beside {asked[0]}, as in: hits and chart_rank <= 10")
    entries = connection.sql(
        "select song_id, rank as chart_rank, chart_year from chart_songs where chart = ?", params=[charts[0].name]
    )
    return entries.select("song_id", *asked)


def _names_in(sql: str) -> set[str]:
    """The bare and double-quoted names, in lower case. Text in single quotes and numbers are none."""
    found = re.findall(r"""'[^']*'|"((?:[^"]|"")*)"|\b([^\W\d]\w*)""", sql.lower())
    return {in_quotes.replace('""', '"') or bare for in_quotes, bare in found}
