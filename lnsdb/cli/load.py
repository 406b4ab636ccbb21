"""lnsdb load lyrics, lnsdb load frequencies"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lnsdb import connect
from lnsdb.cli.options import (
    DEFAULT_DB,
    Collection,
    Db,
    Paths,
    Prose,
    ReadingATable,
    ReadingSongs,
    read_options,
    whole_number,
    with_options,
)
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar
from lnsdb.errors import LnsdbError
from lnsdb.wording import counted

if TYPE_CHECKING:
    from lnsdb.ingest import Loaded

load_commands = typer.Typer()


@load_commands.command()
@with_options(ReadingSongs)
def lyrics(paths: Paths, db: Db = DEFAULT_DB, name: Collection = None, prose: Prose = False, **reading: Any) -> None:
    """Add songs and score them.

    A load is all or nothing, and deletes nothing. A song that is there already takes its corrections.

    \b
    lnsdb load lyrics songs.csv --where "territory = 'US'"
    lnsdb load lyrics music/ --pattern '{artist}/{album}/{title}'
    """
    with progress_bar() as progress:
        loaded = connect(db).load_lyrics(paths, name=name, prose=prose, progress=progress, **read_options(reading))
    note(*load_summary(loaded, db))
    note(*loaded.notes)


def load_summary(loaded: "Loaded", db: Path | str) -> Iterator[str]:
    if loaded.added:
        statuses = ", ".join(f"{count:,} {status}" for status, count in loaded.statuses.items())
        yield f"Added {counted(loaded.added, 'song')} to {db} as load {loaded.load_id}: {statuses}."
    else:
        yield "Added no songs." if loaded.load_id is None else f"Added no songs to {db} in load {loaded.load_id}."
    if loaded.already_loaded:
        changed = f"; {loaded.changed:,} of them changed" if loaded.changed else ""
        yield f"Already loaded: {loaded.already_loaded:,}{changed}."


@load_commands.command()
@with_options(ReadingATable)
def frequencies(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="Words and their document counts.")] = None,
    db: Db = DEFAULT_DB,
    documents: Annotated[int | None, whole_number("Documents in its corpus.  [default: the largest count]")] = None,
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
