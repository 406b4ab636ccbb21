"""lnsdb info"""

import typer

from lnsdb.cli.options import DEFAULT_DB, Db, Format, OutputFormat, store_at
from lnsdb.cli.output import print_rows

commands = typer.Typer()


@commands.command()
def info(db: Db = DEFAULT_DB, output_format: OutputFormat = Format.table) -> None:
    """Show what a database holds and how its scores were made.

    \b
    lnsdb info --db lyrics.duckdb
    """
    import pyarrow as pa

    from lnsdb.pipeline.info import info
    from lnsdb.store.rows import Rows

    sections = info(store_at(db))
    if output_format is Format.table:
        for name, rows in sections.items():
            print(name.capitalize())
            print_rows(rows, output_format)
            print()
    else:
        labelled = [
            rows.table.add_column(0, "section", pa.repeat(name, len(rows))) for name, rows in sections.items()
        ]
        print_rows(Rows(pa.concat_tables(labelled, promote_options="permissive")), output_format)
