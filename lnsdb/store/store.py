"""A database file, opened for as long as one verb needs it.

DuckDB lets one writer lock out every other process, so no connection outlives its verb.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import ClassVar

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError, is_interruption
from lnsdb.messages import Verb
from lnsdb.store import build, migrate
from lnsdb.store.damage import damage_named
from lnsdb.store.processes import give_way, when_unlocked
from lnsdb.store.queries import run, value
from lnsdb.store.threads import Functions, shared_file

Settings = dict[str, str | bool | int | float | list[str]]

OFFLINE: Settings = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
# SQL under these settings sees nothing but its database. In the order in which they can be set.
SANDBOX: Settings = {"enable_external_access": False, "lock_configuration": True}
_WRITING: Settings = {
    "storage_compatibility_version": "v1.4.0",
    "write_buffer_row_group_count": 1,
}
# A row group waits in memory until it is full. At DuckDB's own size, one of lyrics is some 200 MB.
_ROWS_IN_A_GROUP = 16_384

# Past its memory limit DuckDB spills to disk beside the database. Its own default is most of the machine.
_MEMORY_TO_READ = "2500MB"
_MEMORY_TO_WRITE = "2000MB"
# While lyrics stream in or out, a large cache would only hold on to blocks that are done with.
MEMORY_TO_STREAM = "350MB"


class Store:
    """The path of a database, and the two ways to open it."""

    # For a kind of store that serves visitors: it treats its file as read-only, gives up reading with Busy sooner than
    # LNSDB_WAIT says, adds DuckDB settings of its own, and spends memory on what is `kept` between verbs.
    may_write = True
    keeps_in_memory = False
    seconds_to_wait: ClassVar[float | None] = None
    settings: ClassVar[Settings] = {}

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().absolute()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.path)!r})"

    @property
    def is_writable(self) -> bool:
        """Its folder must be writable too, for DuckDB's log."""
        return self.may_write and os.access(self.path, os.W_OK) and os.access(self._log.parent, os.W_OK)

    def stamp(self) -> object:
        """Something that every write to the database changes."""
        stamps = []
        for path in (self.path, self._log):
            with suppress(FileNotFoundError):
                file = path.stat()
                stamps.append((file.st_ino, file.st_size, file.st_mtime_ns))
        return tuple(stamps)

    @contextmanager
    def reading(self, *, functions: Iterable[Functions] = (), files: bool = False) -> Iterator[DuckDBPyConnection]:
        """A read-only connection. Unless `files`, it is sandboxed. Other threads can read beside it."""
        with self._reader(functions, files) as connection:
            is_built = not migrate.pending(connection, self.path) and build.is_current(connection)
            if is_built and self._song_features_are_current(connection):
                yield connection
                return
        if self.is_writable:
            with self.writing():
                upgraded = self
        else:
            upgraded, _ = _upgraded_copy(type(self), self.path, self.stamp())  # type: ignore[arg-type]
        with upgraded._reader(functions, files) as connection:
            yield connection

    @contextmanager
    def writing(
        self,
        *,
        create: Callable[[DuckDBPyConnection], None] | None = None,
        functions: Iterable[Functions] = (),
        memory: str = _MEMORY_TO_WRITE,
    ) -> Iterator[DuckDBPyConnection]:
        """One transaction. If it fails the file is as it was, and a file made for it is removed.

        Only with `create` is a missing database made; it is called to put in what every database starts with.
        """
        if self.path.exists() and not self.is_writable:
            raise LnsdbError(f"{self.path}: it, or its folder, is read-only. Work on a copy.")
        with self._writer(memory, functions, create=bool(create)) as connection:
            connection.execute("set enable_progress_bar = false")
            # Only now that the file is locked: another program may have made it meanwhile.
            is_new = migrate.is_blank(connection)
            if is_new and not create:
                raise self._missing()
            try:
                if is_new and create:
                    self._start(connection, create)
                else:
                    self._upgrade(connection)
                with migrate.transaction(connection):
                    if not self._song_features_are_current(connection):
                        self._refresh_song_features(connection)
                    yield connection
                    self._refresh_song_features(connection)
            except BaseException:
                if is_new:
                    self._discard(connection)
                raise

    # The next four need the layers above this one, so Database overrides them.

    def sql_functions(self, query: str) -> list[Functions]:
        """The Python functions that a user's query calls. Ask before opening the file, since they may read it."""
        return []

    def _song_features_are_current(self, connection: DuckDBPyConnection) -> bool:
        """Whether the stored vectors and levels were made from this version's data. Every reading asks."""
        return True

    def _refresh_song_features(self, connection: DuckDBPyConnection) -> None:
        """Work out the vectors and levels of new and changed songs. Every write ends with it."""

    def _refresh_charts(self, connection: DuckDBPyConnection) -> None:
        """Match the charts' entries to the songs again. Every upgrade ends with it."""

    @property
    def _log(self) -> Path:
        return Path(f"{self.path.resolve()}.wal")

    def _start(self, connection: DuckDBPyConnection, fill: Callable[[DuckDBPyConnection], None]) -> None:
        with migrate.transaction(connection):
            for migration in migrate.pending(connection, self.path):
                migrate.apply(connection, migration)
            build.build_all(connection)
            fill(connection)

    def _upgrade(self, connection: DuckDBPyConnection) -> None:
        for migration in migrate.pending(connection, self.path):
            with migrate.transaction(connection):
                migrate.apply(connection, migration)
        if not build.is_current(connection):
            with migrate.transaction(connection):
                build.build_all(connection)
                # These fill tables by macros, which may just have changed.
                run(connection, "catalogue/refresh_genres")
                connection.execute("delete from compared_titles")
                run(connection, "catalogue/refresh_works")
                self._refresh_charts(connection)
                run(connection, "store/adopt_results")

    def _discard(self, connection: DuckDBPyConnection) -> None:
        """Remove the file while it is locked. Closing it must then write nothing, since the name is free again."""
        with suppress(duckdb.Error):
            connection.execute("pragma disable_checkpoint_on_shutdown")
        with suppress(OSError):
            self._log.unlink(missing_ok=True)
            self.path.resolve().unlink()

    @contextmanager
    def _reader(self, functions: Iterable[Functions], files: bool) -> Iterator[DuckDBPyConnection]:
        file = shared_file(self.path)
        deadline = None if self.seconds_to_wait is None else time.monotonic() + self.seconds_to_wait
        if not file.is_held_here:
            give_way(self.path, deadline)
        connect = partial(self._connect, _MEMORY_TO_READ, {} if files else SANDBOX, read_only=True, deadline=deadline)
        with (
            file.turn("reading with files" if files else "reading"),
            self._faults_explained(),
            file.cursor(connect, functions) as connection,
        ):
            yield connection

    @contextmanager
    def _writer(self, memory: str, functions: Iterable[Functions], *, create: bool) -> Iterator[DuckDBPyConnection]:
        with shared_file(self.path).turn("writing"), self._faults_explained():
            give_way(self.path)
            connection = self._connect(memory, _WRITING, read_only=False, create=create)
            try:
                for register in functions:
                    register(connection)
                yield connection
            finally:
                # Closing only tidies the log into the file, which the next opening can do as well.
                with suppress(duckdb.Error):
                    connection.close()

    def _connect(
        self, memory: str, settings: Settings, *, read_only: bool, create: bool = False, deadline: float | None = None
    ) -> DuckDBPyConnection:
        # DuckDB reads these as the start of a URL's query, and as the end of a folder's name.
        if marks := [mark for mark in "?\\" if any(mark in name for name in self.path.resolve().parts[1:])]:
            raise LnsdbError(
                f"{self.path.resolve()}: a database's path cannot have {marks[0]} in it. Use another name."
            )
        config = {**OFFLINE, "memory_limit": _memory_limit(memory), **self.settings, **settings}

        def connect() -> DuckDBPyConnection:
            if not create and not self.path.exists():
                raise self._missing()
            if read_only:
                return duckdb.connect(self.path.resolve(), read_only=True, config=config)
            return _attached(self.path.resolve(), config)

        try:
            with damage_named(self.path):
                return when_unlocked(self.path, connect, deadline)
        except duckdb.Error as error:
            raise _unopened(self.path, error) from error

    def _missing(self) -> LnsdbError:
        advice = "Make it with ", Verb("load_lyrics", "PATH"), ", or name another with ", Verb("connect")
        return LnsdbError(f"{self.path}: no such database. ", *advice, ".")

    @contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            with damage_named(self.path):
                yield
        except duckdb.OutOfMemoryException as error:
            raise LnsdbError(f"{self.path}: out of memory. Allow more with LNSDB_MEMORY=8GB.") from error
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise LnsdbError(f"{self.path}: nothing was changed, because of this: {first_line(error)}") from error
        except Exception as error:
            if is_interruption(error):
                raise KeyboardInterrupt from error
            raise


