"""Arguments that several verbs take in the same way."""

from collections.abc import Collection, Iterable
from typing import Any

from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter
from lnsdb.wording import quoted_names

Names = str | Iterable[str] | None


class GivenPath(str):
    """Text that is a path, however much it looks like a lyric."""


def as_list(values: object) -> list[Any]:
    """One value, several or none, as a list."""
    if values is None:
        return []
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def chosen(parameter: str, given: Names, choices: Collection[str]) -> list[str]:
    """The choices named, in their own spelling and order."""
    wanted = {name.lower() for name in as_list(given)}
    if unknown := wanted - {choice.lower() for choice in choices}:
        advice = f"Choose from {quoted_names(choices)}." if choices else "There is nothing to choose from."
        raise LnsdbError(Parameter(parameter), f": there is no {quoted_names(sorted(unknown))}. {advice}")
    return [choice for choice in choices if choice.lower() in wanted]


def either(*parameters: str) -> Message:
    """As in "title, artist or song_id"."""
    parts = [part for name in parameters[:-1] for part in (", ", Parameter(name))]
    return Message(*parts[1:], " or ", Parameter(parameters[-1]))


def row_limit(limit: int | None) -> int | None:
    """A limit as SQL takes it."""
    if limit is not None and limit < 0:
        raise LnsdbError(Parameter("limit", limit), ": give 0 or more.")
    return limit if limit is None or limit < 2**31 else None
