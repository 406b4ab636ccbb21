"""lnsdb measure"""

from typing import Annotated

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import DEFAULT_DB, Db, whole_number
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar

commands = typer.Typer()


@commands.command()
def measure(
    db: Db = DEFAULT_DB,
    mtld_threshold: Annotated[
        float | None,
        typer.Option(
            metavar="RATIO", help=f"The type-token ratio that ends an MTLD factor; at first {defaults.MTLD_THRESHOLD}."
        ),
    ] = None,
    mattr_window: Annotated[
        int | None, whole_number(f"The words in MATTR's window; at first {defaults.MATTR_WINDOW}.")
    ] = None,
    hdd_draws: Annotated[
        int | None, whole_number(f"The words in HD-D's sample; at first {defaults.HDD_DRAWS}.")
    ] = None,
    coverage: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="A coverage besides 95 and 98, for vocabulary_custom.")
    ] = None,
    artist_words: Annotated[
        int | None, whole_number(f"Count each artist's unique words in samples of N; at first {defaults.ARTIST_WORDS}.")
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Take the default for each setting not given.")] = False,
) -> None:
    """Work out MTLD, MATTR, HD-D and other companion measures.

    They go into song_measures and artist_measures. Run again, it keeps its settings and does only new or changed songs.

    \b
    lnsdb measure
    lnsdb sql "from song_scores join song_measures using (song_id)"
    """
    with progress_bar() as progress:
        done = connect(db).measure(
            mtld_threshold=mtld_threshold,
            mattr_window=mattr_window,
            hdd_draws=hdd_draws,
            coverage=coverage,
            artist_words=artist_words,
            reset=reset,
            progress=progress,
        )
    earlier = f", besides {done.already_measured:,} measured before" if done.already_measured else ""
    note(f"Songs added to song_measures: {done.songs:,}{earlier}.")
    note(f"Artists in artist_measures, from samples of {done.settings['artist_words']:,} words: {done.artists:,}.")
