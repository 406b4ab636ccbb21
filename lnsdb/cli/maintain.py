"""lnsdb remove, lnsdb reclean"""

from typing import Annotated

import typer

from lnsdb import connect
from lnsdb.cli.options import DEFAULT_DB, Db, storable
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar

commands = typer.Typer()


@commands.command()
def remove(
    load_id: Annotated[int, typer.Argument(metavar="LOAD_ID", help="As `lnsdb info` lists it.", callback=storable)],
    db: Db = DEFAULT_DB,
) -> None:
    """Take a load out again, with all that came from it.

    \b
    lnsdb remove 2
    """
    note(f"Removed load {load_id} and its {connect(db).remove(load_id):,} records.")


@commands.command()
def reclean(db: Db = DEFAULT_DB) -> None:
    """Clean and score the stored lyrics by this version's rules.

    \b
    lnsdb reclean && lnsdb calibrate
    """
    with progress_bar() as progress:
        songs = connect(db).reclean(progress=progress)
    note(f"Cleaned {songs:,} songs again. `lnsdb info` shows the calibration now in use.")
