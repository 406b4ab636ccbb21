"""The options that choose songs. Verbs take them under the same names, after `read_options`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from lnsdb import defaults
from lnsdb.cli.options import MaxLns, MinLns, Texts, Where, repeatable, whole_number


@dataclass
class FilteringSongs:
    artist: Annotated[Texts, repeatable("Only songs by this artist.")] = None
    genre: Annotated[Texts, repeatable("Only songs of this genre.")] = None
    year: Annotated[
        str | None, typer.Option(metavar="YEARS", help="Only songs from 1994, 1990s, 1985-1994 or 2010-.")
    ] = None
    subject: Annotated[Texts, repeatable("Only songs tagged with this subject.")] = None
    where: Where = None
    min_lns: MinLns = 0
    max_lns: MaxLns = 100
    level: Annotated[
        str | None, typer.Option(metavar="A1..C2", help="Only songs whose words are of this CEFR level or easier.")
    ] = None
    clean: Annotated[bool, typer.Option("--clean", help="Leave out explicit songs.")] = False
    allow_explicit: Annotated[
        bool, typer.Option("--allow-explicit", help="Keep explicit songs in a pick by level or by known words.")
    ] = False
    coverage: Annotated[
        str | None,
        typer.Option(
            metavar="PERCENT", help=f"How many of a song's words must be known.  [default: {defaults.COVERAGE}]"
        ),
    ] = None
    commonest: Annotated[int | None, whole_number("Take the commonest N words as known.")] = None
    word_list: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take these words as known: one a line, or a table.")
    ] = None
    inflections: Annotated[
        bool, typer.Option("--inflections", help='Let "walk" in the word list cover "walks" and "walked".')
    ] = False
    columns: Annotated[
        list[str] | None, typer.Option("--column", metavar="word=HEADER", help="Name the word list's column.")
    ] = None
