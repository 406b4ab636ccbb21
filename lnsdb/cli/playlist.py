"""The option that saves a command's songs as a playlist."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lnsdb import connect
from lnsdb.cli.output import note
from lnsdb.wording import counted

if TYPE_CHECKING:
    from lnsdb.store import Rows

PlaylistFile = Annotated[
    Path | None, typer.Option("--playlist", metavar="FILE.m3u", help="Also save the songs' audio files as a playlist.")
]
OverwritePlaylist = Annotated[bool, typer.Option("--overwrite", help="Let --playlist replace a file.")]


def save_playlist(db: Path, rows: "Rows", file: Path | None, *, overwrite: bool) -> None:
    if file:
        saved = connect(db).playlist(rows, file, overwrite=overwrite)
        note(*saved.notes, f"Wrote {counted(len(saved.song_ids), 'song')} to {file}.")
