"""lnsdb explain, lnsdb similar"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import (
    DEFAULT_DB,
    Db,
    Everything,
    FigureFile,
    Format,
    IntervalSeed,
    Limit,
    OutputFormat,
    OverwriteFigure,
    Prose,
    ReadingATable,
    read_options,
    whole,
    with_options,
)
from lnsdb.cli.output import note_figure, print_rows
from lnsdb.cli.playlist import OverwritePlaylist, PlaylistFile, save_playlist
from lnsdb.cli.repeatable import Texts, repeatable
from lnsdb.errors import LnsdbError

commands = typer.Typer()


@commands.command()
@with_options(ReadingATable)
def explain(
    path: Annotated[
        str | None, typer.Argument(metavar="[PATH]", help="A file, or - for a lyric on standard input.")
    ] = None,
    title: Annotated[str | None, typer.Option("--title", metavar="TITLE", help="The song with this title.")] = None,
    artist: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose song it is. By itself: explain the artist.")
    ] = None,
    song_id: Annotated[int | None, whole("The song with this song_id.")] = None,
    external_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="The song with your own id.")] = None,
    db: Annotated[
        Path | None,
        typer.Option(
            "--db", envvar="LNSDB_DB", metavar="FILE", help=f"The database. A PATH needs none.  [default: {DEFAULT_DB}]"
        ),
    ] = None,
    output_format: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="json holds everything; csv only the words.")
    ] = "table",
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=0, metavar="N", help="Rarest or signature words to list.")
    ] = defaults.EXPLAINED_WORDS,
    everything: Annotated[bool, typer.Option("--all", help="List every word.")] = False,
    prose: Prose = False,
    seed: IntervalSeed = None,
    figure: FigureFile = None,
    overwrite: OverwriteFigure = False,
    **reading: Any,
) -> None:
    """Show the words behind a song's score, or an artist's.

    \b
    lnsdb explain song.txt
    lnsdb explain --title "Ferry" --artist "Tin Herons"
    lnsdb explain --artist "Tin Herons" --figure herons.png
    """
    from lnsdb.ask import explain
    from lnsdb.cli.explanations import print_explanation

    if db or path is None:
        verb: Any = partial(connect(db or DEFAULT_DB).explain, figure=figure, overwrite=overwrite)
    elif figure:
        raise LnsdbError("--figure draws an artist, not a file's song. Give only --artist.")
    else:
        verb = partial(explain, None)
    explanation = verb(
        path,
        artist=artist,
        title=title,
        song_id=song_id,
        external_id=external_id,
        prose=prose,
        limit=None if everything else limit,
        seed=seed,
        **read_options(reading),
    )
    print_explanation(explanation, output_format)
    note_figure(figure)


@commands.command()
def similar(
    names: Annotated[list[str] | None, typer.Argument(metavar="[ARTIST]...", help="Find artists like these.")] = None,
    title: Annotated[Texts, repeatable("Find songs like this one.", "--title", metavar="TITLE")] = None,
    artist: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Whose the titles are: one for all, or one each. By itself: an ARTIST."),
    ] = None,
    song_id: Annotated[list[int] | None, whole("A song by its song_id. May be repeated.")] = None,
    external_id: Annotated[Texts, repeatable("A song by your own id.", "--id", metavar="ID")] = None,
    by: Annotated[
        Literal["novelty", "meaning"], typer.Option(case_sensitive=False, help="What they should be alike in.")
    ] = "novelty",
    min_lns: Annotated[float, typer.Option(metavar="LNS", help="Leave out lower scores.")] = 0,
    max_lns: Annotated[float, typer.Option(metavar="LNS", help="Leave out higher scores.")] = 100,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    limit: Limit = defaults.SIMILAR_ROWS,
    everything: Everything = False,
    min_lyrics: Annotated[
        int | None, whole(f"Leave out artists with fewer.  [default: {defaults.FEWEST_LYRICS['artists']}]", least=1)
    ] = None,
    seed: IntervalSeed = None,
    playlist: PlaylistFile = None,
    overwrite: OverwritePlaylist = False,
) -> None:
    """Find the artists or songs nearest to the given ones, in novelty or in meaning.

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
    print_rows(rows, output_format, hide_if_blank=rows.columns if len(rows) else ())
    save_playlist(db, rows, playlist, overwrite=overwrite)
