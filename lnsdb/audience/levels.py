"""The CEFR levels of words, from 1 for A1 to 6 for C2. data/audience/README.md gives the list's origin."""

import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import compress, repeat
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.resources import DATA
from lnsdb.text import ENGLISH, Bags

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
# A name, a vocable, or a word that is not in the dictionary.
UNGRADED = 0

LEVELS_FILE = DATA / "audience" / "levels.tsv"
WORDS_FILE = DATA / "audience" / "words.toml"
_B1 = 3


def level_number(level: str) -> int:
    """3 from "B1" or "b1"."""
    if (name := str(level).strip().upper()) not in LEVELS:
        raise LnsdbError(Parameter("level", level), f": choose from {', '.join(LEVELS)}.")
    return LEVELS.index(name) + 1


def word_levels(words: Sequence[str]) -> NDArray[np.int8]:
    """The level of each cleaned word. One that the dictionary has and the list lacks is C2."""
    is_known = np.fromiter(map(ENGLISH.dictionary.__contains__, words), bool, len(words))
    known = list(compress(words, is_known.tolist()))
    levels = np.full(len(words), UNGRADED, np.int8)
    levels[is_known] = np.where(are_names_or_vocables(known), UNGRADED, _listed_levels(known))
    return levels


def are_names_or_vocables(words: Sequence[str]) -> NDArray[np.bool_]:
    vocables = _own_words()["vocables"].split()
    own = {*_own_words()["names"].split(), *vocables}
    is_listed = np.array([word in own or ENGLISH.is_name(word) for word in words], bool)
    # By RE2, since Python's patterns would try every way to part "hahahaha".
    is_run = pc.match_substring_regex(pa.array(words, pa.string()), f"^({'|'.join(vocables)})+$")
    return is_listed | (np.asarray(is_run) & (_listed_levels(words) > _B1))


def mean_levels(bags: Bags, levels: NDArray[np.int8]) -> NDArray[np.float64]:
    """The mean level of each bag's distinct words that have one, given each word_id's. With none, it is 1."""
    found = levels.take(bags.word_ids)
    return np.maximum(bags.sum(found), 1) / np.maximum(bags.sum(found != UNGRADED), 1)


def _listed_levels(words: Sequence[str]) -> NDArray[np.int8]:
    return np.fromiter(map(_levels().get, words, repeat(len(LEVELS))), np.int8, len(words))


@cache
def _levels() -> dict[str, int]:
    """The project's own levels overrule the list's."""
    numbers = {name: number for number, name in enumerate(LEVELS, 1)}
    cells = LEVELS_FILE.read_text("utf-8").split()
    own = {word: numbers[level] for level, words in _own_words()["levels"].items() for word in words.split()}
    return dict(zip(cells[2::2], map(numbers.__getitem__, cells[3::2]), strict=True)) | own


@cache
def _own_words() -> dict[str, Any]:
    return tomllib.loads(WORDS_FILE.read_text("utf-8"))
