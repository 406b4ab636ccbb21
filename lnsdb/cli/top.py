"""lnsdb top"""

from dataclasses import dataclass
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
from lnsdb.cli.song_filters import FilteringSongs

commands = typer.Typer()

_FEWEST = "{artists}; albums: {albums}".format(**defaults.FEWEST_LYRICS)


@dataclass
class Ranking(FilteringSongs):
    """What the verb takes under the same names."""

    lowest: Annotated[bool, typer.Option("--lowest", help="The plainest first.")] = False
    min_lyrics: Annotated[int | None, whole(f"Leave out smaller groups.  [default: {_FEWEST}]", least=1)] = None
    seed: IntervalSeed = None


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
