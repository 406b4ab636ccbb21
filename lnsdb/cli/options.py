"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lnsdb import connect
from lnsdb.errors import LnsdbError

if TYPE_CHECKING:
    from lnsdb.database import Database
    from lnsdb.files import ReadOptions


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


DEFAULT_DB = Path("lyrics.duckdb")

Db = Annotated[Path, typer.Option("--db", envvar="LNSDB_DB", metavar="FILE", help="The database.")]
OptionalDb = Annotated[
    Path | None,
    typer.Option("--db", envvar="LNSDB_DB", metavar="FILE", help="Use this database's frequencies and calibration."),
]
OutputFormat = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")]
Seed = Annotated[int, typer.Option(min=0, metavar="S", help="The same seed gives the same result.")]

Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for one lyric on standard input.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="ROLE=HEADER", help="Name a column that is not recognised. May be repeated."),
]
Pattern = Annotated[
    str | None,
    typer.Option("--pattern", metavar="PATTERN", help="Take names from paths, as in '{artist}/{album}/{title}'."),
]
Where = Annotated[str | None, typer.Option(metavar="SQL", help="Keep only the records that meet this condition.")]
Query = Annotated[str | None, typer.Option(metavar="SQL", help="Read a SQLite file through this query.")]
Table = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet or SQLite table to read.")]


def store_at(path: Path) -> "Database":
    return connect(path)


def column_roles(columns: list[str] | None) -> dict[str, str]:
    """The --column options as a mapping from role to header."""
    roles = {}
    for column in columns or []:
        role, equals, header = column.partition("=")
        if not equals:
            raise LnsdbError(f'--column {column}: write it as ROLE=HEADER, as in --column lyrics="Words sung".')
        roles[role.strip().lower()] = header
    return roles


def read_options(
    columns: list[str] | None, pattern: str | None, where: str | None, query: str | None, table: str | None
) -> "ReadOptions":
    return {"columns": column_roles(columns), "pattern": pattern, "where": where, "query": query, "table": table}
