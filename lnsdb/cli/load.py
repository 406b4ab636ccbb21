"""lnsdb load lyrics, lnsdb load frequencies"""

from pathlib import Path
from typing import Annotated, Any

import typer

from lnsdb import connect
from lnsdb.cli.options import (
    DEFAULT_DB,
    Db,
    Paths,
    ReadingAFile,
    ReadingSongs,
    read_options,
    whole,
    with_options,
)
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar
from lnsdb.errors import LnsdbError
from lnsdb.wording import counted

load_commands = typer.Typer()


@load_commands.command()
@with_options(ReadingSongs)
def lyrics(paths: Paths, db: Db = DEFAULT_DB, **reading: Any) -> None:
    """Add songs and score them.

    A load is all or nothing, and loading a file again adds only what is new in it.

    \b
    lnsdb load lyrics songs.csv --where "territory = 'US'"
    lnsdb load lyrics music/ --pattern '{artist}/{album}/{title}'
    """
    with progress_bar() as progress:
        loaded = connect(db).load_lyrics(paths, progress=progress, **read_options(reading))
    if loaded.added:
        statuses = ", ".join(f"{count:,} {status}" for status, count in loaded.statuses.items())
        note(f"Added {counted(loaded.added, 'song')} to {db} as load {loaded.load_id}: {statuses}.")
    else:
        note("Added no songs.")
    if loaded.already_loaded:
        renamed = f"; {loaded.renamed:,} of them were updated" if loaded.renamed else ""
        note(f"Already loaded: {loaded.already_loaded:,}{renamed}.")
    note(*loaded.notes)


@load_commands.command()
@with_options(ReadingAFile)
def frequencies(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="Words and their document counts.")] = None,
    db: Db = DEFAULT_DB,
    documents: Annotated[int | None, whole("Documents in its corpus.  [default: the largest count]")] = None,
    reference: Annotated[bool, typer.Option("--reference", help="Go back to the bundled SUBTLEX-US.")] = False,
    **reading: Any,
) -> None:
    """Take IDFs from your own SUBTLEX-style table.

    Songs then have no LNS until you calibrate with it.

    \b
    lnsdb load frequencies counts.csv --documents 45099 && lnsdb calibrate
    """
    if reference == (file is not None):
        raise LnsdbError("Give either a FILE of frequencies or --reference.")
    with progress_bar() as progress:
        loaded = connect(db).load_frequencies(file, documents=documents, progress=progress, **read_options(reading))
    note(f"IDFs now come from {loaded.words:,} words in {loaded.documents:,} documents.")
    if loaded.calibration:
        note(f"Songs are scored against the {loaded.calibration} calibration, which was made with these frequencies.")
    else:
        note("Songs are uncalibrated until you run `lnsdb calibrate`.")
