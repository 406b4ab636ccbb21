"""How one process's threads share a file: readers together on one DuckDB instance, writers in a queue.

DuckDB opens a file once a process, under one set of settings, and its lock does not keep threads apart.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal
from weakref import WeakValueDictionary

from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.store.waiting import Wait

# Adds Python functions to a connection's SQL.
Functions = Callable[[DuckDBPyConnection], None]
# Each has its own settings. Threads that read in the same way can have the file together.
Use = Literal["reading", "reading with files", "writing"]

# A reader lets the queue go first, but not for ever: an earlier reader may be waiting for it.
_SECONDS_TO_GIVE_WAY = 2
_SECONDS_BETWEEN_LOOKS = 0.25


class SharedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._changed = threading.Condition()
        self._holders: list[int] = []
        self._use: Use = "reading"
        self._queue: deque[int] = deque()
        self._opening = threading.Lock()
        self._instance: DuckDBPyConnection | None = None
        self._cursors = 0
        self._functions: set[Functions] = set()

    @property
    def is_held_here(self) -> bool:
        """Whether the calling thread is in the middle of using the file."""
        return threading.get_ident() in self._holders

    @contextmanager
    def turn(self, use: Use) -> Iterator[None]:
        thread = threading.get_ident()
        with self._changed:
            if not self.is_held_here:
                self._queue_up(thread, use)
            elif not self._can_join(use):
                raise LnsdbError(
                    f"{self._path}: this thread is still {self._use}, in an open stream or an unfinished call, "
                    f"and cannot start {use}. Let that end first."
                )
            self._holders.append(thread)
            self._use = use
        try:
            yield
        finally:
            with self._changed:
                self._holders.remove(thread)
                self._changed.notify_all()

    @contextmanager
    def cursor(
        self, connect: Callable[[], DuckDBPyConnection], functions: Iterable[Functions]
    ) -> Iterator[DuckDBPyConnection]:
        """In a reader's turn, its own connection to the instance that the first opens and the last closes."""
        try:
            with self._opening:
                self._cursors += 1
                if self._instance is None:
                    self._instance, self._functions = connect(), set()
                for register in set(functions) - self._functions:
                    register(self._instance)
                    self._functions.add(register)
                cursor = self._instance.cursor()
            with cursor:
                yield cursor
        finally:
            with self._opening:
                self._cursors -= 1
                if self._instance is not None and not self._cursors:
                    self._instance.close()
                    self._instance = None

    def _can_join(self, use: Use) -> bool:
        return not self._holders or use == self._use != "writing"

    def _queue_up(self, thread: int, use: Use) -> None:
        """A write ends by itself, so it is waited for without limit. A stream may be waiting for this thread."""
        wait = Wait(self._path, "a stream or a query in another thread")
        self._queue.append(thread)
        try:
            while True:
                is_next = self._queue[0] == thread or (self._holders and wait.seconds > _SECONDS_TO_GIVE_WAY)
                if is_next and self._can_join(use):
                    return
                if self._use == "writing" or not self._holders:
                    wait.restart()
                elif not self._can_join(use):
                    wait.go_on()
                self._changed.wait(_SECONDS_BETWEEN_LOOKS)
        finally:
            self._queue.remove(thread)
            self._changed.notify_all()


_in_use: WeakValueDictionary[Path, SharedFile] = WeakValueDictionary()
_looking_up = threading.Lock()


def shared_file(path: Path) -> SharedFile:
    """The same object for every name of a file."""
    with _looking_up:
        return _in_use.setdefault(path.resolve(), SharedFile(path))


if hasattr(os, "register_at_fork"):
    # A child has none of its parent's other threads, and would wait for their turns to end for ever.
    os.register_at_fork(before=_looking_up.acquire, after_in_parent=_looking_up.release, after_in_child=_in_use.clear)
    os.register_at_fork(after_in_child=_looking_up.release)
