"""Store the macros and views of sql/ in a database, each after those that it uses."""

import zlib
from collections.abc import Iterable
from graphlib import TopologicalSorter
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.resources import SQL
from lnsdb.store.comments import GLOSSARY_FILE, describe_all


def definitions() -> dict[str, Path]:
    """Each macro and view by name."""
    return {path.stem: path for folder in ("macros", "views") for path in sorted((SQL / folder).glob("*.sql"))}


def is_current(connection: DuckDBPyConnection) -> bool:
    """Whether the database's macros and views were built from today's files."""
    try:
        return connection.execute("select checksum from lnsdb_build").fetchall() == [(_checksum(),)]
    except duckdb.CatalogException:
        return False


def build_all(connection: DuckDBPyConnection) -> None:
    files = definitions()
    uses = {name: sorted(_names_used(path) & files.keys() - {name}) for name, path in files.items()}
    build(connection, TopologicalSorter(uses).static_order())
    describe_all(connection)
    connection.execute("create or replace table lnsdb_build as select ?::bigint as checksum", [_checksum()])


def build(connection: DuckDBPyConnection, names: Iterable[str]) -> None:
    """Create these macros and views, in the order given."""
    files = definitions()
    for name in names:
        text = files[name].read_text(encoding="utf-8")
        try:
            connection.execute(
                text if files[name].parent.name == "macros" else f"create or replace view {name} as {text}"
            )
        except duckdb.Error as error:
            error.add_note(f"in sql/{files[name].parent.name}/{name}.sql")
            raise


def _names_used(path: Path) -> set[str]:
    import sqlglot
    from sqlglot import exp

    text = path.read_text(encoding="utf-8")
    if path.parent.name == "macros":
        text = text.partition(") as")[2]
    tree = sqlglot.parse_one(text, dialect="duckdb")
    return {node.name for node in tree.find_all(exp.Table, exp.Anonymous)} - {
        cte.alias for cte in tree.find_all(exp.CTE)
    }


def _checksum() -> int:
    files = [*definitions().values(), GLOSSARY_FILE]
    return zlib.crc32("".join(path.read_text(encoding="utf-8") for path in files).encode())
