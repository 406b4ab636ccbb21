"""How one process's threads share a file: readers together on one DuckDB instance, writers in a queue.

DuckDB opens a file once a process, under one set of settings, and its lock does not keep threads apart.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError

# Adds Python functions to a connection's SQL.
Functions = Callable[[DuckDBPyConnection], None]

# A reader lets queued writers go first, but not for ever: an earlier reader may be waiting for it.
_SECONDS_TO_GIVE_WAY = 5


class SharedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._changed = threading.Condition()
        self._readers: list[int] = []
        self._writer: int | None = None
        self._queue: deque[int] = deque()
        self._opening = threading.Lock()
        self._instance: DuckDBPyConnection | None = None
        self._cursors = 0
        self._functions: set[Functions] = set()

    @property
    def is_read_here(self) -> bool:
        """Whether the calling thread is in the middle of reading the file."""
        return threading.get_ident() in self._readers

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Wait until no other thread has the file, and keep them all out."""
        thread = threading.get_ident()
        with self._changed:
            if self.is_read_here or self._writer == thread:
                raise self._waits_for_itself()
            self._queue.append(thread)
            try:
                self._changed.wait_for(lambda: self._queue[0] == thread and not self._readers and not self._writer)
                self._writer = thread
            finally:
                self._queue.remove(thread)
                self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._writer = None
                self._changed.notify_all()

    @contextmanager
    def cursor(
        self, connect: Callable[[], DuckDBPyConnection], functions: Iterable[Functions]
    ) -> Iterator[DuckDBPyConnection]:
        """A reader's own connection to the shared instance, which the first opens and the last closes."""
        with self._beside_readers():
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

    @contextmanager
    def _beside_readers(self) -> Iterator[None]:
        thread = threading.get_ident()
        with self._changed:
            if self._writer == thread:
                raise self._waits_for_itself()
            if not self.is_read_here:
                self._changed.wait_for(lambda: not self._queue, _SECONDS_TO_GIVE_WAY)
            self._changed.wait_for(lambda: not self._writer)
            self._readers.append(thread)
        try:
            yield
        finally:
            with self._changed:
                self._readers.remove(thread)
                self._changed.notify_all()

    def _waits_for_itself(self) -> LnsdbError:
        return LnsdbError(
            f"{self._path}: this thread is still using the database, in an open stream or an unfinished call. "
            "Let that end first."
        )


_in_use: WeakValueDictionary[Path, SharedFile] = WeakValueDictionary()
_looking_up = threading.Lock()


def shared_file(path: Path) -> SharedFile:
    """The same object for every name of a file."""
    with _looking_up:
        return _in_use.setdefault(path.resolve(), SharedFile(path))
