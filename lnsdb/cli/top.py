"""lnsdb top"""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import (
    DEFAULT_DB,
    Db,
    Everything,
    FigureFile,
    IntervalSeed,
    Limit,
    OutputFormat,
    read_options,
    whole_number,
    with_options,
)
from lnsdb.cli.output import note, note_figure, print_rows
from lnsdb.cli.playlist import PlaylistFile, save_playlist
from lnsdb.cli.song_filters import FilteringSongs

commands = typer.Typer()

_FEWEST = "{artists}; albums: {albums}; subjects: {subjects}".format(**defaults.FEWEST_LYRICS)


@dataclass
class Ranking(FilteringSongs):
    """What the verb takes under the same names."""

    measure: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Rank by this: lns, mtld, subject:war and so on, or vocabulary."),
    ] = None
    offset: Annotated[int, whole_number("Pass over the first N rows.", least=0)] = 0
    by_year: Annotated[bool, typer.Option("--by-year", help="Albums and years: list them in order of time.")] = False
    artist_words: Annotated[
        int | None,
        whole_number(f"The words in a vocabulary's sample.  [default: as in `measure`, {defaults.ARTIST_WORDS}]"),
    ] = None
    lowest: Annotated[bool, typer.Option("--lowest", help="The lowest first.")] = False
    min_lyrics: Annotated[int | None, whole_number(f"Leave out smaller groups.  [default: {_FEWEST}]", least=1)] = None
    seed: IntervalSeed = None


@commands.command()
@with_options(Ranking)
def top(
    what: Annotated[
        Literal["songs", "artists", "albums", "genres", "years", "subjects"],
        typer.Argument(case_sensitive=False, help="What to rank."),
    ],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    limit: Limit = defaults.TOP_ROWS,
    everything: Everything = False,
    figure: FigureFile = None,
    playlist: PlaylistFile = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --figure or --playlist replace a file.")] = False,
    **ranking: Any,
) -> None:
    """Rank songs, artists, albums, genres, years or subjects.

    They go by novelty or by --measure. Without that, subjects go by their number of songs, and a subject's songs come
    surest first. Only songs that pass the filters count. Artists and albums come with a 95% interval.

    \b
    lnsdb top artists --genre rap --measure vocabulary --figure vocabulary.png
    lnsdb top albums --artist "Tin Herons" --by-year
    lnsdb top songs --subject places --coverage 95 --commonest 2000
    """
    rows = connect(db).top(
        what, limit=None if everything else limit, figure=figure, overwrite=overwrite, **read_options(ranking)
    )
    if output_format == "table":
        rows = replace(rows, table=rows.table.select(["rank", *rows.columns[:-1]]))
    print_rows(rows, output_format, hide_if_blank=rows.columns)
    if output_format == "table" and rows.reading:
        note(rows.reading)
    note_figure(figure)
    save_playlist(db, rows, playlist, overwrite=overwrite)
