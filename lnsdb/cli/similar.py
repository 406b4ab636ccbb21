"""lnsdb similar"""

from typing import Annotated, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import (
    DEFAULT_DB,
    Db,
    Everything,
    ExternalIds,
    IntervalSeed,
    Limit,
    MaxLns,
    MinLns,
    OutputFormat,
    SongIds,
    Texts,
    repeatable,
    whole_number,
)
from lnsdb.cli.output import print_rows
from lnsdb.cli.playlist import OverwritePlaylist, PlaylistFile, save_playlist

commands = typer.Typer()


@commands.command()
def similar(
    names: Annotated[list[str] | None, typer.Argument(metavar="[ARTIST]...", help="Find artists like these.")] = None,
    title: Annotated[Texts, repeatable("Find songs like this one.", "--title", metavar="TITLE")] = None,
    artist: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Whose the titles are: one for all, or one each. By itself: an ARTIST."),
    ] = None,
    song_id: SongIds = None,
    external_id: ExternalIds = None,
    by: Annotated[
        Literal["novelty", "meaning"], typer.Option(case_sensitive=False, help="What they should be alike in.")
    ] = "novelty",
    min_lns: MinLns = 0,
    max_lns: MaxLns = 100,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    limit: Limit = defaults.SIMILAR_ROWS,
    everything: Everything = False,
    min_lyrics: Annotated[
        int | None,
        whole_number(f"Leave out artists with fewer.  [default: {defaults.FEWEST_LYRICS['artists']}]", least=1),
    ] = None,
    seed: IntervalSeed = None,
    playlist: PlaylistFile = None,
    overwrite: OverwritePlaylist = False,
) -> None:
    """Find similar artists or songs, in novelty or in meaning.

    By novelty, artists are compared by all their lyrics' scores, and the distance is in LNS points.

    \b
    lnsdb similar "Tin Herons" "Junie Calloway"
    lnsdb similar --title "Ferry" --artist "Tin Herons"
    lnsdb similar --title "Ferry" --by meaning --max-lns 40
    """
    rows = connect(db).similar(
        [*(names or []), *(artist or [])],
        title=title,
        song_id=song_id,
        external_id=external_id,
        by=by,
        min_lns=min_lns,
        max_lns=max_lns,
        limit=None if everything else limit,
        min_lyrics=min_lyrics,
        seed=seed,
    )
    print_rows(rows, output_format, hide_if_blank=rows.columns)
    save_playlist(db, rows, playlist, overwrite=overwrite)
