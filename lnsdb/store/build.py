"""Store the macros and views of sql/ in a database, each after those that it uses."""

import re
import zlib
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.resources import SQL
from lnsdb.store.comments import GLOSSARY_FILE, describe_all
from lnsdb.store.migrate import own_tables


def definitions() -> dict[str, Path]:
    """Each macro and view by name."""
    return {path.stem: path for folder in ("macros", "views") for path in sorted((SQL / folder).glob("*.sql"))}


def own_names() -> set[str]:
    """The tables, views and macros that lnsdb makes, as opposed to any that a user has added to the file."""
    return own_tables() | definitions().keys() | {"song_columns"}


def is_current(connection: DuckDBPyConnection) -> bool:
    """Whether the database's macros and views were built from today's files."""
    try:
        return connection.execute("select checksum from lnsdb_build").fetchall() == [(_checksum(),)]
    except duckdb.CatalogException:
        return False


def build_all(connection: DuckDBPyConnection) -> None:
    build(connection, definitions())
    describe_all(connection)
    connection.execute("create or replace table lnsdb_build as select ?::bigint as checksum", [_checksum()])


def build(connection: DuckDBPyConnection, names: Iterable[str]) -> None:
    """Create these macros and views, and those that they use."""
    files = definitions()
    texts = {name: path.read_text(encoding="utf-8") for name, path in files.items()}
    uses: dict[str, list[str]] = {}
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) not in uses:
            words = set(re.findall(r"\w+", re.sub("--.*", "", texts[name])))
            uses[name] = sorted(words & files.keys() - {name})
            waiting += uses[name]
    for name in TopologicalSorter(uses).static_order():
        folder = files[name].parent.name
        try:
            connection.execute(texts[name] if folder == "macros" else f"create or replace view {name} as {texts[name]}")
        except duckdb.Error as error:
            error.add_note(f"in sql/{folder}/{name}.sql")
            raise


@cache
def _checksum() -> int:
    files = [*definitions().values(), GLOSSARY_FILE]
    return zlib.crc32("".join(path.read_text(encoding="utf-8") for path in files).encode())
