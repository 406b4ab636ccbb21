"""lnsdb top"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import (
    DEFAULT_DB,
    Db,
    Everything,
    IntervalSeed,
    Limit,
    OutputFormat,
    read_options,
    whole,
    with_options,
)
from lnsdb.cli.output import print_rows
from lnsdb.cli.repeatable import Texts, repeatable

commands = typer.Typer()

_FEWEST = "{artists}; albums: {albums}".format(**defaults.FEWEST_LYRICS)


@dataclass
class Ranking:
    """What the verb takes under the same names."""

    lowest: Annotated[bool, typer.Option("--lowest", help="The plainest first.")] = False
    min_lns: Annotated[float, typer.Option(metavar="LNS", help="Leave out lower scores.")] = 0
    max_lns: Annotated[float, typer.Option(metavar="LNS", help="Leave out higher scores.")] = 100
    min_lyrics: Annotated[int | None, whole(f"Leave out smaller groups.  [default: {_FEWEST}]", least=1)] = None
    seed: IntervalSeed = None
    artist: Annotated[Texts, repeatable("Songs and albums: by this artist.")] = None
    genre: Annotated[Texts, repeatable("Songs: of this genre.")] = None
    year: Annotated[str | None, typer.Option(metavar="YEARS", help="Songs: from 1994, 1990s, 1985-1994 or 2010-.")] = (
        None
    )
    subject: Annotated[Texts, repeatable("Songs: tagged with this subject.")] = None
    coverage: Annotated[
        str | None,
        typer.Option(
            metavar="PERCENT", help=f"Songs: how many of their words must be known.  [default: {defaults.COVERAGE}]"
        ),
    ] = None
    commonest: Annotated[int | None, whole("Songs: take the commonest N words as known.")] = None
    word_list: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Songs: take these as known. One word a line, or a table.")
    ] = None
    inflections: Annotated[
        bool, typer.Option("--inflections", help='Let "walk" in the word list cover "walks" and "walked".')
    ] = False
    columns: Annotated[
        list[str] | None, typer.Option("--column", metavar="word=HEADER", help="Name the word list's column.")
    ] = None


@commands.command()
@with_options(Ranking)
def top(
    what: Annotated[
        Literal["songs", "artists", "albums", "genres", "years"],
        typer.Argument(case_sensitive=False, help="What to rank."),
    ],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    limit: Limit = defaults.TOP_ROWS,
    everything: Everything = False,
    **ranking: Any,
) -> None:
    """Rank songs, artists, albums, genres or years by novelty.

    Artists come with a 95% bootstrap interval, low_lns to high_lns.

    \b
    lnsdb top artists --lowest -n 10
    lnsdb top songs --subject places --coverage 95 --commonest 2000
    """
    rows = connect(db).top(what, limit=None if everything else limit, **read_options(ranking))
    print_rows(rows, output_format, hide_if_blank=rows.columns if len(rows) else ())
