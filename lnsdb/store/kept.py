"""Results that are kept until the database's file changes."""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import TypeVar

from duckdb import DuckDBPyConnection

from lnsdb.store.store import Store

_Result = TypeVar("_Result")


def kept_until_changed(make: Callable[..., _Result], *, results: int) -> Callable[..., _Result]:
    """Keep the last `results` of a function whose first argument is a store. Stores of one kind and path share them."""

    @lru_cache(results)
    def made(kind: type[Store], path: Path, stamp: object, *arguments: object) -> _Result:
        return make(kind(path), *arguments)

    def current(store: Store, *arguments: object) -> _Result:
        return made(type(store), store.path, store.stamp(), *arguments)  # type: ignore[arg-type]

    return current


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
