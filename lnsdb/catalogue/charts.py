"""Lists of songs or artists, and the songs in the database that they name."""

import re
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue.keys import name_key
from lnsdb.catalogue.matching import match_songs
from lnsdb.catalogue.spellings import artist_keys
from lnsdb.errors import LnsdbError
from lnsdb.messages import Verb
from lnsdb.store import append, fetch
from lnsdb.wording import quoted_names

_JOINERS = r"(?i)[,&+/;()\[\]]| (?:and|with|duet with|x|vs\.?)(?= )|\b(?:feat|ft|featuring)\b\.?"


@dataclass(frozen=True)
class Chart:
    """`level` is "song" or "artist"."""

    load_id: int
    name: str
    level: str


def all_charts(connection: DuckDBPyConnection) -> list[Chart]:
    rows = connection.execute("select load_id, name, level from charts order by load_id").fetchall()
    return [Chart(*row) for row in rows]


def find_chart(connection: DuckDBPyConnection, name: str) -> Chart | None:
    return next((each for each in all_charts(connection) if each.name.lower() == name.strip().lower()), None)


def no_such_chart(connection: DuckDBPyConnection, name: str) -> LnsdbError:
    names = [chart.name for chart in all_charts(connection)]
    advice = f"Choose from {quoted_names(names)}, or add" if names else "Add"
    return LnsdbError(f"There is no chart {quoted_names([name])}. {advice} it with ", Verb("load_chart"), ".")


def entries_of(connection: DuckDBPyConnection, chart: Chart) -> pa.Table:
    return connection.sql(
        "select position, rank, artist, title from chart_entries where load_id = ?", params=[chart.load_id]
    ).to_arrow_table()


def refresh_charts(connection: DuckDBPyConnection) -> None:
    """Make chart_songs agree with the songs and their names."""
    connection.execute("delete from chart_matches")
    for chart in all_charts(connection):
        store_matches(connection, chart)


def store_matches(connection: DuckDBPyConnection, chart: Chart) -> None:
    matches = match_entries(connection, entries_of(connection, chart), chart.level)
    append(connection, "chart_matches", matches.append_column("load_id", pa.repeat(chart.load_id, len(matches))))


def match_entries(connection: DuckDBPyConnection, entries: pa.Table, level: str) -> pa.Table:
    """Pairs of `position` and `song_id`: every record of a listed song, or every song of a listed artist."""
    if level == "song":
        rows = entries.append_column("id", pa.nulls(len(entries), pa.string()))
        found = [match_songs(connection, rows), _match_recredited(connection, rows)]
        return pa.concat_tables(found).group_by(["position", "song_id"]).aggregate([])
    keys = artist_keys(connection, entries["artist"])
    return fetch(connection, "catalogue/charts/artist_songs", wanted=entries.append_column("artist_key", keys))


def credited_names(credit: str) -> list[str]:
    """The names in a credit, whatever joins them."""
    return [name.strip() for name in re.split(_JOINERS, credit) if name_key(name)]


def _match_recredited(connection: DuckDBPyConnection, rows: pa.Table) -> pa.Table:
    """Songs credited to the same people in another way: "A with B" is "A feat. B" or "B & A", but not "A"."""
    people, respelled = {}, []
    for row in rows.to_pylist():
        if len(names := credited_names(row["artist"] or "")) > 1:
            people[row["position"]] = names
            credits = {*names, " & ".join(names), " & ".join(reversed(names))}
            respelled += [row | {"artist": credit} for credit in credits]
    matches = match_songs(connection, pa.Table.from_pylist(respelled, rows.schema))
    found = fetch(connection, "catalogue/charts/credits", matches=matches)
    pairs = [(credited_names(row["credit"]), people[row["position"]]) for row in found.to_pylist()]
    names = [name for credited, listed in pairs for name in credited + listed]
    keys = dict(zip(names, artist_keys(connection, pa.chunked_array([names], pa.string())).to_pylist(), strict=True))
    same_people = [set(map(keys.get, credited)) == set(map(keys.get, listed)) for credited, listed in pairs]
    return found.filter(pa.array(same_people, pa.bool_())).select(["position", "song_id"])
