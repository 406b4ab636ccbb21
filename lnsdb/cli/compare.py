"""lnsdb load chart, lnsdb chart, lnsdb compare, lnsdb trend, lnsdb correlate"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lnsdb.cli.options import DEFAULT_DB, Columns, Db, Format, OutputFormat, Seed, Table, column_roles, store_at
from lnsdb.cli.output import note, print_rows, printable

if TYPE_CHECKING:
    from lnsdb.store import Rows

commands = typer.Typer()
load_commands = typer.Typer()

Measure = Annotated[
    str, typer.Option(metavar="NAME", help="Use a column of song_measures, such as mtld, in place of LNS.")
]
_ChartName = Annotated[str, typer.Argument(metavar="NAME", help="The chart's name.")]
_Where = Annotated[str | None, typer.Option(metavar="SQL", help="Use only the songs that meet this condition.")]


class Level(StrEnum):
    song = "song"
    artist = "artist"


@load_commands.command("chart")
def load_chart(
    name: _ChartName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Artists, perhaps with titles and ranks.")],
    db: Db = DEFAULT_DB,
    column: Columns = None,
    table: Table = None,
    output_format: OutputFormat = Format.table,
) -> None:
    """Add a list of songs or of artists to compare with the rest.

    Prints the entries that are unscored or unmatched, the latter with their nearest candidates.

    \b
    lnsdb load chart hits top100.csv && lnsdb compare hits
    """
    from lnsdb.compare import load_chart

    left_out = load_chart(store_at(db), name, file, columns=column_roles(column), table=table).left_out
    if len(left_out) or output_format != Format.table:
        print_rows(left_out, output_format)
    else:
        note(" ".join(left_out.notes))


@commands.command()
def chart(name: _ChartName, db: Db = DEFAULT_DB, output_format: OutputFormat = Format.table) -> None:
    """List a chart's entries, each with its LNS or why it has none.

    \b
    lnsdb chart hits --format csv
    """
    from lnsdb.compare import chart

    print_rows(chart(store_at(db), name), output_format)


@commands.command()
def compare(
    group: Annotated[str, typer.Argument(metavar="NAME", help="A chart's name, or an SQL condition on songs.")],
    against: Annotated[
        str | None, typer.Argument(metavar="[AGAINST]", help="Another of either.  [default: the rest]")
    ] = None,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    measure: Measure = "lns",
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="What to compare.  [default: the chart's, or song]")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="TEXT", help="Name the result, and show it in the report.")
    ] = None,
    size: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Items a side in a test.  [default: the chart, or 100]")
    ] = None,
    tests: Annotated[int, typer.Option(min=1, metavar="N", help="Tests to run.")] = 10_000,
    seed: Seed = 0,
) -> None:
    """Test whether a chart, or any group, differs in novelty from another.

    Runs resampled Mann-Whitney tests and stores each Z, which is negative where the first group is lower.

    \b
    lnsdb compare hits
    lnsdb compare "genre = 'country'" "genre = 'rap'"
    """
    from lnsdb.compare import compare

    rows = compare(
        store_at(db),
        group,
        against,
        name=name,
        level=level.value if level else None,
        measure=measure,
        size=size,
        tests=tests,
        seed=seed,
    )
    _print_finding(rows, output_format)


@commands.command()
def trend(
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    measure: Measure = "lns",
    where: _Where = None,
    by_year: Annotated[bool, typer.Option("--by-year", help="Print each year's trimean and quartiles.")] = False,
) -> None:
    """Tell how novelty has changed over the years.

    \b
    lnsdb trend --where "genre = 'pop'"
    """
    from lnsdb.compare import trend

    _print_finding(trend(store_at(db), measure=measure, where=where, by_year=by_year), output_format)


@commands.command()
def correlate(
    column: Annotated[str, typer.Argument(metavar="COLUMN", help="A numeric column, or an SQL expression.")],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    measure: Measure = "lns",
    where: _Where = None,
) -> None:
    """Correlate novelty with a number loaded with the songs.

    \b
    lnsdb correlate views
    """
    from lnsdb.compare import correlate

    _print_finding(correlate(store_at(db), column, measure=measure, where=where), output_format)


def _print_finding(rows: "Rows", output_format: Format) -> None:
    """The table form stands one wide row on end, and adds its reading."""
    from lnsdb.store import Rows

    if output_format != Format.table:
        print_rows(rows, output_format)
        return
    if len(rows) > 1:
        print_rows(Rows(rows.table), output_format)
    else:
        width = max(map(len, rows.columns))
        for name, cell in rows.dicts()[0].items():
            text = f"{cell:.4g}" if isinstance(cell, float) else "" if cell is None else str(cell)
            print(printable(f"{name:{width}}  {text}".rstrip()))
    print(f"\n{printable(str(rows.reading))}", flush=True)
    for line in rows.notes:
        note(line)
