"""What analyses start from: a measure's value for each song."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.measures import measure_label, song_values
from lnsdb.store import Store, fetch


@dataclass(frozen=True)
class Analysis:
    """A sandboxed connection, each scored song's value of a measure, and remarks so far."""

    connection: DuckDBPyConnection
    measure: str
    song_values: pa.Table
    notes: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        """The measure's name in a sentence."""
        return measure_label(self.measure)

    @property
    def heading(self) -> str:
        return self.label[0].upper() + self.label[1:]

    @cached_property
    def artists(self) -> pa.Table:
        """Each scored artist as `unit`, with their `value` and number of `lyrics`, highest first."""
        return self.units("artist").sort_by([("value", "descending"), ("unit", "ascending")])

    def fetch(self, query: str, /, **others: object) -> pa.Table:
        """The rows of a query that reads song_values."""
        return fetch(self.connection, query, song_values=self.song_values, **others)

    def units(self, level: str, chosen: pa.Table | None = None) -> pa.Table:
        """Each lyric or artist among the chosen songs, or among all, as a `unit` with its `value`.

        `chosen` has a song_id, and the `entry` and `rank` that it has in a chart, if a chart chose it.
        """
        if chosen is None:
            chosen = self.song_values.select(["song_id"])
        for column in {"entry", "rank"} - set(chosen.column_names):
            chosen = chosen.append_column(column, pa.nulls(len(chosen), pa.int64()))
        return self.fetch(f"compare/{level}_units", chosen=chosen)


@contextmanager
def analysing(store: Store, measure: str) -> Iterator[Analysis]:
    with store.reading() as connection:
        yield Analysis(connection, *song_values(connection, measure))
