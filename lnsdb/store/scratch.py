"""An empty database in memory, with the tables and just the views that give a song its score."""

from concurrent.futures import Future, ThreadPoolExecutor

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.resources import MIGRATIONS
from lnsdb.store.build import build
from lnsdb.store.store import OFFLINE

# Listed in order, because importing sqlglot to derive it would take longer than scoring a lyric.
_MACROS = ("idf", "interpolate", "lns", "song_status")
_VIEWS = ("lyric_quartiles", "lyric_lookups", "named_songs", "song_scores")

_under_way: list[Future[DuckDBPyConnection]] = []


def start_scratch() -> None:
    """Have the next one made on a thread, while the caller imports what it needs."""
    _under_way.append(ThreadPoolExecutor(1).submit(_make))


def open_scratch() -> DuckDBPyConnection:
    return _under_way.pop().result() if _under_way else _make()


def plan_for_one_row(connection: DuckDBPyConnection) -> None:
    """With one lyric, planning outweighs running. Keep only the steps that spare it a scan of the calibration."""
    steps = {name for (name,) in connection.execute("from duckdb_optimizers()").fetchall()}
    skipped = steps - {"filter_pushdown", "join_filter_pushdown"}
    connection.execute("set disabled_optimizers = ?", [",".join(skipped)])


def _make() -> DuckDBPyConnection:
    connection = duckdb.connect(config={**OFFLINE, "threads": 1})
    connection.execute("".join(path.read_text(encoding="utf-8") for path in sorted(MIGRATIONS.glob("*.sql"))))
    build(connection, (*_MACROS, *_VIEWS))
    return connection
