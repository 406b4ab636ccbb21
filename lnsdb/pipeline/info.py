"""What a database holds and how its scores were made."""

from lnsdb.store.queries import fetch
from lnsdb.store.rows import Rows
from lnsdb.store.store import Store


def info(store: Store) -> dict[str, Rows]:
    """The sections funnel, loads, frequencies and calibrations."""
    with store.reading() as connection:
        funnel = connection.sql("select stage, count from funnel").to_arrow_table()
        return {"funnel": Rows(funnel)} | {
            section: Rows(fetch(connection, f"info/{section}"))
            for section in ("loads", "frequencies", "calibrations")
        }
