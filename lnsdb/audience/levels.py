"""The CEFR levels of words, from 1 for A1 to 6 for C2. data/audience/README.md gives the list's origin."""

import tomllib
from functools import cache
from pathlib import Path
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


def word_levels(words: pa.Array) -> NDArray[np.int8]:
    """The level of each cleaned word. One that the dictionary has and the list lacks is C2."""
    levels = _listed_levels(words)
    is_graded = np.asarray(pc.is_in(words, _dictionary()["word"])) & ~_are_names_or_vocables(words, levels)
    return np.where(is_graded, levels, UNGRADED).astype(np.int8)


def are_names_or_vocables(words: pa.Array) -> NDArray[np.bool_]:
    return _are_names_or_vocables(words, _listed_levels(words))


def mean_levels(bags: Bags, levels: NDArray[np.int8]) -> NDArray[np.float64]:
    """The mean level of each bag's distinct words that have one, given each word_id's. With none, it is 1."""
    found = levels.take(bags.word_ids)
    return np.maximum(bags.sum(found), 1) / np.maximum(bags.sum(found != UNGRADED), 1)


def _are_names_or_vocables(words: pa.Array, levels: NDArray[np.int8]) -> NDArray[np.bool_]:
    dictionary, vocables = _dictionary(), _own_words()["vocables"].split()
    own = pa.array([*_own_words()["names"].split(), *vocables])
    is_listed = pc.or_(pc.is_in(words, dictionary["word"].filter(dictionary["is_name"])), pc.is_in(words, own))
    is_run = pc.match_substring_regex(words, f"^({'|'.join(vocables)})+$")
    return np.asarray(is_listed) | (np.asarray(is_run) & (levels > _B1))


def _listed_levels(words: pa.Array) -> NDArray[np.int8]:
    listed = _levels()
    levels = pc.index_in(listed["level"], pa.array(LEVELS)).take(pc.index_in(words, listed["word"]))
    return np.asarray(levels.fill_null(len(LEVELS) - 1), np.int8) + np.int8(1)


@cache
def _levels() -> pa.Table:
    """Of two rows for a word, the first holds."""
    own = [{"word": word, "level": level} for level, words in _own_words()["levels"].items() for word in words.split()]
    return pa.concat_tables([pa.Table.from_pylist(own), _read(LEVELS_FILE)])


@cache
def _dictionary() -> pa.Table:
    return _read(ENGLISH.lexicon / "dictionary.tsv", is_name=pa.bool_())


@cache
def _own_words() -> dict[str, Any]:
    return tomllib.loads(WORDS_FILE.read_text("utf-8"))


def _read(path: Path, **types: pa.DataType) -> pa.Table:
    from pyarrow import csv

    options = {
        "parse_options": csv.ParseOptions(delimiter="\t"),
        "convert_options": csv.ConvertOptions(column_types=types),
    }
    return csv.read_csv(path, **options)
