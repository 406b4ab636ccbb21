"""Write docs/reference.md from the commands' help, the docstrings and a new database's comments.

python docs/generate_reference.py
"""

import inspect
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

import lnsdb
from lnsdb.cli.main import app
from lnsdb.database import Database
from lnsdb.resources import DATA
from lnsdb.store import Store

PAGE = Path(__file__).with_name("reference.md")
INTRODUCTION = """\
# Reference

[Commands](#commands), [Python](#python) and [the schema](#schema). `docs/generate_reference.py` writes this page.
"""
COMMANDS = """\
## Commands

Rows go to standard output; progress and notes go to standard error. A mistake gets one line and a non-zero exit.

| Variable | Sets |
|---|---|
| `LNSDB_DB` | The database, in place of `--db`. `score` uses one only if it is named in either way |
| `LNSDB_MEMORY` | The memory that DuckDB may use before it spills to disk, such as `8GB` |
| `LNSDB_WAIT` | The seconds to wait for a database that another process has locked |
"""
PYTHON = """\
## Python

`db` is what `lnsdb.connect` returns; the other functions of `lnsdb` need no database. [The guide](guide.md#from-python)
describes inputs, results and errors.
"""
SCHEMA = """\
## Schema

The public relations and macros, as `sql/glossary.toml` and each view's first sentence describe them.
`lnsdb info relations` and `lnsdb info NAME` print the same. Section numbers are those of Ellis et al. (2015). Other
tables and views are working parts, and may change.
"""


def command_sections(command: Any, parent: Any = None, name: str = "lnsdb") -> Iterator[str]:
    context = command.context_class(command, info_name=name, parent=parent, terminal_width=110)
    if hasattr(command, "commands"):
        for inner_name, inner in command.commands.items():
            yield from command_sections(inner, context, inner_name)
    else:
        yield f"### {context.command_path}\n\n```\n{command.get_help(context)}\n```\n"


def function_section(name: str, function: Callable[..., object]) -> str:
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    signature = re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(parameters)))
    return f"### {name}\n\n`{name}{signature}`\n\n{inspect.getdoc(function)}\n"


def python_sections(db: Database) -> Iterator[str]:
    for name in lnsdb.__all__:
        if inspect.isfunction(function := getattr(lnsdb, name)):
            yield function_section(f"lnsdb.{name}", function)
    yield function_section("lnsdb.LyricFeatures", lnsdb.LyricFeatures)
    for name, verb in vars(Database).items():
        if inspect.isfunction(verb) and not name.startswith("_") and name not in vars(Store):
            yield function_section(f"db.{name}", getattr(db, name))


def schema_lines(db: Database) -> Iterator[str]:
    yield "| Name | Kind | Description |\n|---|---|---|"
    for name, kind, description in db.info("relations")["relations"]:
        label = f"`{name}`" if kind == "macro" else f"[`{name}`](#{name})"
        yield f"| {label} | {kind} | {description} |"
    heading = None
    for relation, column, type_name, description in db.info("columns")["columns"]:
        if relation != heading:
            heading = relation
            yield f"\n### {relation}\n\n| Column | Type | Meaning |\n|---|---|---|"
        yield f"| `{column}` | {type_name} | {description} |"


def page(db: Database) -> str:
    commands = command_sections(get_command(app))
    return "\n".join([INTRODUCTION, COMMANDS, *commands, PYTHON, *python_sections(db), SCHEMA, *schema_lines(db), ""])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        database = lnsdb.connect(Path(folder) / "sample.duckdb")
        database.load_lyrics(DATA / "sample" / "songs.csv")
        PAGE.write_text(page(database), encoding="utf-8")
