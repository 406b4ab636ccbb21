"""Narrow a read-only connection to what a release may hold.

Temporary stand-ins hide the stored tables from every view, so a subset is scored by the same SQL.
"""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from lnsdb.pipeline.families import regroup_families
from lnsdb.pipeline.names import refresh_names
from lnsdb.pipeline.user_sql.conditions import songs_where
from lnsdb.store.comments import quoted
from lnsdb.store.migrate import own_tables
from lnsdb.store.queries import lent, run, value

OMITTABLE = ("external_id", "artist", "title", "album", "year", "genre")

_LYRICS_LINKED_AT_ONCE = 500_000
_TEXT_COLUMNS = ("external_id", "artist", "title", "album", "genre")
# From a root, a home or a drive, or through a folder to a file of lyrics or sound. Not AC/DC, nor a URL.
_LOCAL_PATH = (
    r"(?i)^(?:file:/|[a-z]:[/\\]\S|\\\\\w|(?:~|\.\.?)[/\\]\w|/\w[^/]*/\S)"
    r"|^(?:[^:]*[/\\])[^/\\]+\.(?:txt|lrc|json|csv|html?|xml|mp3|m4a|flac|wav|ogg|opus|h5)$"
)


def narrow(connection: DuckDBPyConnection, where: str | None, omit: Collection[str], *, keep_paths: bool) -> list[str]:
    """Leave only the songs that meet the condition, less the omitted columns and paths. Returns notes."""
    stored = f"{quoted(value(connection, 'select current_database()'))}.main"
    chosen = "true"
    if where is not None:
        with lent(connection, "meeting", songs_where(connection, where)):
            connection.execute("create temp table chosen_songs as select song_id from meeting order by all")
        chosen = "song_id in (from chosen_songs)"

    cells, notes = dict.fromkeys(omit, "if(false, {0}, null)"), []
    for column in () if keep_paths else _TEXT_COLUMNS:
        counting = f"select count(*) from songs where {chosen} and regexp_matches({column}, ?)"
        if column not in omit and (paths := value(connection, counting, _LOCAL_PATH)):
            cells[column] = "if(regexp_matches({0}, '{1}'), null, {0})"
            notes.append(f"File paths left out of {column}: {paths:,}. --include paths keeps them.")
    if where is None and not cells:
        return notes

    replaced = "".join(f", {cell.format(column, _LOCAL_PATH)} as {column}" for column, cell in cells.items())
    connection.execute(
        f"create temp view songs as select * replace (song_id as song_id{replaced}) from {stored}.songs where {chosen}"
    )
    connection.execute(f"create temp table names as from {stored}.names")
    refresh_names(connection)
    if "artist" in omit or "title" in omit:
        notes += _withhold_charts(connection, stored, keep_artists="artist" not in omit)
    if where is not None:
        _follow_songs(connection, stored)
    return notes


def _withhold_charts(connection: DuckDBPyConnection, stored: str, *, keep_artists: bool) -> list[str]:
    """A chart's entries would give away the omitted names."""
    connection.execute(f"create temp table charts as from {stored}.charts where level = 'artist' and ?", [keep_artists])
    withheld = value(connection, f"select count(*) - (select count(*) from temp.charts) from {stored}.charts")
    return [f"Charts left out, because they list what is omitted: {withheld:,}."] if withheld else []


def _follow_songs(connection: DuckDBPyConnection, stored: str) -> None:
    """Narrow every other table, and group the remaining lyrics as a database of them alone would."""
    connection.execute("create temp table chosen_lyrics as select distinct lyric_id from songs order by all")
    regrouped = ("lyric_links", "lyric_families")
    for table in sorted(own_tables() - {"songs", *regrouped}):
        columns = connection.table(table).columns
        for key, chosen in (("song_id", "chosen_songs"), ("lyric_id", "chosen_lyrics")):
            if key in columns:
                connection.execute(
                    f"create temp view {table} as from {stored}.{table} semi join {chosen} using ({key})"
                )
                break
    for table in regrouped:
        connection.execute(f"create temp table {table} as from {stored}.{table} limit 0")
    # Bands are independent, and linking all of a large subset's at once takes more memory than DuckDB has.
    parts = value(connection, "select count(*) from chosen_lyrics") // _LYRICS_LINKED_AT_ONCE + 1
    for part in range(parts):
        run(connection, "export/bands", part=part, parts=parts)
        regroup_families(connection)
