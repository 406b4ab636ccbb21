"""Options that may be given several times."""

from typing import Any

import typer

Texts = list[str] | None


def repeatable(help: str, *flags: str, metavar: str = "NAME") -> Any:
    return typer.Option(*flags, metavar=metavar, help=f"{help} May be repeated.")