@contextmanager
def memory_limited(connection: DuckDBPyConnection, memory: str) -> Iterator[None]:
    """For a step that fills much of Python's memory too."""
    before = value(connection, "select current_setting('memory_limit')")
    connection.execute("set memory_limit = ?", [_memory_limit(memory)])
    yield
    connection.execute("set memory_limit = ?", [_memory_limit(before)])


def _memory_limit(default: str) -> str:
    return os.environ.get("LNSDB_MEMORY", default)


def _attached(path: Path, config: Settings) -> DuckDBPyConnection:
    """A connection that writes to the file. Only ATTACH can choose the size of row groups."""
    connection = duckdb.connect(config={"temp_directory": f"{path}.tmp", **config})
    try:
        file = duckdb.ConstantExpression(str(path))
        connection.execute(f"attach {file} as lnsdb (type duckdb, row_group_size {_ROWS_IN_A_GROUP}); use lnsdb")
    except BaseException:
        connection.close()
        raise
    return connection


@lru_cache(maxsize=2)
def _upgraded_copy(kind: type[Store], path: Path, stamp: object) -> tuple[Store, object]:
    """A read-only file from an older lnsdb is read through a copy, which lasts as long as its folder's handle."""
    folder = tempfile.TemporaryDirectory(prefix="lnsdb-")
    for original in filter(Path.exists, (path.resolve(), Store(path)._log)):
        shutil.copyfile(original, Path(folder.name, original.name))
    copy = kind(Path(folder.name, path.resolve().name))
    copy.may_write = True
    with copy.writing():
        return copy, folder


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _unopened(path: Path, error: duckdb.Error) -> LnsdbError:
    message = str(error)
    if "different configuration" in message or isinstance(error, duckdb.ResourceInUseException):
        return LnsdbError(f"{path}: this program already has the database open. Close that connection first.")
    if "not a valid DuckDB" in message:
        return LnsdbError(
            f"{path}: not an lnsdb database, or its start is damaged. Name another file with ", Verb("connect"), "."
        )
    if "extension" in message.lower() or "in-memory" in message:
        return migrate.foreign_file(path)
    return LnsdbError(f"{path}: cannot be opened: {first_line(error)}")
