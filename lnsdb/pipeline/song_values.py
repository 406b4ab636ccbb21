"""What analyses start from: a measure's value for each song, and the songs that a user's SQL picks out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from lnsdb.errors import LnsdbError
from lnsdb.pipeline.user_sql import guard
from lnsdb.readers.headers import listed
from lnsdb.readers.numbers import numbers
from lnsdb.store.mann_whitney_udf import register_mann_whitney
from lnsdb.store.queries import fetch, lent, run, text, value
from lnsdb.store.store import Store, first_line

# Songs chosen by anything but a chart belong to no entry.
_UNLISTED = "song_id, null::bigint as entry, null::bigint as rank"
_LABELS = {"lns": "LNS", "idf_trimean": "IDF trimean", "ttr": "TTR", "mtld": "MTLD", "mattr": "MATTR", "hdd": "HD-D"}


@dataclass(frozen=True)
class Analysis:
    """A sandboxed connection whose temporary table song_values holds this measure, and remarks so far."""

    connection: DuckDBPyConnection
    measure: str
    notes: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        """The measure's name in a sentence."""
        return _LABELS.get(self.measure, self.measure.replace("_", " "))

    @property
    def heading(self) -> str:
        return self.label[0].upper() + self.label[1:]

    @cached_property
    def artists(self) -> pa.Table:
        """Each scored artist as `unit`, with their `value` and number of `lyrics`, highest first."""
        return units_of(self.connection, "artist").sort_by([("value", "descending"), ("unit", "ascending")])


@contextmanager
def analysing(store: Store, measure: str) -> Iterator[Analysis]:
    with store.reading(guard.settings()) as connection:
        relations = dict(run(connection, "compare/measures"))
        name = measure.lower().replace("hd-d", "hdd")
        if name not in relations:
            raise LnsdbError(f"--measure: there is no {listed([measure])}. Choose from {', '.join(relations)}.")
        run(connection, "compare/song_values", measure=name, relation=relations[name])
        if relations[name] == "song_measures":
            _require_measured(connection)
        register_mann_whitney(connection)
        yield Analysis(connection, name)


def units_of(connection: DuckDBPyConnection, level: str, chosen: pa.Table | None = None) -> pa.Table:
    """Each lyric or artist among the chosen songs, or among all, as a `unit` with its `value`."""
    if chosen is None:
        chosen = connection.table("song_values").select(_UNLISTED).to_arrow_table()
    with lent(connection, "chosen", chosen):
        return fetch(connection, f"compare/{level}_units")


def songs_where(connection: DuckDBPyConnection, condition: str) -> pa.Table:
    """The songs that meet the user's condition, as `units_of` takes them."""
    with _blaming(condition):
        return _songs(connection, condition).select(_UNLISTED).to_arrow_table()


def song_numbers(connection: DuckDBPyConnection, column: str, condition: str | None) -> pa.Table:
    """The song_id and `number` of each song that meets the condition. `column` may be an SQL expression."""
    with _blaming(condition or ""):
        songs = _songs(connection, condition)
    names = {name.lower(): name for name in songs.columns}
    with _blaming(column):
        if column.lower() in names:
            expression = duckdb.SQLExpression('"{}"'.format(names[column.lower()].replace('"', '""')))
        else:
            expression = duckdb.SQLExpression(column)
        cells = songs.select(duckdb.ColumnExpression("song_id"), expression.alias("number"))
        if len(cells.columns) > 2:
            raise LnsdbError(f"{column}: that is several columns. Name one.")
        if cells.types[1].id != "varchar":
            return cells.select("song_id, number::double as number").to_arrow_table()
        # One "n/a" or decimal comma is enough to make a loaded column text.
        texts = cells.filter("number ~ '.*[0-9].*'").to_arrow_table().rename_columns(["position", "value"])
    if not len(texts):
        raise LnsdbError(f"{listed([column])} holds text, not numbers. Name another column.")
    return pa.table({"song_id": texts["position"], "number": numbers(texts, "value", column)})


def _songs(connection: DuckDBPyConnection, condition: str | None) -> DuckDBPyRelation:
    if not value(connection, "select exists (from songs)"):
        raise LnsdbError("The database has no songs. Add some with `lnsdb load lyrics PATH`.")
    songs = connection.sql(text("compare/condition_columns"))
    if condition is None:
        return songs
    expression = duckdb.SQLExpression(condition)
    if [each.id for each in songs.select(expression).types] != ["boolean"]:
        raise LnsdbError(f"{condition}: not a condition. Write it like this: genre = 'rap' and year >= 2010")
    return songs.filter(expression)


def _require_measured(connection: DuckDBPyConnection) -> None:
    if missing := value(connection, "select count(*) from song_values anti join song_measures using (song_id)"):
        raise LnsdbError(f"{missing:,} scored songs have not been measured. Run `lnsdb measure` first.")


@contextmanager
def _blaming(sql: str) -> Iterator[None]:
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise
    except duckdb.Error as error:
        raise LnsdbError(
            f"{' '.join(sql.split())}: {first_line(error).rstrip('.!')}. Use the columns of song_scores and "
            "song_columns, with text in 'single quotes'."
        ) from None
