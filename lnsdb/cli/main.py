"""The `lnsdb` program: its commands, and the one place where errors become a line of text."""

import gc
import logging
import sys
from typing import Annotated

import typer

from lnsdb import __version__
from lnsdb.cli import (
    calibrate,
    charts,
    check,
    compare,
    explain,
    export,
    info,
    load,
    maintain,
    measure,
    report,
    sample,
    score,
    search,
    serve,
    similar,
    sql,
    subjects,
    top,
    worksheet,
)
from lnsdb.cli.output import note
from lnsdb.errors import LnsdbError, is_interruption
from lnsdb.messages import Message

# Plain help: drawing it with rich would double the time that --help takes.
app = typer.Typer(rich_markup_mode=None, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

load_group = typer.Typer(help="Add lyrics, or one of the other inputs, to a database.", no_args_is_help=True)
for module in (load, charts, subjects, check, export):
    load_group.add_typer(module.load_commands)

# --help lists them in this order: with no database, filling one, asking it, and publishing.
for module in (sample, explain, score, serve):
    app.add_typer(module.commands)
app.add_typer(load_group, name="load")
for module in (maintain, info, check, calibrate, measure, subjects):
    app.add_typer(module.commands)
for module in (top, search, similar, charts, compare, sql, worksheet, report, export):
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
    lnsdb sample songs.csv
    lnsdb explain songs.csv --title Ferry
    lnsdb load lyrics songs.csv && lnsdb top artists
    """


class _Notices(logging.Handler):
    """What the library logs, such as a wait for a lock, as a note."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.msg if isinstance(record.msg, Message) else record.getMessage())


def main() -> None:
    # A load makes many objects and few cycles: hunting for them less often saves 4% of its processor time.
    gc.set_threshold(1_000_000)
    # Pipes and files get UTF-8 whatever the locale, as the programs that read them expect.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    logging.getLogger("lnsdb").addHandler(_Notices())
    try:
        app(prog_name="lnsdb")
    except LnsdbError as error:
        _fail(error.message)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except MemoryError:
        _fail("Out of memory. Ask for less at once.")
    except Exception as error:
        if is_interruption(error):
            sys.exit(130)
        raise
    finally:
        gc.freeze()  # Or Python would search every imported module for cycles on its way out.


def _fail(message: str) -> None:
    note(Message("lnsdb: ", message))
    sys.exit(1)
