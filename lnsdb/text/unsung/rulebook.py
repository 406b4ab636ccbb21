"""Reads the files in data/rules/unsung, whose README.md explains them."""

import re
from configparser import ConfigParser
from functools import cache

from lnsdb.text.language import Language

_REFERENCE = re.compile(r"\{([a-z][a-z_]+)\}")


@cache
def read_sections(language: Language, name: str) -> dict[str, dict[str, str]]:
    parser = ConfigParser(interpolation=None, delimiters="=", comment_prefixes="#")
    parser.read_string((language.rules / "unsung" / f"{name}.ini").read_text(encoding="utf-8"))
    return {section: dict(parser.items(section)) for section in parser.sections()}


def vocabulary(language: Language, name: str) -> list[str]:
    return read_sections(language, "vocabulary")["words"][name].split()


def entries_of(language: Language, entries: str) -> list[str]:
    """The entries of a list, with each {name} replaced by that part of the vocabulary."""
    return _REFERENCE.sub(lambda name: " ".join(vocabulary(language, name[1])), entries).split()


def pattern(language: Language, lines: str) -> str:
    """A regular expression for any of the lines, with each {name} replaced by that shape or list."""
    shapes = read_sections(language, "vocabulary")["shapes"]

    def expand(name: re.Match[str]) -> str:
        return f"(?:{pattern(language, shapes.get(name[1]) or '|'.join(vocabulary(language, name[1])))})"

    return _REFERENCE.sub(expand, "|".join(lines.strip().splitlines()))
