"""lnsdb words"""

from dataclasses import replace
from typing import Annotated

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import DEFAULT_DB, Db, Everything, FigureFile, Limit, OutputFormat, OverwriteFigure
from lnsdb.cli.output import note, note_figure, print_lines, print_rows

commands = typer.Typer()


@commands.command()
def words(
    group: Annotated[str, typer.Argument(metavar="FIRST", help="A chart's name, or an SQL condition on songs.")],
    against: Annotated[
        str | None, typer.Argument(metavar="[SECOND]", help="Another of either.  [default: the rest]")
    ] = None,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    where: Annotated[
        str | None, typer.Option(metavar="SQL", help="Use only the songs that meet this condition.")
    ] = None,
    limit: Limit = defaults.TOP_ROWS,
    everything: Everything = False,
    figure: FigureFile = None,
    overwrite: OverwriteFigure = False,
) -> None:
    """List the words that mark one group of songs against another, strongest first.

    Songs count, not repeats. No single artist can put a word on the list, nor within one artist a single album.

    \b
    lnsdb words "genre = 'country'" "genre = 'rap'"
    lnsdb words hits --where "year between 1980 and 1989"
    """
    rows = connect(db).words(
        group, against, where=where, limit=None if everything else limit, figure=figure, overwrite=overwrite
    )
    if output_format != "table":
        print_rows(rows, output_format)
    else:
        if len(rows):
            print_rows(replace(rows, notes=()), output_format)
            print_lines("")
        print_lines(rows.reading or "")
        note(*rows.notes)
    note_figure(figure)
