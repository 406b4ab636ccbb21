"""lnsdb remove, lnsdb reclean"""

from typing import Annotated

import typer

from lnsdb.cli.options import DEFAULT_DB, Db, store_at
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar

commands = typer.Typer()


@commands.command()
def remove(
    load_id: Annotated[int, typer.Argument(metavar="LOAD_ID", help="As `lnsdb info` lists it.")], db: Db = DEFAULT_DB
) -> None:
    """Take a load out again, with all that came from it.

    \b
    lnsdb remove 2
    """
    from lnsdb.ingest import remove

    note(f"Removed load {load_id} and its {remove(store_at(db), load_id):,} records.")


@commands.command()
def reclean(db: Db = DEFAULT_DB) -> None:
    """Clean and score the stored lyrics by this version's rules.

    \b
    lnsdb reclean && lnsdb calibrate
    """
    from lnsdb.ingest import reclean

    with progress_bar() as progress:
        songs = reclean(store_at(db), progress=progress)
    note(f"Cleaned {songs:,} songs again. `lnsdb info` shows the calibration now in use.")
