"""The loops that put lines and pages through the rules. Any process can run them."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.text.language import Language
from lnsdb.text.lines import BLANKS
from lnsdb.text.unsung import lists
from lnsdb.text.unsung.rules import OTHER_PAGE, Dropped, line_rules, page_rules

UNCHANGED = -1
_LONGEST_LINE_REMEMBERED = 120


def mend_lines(language: Language, lines: pa.Array, called: list[int]) -> tuple[list[str], NDArray[np.int64]]:
    """The distinct new texts, and a row for each line: which of them it has now, if any; whether a piece was
    dropped; and whether that shows its page to be no song."""
    replacements = {"": 0}
    outcomes: list[int] = []
    for line, rules in zip(lines.to_pylist(), called, strict=True):
        mend = _remembered_line if len(line) <= _LONGEST_LINE_REMEMBERED else _mend_line
        text, dropped_any, condemns = mend(language, line, rules)
        outcomes += (
            UNCHANGED if text is None else replacements.setdefault(text, len(replacements)),
            dropped_any,
            condemns,
        )
    return list(replacements), np.array(outcomes, np.int64).reshape(-1, 3)


def mend_pages(language: Language, pages: pa.Array, called: list[int]) -> tuple[list[str], list[int]]:
    """The new text of each page that the rules change, and which pages those are."""
    changed = {
        page: mended
        for page, (text, rules) in enumerate(zip(pages.to_pylist(), called, strict=True))
        if (mended := page_rules(language).mend(text, rules, [])) != text.strip(BLANKS)
    }
    return list(changed.values()), list(changed)


def are_lists(language: Language, pages: pa.Array) -> list[bool]:
    return [lists.is_list(language, page) for page in pages.to_pylist()]


def condemns_page(dropped: list[Dropped]) -> bool:
    return any(kind == OTHER_PAGE for kind, _ in dropped)


def _mend_line(language: Language, line: str, called: int) -> tuple[str | None, bool, bool]:
    dropped: list[Dropped] = []
    text = line_rules(language).mend(line, called, dropped)
    return None if text == line else text, bool(dropped), bool(dropped) and condemns_page(dropped)


_remembered_line = lru_cache(50_000)(_mend_line)
