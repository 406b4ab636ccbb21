"""What analyses start from: a measure's value for each song."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.compare.mann_whitney_udf import register_mann_whitney
from lnsdb.errors import LnsdbError
from lnsdb.store import Store, fetch, lent, run, value
from lnsdb.wording import counted, quoted_names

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
    with store.reading(functions=[register_mann_whitney]) as connection:
        relations = dict(run(connection, "compare/measures"))
        name = measure.lower().replace("hd-d", "hdd")
        if name not in relations:
            raise LnsdbError(f"--measure: there is no {quoted_names([measure])}. Choose from {', '.join(relations)}.")
        run(connection, "compare/song_values", measure=name, relation=relations[name])
        if relations[name] == "song_measures":
            _require_measured(connection)
        yield Analysis(connection, name)


def units_of(connection: DuckDBPyConnection, level: str, chosen: pa.Table | None = None) -> pa.Table:
    """Each lyric or artist among the chosen songs, or among all, as a `unit` with its `value`.

    `chosen` has a song_id, and the `entry` and `rank` that it has in a chart, if a chart chose it.
    """
    if chosen is None:
        chosen = connection.table("song_values").select("song_id").to_arrow_table()
    for column in {"entry", "rank"} - set(chosen.column_names):
        chosen = chosen.append_column(column, pa.nulls(len(chosen), pa.int64()))
    with lent(connection, "chosen", chosen):
        return fetch(connection, f"compare/{level}_units")


def _require_measured(connection: DuckDBPyConnection) -> None:
    if missing := value(connection, "select count(*) from song_values anti join song_measures using (song_id)"):
        raise LnsdbError(f"The measures lack {counted(missing, 'scored song')}. Run `lnsdb measure` first.")
