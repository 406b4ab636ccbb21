"""Waiting for a database: for a stated time, and saying so."""

import logging
import os
import time
from pathlib import Path

from lnsdb.errors import LnsdbError

_SECONDS_TO_WAIT = 30
_SECONDS_BEFORE_SAYING = 1


class Busy(LnsdbError):
    """The database is taken, and the time to wait for it is up."""


def require_time_left(path: Path, deadline: float | None) -> None:
    """For a store with `seconds_to_wait` of its own. The deadline is on the monotonic clock."""
    if deadline is not None and time.monotonic() >= deadline:
        raise Busy(f"{path}: another program is changing it. Try again in a moment.")


class Wait:
    def __init__(self, path: Path, holder: str) -> None:
        self._path, self._holder = path, holder
        self._has_said = False
        self.restart()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def restart(self) -> None:
        self._started = time.monotonic()

    def go_on(self) -> None:
        """Call this each time that the database is found taken. Once the time is up it raises."""
        limit = _seconds_to_wait()
        if self.seconds >= limit:
            raise Busy(
                f"{self._path}: still locked by {self._holder} after {limit:g} seconds. "
                "Let that one end, or wait longer with LNSDB_WAIT=300."
            )
        if self.seconds >= _SECONDS_BEFORE_SAYING and not self._has_said:
            logging.getLogger("lnsdb").warning("%s is in use. Waiting up to %g seconds for it.", self._path, limit)
            self._has_said = True


def _seconds_to_wait() -> float:
    typed = os.environ.get("LNSDB_WAIT") or str(_SECONDS_TO_WAIT)
    try:
        return float(typed)
    except ValueError:
        raise LnsdbError(f"LNSDB_WAIT={typed}: give a number of seconds, such as 60.") from None
