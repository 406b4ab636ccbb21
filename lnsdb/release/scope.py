"""Narrow a read-only connection to the songs of a release, so that the usual views score just those."""

from duckdb import DuckDBPyConnection

from lnsdb.catalogue import PrivacyFilter, hold_names, refresh_names
from lnsdb.ingest import next_load_id, regroup_families
from lnsdb.query import songs_where
from lnsdb.store import fetch, run, value


def narrow(connection: DuckDBPyConnection, where: str | None, privacy: PrivacyFilter) -> list[str]:
    """Leave the songs that meet the condition, under the names that pass the filter. Returns notes."""
    public_names = privacy(fetch(connection, "release/export/chosen_names", chosen=songs_where(connection, where)))
    if where is None and not privacy.omit and not privacy.withheld.total():
        return []

    shown = connection.sql("select song_id, artist, album from named_songs").to_arrow_table()
    run(connection, "release/export/narrow_songs", public_names=public_names)
    if where is not None:
        run(connection, "release/export/narrow_lyrics")
        regroup_families(connection, fetch(connection, "ingest/new_bands", first_lyric_id=0))
    refresh_names(connection)
    hold_names(connection, shown, next_load_id(connection))

    omitted = {"omits_artists": "artist" in privacy.omit, "omits_titles": "title" in privacy.omit}
    charts = value(connection, "select count(*) from charts")
    run(connection, "release/export/narrow_charts", **omitted)
    if "year" in privacy.omit:
        connection.execute("create temp table chart_entries as select * replace (null::int as year) from chart_entries")
    withheld = charts - value(connection, "select count(*) from charts")
    return [f"Charts left out, because they list what is omitted: {withheld:,}."] if withheld else []
