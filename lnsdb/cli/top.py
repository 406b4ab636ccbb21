"""lnsdb top"""

from enum import StrEnum
from typing import Annotated

import typer

from lnsdb.cli.options import DEFAULT_DB, Db, Format, OutputFormat, store_at
from lnsdb.cli.output import print_rows

commands = typer.Typer()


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
    limit: Annotated[int, typer.Option("--limit", "-n", min=0, metavar="N", help="Rows to print.")] = 20,
    lowest: Annotated[bool, typer.Option("--lowest", help="The plainest first.")] = False,
    min_lyrics: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Leave out smaller groups.  [default: 10; albums: 5]"),
    ] = None,
) -> None:
    """Rank songs, artists, albums, genres or years by novelty.

    \b
    lnsdb top artists --lowest -n 10
    """
    from lnsdb.pipeline.top import top

    print_rows(
        top(store_at(db), what.value, limit=limit, lowest=lowest, min_lyrics=min_lyrics), output_format
    )
