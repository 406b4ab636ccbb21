"""Errors and notes that name a parameter or a verb, and leave its spelling to whichever front shows them.

    Message("No artist has ten lyrics. Lower ", Parameter("min_lyrics"), ".")

As a string that says min_lyrics, and the command line says --min-lyrics.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Parameter:
    """A verb's parameter by its Python name, perhaps with the value that was, or could be, given."""

    name: str
    value: object = ...

    def __str__(self) -> str:
        return self.name if self.value is ... else f"{self.name}={self.value!r}"


class Verb:
    """A call of a method of Database."""

    def __init__(self, name: str, *arguments: object, **parameters: object) -> None:
        self.name = name
        self.arguments = arguments
        self.parameters = [Parameter(*each) for each in parameters.items()]

    def __str__(self) -> str:
        return f"{self.name}({', '.join([*map(repr, self.arguments), *map(str, self.parameters)])})"


Part = str | Parameter | Verb
Wording = Callable[[Parameter | Verb], str]


class Message(str):
    """Text in Python's wording that remembers its parts. A part may be another Message; an f-string loses them."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(
            inner for part in parts for inner in (part.parts if isinstance(part, Message) else [part])
        )
        return message

    def worded(self, wording: Wording) -> str:
        return "".join(part if isinstance(part, str) else wording(part) for part in self.parts)
