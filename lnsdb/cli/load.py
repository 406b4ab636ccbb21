"""lnsdb load lyrics, lnsdb load frequencies"""

from pathlib import Path
from typing import Annotated

import typer

from lnsdb.cli.options import (
    DEFAULT_DB,
    Columns,
    Db,
    Paths,
    Pattern,
    Query,
    Table,
    Where,
    column_roles,
    read_options,
    store_at,
)
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar
from lnsdb.errors import LnsdbError

load_commands = typer.Typer()


@load_commands.command()
def lyrics(
    paths: Paths,
    db: Db = DEFAULT_DB,
    column: Columns = None,
    pattern: Pattern = None,
    where: Where = None,
    query: Query = None,
    table: Table = None,
) -> None:
    """Add songs and score them.

    A load is all or nothing, and loading a file again adds only what is new in it.

    \b
    lnsdb load lyrics songs.csv --where "territory = 'US'"
    lnsdb load lyrics music/ --pattern '{artist}/{album}/{title}'
    """
    from lnsdb.ingest import load_lyrics

    with progress_bar() as progress:
        loaded = load_lyrics(
            store_at(db), paths, progress=progress, **read_options(column, pattern, where, query, table)
        )
    if loaded.added:
        songs = f"{loaded.added:,} {'song' if loaded.added == 1 else 'songs'}"
        statuses = ", ".join(f"{count:,} {status}" for status, count in loaded.statuses.items())
        note(f"Added {songs} to {db} as load {loaded.load_id}: {statuses}.")
    else:
        note("Added no songs.")
    if loaded.already_loaded:
        renamed = f"; {loaded.renamed:,} of them were updated" if loaded.renamed else ""
        note(f"Already loaded: {loaded.already_loaded:,}{renamed}.")
    for line in loaded.notes:
        note(line)


@load_commands.command()
def frequencies(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="Words and their document counts.")] = None,
    db: Db = DEFAULT_DB,
    documents: Annotated[
        int | None, typer.Option(metavar="N", help="Documents in its corpus.  [default: the largest count]")
    ] = None,
    column: Columns = None,
    reference: Annotated[bool, typer.Option("--reference", help="Go back to the bundled SUBTLEX-US.")] = False,
) -> None:
    """Take IDFs from your own SUBTLEX-style table.

    Songs then have no LNS until you calibrate with it.

    \b
    lnsdb load frequencies counts.csv --documents 45099 && lnsdb calibrate
    """
    from lnsdb.ingest import load_frequencies

    if reference == (file is not None):
        raise LnsdbError("Give either a FILE of frequencies or --reference.")
    with progress_bar() as progress:
        loaded = load_frequencies(
            store_at(db), file, documents=documents, columns=column_roles(column), progress=progress
        )
    note(f"IDFs now come from {loaded.words:,} words in {loaded.documents:,} documents.")
    if loaded.calibration:
        note(f"Songs are scored against the {loaded.calibration} calibration, which was made with these frequencies.")
    else:
        note("Songs are uncalibrated until you run `lnsdb calibrate`.")
