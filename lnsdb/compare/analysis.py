"""What analyses start from: a measure's value for each song."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.measures import is_share, measure_label, song_values
from lnsdb.store import Store, fetch
from lnsdb.wording import capitalised, number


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
    def is_share(self) -> bool:
        """Whether a song's value is 1 if it is about a subject, and 0 if not."""
        return is_share(self.measure)

    def amount(self, difference: float) -> str:
        """A difference in the measure, without its unit."""
        return number(100 * difference if self.is_share else difference)

    def change(self, difference: float) -> str:
        return self.amount(difference) + (" percentage points" if self.is_share else "")

    @property
    def heading(self) -> str:
        return capitalised(self.label)

    @cached_property
    def artists(self) -> pa.Table:
        """Each scored artist as `unit`, with their `value` and number of `lyrics`, highest first."""
        artists = self.units("artist").select(["unit", "value", "lyrics"])
        return artists.sort_by([("value", "descending"), ("unit", "ascending")])

    def fetch(self, query: str, /, **others: object) -> pa.Table:
        """The rows of a query that reads song_values."""
        return fetch(self.connection, query, song_values=self.song_values, **others)

    def units(self, level: str, chosen: pa.Table | None = None) -> pa.Table:
        """Each lyric or artist among the chosen songs, or among all, as a `unit` with its `value`.

        `chosen` has a song_id, and the `entry`, `rank` and `year` that it has in a chart, if a chart chose it.
        """
        if chosen is None:
            chosen = self.song_values.select(["song_id"])
        for column in {"entry", "rank", "year"} - set(chosen.column_names):
            chosen = chosen.append_column(column, pa.nulls(len(chosen), pa.int64()))
        if level == "artist":
            return self.fetch("compare/artist_units", chosen=chosen, is_share=self.is_share)
        return self.fetch("compare/song_units", chosen=chosen)


@contextmanager
def analysing(store: Store, measure: str) -> Iterator[Analysis]:
    with store.reading() as connection:
        yield Analysis(connection, *song_values(connection, measure))
