"""What a database holds and how its scores were made."""

from duckdb import DuckDBPyConnection

from lnsdb.catalogue import did_you_mean
from lnsdb.errors import LnsdbError
from lnsdb.store import Rows, Store, fetch, run

_QUERIES = {
    "funnel": "ask/info/funnel",
    "loads": "ask/info/loads",
    "frequencies": "novelty/frequencies",
    "calibrations": "novelty/calibrations",
    "relations": "ask/info/relations",
}
SECTIONS = tuple(_QUERIES)


def info(store: Store, topic: str | None = None) -> dict[str, Rows]:
    """The sections funnel, loads, frequencies, calibrations and relations, or the one that `topic` names.

    The topic "columns" describes every public column, and a table's or view's name its own.
    """
    with store.reading() as connection:
        return {name: _section(connection, name) for name in ([topic.lower()] if topic else SECTIONS)}


def _section(connection: DuckDBPyConnection, name: str) -> Rows:
    if name in SECTIONS:
        return Rows(fetch(connection, _QUERIES[name]))
    columns = fetch(connection, "ask/info/columns", relation=None if name == "columns" else name)
    if not len(columns):
        topics = [*SECTIONS, "columns"]
        suggestion = did_you_mean(name, [*topics, *dict(run(connection, "query/column_names"))])
        advice = suggestion or f"Choose from {', '.join(topics)}, or name a view."
        raise LnsdbError(f'No section, table or view "{name}". {advice}')
    return Rows(columns)
