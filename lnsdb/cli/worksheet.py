"""lnsdb worksheet"""

from pathlib import Path
from typing import Annotated, Any

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import (
    DEFAULT_DB,
    Db,
    ExternalIds,
    Seed,
    SongIds,
    Texts,
    read_options,
    repeatable,
    whole_number,
    with_options,
)
from lnsdb.cli.output import note
from lnsdb.cli.song_filters import FilteringSongs
from lnsdb.wording import counted

commands = typer.Typer()


@commands.command()
@with_options(FilteringSongs)
def worksheet(
    path: Annotated[
        Path, typer.Argument(metavar="[PATH]", help="A .html file for all the songs, or a folder for a file each.")
    ] = Path("worksheets"),
    title: Annotated[Texts, repeatable("The song with this title.", "--title", metavar="TITLE")] = None,
    song_id: SongIds = None,
    external_id: ExternalIds = None,
    query: Annotated[str | None, typer.Option(metavar="TEXT", help="The songs that `search` finds for this.")] = None,
    limit: Annotated[
        int | None, whole_number(f"Songs to pick.  [default: {defaults.WORKSHEETS}]", "--limit", "-n", least=1)
    ] = None,
    gaps: Annotated[int, whole_number("Words to blank in each song, at most.", least=0)] = defaults.GAPS,
    seed: Seed = defaults.SEED,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace files that are there.")] = False,
    db: Db = DEFAULT_DB,
    **filters: Any,
) -> None:
    """Write printable worksheets for a class.

    Each has a gap-fill, the lyric with its hard words, and a key.
    --level is the class's: harder words are marked, and harder songs are not picked unless you name them.

    \b
    lnsdb worksheet ferry.html --title "Ferry" --artist "Tin Herons" --level A2
    lnsdb worksheet travel/ --query travel --level B1 -n 5
    """
    made = connect(db).worksheet(
        path,
        title=title,
        song_id=song_id,
        external_id=external_id,
        query=query,
        limit=limit,
        gaps=gaps,
        seed=seed,
        overwrite=overwrite,
        **read_options(filters),
    )
    note(*made.notes, f"Wrote {counted(len(made.sheets), 'worksheet')} to {path}.")
