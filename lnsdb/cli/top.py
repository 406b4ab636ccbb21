"""lnsdb top"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lnsdb.cli.options import DEFAULT_DB, Db, Format, OutputFormat, column_roles, store_at
from lnsdb.cli.output import print_rows

if TYPE_CHECKING:
    from lnsdb.store import Rows

commands = typer.Typer()

Limit = Annotated[int, typer.Option("--limit", "-n", min=0, metavar="N", help="Rows to print.")]
Everything = Annotated[bool, typer.Option("--all", help="Print every row.")]
IntervalSeed = Annotated[
    int | None, typer.Option(min=0, metavar="S", help="Artists: the seed of their intervals.  [default: 0]")
]


class Ranked(StrEnum):
    songs = "songs"
    artists = "artists"
    albums = "albums"
    genres = "genres"
    years = "years"


@commands.command()
def top(
    what: Annotated[Ranked, typer.Argument(case_sensitive=False, help="What to rank.")],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    limit: Limit = 20,
    everything: Everything = False,
    lowest: Annotated[bool, typer.Option("--lowest", help="The plainest first.")] = False,
    min_lns: Annotated[float, typer.Option(metavar="LNS", help="Leave out lower scores.")] = 0,
    max_lns: Annotated[float, typer.Option(metavar="LNS", help="Leave out higher scores.")] = 100,
    min_lyrics: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Leave out smaller groups.  [default: 10; albums: 5]")
    ] = None,
    seed: IntervalSeed = None,
    artist: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Songs and albums: by this artist. May be repeated.")
    ] = None,
    genre: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Songs: of this genre. May be repeated.")
    ] = None,
    year: Annotated[
        str | None, typer.Option(metavar="YEARS", help="Songs: from 1994, 1990s, 1985-1994 or 2010-.")
    ] = None,
    subject: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Songs: tagged with this subject. May be repeated.")
    ] = None,
    coverage: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="Songs: how many of their words must be known.  [default: 95]")
    ] = None,
    commonest: Annotated[
        int | None, typer.Option(metavar="N", help="Songs: take the commonest N words as known.")
    ] = None,
    word_list: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Songs: take these as known. One word a line, or a table.")
    ] = None,
    inflections: Annotated[
        bool, typer.Option("--inflections", help='Let "walk" in the word list cover "walks" and "walked".')
    ] = False,
    column: Annotated[
        list[str] | None, typer.Option(metavar="word=HEADER", help="Name the word list's column.")
    ] = None,
) -> None:
    """Rank songs, artists, albums, genres or years by novelty.

    Artists come with a 95% bootstrap interval, low_lns to high_lns.

    \b
    lnsdb top artists --lowest -n 10
    lnsdb top songs --subject places --coverage 95 --commonest 2000
    """
    from lnsdb.ask import top

    rows = top(
        store_at(db),
        what.value,
        limit=None if everything else limit,
        lowest=lowest,
        min_lns=min_lns,
        max_lns=max_lns,
        min_lyrics=min_lyrics,
        seed=seed,
        artist=artist or None,
        genre=genre or None,
        year=year,
        subject=subject or None,
        coverage=coverage,
        commonest=commonest,
        word_list=word_list,
        inflections=inflections,
        columns=column_roles(column),
    )
    print_ranking(rows, output_format)


def print_ranking(rows: "Rows", output_format: Format) -> None:
    """On a screen, columns that hold nothing only widen the table."""
    if output_format is Format.table and len(rows):
        blank = [name for name in rows.columns if rows.table[name].null_count == len(rows)]
        rows = type(rows)(rows.table.drop_columns(blank), rows.notes)
    print_rows(rows, output_format)
