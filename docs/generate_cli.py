"""Write docs/cli.md from the commands' own help: python docs/generate_cli.py"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

from lnsdb.cli.main import app

PAGE = Path(__file__).with_name("cli.md")
INTRODUCTION = """\
# Command line

Rows go to standard output; progress and notes go to standard error. A mistake gets one line and a non-zero exit.

| Variable | Sets |
|---|---|
| `LNSDB_DB` | The database, in place of `--db`. `score` uses one only if it is named in either way |
| `LNSDB_MEMORY` | The memory that DuckDB may use before it spills to disk, such as `8GB` |

The rest of this page is written by `generate_cli.py`.
"""


def sections(command: Any, parent: Any, name: str) -> Iterator[str]:
    context = command.context_class(command, info_name=name, parent=parent, terminal_width=110)
    if hasattr(command, "commands"):
        for inner_name, inner in command.commands.items():
            yield from sections(inner, context, inner_name)
    else:
        yield f"## {context.command_path}\n\n```\n{command.get_help(context)}\n```\n"


def page() -> str:
    return "\n".join([INTRODUCTION, *sections(get_command(app), None, "lnsdb")])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
