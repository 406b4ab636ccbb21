"""lnsdb search"""

from dataclasses import replace
from typing import Annotated, Any, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import DEFAULT_DB, Db, Everything, Limit, OutputFormat, read_options, with_options
from lnsdb.cli.output import print_rows
from lnsdb.cli.playlist import OverwritePlaylist, PlaylistFile, save_playlist
from lnsdb.cli.song_filters import FilteringSongs

commands = typer.Typer()

_NOT_IN_A_TABLE = ["external_id", "album", "genre", "relevance"]


@commands.command()
@with_options(FilteringSongs)
def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY...", help="A subject, a title, an artist or a phrase.")],
    by: Annotated[
        Literal["name", "phrase", "meaning"] | None,
        typer.Option(case_sensitive=False, help="Search in this way only.  [default: as the query suggests]"),
    ] = None,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    limit: Limit = defaults.SEARCH_ROWS,
    everything: Everything = False,
    playlist: PlaylistFile = None,
    overwrite: OverwritePlaylist = False,
    **filters: Any,
) -> None:
    """Find songs by meaning, title, artist or phrase.

    A phrase goes in double quotes, which the shell must pass on, or after --by phrase.

    \b
    lnsdb search songs about leaving a small town --year 1990s
    lnsdb search tin herons ferry
    lnsdb search '"against the pier"'
    """
    rows = connect(db).search(" ".join(query), by=by, limit=None if everything else limit, **read_options(filters))
    shown = replace(rows, table=rows.table.drop_columns(_NOT_IN_A_TABLE)) if output_format == "table" else rows
    print_rows(shown, output_format, hide_if_blank=shown.columns)
    save_playlist(db, rows, playlist, overwrite=overwrite)
