"""The user's own queries."""

import duckdb

from lnsdb.errors import LnsdbError
from lnsdb.store.rows import Rows
from lnsdb.store.store import Store, first_line


def sql(store: Store, query: str, parameters: object = None) -> Rows:
    """Run one read-only query."""
    with store.reading({"enable_external_access": False, "lock_configuration": True}) as connection:
        try:
            return Rows(connection.sql(query, params=parameters).to_arrow_table())
        except duckdb.Error as error:
            raise LnsdbError(first_line(error)) from error
