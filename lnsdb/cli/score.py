"""lnsdb score, lnsdb clean"""

from typing import TYPE_CHECKING

import typer

from lnsdb.cli.options import (
    Columns,
    Format,
    OptionalDb,
    OutputFormat,
    Paths,
    Pattern,
    Query,
    Table,
    Where,
    read_options,
    store_at,
)
from lnsdb.cli.output import note, print_rows
from lnsdb.cli.progress_bar import progress_bar

if TYPE_CHECKING:
    from lnsdb.store import Rows

commands = typer.Typer()

_NAMES = ("external_id", "artist", "title", "album", "year", "genre")


@commands.command()
def score(
    paths: Paths,
    db: OptionalDb = None,
    output_format: OutputFormat = Format.table,
    column: Columns = None,
    pattern: Pattern = None,
    where: Where = None,
    query: Query = None,
    table: Table = None,
) -> None:
    """Score lyrics from 0 (plain) to 100 (novel), storing nothing.

    \b
    lnsdb score songs.csv --format csv
    lnsdb score - < song.txt
    """
    from lnsdb.novelty import score_songs

    with progress_bar() as progress:
        options = read_options(column, pattern, where, query, table)
        rows = score_songs(store_at(db) if db else None, paths, progress=progress, **options)
    print_rows(_narrowed(rows) if output_format is Format.table else rows, output_format)


def _narrowed(rows: "Rows") -> "Rows":
    """Leave out what only widens the table on a screen."""
    blank = [name for name in _NAMES if rows.table[name].null_count == len(rows)]
    return type(rows)(rows.table.drop_columns([*blank, "lyric_id", "artist_credit"]), rows.notes)


@commands.command()
def clean(
    paths: Paths,
    column: Columns = None,
    pattern: Pattern = None,
    where: Where = None,
    query: Query = None,
    table: Table = None,
) -> None:
    """Print the words that count, one lyric a line.

    \b
    echo "[Chorus] I'm runnin' (x2)" | lnsdb clean -
    """
    from lnsdb.files import open_songs, reading_notes
    from lnsdb.novelty import clean_songs

    reader = open_songs(paths, read_options(column, pattern, where, query, table))
    for lines in clean_songs(reader):
        print(*lines, sep="\n")
    for line in reading_notes(reader):
        note(line)
