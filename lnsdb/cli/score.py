"""lnsdb score, lnsdb clean"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from lnsdb import connect
from lnsdb.cli.options import OutputFormat, Paths, Prose, ReadingSongs, db_option, read_options, with_options
from lnsdb.cli.output import note, print_lines, print_rows
from lnsdb.cli.progress_bar import compiling_noted, progress_bar

commands = typer.Typer()


@commands.command()
@with_options(ReadingSongs)
def score(
    paths: Paths,
    db: Annotated[Path | None, db_option("Use this database's frequencies and calibration.")] = None,
    output_format: OutputFormat = "table",
    prose: Prose = False,
    **reading: Any,
) -> None:
    """Score lyrics from 0 (plain) to 100 (novel), storing nothing.

    \b
    lnsdb score songs.csv --format csv
    lnsdb score - < song.txt
    """
    from lnsdb.files import NAME_COLUMNS
    from lnsdb.novelty import score_songs

    with progress_bar() as progress:
        rows = score_songs(connect(db) if db else None, paths, prose=prose, progress=progress, **read_options(reading))
    if output_format == "table":
        rows = replace(rows, table=rows.table.drop_columns(["lyric_id", "artist_credit"]))
    print_rows(rows, output_format, hide_if_blank=NAME_COLUMNS)


@commands.command()
@with_options(ReadingSongs)
@compiling_noted()
def clean(paths: Paths, **reading: Any) -> None:
    """Print the words that count, one lyric a line.

    \b
    echo "[Chorus] I'm runnin' (x2)" | lnsdb clean -
    """
    from lnsdb.files import open_songs, reading_notes
    from lnsdb.novelty import clean_songs

    reader = open_songs(paths, read_options(reading))
    for lines in clean_songs(reader):
        print_lines(*lines)
    note(*reading_notes(reader))
