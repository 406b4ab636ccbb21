"""lnsdb export, lnsdb load release"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import DEFAULT_DB, Db, Texts, repeatable, with_options
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar

commands = typer.Typer()
load_commands = typer.Typer()


@dataclass
class Releasing:
    """What the verb takes under the same names."""

    format: Annotated[
        Literal["parquet", "csv"], typer.Option("--format", case_sensitive=False, help="The tables' format.")
    ] = defaults.RELEASE_FORMAT
    where: Annotated[
        str | None, typer.Option(metavar="SQL", help="Release only the songs that meet this condition.")
    ] = None
    include: Annotated[Texts, repeatable("Also release text, interpretations or paths.", metavar="WHAT")] = None
    columns: Annotated[Texts, repeatable("Also release this column of your own.", "--column")] = None
    omit: Annotated[Texts, repeatable("Withhold external_id, artist, title, album, year or genre.")] = None
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The release's title.")] = None
    authors: Annotated[Texts, repeatable('"Family, Given", or the name of a body.', "--author")] = None
    license: Annotated[
        str | None, typer.Option("--license", metavar="ID", help="Your licence for the scores, such as CC-BY-4.0.")
    ] = None


@commands.command()
@with_options(Releasing)
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    db: Db = DEFAULT_DB,
    **releasing: Any,
) -> None:
    """Publish scores, metadata and bags of words, without the lyrics.

    No text, word order, interpretation, path or column of your own leaves unless you name it.

    \b
    lnsdb export release/ --title "Novelty in pop" --author "Doe, Jo" --license CC-BY-4.0
    lnsdb export nineties/ --format csv --where "year between 1990 and 1999"
    """
    with progress_bar() as progress:
        exported = connect(db).export(folder, progress=progress, **releasing)
    note(f"Wrote {folder}: {', '.join(f'{name} ({rows:,})' for name, rows in exported.rows.items())}.")
    note(*exported.notes)


@load_commands.command()
def release(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `lnsdb export` made.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Check a release and load it, with the same scores.

    \b
    lnsdb load release release/ --db published.duckdb
    """
    with progress_bar() as progress:
        loaded = connect(db).load_release(folder, progress=progress)
    if loaded.load_id is None:
        note(f"Added no songs: {db} already has this release.")
    else:
        statuses = ", ".join(f"{songs:,} {status}" for status, songs in loaded.statuses.items())
        note(f"Added the release to {db} as load {loaded.load_id}: {statuses}.")
    note(*loaded.notes)
