"""Numbered, forward-only migrations. Each commits together with its row in the ledger."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb import __version__
from lnsdb.errors import LnsdbError
from lnsdb.messages import Verb
from lnsdb.resources import MIGRATIONS

_LEDGER = """
create table if not exists lnsdb_migrations (
    migration varchar not null,
    applied_at timestamp not null,
    lnsdb_version varchar not null
)
"""


@contextmanager
def transaction(connection: DuckDBPyConnection) -> Iterator[None]:
    connection.begin()
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):
            connection.rollback()
        raise
    connection.commit()


def pending(connection: DuckDBPyConnection, path: Path) -> list[Path]:
    """The migrations that the database lacks. One that is newer, or someone else's, is refused."""
    known = sorted(MIGRATIONS.glob("*.sql"))
    if not connection.execute("from duckdb_tables() where table_name = 'lnsdb_migrations'").fetchall():
        if not is_blank(connection):
            raise foreign_file(path)
        return known
    applied = dict(connection.execute("select migration, lnsdb_version from lnsdb_migrations").fetchall())
    if unknown := applied.keys() - {migration.stem for migration in known}:
        raise LnsdbError(
            f"{path}: written by a newer lnsdb ({applied[max(unknown)]}, migration {max(unknown)}) "
            f"than this one ({__version__}). Upgrade lnsdb to open it."
        )
    return [migration for migration in known if migration.stem not in applied]


def foreign_file(path: Path) -> LnsdbError:
    return LnsdbError(f"{path}: not an lnsdb database. Name another file with ", Verb("connect"), ".")


def is_blank(connection: DuckDBPyConnection) -> bool:
    return not connection.execute("show all tables").fetchall()


def apply(connection: DuckDBPyConnection, migration: Path) -> None:
    """Call this in a transaction."""
    connection.execute(_LEDGER)
    connection.execute(migration.read_text(encoding="utf-8"))
    connection.execute(
        "insert into lnsdb_migrations values (?, now() at time zone 'UTC', ?)", [migration.stem, __version__]
    )


def own_tables() -> set[str]:
    """The tables that the migrations make, as opposed to any that a user has added to the file."""
    texts = (migration.read_text(encoding="utf-8") for migration in MIGRATIONS.glob("*.sql"))
    return {name for text in texts for name in re.findall(r"^create table (\w+)", text, re.MULTILINE)}
