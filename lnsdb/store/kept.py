"""What verbs read of the whole database, kept between calls for a store that serves visitors."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from duckdb import DuckDBPyConnection

from lnsdb.store.store import Store

_Result = TypeVar("_Result")


def kept(read: Callable[[DuckDBPyConnection], _Result]) -> Callable[[Store, DuckDBPyConnection], _Result]:
    """If the store `keeps_in_memory`, read again only when its file has changed. The connection must be the store's."""
    reading = threading.Lock()
    last: dict[object, _Result] = {}

    @wraps(read)
    def current(store: Store, connection: DuckDBPyConnection) -> _Result:
        if not store.keeps_in_memory:
            return read(connection)
        with reading:
            if (version := (store.path, store.stamp())) not in last:
                last.clear()
                last[version] = read(connection)
            return last[version]

    return current
