"""Tells pages that are lists (tracks, tour dates, credits) from lyrics."""

import re
from functools import cache
from typing import Any

from lnsdb.text.language import Language
from lnsdb.text.lines import split_lines
from lnsdb.text.unsung.labels import is_title_case
from lnsdb.text.unsung.rulebook import pattern
from lnsdb.text.unsung.signs import signs

_FEWEST_ENTRIES = 4
# Of all lines, this share must show an entry's signs; of those looked at, the same must be entries.
_LEAST_SHARE = 0.5
_LINES_LOOKED_AT = 16


def may_be_entry(language: Language, shown: int) -> bool:
    """Whether a line with these signs could be an entry in a list."""
    return any(shown & tested == wanted for tested, wanted in _entry_signs(language))


def may_be_list(entries: Any, lines: Any) -> Any:
    """Whether enough lines could be entries: for two numbers, or two arrays of them."""
    return (entries >= _FEWEST_ENTRIES) & (entries >= _LEAST_SHARE * lines)


def is_list(language: Language, text: str) -> bool:
    """Whether most lines are distinct entries in title case."""
    lines = split_lines(text)
    sample = lines[:: -(-len(lines) // _LINES_LOOKED_AT)]
    entries = {line for line in sample if _is_entry(language, line[:200])}
    return len(entries) >= max(_FEWEST_ENTRIES, _LEAST_SHARE * len(sample))


def _is_entry(language: Language, line: str) -> bool:
    return not line.isupper() and is_title_case(line) and bool(_entry_pattern(language).search(line))


@cache
def _entry_signs(language: Language) -> list[tuple[int, int]]:
    return signs(language).condition("digit !square, dash !square, colon !square, credit by")


@cache
def _entry_pattern(language: Language) -> re.Pattern[str]:
    return re.compile(pattern(language, "{list_entry}"))
