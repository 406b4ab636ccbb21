"""An empty database in memory."""

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.resources import MIGRATIONS
from lnsdb.store.build import build
from lnsdb.store.store import OFFLINE

# There are no rows to migrate, and planning these takes as long as making the tables.
_MOVING_ROWS = (duckdb.StatementType.INSERT, duckdb.StatementType.UPDATE, duckdb.StatementType.DELETE)


def open_scratch(*views: str) -> DuckDBPyConnection:
    """With all the tables, and just these views and those that they use."""
    connection = duckdb.connect(config={**OFFLINE, "threads": 1})
    migrations = "".join(path.read_text(encoding="utf-8") for path in sorted(MIGRATIONS.glob("*.sql")))
    for statement in connection.extract_statements(migrations):
        if statement.type not in _MOVING_ROWS:
            connection.execute(statement)
    build(connection, views)
    return connection


def plan_for_one_row(connection: DuckDBPyConnection) -> None:
    """With one lyric, planning outweighs running. Keep only the steps that spare it a scan of the calibration."""
    steps = {name for (name,) in connection.execute("from duckdb_optimizers()").fetchall()}
    skipped = steps - {"filter_pushdown", "join_filter_pushdown"}
    connection.execute("set disabled_optimizers = ?", [",".join(skipped)])
