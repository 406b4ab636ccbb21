"""Arguments that several verbs take in the same way."""

from collections.abc import Iterable
from typing import Any

from lnsdb.errors import LnsdbError

Names = str | Iterable[str] | None


def as_list(values: object) -> list[Any]:
    """One value, several or none, as a list."""
    if values is None:
        return []
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def row_limit(limit: int | None) -> int | None:
    """A limit as SQL takes it."""
    if limit is not None and limit < 0:
        raise LnsdbError(f"--limit {limit}: give 0 or more.")
    return limit if limit is None or limit < 2**31 else None
