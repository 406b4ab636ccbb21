"""lnsdb compare, lnsdb words, lnsdb trend, lnsdb correlate"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import (
    DEFAULT_DB,
    Db,
    Everything,
    FigureFile,
    Format,
    Limit,
    OutputFormat,
    OverwriteFigure,
    Seed,
    Texts,
    Where,
    repeatable,
    whole_number,
)
from lnsdb.cli.output import note, note_figure, print_lines, print_rows

if TYPE_CHECKING:
    from lnsdb.store import Rows

commands = typer.Typer()

# With these, a table of groups would not fit a terminal.
_LEFT_TO_CSV = ("measure", "r", "r_p", "adjusted_p", "adjusted_for", "adjusted_n", "undated")

_Measure = Annotated[
    str, typer.Option(metavar="NAME", help="In place of LNS: a column of song_measures, such as mtld, or subject:NAME.")
]
_First = Annotated[str, typer.Argument(metavar="FIRST", help="A chart's name, or an SQL condition on songs.")]
_Second = Annotated[str | None, typer.Argument(metavar="[SECOND]", help="Another of either.  [default: the rest]")]


@commands.command()
def compare(
    group: _First,
    against: _Second = None,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    measure: _Measure = defaults.MEASURE,
    where: Where = None,
    match: Annotated[
        Texts, repeatable("Pair only songs alike in this column, or in length, in place of year.", metavar="COLUMN")
    ] = None,
    level: Annotated[
        Literal["song", "artist"] | None,
        typer.Option(case_sensitive=False, help="What to compare.  [default: the chart's, or song]"),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="TEXT", help="Name the result, and show it in the report.")
    ] = None,
    size: Annotated[
        int | None,
        whole_number(f"Items a side in a test.  [default: the chart, or {defaults.SIZE_WITHOUT_A_CHART}]", least=1),
    ] = None,
    tests: Annotated[int, whole_number("Tests to run.", least=1)] = defaults.TESTS,
    seed: Seed = defaults.SEED,
    figure: FigureFile = None,
    overwrite: OverwriteFigure = False,
) -> None:
    """Test whether two groups or charts differ in novelty.

    Runs resampled Mann-Whitney tests and stores each Z, which is negative where the first group is lower.
    Beside the effect stands one matched by year. Intervals are clustered by artist.

    \b
    lnsdb compare hits
    lnsdb compare "genre = 'country'" "genre = 'rap'"
    lnsdb compare hits --where "year >= 1990" --match year --match genre
    """
    rows = connect(db).compare(
        group,
        against,
        name=name,
        level=level,
        where=where,
        match=match,
        measure=measure,
        size=size,
        tests=tests,
        seed=seed,
        figure=figure,
        overwrite=overwrite,
    )
    _print_finding(rows, output_format, on_end=True)
    note_figure(figure)


@commands.command()
def words(
    group: _First,
    against: _Second = None,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    where: Where = None,
    limit: Limit = defaults.TOP_ROWS,
    everything: Everything = False,
    figure: FigureFile = None,
    overwrite: OverwriteFigure = False,
) -> None:
    """List the words that mark one group of songs against another.

    The strongest come first. Songs count, not repeats. No single artist can put a word on the list, nor within one
    artist a single album.

    \b
    lnsdb words "genre = 'country'" "genre = 'rap'"
    lnsdb words hits --where "year between 1980 and 1989"
    """
    rows = connect(db).words(
        group, against, where=where, limit=None if everything else limit, figure=figure, overwrite=overwrite
    )
    _print_finding(rows, output_format)
    note_figure(figure)


@commands.command()
def trend(
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    measure: _Measure = defaults.MEASURE,
    where: Where = None,
    by: Annotated[str | None, typer.Option(metavar="COLUMN", help="Print a row for each value of this column.")] = None,
    control: Annotated[
        Texts, repeatable("Adjust for this column, or for length or artist, in place of genre.", metavar="COLUMN")
    ] = None,
    by_year: Annotated[
        bool, typer.Option("--by-year", help="Print each year's level, with thin years pooled.")
    ] = False,
    figure: FigureFile = None,
    overwrite: OverwriteFigure = False,
) -> None:
    """Tell how novelty has changed over the years.

    Beside the slope stands one adjusted for genre. Intervals are clustered by artist.

    \b
    lnsdb trend --where "genre = 'pop'"
    lnsdb trend --by genre --control length --figure genres.png
    """
    rows = connect(db).trend(
        measure=measure, where=where, by_year=by_year, by=by, control=control, figure=figure, overwrite=overwrite
    )
    _print_finding(rows, output_format, on_end=len(rows) == 1)
    note_figure(figure)


@commands.command()
def correlate(
    column: Annotated[str, typer.Argument(metavar="COLUMN", help="A numeric column, or an SQL expression.")],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    measure: _Measure = defaults.MEASURE,
    where: Where = None,
) -> None:
    """Correlate novelty with a number loaded with the songs.

    \b
    lnsdb correlate views
    """
    _print_finding(connect(db).correlate(column, measure=measure, where=where), output_format, on_end=True)


def _print_finding(rows: "Rows", output_format: Format, *, on_end: bool = False) -> None:
    """The table form ends in the reading. `on_end` gives each column of its one row a line."""
    if output_format != "table":
        print_rows(rows, output_format)
        return
    if on_end:
        cells = {name: cell for name, cell in rows.dicts()[0].items() if cell is not None}
        width = max(map(len, cells))
        for name, cell in cells.items():
            print_lines(f"{name:{width}}  {cell:{'.4g' if isinstance(cell, float) else ''}}")
    elif len(rows):
        shown = [name for name in rows.columns if name not in _LEFT_TO_CSV]
        print_rows(replace(rows, table=rows.table.select(shown), notes=()), output_format)
    if len(rows):
        print_lines("")
    print_lines(rows.reading or "")
    note(*rows.notes)
