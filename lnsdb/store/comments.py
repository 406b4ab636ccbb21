"""Describe the public relations, columns and macros in the database itself, from sql/glossary.toml."""

import re
from collections.abc import Collection
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from lnsdb.resources import SQL
from lnsdb.store.queries import quoted

GLOSSARY_FILE = SQL / "glossary.toml"


def public_relations() -> dict[str, str]:
    """The description of each public table and view."""
    views = {path.stem: first_sentence(path) for path in sorted((SQL / "views").glob("*.sql"))}
    public = {name: text for name, text in views.items() if name not in _glossary()["internal_views"]}
    return public | _glossary()["tables"]


def column_description(relation: str, column: str) -> str | None:
    columns = _glossary()["columns"]
    if relation == "song_columns" and column != "song_id":
        return "A column that came with the records."
    return columns.get(f"{relation}.{column}") or columns.get(column)


def describe_all(connection: DuckDBPyConnection) -> None:
    describe(connection, public_relations())
    for name in _glossary()["macros"]:
        connection.execute(_comment(f"macro {name}", first_sentence(SQL / "macros" / f"{name}.sql")))


def describe(connection: DuckDBPyConnection, relations: Collection[str]) -> None:
    """Comment those of these public relations that exist. A column that the glossary lacks is passed over."""
    descriptions = public_relations()
    existing = connection.execute(
        "select table_name, table_type = 'VIEW' from information_schema.tables "
        "where table_catalog = current_database() and table_schema = 'main'"
    ).fetchall()
    statements = []
    for name, is_view in existing:
        if name in relations:
            statements.append(_comment(f"{'view' if is_view else 'table'} {name}", descriptions[name]))
            for column in connection.table(name).columns:
                if text := column_description(name, column):
                    statements.append(_comment(f"column {name}.{quoted(column)}", text))
    connection.execute(";".join(statements))


def _comment(target: str, text: str) -> str:
    return "comment on {} is '{}'".format(target, text.replace("'", "''"))


def first_sentence(path: Path) -> str:
    lines = takewhile(lambda line: line.startswith("--"), path.read_text(encoding="utf-8").splitlines())
    return re.split(r"(?<=\.)(?<!\bal\.) ", " ".join(line.removeprefix("--").strip() for line in lines))[0]


@cache
def _glossary() -> dict[str, Any]:
    import tomllib

    return tomllib.loads(GLOSSARY_FILE.read_text(encoding="utf-8"))
