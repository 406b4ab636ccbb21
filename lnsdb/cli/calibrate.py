"""lnsdb calibrate"""

from typing import Annotated

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import DEFAULT_DB, Db, Seed, whole_number
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar

commands = typer.Typer()


@commands.command()
def calibrate(
    db: Db = DEFAULT_DB,
    draws: Annotated[int, whole_number("The fewest draws at each length.")] = defaults.DRAWS,
    seed: Seed = defaults.SEED,
    use: Annotated[
        str | None, typer.Option(metavar="reference|own|ID", help="Switch to a stored calibration instead.")
    ] = None,
) -> None:
    """Score against this database's own lyrics from now on.

    Runs the paper's Monte Carlo at every length, in unique words, that a calibration covers.

    \b
    lnsdb calibrate --seed 7
    lnsdb calibrate --use reference
    """
    with progress_bar() as progress:
        store = connect(db)
        active = store.use_calibration(use) if use else store.calibrate(draws=draws, seed=seed, progress=progress)
    note(
        "Songs are now scored against calibration {calibration_id} ({name}): "
        "{lyrics:,} lyrics, {draws:,} draws a length, seed {seed}.".format(**active.dicts()[0])
    )
