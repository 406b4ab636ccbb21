"""What a database holds and how its scores were made."""

from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.pipeline.advice import did_you_mean
from lnsdb.store.queries import fetch, run
from lnsdb.store.rows import Rows
from lnsdb.store.store import Store

SECTIONS = ("funnel", "loads", "frequencies", "calibrations", "relations")


def info(store: Store, topic: str | None = None) -> dict[str, Rows]:
    """The sections funnel, loads, frequencies, calibrations and relations, or the one that `topic` names.

    The topic "columns" describes every public column, and a table's or view's name its own.
    """
    with store.reading() as connection:
        return {name: _section(connection, name) for name in ([topic.lower()] if topic else SECTIONS)}


def _section(connection: DuckDBPyConnection, name: str) -> Rows:
    if name == "funnel":
        return Rows(connection.sql("select stage, count from funnel").to_arrow_table())
    if name in SECTIONS:
        return Rows(fetch(connection, f"info/{name}"))
    columns = fetch(connection, "info/columns", relation=None if name == "columns" else name)
    if not len(columns):
        topics = [*SECTIONS, "columns"]
        suggestion = did_you_mean(name, [*topics, *dict(run(connection, "info/column_names"))])
        advice = suggestion or f"Choose from {', '.join(topics)}, or name a view."
        raise LnsdbError(f'No section, table or view "{name}". {advice}')
    return Rows(columns)
