"""Whether headings say who sings, as in a duet, or name songs."""

import re
from collections.abc import Sequence
from functools import cache

from lnsdb.resources import DATA

_BETWEEN_NAMES = re.compile(r"[&+,;/:]|\b(?:and|with|feat|ft)\b\.?")
_EVERYONE = {"both", "all", "together", "choir"}


def are_singers(headings: Sequence[str], bodies: Sequence[str], artist: str) -> list[bool]:
    """A singer is among the file's artists, or shares a heading with another, or has a person's name.

    A song that is named after a person sings the name.
    """
    named = list(map(_names, headings))
    alone = {name for names in named if len(names) == 1 for name in names}
    known = _EVERYONE.union(_names(artist), *(names for names in named if len(names) > 1 and names <= alone))
    return [
        all(name in known or _is_unsung_person(name, body) for name in names)
        for names, body in zip(named, bodies, strict=True)
    ]


def _names(credit: str) -> set[str]:
    return {name.strip() for name in _BETWEEN_NAMES.split(credit.lower())} - {""}


def _is_unsung_person(name: str, body: str) -> bool:
    first = name.split()[0]
    return first in _people() and len(name.split()) <= 2 and first not in re.findall(r"\w+", body.lower())


@cache
def _people() -> frozenset[str]:
    return frozenset((DATA / "subjects" / "people.txt").read_text("utf-8").split())
