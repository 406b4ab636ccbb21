"""Whether a text holds a strong word, or a mask for one. data/audience/explicit.toml holds the rules."""

import tomllib
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.resources import DATA

RULES_FILE = DATA / "audience" / "explicit.toml"


class _Patterns(NamedTuple):
    strong: str
    suspect: str
    harmless: str


def are_explicit(texts: pa.Array) -> NDArray[np.bool_]:
    """For whole texts, titles or single words. A null is not explicit."""
    patterns = _patterns()
    found = _match(texts, patterns.suspect)
    if found.any():
        suspects = texts.filter(found)
        left = pc.replace_substring_regex(suspects, patterns.harmless, " / ")
        found[found] = are_strong(suspects) | _match(left, patterns.suspect)
    return found


def are_strong(texts: pa.Array) -> NDArray[np.bool_]:
    """Whether each holds a word that no context makes harmless."""
    return _match(texts, _patterns().strong)


def _match(texts: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return np.array(pc.match_substring_regex(texts, pattern).fill_null(False))


@cache
def _patterns() -> _Patterns:
    rules = tomllib.loads(RULES_FILE.read_text("utf-8"))
    stems, words, doubtful = ("|".join(rules[kind].split()) for kind in ("stems", "words", "doubtful"))
    strong = rf"(?i){stems}|\b(?:{words})\b"
    # A capital ends a word too, where a scraper has glued the next line on.
    suspect = "|".join([strong, rf"\b(?:{doubtful})(?:\b|(?-i:[A-Z][a-z]))", *rules["masks"]])
    return _Patterns(strong, suspect, "(?i)" + "|".join(rules["harmless"]))
