"""A user's condition or expression on the database's songs. The connection must be a sandboxed one."""

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from lnsdb.catalogue import NAME_KINDS, require_songs
from lnsdb.errors import LnsdbError
from lnsdb.files import is_number, numbers, on_listed_genres
from lnsdb.messages import Parameter
from lnsdb.query.charts import ENTRY_YEAR, asks_for_entries, bare_chart, is_in, sole_chart, with_charts, with_entries
from lnsdb.query.errors import explained
from lnsdb.query.guard import refuse_hidden_sql
from lnsdb.store import fetch, quoted, run, text
from lnsdb.wording import quoted_names

NO_CHART_YEARS = pa.table({"song_id": pa.nulls(0, pa.int64()), "year": pa.nulls(0, pa.int64())})


def songs_where(connection: DuckDBPyConnection, condition: str | None, *, may_widen: bool = True) -> pa.Table:
    """The song_id of each song that meets the condition, or of every song. A chart's name is a condition.

    A spelling that was joined to another name means all of that name, or unless `may_widen` is refused.
    """
    with explained(connection, condition or "", is_fragment=True):
        return _songs(connection, condition, may_widen).select("song_id").to_arrow_table()


def chart_years(connection: DuckDBPyConnection, condition: str | None) -> pa.Table:
    """Each song_id and the first `year` of its entries that meet the condition, if that names one chart of songs.

    Otherwise there are no rows.
    """
    songs = _songs(connection, None)
    if condition is None or (chart := sole_chart(connection, songs, condition)) is None or chart.level != "song":
        return NO_CHART_YEARS
    with explained(connection, condition, is_fragment=True):
        entries = _meeting(connection, with_entries(connection, songs, chart), condition, may_widen=True)
        return entries.aggregate(f"song_id, min({ENTRY_YEAR})::bigint as year").to_arrow_table().drop_null()


def chart_entries(connection: DuckDBPyConnection, condition: str | None) -> pa.Table:
    """Each song_id and its first `entry`, if the condition names one chart of songs. Otherwise there are no rows."""
    chart = None if condition is None else sole_chart(connection, _songs(connection, None), condition)
    return fetch(connection, "query/chart_entries", load_id=chart.load_id if chart and chart.level == "song" else None)


def song_columns(connection: DuckDBPyConnection) -> list[str]:
    """The columns that a condition may name, in lower case."""
    return [name.lower() for name in _songs(connection, None).columns]


def song_cells(connection: DuckDBPyConnection, column: str) -> pa.Table:
    """The song_id and `cell`, a number or else text, of each song that has one. `column` may be an SQL expression."""
    songs = _songs(connection, None)
    with explained(connection, column, is_fragment=True):
        cells = _cells(connection, songs, column)
        if is_number(cells.limit(0).to_arrow_table()["cell"].type):
            return cells.select("song_id, cell::double as cell").filter("isfinite(cell)").to_arrow_table()
        return cells.select("song_id, cell::varchar as cell").filter("cell <> ''").to_arrow_table()


def song_numbers(connection: DuckDBPyConnection, column: str, condition: str | None) -> pa.Table:
    """The song_id and `number` of each song that meets the condition. `column` may be an SQL expression.

    Where it names chart_rank or chart_year, a song has a row for each of its entries.
    """
    songs = _songs(connection, None)
    with explained(connection, condition or "", is_fragment=True):
        if not asks_for_entries(songs, column):
            songs = _songs(connection, condition)
        elif condition and (chart := sole_chart(connection, songs, condition)):
            songs = _meeting(connection, with_entries(connection, songs, chart), condition, may_widen=True)
        else:
            raise LnsdbError(f"{column}: name the one chart that is meant, as in ", Parameter("where", "hits"), ".")
    names = [name.lower() for name in songs.columns]
    with explained(connection, column, is_fragment=True):
        cells = _cells(connection, songs, column)
        if cells.types[1].id != "varchar":
            return cells.select("song_id, cell::double as number").to_arrow_table()
        # One word or code is enough to make a loaded column text.
        texts = cells.filter("cell ~ '.*[0-9].*'").select("song_id, cell as number").to_arrow_table()
    if not len(texts):
        raise LnsdbError(f"{quoted_names([column])} holds text, not numbers. Name another column.")
    # Files that differ in their decimal marks are read apart. What an expression gives must speak for itself.
    parts = []
    for commas, positions, values in run(connection, "query/number_texts", texts=texts):
        has_comma = column.lower() in map(str.lower, commas) if column.lower() in names else None
        part = pa.table({"position": positions, "value": values})
        parts.append(
            pa.table({"song_id": positions, "number": numbers(part, "value", column, has_decimal_comma=has_comma)})
        )
    return pa.concat_tables(parts)


def _cells(connection: DuckDBPyConnection, songs: DuckDBPyRelation, column: str) -> DuckDBPyRelation:
    songs = with_charts(connection, songs, column)
    names = {name.lower(): name for name in songs.columns}
    refuse_hidden_sql(column)
    expression = _on_listed_genres(quoted(names[column.lower()]) if column.lower() in names else column)
    cells = songs.select(duckdb.ColumnExpression("song_id"), expression.alias("cell"))
    if len(cells.columns) > 2:
        raise LnsdbError(f"{column}: that is several columns. Name one.")
    return cells


def _songs(connection: DuckDBPyConnection, condition: str | None, may_widen: bool = True) -> DuckDBPyRelation:
    require_songs(connection)
    songs = connection.sql(text("query/condition_columns"))
    if condition is None:
        return songs
    if not asks_for_entries(songs, condition):
        return _meeting(connection, songs, condition, may_widen)
    if (chart := sole_chart(connection, songs, condition)) is None:
        raise LnsdbError(f"{condition}: name one chart beside its rank or year, as in: hits and chart_rank <= 10")
    entries = _meeting(connection, with_entries(connection, songs, chart), condition, may_widen)
    return songs.join(entries.select("song_id").set_alias("entries"), "song_id", "semi")


def _meeting(
    connection: DuckDBPyConnection, songs: DuckDBPyRelation, condition: str, may_widen: bool
) -> DuckDBPyRelation:
    if chart := bare_chart(connection, songs, condition):
        return songs.filter(is_in(chart))
    refuse_hidden_sql(condition)
    songs = with_charts(connection, songs, condition)
    expression = duckdb.SQLExpression(condition)
    if [each.id for each in songs.select(expression).types] != ["boolean"]:
        raise LnsdbError(f"{condition}: not a condition. Write it like this: genre = 'rap' and year >= 2010")
    if any(kind in condition.lower() for kind in NAME_KINDS):
        from lnsdb.query.shown_names import with_shown_names  # sqlglot is slow to import.

        condition = with_shown_names(connection, condition, may_widen=may_widen)
    return songs.filter(_on_listed_genres(condition))


def _on_listed_genres(sql: str) -> duckdb.Expression:
    refuse_hidden_sql(rewritten := on_listed_genres(sql))
    return duckdb.SQLExpression(rewritten)
