"""lnsdb explain"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import (
    DEFAULT_DB,
    FigureFile,
    Format,
    IntervalSeed,
    OverwriteFigure,
    Prose,
    ReadingATable,
    db_option,
    read_options,
    whole_number,
    with_options,
)
from lnsdb.cli.output import note_figure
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
    song_id: Annotated[int | None, whole_number("The song with this song_id.")] = None,
    external_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="The song with your own id.")] = None,
    db: Annotated[Path | None, db_option(f"The database. A PATH needs none.  [default: {DEFAULT_DB}]")] = None,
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
