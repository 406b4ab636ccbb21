"""A database file, opened for as long as one verb needs it.

DuckDB lets one writer lock out every other process, so no connection outlives its verb.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.store import build, migrate

Settings = dict[str, str | bool | int | float | list[str]]

OFFLINE: Settings = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
# Past its memory limit DuckDB spills to disk beside the database. Its own default is most of the machine.
_MEMORY_TO_READ = "2500MB"
_MEMORY_TO_WRITE = "2000MB"
# For lyrics that stream through, a larger cache would only hold on to blocks already written.
MEMORY_TO_STREAM = "750MB"


class Store:
    """The path of a database, and the two ways to open it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().absolute()
        self._log = Path(f"{self.path}.wal")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.path)!r})"

    def stamp(self) -> object:
        """Something that every write to the database changes."""
        self._require_file()
        found = [path.stat() for path in (self.path, self._log) if path.exists()]
        return tuple((file.st_ino, file.st_size, file.st_mtime_ns) for file in found)

    @contextmanager
    def reading(self, settings: Settings | None = None) -> Iterator[DuckDBPyConnection]:
        """A read-only connection, which other readers can share the file with."""
        self._require_file()
        settings = {"memory_limit": os.environ.get("LNSDB_MEMORY", _MEMORY_TO_READ), **(settings or {})}
        with self._connection(settings, read_only=True) as connection:
            if not migrate.pending(connection, self.path) and build.is_current(connection):
                yield connection
                return
        with self.writing():
            pass
        with self._connection(settings, read_only=True) as connection:
            yield connection

    @contextmanager
    def writing(self, *, create: bool = False, memory: str = _MEMORY_TO_WRITE) -> Iterator[DuckDBPyConnection]:
        """One transaction. If it fails the file is as it was, and a file made for it is removed."""
        if not create:
            self._require_file()
        is_new = not self.path.exists()
        settings: Settings = {
            "memory_limit": os.environ.get("LNSDB_MEMORY", memory),
            "storage_compatibility_version": "v1.4.0",
            # A row group of lyrics is some 200 MB, and by default five wait in memory to be written.
            "write_buffer_row_group_count": 1,
        }
        with self._connection(settings, read_only=False) as connection:
            try:
                connection.execute("set enable_progress_bar = false")
                self._bring_up_to_date(connection)
                with migrate.transaction(connection):
                    yield connection
            except BaseException:
                if is_new:
                    connection.close()
                    self.path.unlink(missing_ok=True)
                    self._log.unlink(missing_ok=True)
                raise

    def _bring_up_to_date(self, connection: DuckDBPyConnection) -> None:
        for migration in migrate.pending(connection, self.path):
            migrate.apply(connection, migration)
        if not build.is_current(connection):
            from lnsdb.store import reference

            with migrate.transaction(connection):
                build.build_all(connection)
                reference.install_if_new(connection)

    def _require_file(self) -> None:
        if not self.path.exists():
            raise LnsdbError(
                f"{self.path}: no such database. Make it with `lnsdb load lyrics PATH`, or name another with --db."
            )

    @contextmanager
    def _connection(self, settings: Settings, *, read_only: bool) -> Iterator[DuckDBPyConnection]:
        try:
            connection = duckdb.connect(self.path, read_only=read_only, config={**OFFLINE, **settings})
        except duckdb.Error as error:
            raise LnsdbError(f"{self.path}: {_why_unopened(error)}") from error
        try:
            yield connection
        except RuntimeError as error:
            # This is how DuckDB reports Ctrl-C during a query.
            if str(error) == "Query interrupted":
                raise KeyboardInterrupt from error
            raise
        except duckdb.OutOfMemoryException as error:
            raise LnsdbError(f"{self.path}: out of memory. Allow more with LNSDB_MEMORY=8GB.") from error
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise LnsdbError(f"{self.path}: nothing was changed, because of this: {first_line(error)}") from error
        finally:
            # Closing only tidies the log into the file, which the next opening can do as well.
            with suppress(duckdb.Error):
                connection.close()


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _why_unopened(error: duckdb.Error) -> str:
    message = str(error)
    if ("lock" in message and "Could not set" in message) or "used by another process" in message:
        return "the database is locked by another program. Close that one, or wait for it, and try again."
    if "different configuration" in message:
        return "this program already has the database open. Close that connection first."
    if "not a valid DuckDB" in message or "extension" in message.lower() or "in-memory" in message:
        return "not an lnsdb database. Name another file with --db."
    return f"cannot be opened: {first_line(error)}"
