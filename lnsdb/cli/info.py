"""lnsdb info"""

from typing import TYPE_CHECKING, Annotated

import typer

from lnsdb import connect
from lnsdb.cli.options import DEFAULT_DB, Db, OutputFormat
from lnsdb.cli.output import print_batches, print_lines, print_rows

if TYPE_CHECKING:
    import pyarrow as pa

    from lnsdb.store import Rows

commands = typer.Typer()


@commands.command()
def info(
    topic: Annotated[
        str | None,
        typer.Argument(
            metavar="TOPIC",
            help="funnel, loads, frequencies, calibrations, relations, columns, or a table's or view's name.",
        ),
    ] = None,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
) -> None:
    """Show what a database holds and how its scores were made.

    With no topic, each JSON object names its section, and CSV has a row for each value.

    \b
    lnsdb info
    lnsdb info song_scores
    lnsdb info loads --format csv
    """
    sections = connect(db).info(topic)
    if topic:
        print_rows(sections[topic.lower()], output_format)
    elif output_format == "table":
        for name, rows in sections.items():
            print_lines(name.capitalize())
            print_rows(rows, output_format)
            print_lines("")
    elif output_format == "json":
        tables = (rows.table.add_column(0, "section", [[name] * len(rows)]) for name, rows in sections.items())
        print_batches([], (batch for table in tables for batch in table.to_batches()), output_format)
    else:
        values = _one_value_a_row(sections)
        print_batches(values.column_names, values.to_batches(), output_format)


def _one_value_a_row(sections: dict[str, "Rows"]) -> "pa.Table":
    """A section's first column names its items."""
    import pyarrow as pa

    from lnsdb.files import text_cells

    values = []
    for section, rows in sections.items():
        texts = [text_cells(column.combine_chunks()).to_pylist() for column in rows.table.columns]
        for item, *cells in zip(*texts, strict=True):
            values += [
                {"section": section, "item": item, "field": field, "value": cell}
                for field, cell in zip(rows.columns[1:], cells, strict=True)
            ]
    return pa.Table.from_pylist(values)
