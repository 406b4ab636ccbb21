"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import typer

from lnsdb import defaults
from lnsdb.arguments import GivenPath, as_list
from lnsdb.errors import LnsdbError

_Command = TypeVar("_Command", bound=Callable[..., None])


def storable(given: Any) -> Any:
    """The callback of a whole number, or a list of them, that goes to the database."""
    if any(abs(number) >= 2**63 for number in as_list(given)):
        raise typer.BadParameter("too large. Give at most 18 digits.")
    return given


def whole_number(help: str, *flags: str, least: int | None = None, metavar: str = "N") -> Any:
    return typer.Option(*flags, min=least, metavar=metavar, help=help, callback=storable)


def repeatable(help: str, *flags: str, metavar: str = "NAME") -> Any:
    return typer.Option(*flags, metavar=metavar, help=f"{help} May be repeated.")


def db_option(help: str) -> Any:
    return typer.Option("--db", envvar="LNSDB_DB", metavar="FILE", help=help)


DEFAULT_DB = Path(defaults.DATABASE)

Texts = list[str] | None
Format = Literal["table", "csv", "json"]
Db = Annotated[Path, db_option("The database.")]
OutputFormat = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")]
Seed = Annotated[int, whole_number("The same seed gives the same result.", least=0, metavar="S")]
IntervalSeed = Annotated[
    int | None, whole_number(f"The seed of the intervals.  [default: {defaults.SEED}]", least=0, metavar="S")
]
Limit = Annotated[int, typer.Option("--limit", "-n", min=0, metavar="N", help="Rows to print.")]
Everything = Annotated[bool, typer.Option("--all", help="Print every row.")]
Measure = Annotated[
    str, typer.Option(metavar="NAME", help="Use a column of song_measures, such as mtld, in place of LNS.")
]
Where = Annotated[str | None, typer.Option(metavar="SQL", help="Use only the songs that meet this condition.")]
MinLns = Annotated[float, typer.Option(metavar="LNS", help="Leave out lower scores.")]
MaxLns = Annotated[float, typer.Option(metavar="LNS", help="Leave out higher scores.")]
SongIds = Annotated[list[int] | None, whole_number("A song by its song_id. May be repeated.")]
ExternalIds = Annotated[Texts, repeatable("A song by your own id.", "--id", metavar="ID")]
FigureFile = Annotated[
    Path | None, typer.Option("--figure", metavar="FILE", help="Also draw the result, in a .png, .svg or .pdf file.")
]
OverwriteFigure = Annotated[bool, typer.Option("--overwrite", help="Let --figure replace a file.")]
Collection = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="The collection, for files whose path changes.  [default: each path]"),
]
Prose = Annotated[bool, typer.Option("--prose", help="Score texts that read as prose or lists, and not as songs.")]
Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="Files, folders, or - for one lyric on standard input.", parser=GivenPath),
]


@dataclass
class ReadingATable:
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="ROLE=HEADER", help="Name a column that is not recognised. May be repeated."),
    ] = None
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The files' code page, such as cp1251 or shift_jis.")
    ] = None
    table: Annotated[str | None, typer.Option(metavar="NAME", help="The sheet or SQLite table to read.")] = None


@dataclass
class ReadingSongs(ReadingATable):
    pattern: Annotated[
        str | None,
        typer.Option("--pattern", metavar="PATTERN", help="Take names from paths, as in '{artist}/{album}/{title}'."),
    ] = None
    where: Annotated[
        str | None, typer.Option(metavar="SQL", help="Keep only the records that meet this condition.")
    ] = None
    query: Annotated[str | None, typer.Option(metavar="SQL", help="Read a SQLite file through this query.")] = None


def with_options(group: type) -> Callable[[_Command], _Command]:
    """Offer the fields of a dataclass as options. They arrive in the command's last parameter, **options."""

    def decorate(command: _Command) -> _Command:
        *own, _ = signature(command).parameters.values()
        parameters = [*own, *signature(group).parameters.values()]
        command.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        return command

    return decorate


def read_options(reading: dict[str, Any]) -> Any:
    """The options as a verb takes them, with each --column in a mapping from role to header."""
    roles = {}
    for column in reading["columns"] or []:
        role, equals, header = column.partition("=")
        if not equals:
            raise LnsdbError(f'--column {column}: write it as ROLE=HEADER, as in --column lyrics="Words sung".')
        roles[role.strip().lower()] = header
    return reading | {"columns": roles}
