"""lnsdb serve"""

import gc
import signal
from pathlib import Path
from typing import Annotated, Any

import typer

from lnsdb import defaults
from lnsdb.arguments import GivenPath
from lnsdb.cli.load import load_summary
from lnsdb.cli.options import ReadingSongs, read_options, with_options
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar
from lnsdb.errors import LnsdbError

commands = typer.Typer()


@commands.command()
@with_options(ReadingSongs)
def serve(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Songs to explore, or a .duckdb file.", parser=GivenPath),
    ] = None,
    db: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The database. Without it, the songs of PATH are not kept."),
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any that is free.")] = defaults.PORT,
    browse: Annotated[bool, typer.Option("--open", help="Also open it in your browser.")] = False,
    **reading: Any,
) -> None:
    """Explore the songs in a browser, on this computer only.

    With neither PATH nor --db, it opens $LNSDB_DB or lyrics.duckdb. Songs are first measured and tagged, if they are
    not yet. After that nothing is written. Ctrl-C stops it.

    \b
    lnsdb serve --open
    lnsdb serve music/ --db music.duckdb --port 8080
    """
    import webbrowser

    from lnsdb import web

    def announce(url: str) -> None:
        note(f"The explorer is at {url} until you press Ctrl-C.")
        if browse:
            webbrowser.open(url)

    if paths and any(path.endswith(".duckdb") for path in paths):
        if len(paths) > 1 or db:
            raise LnsdbError("Name one database. To add songs to it first: lnsdb serve PATH --db FILE.duckdb")
        db, paths = Path(paths[0]), None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a temporary database goes too.
    with web.reserved_port(port) as address, web.database_for(paths or None, db) as database:
        with progress_bar() as progress:
            prepared = web.prepare(database, paths or None, progress=progress, **read_options(reading))
        if prepared.loaded:
            note(*load_summary(prepared.loaded, db or "a temporary database"))
        note(*prepared.notes)
        if paths and not db:
            note("To keep the songs, and start sooner next time, add --db FILE.")
        gc.set_threshold(10_000)  # Other commands end before their garbage matters.
        web.serve(database, address, announce)
