"""How processes share a file: one that finds it locked waits, and leaves a mark so that others let it in.

DuckDB's lock has no queue. Without the mark, readers that overlap would keep a writer out for ever.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.store.waiting import Wait, require_time_left

_SECONDS_BETWEEN_TRIES = 0.02
_SECONDS_TO_START_A_FILE = 0.5
_SECONDS_TO_GIVE_WAY = 2
# An older mark is that of a process that was killed.
_SECONDS_A_MARK_HOLDS = 1


def give_way(path: Path, deadline: float | None = None) -> None:
    """Let any process that is waiting for the file go first."""
    until = time.monotonic() + _SECONDS_TO_GIVE_WAY
    with suppress(OSError):
        while time.time() - _mark(path).stat().st_mtime < _SECONDS_A_MARK_HOLDS and time.monotonic() < until:
            require_time_left(path, deadline)
            time.sleep(_SECONDS_BETWEEN_TRIES)


def when_unlocked(
    path: Path, connect: Callable[[], DuckDBPyConnection], deadline: float | None = None
) -> DuckDBPyConnection:
    wait, has_waited = Wait(path, "another program"), False
    started_by = time.monotonic() + _SECONDS_TO_START_A_FILE
    try:
        while True:
            try:
                return connect()
            except duckdb.IOException as error:
                # A file that another program has only just made has no header yet.
                if "not a valid DuckDB" in str(error) and time.monotonic() < started_by:
                    time.sleep(_SECONDS_BETWEEN_TRIES)
                    continue
                if not _is_lock(error):
                    raise
                started_by = time.monotonic() + _SECONDS_TO_START_A_FILE
            require_time_left(path, deadline)
            wait.go_on()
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
