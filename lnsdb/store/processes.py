"""How processes share a file: one that finds it locked waits, and leaves a mark so that others let it in.

DuckDB's lock has no queue. Without the mark, readers that overlap would keep a writer out for ever.
"""

import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError

_SECONDS_TO_WAIT = 30
_SECONDS_BEFORE_SAYING = 1
_SECONDS_BETWEEN_TRIES = 0.02
_SECONDS_TO_GIVE_WAY = 2
# An older mark is that of a process that was killed.
_SECONDS_A_MARK_HOLDS = 1


def give_way(path: Path) -> None:
    """Let any process that is waiting for the file go first."""
    deadline = time.monotonic() + _SECONDS_TO_GIVE_WAY
    with suppress(OSError):
        while time.time() - _mark(path).stat().st_mtime < _SECONDS_A_MARK_HOLDS and time.monotonic() < deadline:
            time.sleep(_SECONDS_BETWEEN_TRIES)


def when_unlocked(path: Path, connect: Callable[[], DuckDBPyConnection]) -> DuckDBPyConnection:
    limit, started = _seconds_to_wait(), time.monotonic()
    has_waited = has_said = False
    try:
        while True:
            try:
                return connect()
            except duckdb.IOException as error:
                if not _is_lock(error):
                    raise
            waited = time.monotonic() - started
            if waited >= limit:
                raise LnsdbError(
                    f"{path}: still locked by another program after {limit:g} seconds. "
                    "Close that one, or wait longer with LNSDB_WAIT=300."
                )
            if waited >= _SECONDS_BEFORE_SAYING and not has_said:
                logging.getLogger("lnsdb").warning("%s is in use. Waiting up to %g seconds for it.", path, limit)
                has_said = True
            has_waited = True
            with suppress(OSError):
                _mark(path).touch()
            time.sleep(_SECONDS_BETWEEN_TRIES)
    finally:
        if has_waited:
            with suppress(OSError):
                _mark(path).unlink()


def _mark(path: Path) -> Path:
    return Path(f"{path.resolve()}.waiting")


def _is_lock(error: duckdb.IOException) -> bool:
    return "Could not set lock" in str(error) or "used by another process" in str(error)


def _seconds_to_wait() -> float:
    typed = os.environ.get("LNSDB_WAIT") or str(_SECONDS_TO_WAIT)
    try:
        return float(typed)
    except ValueError:
        raise LnsdbError(f"LNSDB_WAIT={typed}: give a number of seconds, such as 60.") from None
