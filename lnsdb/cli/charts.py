"""lnsdb load chart, lnsdb chart"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lnsdb import connect
from lnsdb.cli.options import DEFAULT_DB, Db, Format, OutputFormat, ReadingATable, read_options, with_options
from lnsdb.cli.output import note, print_rows
from lnsdb.messages import Message, Verb

if TYPE_CHECKING:
    from lnsdb.store import Rows

commands = typer.Typer()
load_commands = typer.Typer()

_MISSES_SHOWN = 5
_ChartName = Annotated[str, typer.Argument(metavar="NAME", help="The chart's name.")]


@load_commands.command("chart")
@with_options(ReadingATable)
def load_chart(
    name: _ChartName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Artists, perhaps with titles, ranks and years.")],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    **reading: Any,
) -> None:
    """Add a list of songs or artists as a named group.

    Prints a summary and the first few entries that are unscored or unmatched. As CSV or JSON it prints all of those.

    \b
    lnsdb load chart hits top100.csv && lnsdb compare hits
    lnsdb trend --where "hits and genre = 'rap'"
    """
    left_out = connect(db).load_chart(name, file, **read_options(reading)).left_out
    if output_format != "table":
        print_rows(left_out, output_format)
        return
    note(*left_out.notes)
    if len(left_out):
        _print_entries(replace(left_out, table=left_out.table.slice(0, _MISSES_SHOWN), notes=()), output_format)
    if len(left_out) > _MISSES_SHOWN:
        shown = f"These are the first {_MISSES_SHOWN} of {len(left_out):,} entries that cannot be used. "
        note(Message(shown, Verb("chart", name), " lists every entry."))


@commands.command()
def chart(name: _ChartName, db: Db = DEFAULT_DB, output_format: OutputFormat = "table") -> None:
    """List a chart's entries, each with its LNS or why it has none.

    \b
    lnsdb chart hits --format csv
    """
    _print_entries(connect(db).chart(name), output_format)


def _print_entries(rows: "Rows", output_format: Format) -> None:
    if output_format == "table":  # Only a table's last column is wide enough for the candidates.
        rows = replace(rows, table=rows.table.drop_columns("nearest").append_column("nearest", rows.table["nearest"]))
    print_rows(rows, output_format, hide_if_blank=["year"])
