"""lnsdb measure"""

from typing import Annotated

import typer

from lnsdb.cli.options import DEFAULT_DB, Db, store_at
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar

commands = typer.Typer()


@commands.command()
def measure(
    db: Db = DEFAULT_DB,
    mtld_threshold: Annotated[
        float, typer.Option(metavar="RATIO", help="The type-token ratio that ends an MTLD factor.")
    ] = 0.72,
    mattr_window: Annotated[int, typer.Option(metavar="N", help="The words in MATTR's window.")] = 50,
    hdd_draws: Annotated[int, typer.Option(metavar="N", help="The words in HD-D's sample.")] = 42,
    coverage: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="A coverage besides 95 and 98, for vocabulary_custom.")
    ] = None,
    artist_words: Annotated[
        int, typer.Option(metavar="N", help="Count each artist's unique words among their first N.")
    ] = 35_000,
) -> None:
    """Work out MTLD, MATTR, HD-D and other companion measures.

    They go into song_measures and artist_measures. Run again, it does only the new songs.

    \b
    lnsdb measure
    lnsdb sql "from song_scores join song_measures using (song_id)"
    """
    from lnsdb.measures import measure

    with progress_bar() as progress:
        done = measure(
            store_at(db),
            mtld_threshold=mtld_threshold,
            mattr_window=mattr_window,
            hdd_draws=hdd_draws,
            coverage=coverage,
            artist_words=artist_words,
            progress=progress,
        )
    earlier = f", besides {done.already_measured:,} measured before" if done.already_measured else ""
    note(f"Songs added to song_measures: {done.songs:,}{earlier}.")
    note(f"Artists in artist_measures, which takes {artist_words:,} words: {done.artists:,}.")
