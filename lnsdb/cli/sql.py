"""lnsdb sql"""

import typer

from lnsdb.cli.options import DEFAULT_DB, Db, Format, OutputFormat, store_at
from lnsdb.cli.output import print_rows

commands = typer.Typer()


@commands.command()
def sql(query: str, db: Db = DEFAULT_DB, output_format: OutputFormat = Format.table) -> None:
    """Ask the database anything in SQL.

    \b
    lnsdb sql "select artist, title, lns from song_scores order by lns desc limit 5"
    """
    from lnsdb.pipeline.sql import sql

    print_rows(sql(store_at(db), query), output_format)
