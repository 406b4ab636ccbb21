"""lnsdb sample"""

from pathlib import Path
from typing import Annotated

import typer

import lnsdb
from lnsdb.cli.output import note
from lnsdb.messages import Message, Verb

commands = typer.Typer()


@commands.command()
def sample(file: Annotated[Path, typer.Argument(metavar="FILE.csv", help="A name that is not taken.")]) -> None:
    """Write a small file of invented songs to try lnsdb on.

    \b
    lnsdb sample songs.csv && lnsdb serve songs.csv --open
    """
    lnsdb.sample(file)
    note(Message(f"Wrote {file}. Try ", Verb("serve", file), " or ", Verb("load_lyrics", file), "."))
