"""lnsdb serve"""

import gc
from pathlib import Path
from typing import Annotated, Any

import typer

from lnsdb import connect, defaults
from lnsdb.arguments import GivenPath
from lnsdb.cli.load import summary
from lnsdb.cli.options import DEFAULT_DB, Db, ReadingSongs, read_options, with_options
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar

commands = typer.Typer()


@commands.command()
@with_options(ReadingSongs)
def serve(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Songs to load first, or a .duckdb file.", parser=GivenPath),
    ] = None,
    db: Db = DEFAULT_DB,
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any that is free.")] = defaults.PORT,
    browse: Annotated[bool, typer.Option("--open", help="Also open it in your browser.")] = False,
    **reading: Any,
) -> None:
    """Explore the songs in a browser, on this computer only.

    Songs are first measured and tagged, if they are not yet. After that nothing is written. Ctrl-C stops it.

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

    if paths and len(paths) == 1 and paths[0].endswith(".duckdb"):
        db, paths = Path(paths[0]), None
    with web.reserved_port(port) as address:
        with progress_bar() as progress:
            prepared = web.prepare(connect(db), paths or None, progress=progress, **read_options(reading))
        note(*(summary(prepared.loaded, db) if prepared.loaded else ()), *prepared.notes)
        gc.set_threshold(10_000)  # Other commands end before their garbage matters.
        web.serve(connect(db), address, announce)
