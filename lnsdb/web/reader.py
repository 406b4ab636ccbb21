"""The database as visitors reach it, and what is remembered of it between requests."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from lnsdb.database import Database
from lnsdb.store import kept_until_changed

_Result = TypeVar("_Result")

_RESULTS_KEPT = 2


class Reader(Database):
    """It never writes, not even to upgrade, and a visitor soon hears that the file is busy."""

    may_write = False
    keeps_in_memory = True
    seconds_to_wait = 0.7


def remembered(compute: Callable[..., _Result]) -> Callable[..., _Result]:
    """Keep the last results until the file changes. Visitors who ask at once wait for one computation."""
    computing = threading.Lock()
    kept = kept_until_changed(compute, results=_RESULTS_KEPT)

    @wraps(compute)
    def current(reader: Reader, *arguments: Any) -> _Result:
        with reader.reading(), computing:
            return kept(reader, *arguments)

    return current
