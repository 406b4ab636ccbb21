"""lnsdb sync, lnsdb remove, lnsdb reclean"""

from typing import Annotated, Any

import typer

from lnsdb import connect
from lnsdb.cli.options import (
    DEFAULT_DB,
    Collection,
    Db,
    Everything,
    ExternalIds,
    OutputFormat,
    Paths,
    Prose,
    ReadingSongs,
    SongIds,
    read_options,
    storable,
    with_options,
)
from lnsdb.cli.output import note, print_first_of_each
from lnsdb.cli.progress_bar import progress_bar
from lnsdb.wording import counted

commands = typer.Typer()


@commands.command()
@with_options(ReadingSongs)
def sync(
    paths: Paths,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    name: Collection = None,
    prose: Prose = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only print what would change.")] = False,
    force: Annotated[
        bool,
        typer.Option("--force", help="Go on though over half the songs, or an option of the last load, have gone."),
    ] = False,
    everything: Everything = False,
    **reading: Any,
) -> None:
    """Make a collection equal to its source.

    Songs are added and corrected as by `load lyrics`, and those that have gone from the collection are removed.

    \b
    lnsdb sync music/ --dry-run
    lnsdb sync tracks-2026-05-01.parquet --name tracks
    """
    with progress_bar() as progress:
        options = {"name": name, "dry_run": dry_run, "force": force, "progress": progress, **read_options(reading)}
        synced = connect(db).sync(paths, prose=prose, **options)
    assert synced.changes is not None
    print_first_of_each("change", synced.changes, output_format, everything=everything)
    counts = f"{synced.added:,} added, {synced.changed:,} changed, {synced.removed:,} removed"
    unchanged = f"{synced.already_loaded - synced.changed:,} unchanged"
    outcome = "Dry run, so nothing was stored" if dry_run else f"Synced {db}"
    note(f"{outcome}{f' in load {synced.load_id}' if synced.load_id else ''}: {counts}, {unchanged}.", *synced.notes)


@commands.command()
def remove(
    load_id: Annotated[
        int | None, typer.Argument(metavar="[LOAD_ID]", help="As `lnsdb info` lists it.", callback=storable)
    ] = None,
    db: Db = DEFAULT_DB,
    song_id: SongIds = None,
    external_id: ExternalIds = None,
    where: Annotated[str | None, typer.Option(metavar="SQL", help="The songs that meet this condition.")] = None,
) -> None:
    """Take a load or some songs out, with all that came from them.

    What another load supplies too stays, and a song that the load corrected goes back to what it was.

    \b
    lnsdb remove 2
    lnsdb remove --where "status = 'not_english'"
    """
    removed = connect(db).remove(load_id, song_id=song_id, external_id=external_id, where=where)
    if load_id is None:
        note(f"Removed {counted(removed, 'song')}.")
    else:
        note(f"Removed load {load_id}, and {counted(removed, 'record')} with it.")


@commands.command()
def reclean(db: Db = DEFAULT_DB) -> None:
    """Clean and score the stored lyrics by this version's rules.

    \b
    lnsdb reclean && lnsdb calibrate
    """
    with progress_bar() as progress:
        songs = connect(db).reclean(progress=progress)
    note(f"Cleaned {songs:,} songs again. `lnsdb info` shows the calibration now in use.")
