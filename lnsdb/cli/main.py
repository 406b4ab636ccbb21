"""The `lnsdb` program: its commands, and the one place where errors become a line of text."""

import os
import sys
from typing import Annotated, NoReturn

import typer

from lnsdb import __version__
from lnsdb.cli import (
    calibrate,
    compare,
    explain,
    export,
    info,
    load,
    maintain,
    measure,
    report,
    score,
    sql,
    subjects,
    top,
)
from lnsdb.cli.output import note
from lnsdb.errors import LnsdbError, is_interruption
from lnsdb.messages import Message
from lnsdb.startup import leave_at_once, lighten_process

# Plain help: drawing it with rich would double the time that --help takes.
app = typer.Typer(rich_markup_mode=None, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

load_group = typer.Typer(help="Add lyrics, or one of the other inputs, to a database.", no_args_is_help=True)
for module in (load, compare, subjects, export):
    load_group.add_typer(module.load_commands)

app.add_typer(score.commands)
app.add_typer(load_group, name="load")
for module in (calibrate, top, explain, compare, measure, subjects, sql, report, export, info, maintain):
    app.add_typer(module.commands)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"lnsdb {__version__}")
        raise typer.Exit


@app.callback()
def describe(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """How unusual is a song's vocabulary, and what is the song about?

    \b
    lnsdb score song.txt
    lnsdb load lyrics songs.csv && lnsdb top artists
    """


def _drop_unused_options(group: typer.Typer, arguments: list[str]) -> None:
    """Typer builds every option of every command at each start. A command that was not named needs only its help."""
    for command in group.registered_commands:
        if command.callback and (name := command.name or command.callback.__name__) not in arguments:
            command.name, command.help, command.callback = name, command.callback.__doc__, lambda: None
    for inner in group.registered_groups:
        if inner.typer_instance:
            _drop_unused_options(inner.typer_instance, arguments)


def main() -> NoReturn:
    lighten_process()
    try:
        _run()
    except SystemExit as done:
        leave_at_once(done.code if isinstance(done.code, int) else 0)
    leave_at_once(0)


def _run() -> None:
    _drop_unused_options(app, sys.argv)
    # Pipes and files get UTF-8 whatever the locale, as the programs that read them expect.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        try:
            app(prog_name="lnsdb")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except LnsdbError as error:
        _fail(error.message)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except Exception as error:
        if is_interruption(error):
            sys.exit(130)
        raise


def _fail(message: str) -> None:
    note(Message("lnsdb: ", message))
    sys.exit(1)
