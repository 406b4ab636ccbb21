"""lnsdb check, lnsdb load corrections"""

from pathlib import Path
from typing import Annotated, Any

import typer

from lnsdb import connect
from lnsdb.cli.options import DEFAULT_DB, Db, Everything, OutputFormat, ReadingATable, read_options, with_options
from lnsdb.cli.output import note, print_first_of_each, print_rows
from lnsdb.wording import counted

commands = typer.Typer()
load_commands = typer.Typer()


@commands.command()
def check(db: Db = DEFAULT_DB, output_format: OutputFormat = "table", everything: Everything = False) -> None:
    """List what looks wrong in the data, each with a ruling.

    Save the list, delete or edit its rows, and load it. The action "keep" changes nothing.

    \b
    lnsdb check --format csv > rulings.csv
    lnsdb load corrections rulings.csv
    """
    doubts = connect(db).check()
    print_first_of_each("problem", doubts, output_format, everything=everything)
    if not len(doubts):
        note("Nothing looks wrong.")
    elif output_format == "table":
        note("To rule on these, edit what `lnsdb check --format csv` prints, and give it to `lnsdb load corrections`.")


@load_commands.command()
@with_options(ReadingATable)
def corrections(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Rulings, as `lnsdb check` lists them.")],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    **reading: Any,
) -> None:
    """Join or part names, and exclude or restore songs.

    The rows that match nothing are listed. `lnsdb remove` takes a load of rulings back.

    \b
    lnsdb load corrections rulings.csv
    """
    loaded = connect(db).load_corrections(file, **read_options(reading))
    applied = f"Applied {counted(loaded.applied, 'ruling')} as load {loaded.load_id}."
    note(applied if loaded.load_id else "Applied no new rulings.", *loaded.notes)
    if len(loaded.unmatched):
        note(f"Rows that match nothing: {len(loaded.unmatched):,}.")
    if len(loaded.unmatched) or output_format != "table":
        print_rows(loaded.unmatched, output_format, hide_if_blank=loaded.unmatched.columns)
