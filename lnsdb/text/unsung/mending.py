"""The loops that put lines and pages through the rules. Any process can run them.

Given a list as `dropped`, they add to it each piece that a rule takes.
"""

from functools import lru_cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.text.language import Language
from lnsdb.text.lines import BLANKS
from lnsdb.text.unsung import lists
from lnsdb.text.unsung.rules import OTHER_PAGE, Dropped, line_rules, page_rules

# What became of a line. Each outcome includes those before it.
UNCHANGED, CHANGED, LOST_A_PIECE, SHOWS_NO_SONG = range(4)
_LONGEST_LINE_REMEMBERED = 120


def mend_lines(
    language: Language, lines: pa.Array, called: list[int], dropped: list[Dropped] | None
) -> tuple[NDArray[np.int8], list[str]]:
    """Each line's outcome, and the new text of each that changed."""
    outcomes, replacements = [], []
    for line, rules in zip(lines.to_pylist(), called, strict=True):
        mend = _remembered_line if len(line) <= _LONGEST_LINE_REMEMBERED else _mend_line
        outcome, text, pieces = mend(language, line, rules)
        outcomes.append(outcome)
        if outcome != UNCHANGED:
            replacements.append(text)
        if dropped is not None:
            dropped += pieces
    return np.array(outcomes, np.int8), replacements


def mend_pages(
    language: Language, pages: pa.Array, called: list[int], dropped: list[Dropped] | None
) -> tuple[list[int], list[str]]:
    """Which pages the rules change, and their new texts."""
    changed = {
        page: mended
        for page, (text, rules) in enumerate(zip(pages.to_pylist(), called, strict=True))
        if (mended := page_rules(language).mend(text, rules, [] if dropped is None else dropped)) != text.strip(BLANKS)
    }
    return list(changed), list(changed.values())


def are_lists(language: Language, pages: pa.Array) -> list[bool]:
    return [lists.is_list(language, page) for page in pages.to_pylist()]


def _mend_line(language: Language, line: str, called: int) -> tuple[int, str, tuple[Dropped, ...]]:
    dropped: list[Dropped] = []
    text = line_rules(language).mend(line, called, dropped)
    if not dropped:
        return UNCHANGED if text == line else CHANGED, text, ()
    return SHOWS_NO_SONG if OTHER_PAGE in dict(dropped) else LOST_A_PIECE, text, tuple(dropped)


_remembered_line = lru_cache(20_000)(_mend_line)
