"""lnsdb sql"""

import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from lnsdb import connect
from lnsdb.cli.options import DEFAULT_DB, Db, OutputFormat
from lnsdb.cli.output import note, print_batches, print_lines
from lnsdb.cli.playlist import PlaylistFile, save_playlist
from lnsdb.cli.progress_bar import compiling_noted
from lnsdb.errors import LnsdbError
from lnsdb.wording import counted

commands = typer.Typer()


# A query may start with a comment, which looks like an option.
@commands.command(context_settings={"ignore_unknown_options": True})
@compiling_noted()
def sql(
    query: Annotated[
        str | None, typer.Argument(metavar="QUERY", help="The SQL, a .sql file, or - for standard input (the default).")
    ] = None,
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    file: Annotated[
        Path | None, typer.Option("--file", "-f", metavar="FILE", help="Read the SQL from this file.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="A value for $NAME, or just VALUE for the next ?."),
    ] = None,
    dialect: Annotated[
        str | None, typer.Option(metavar="NAME", help="Translate from postgres, mysql, bigquery, snowflake, spark...")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a .csv, .json, .jsonl or .parquet file."),
    ] = None,
    playlist: PlaylistFile = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --output or --playlist replace a file.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="In CSV, change no text, not even =1+1.")] = False,
    write: Annotated[bool, typer.Option("--write", help="Let the SQL change the database.")] = False,
    files: Annotated[bool, typer.Option("--files", help="Let the SQL read and write other files.")] = False,
) -> None:
    """Ask the database anything in SQL.

    Unless a flag allows it, the SQL can change nothing and can read no other file.
    `lnsdb info relations` lists what there is to ask.

    \b
    lnsdb sql "select artist, title, lns from song_scores order by lns desc limit 5"
    lnsdb sql 'from song_scores where year >= $since' -p since=1990 -o recent.parquet
    """
    text = _query_text(query, file)
    parameters = _parameters(param or [], text)
    options: dict[str, Any] = {"dialect": dialect, "write": write, "files": files}
    if playlist:
        if output:
            raise LnsdbError("Give either --output or --playlist.")
        songs = connect(db).sql(text, parameters, **options)
        print_batches(songs.columns, songs.table.to_batches(), output_format, exact=exact)
        save_playlist(db, songs, playlist, overwrite=overwrite)
        return
    if output:
        rows = connect(db).sql_to_file(text, output, parameters, overwrite=overwrite, exact=exact, **options)
        note(f"Wrote {counted(rows, 'row')} to {output}.")
        return
    with connect(db).sql_batches(text, parameters, **options) as batches:
        if output_format == "table" and batches.schema.names == ["explain_key", "explain_value"]:
            for plan in batches.read_all()["explain_value"].to_pylist():
                print_lines(*plan.splitlines())
        elif batches.schema.names or output_format == "json":
            print_batches(batches.schema.names, batches, output_format, exact=exact)


def _query_text(query: str | None, file: Path | None) -> str:
    if file and query:
        raise LnsdbError("Give the SQL either as an argument or with --file.")
    if query and re.fullmatch(r"--?\w[\w-]*(=\S*)?", query):
        raise LnsdbError(f"No such option: {query}. `lnsdb sql --help` lists them.")
    if query and re.fullmatch(r"[^\n'\";]+\.sql", query, re.IGNORECASE) and not _ends_in_a_column(query):
        file = Path(query)
    elif query not in (None, "-"):
        return str(query)
    elif not file and query is None and sys.stdin.isatty():
        raise LnsdbError('Give a query, as in: lnsdb sql "select * from song_scores limit 5"')
    from lnsdb.files import decode

    return decode(file.read_bytes() if file else sys.stdin.buffer.read())


def _ends_in_a_column(query: str) -> bool:
    return " " in query and not Path(query).is_file()


def _parameters(given: list[str], query: str) -> dict[str, str] | list[str]:
    """By name if each is NAME=VALUE and the query has such names, else in order."""
    pairs = [parameter.partition("=") for parameter in given]
    by_name = all(equals and re.fullmatch(r"[$:@]?\w+", name) for name, equals, _ in pairs)
    if given and by_name and re.search(r"(?<![:\w])[$:@]\w", query):
        return {name.lstrip("$:@"): value for name, _, value in pairs}
    return given
