"""A list of lyrics or of dicts as a table, told from a list of paths and frames."""

import difflib
import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence, ValuesView
from typing import Any

import numpy as np
import pyarrow as pa

from lnsdb.arguments import GivenPath
from lnsdb.errors import LnsdbError
from lnsdb.files.readers.cells import strings
from lnsdb.files.readers.headers import SONG_ROLES, Request
from lnsdb.files.readers.kinds import split_name
from lnsdb.wording import quoted_names

_LONGEST_FILE_NAME = 255
_MOST_WORDS_IN_A_NAME = 20
_FEWEST_WORDS_IN_A_LINE = 4
_ROOTED = re.compile(r"(?:~|\.{1,2}|[A-Za-z]:)?[/\\]\S")
_EXTENSION_OR_FOLDER = re.compile(r"[^\s.]\.[A-Za-z0-9]{1,8}$|\w\w[/\\]\S|\S[/\\]\w\w|\S[/\\]$")
_AS_DICTS = "pass each as {'lyrics': TEXT}"


def as_sources(given: Any, columns: Mapping[str, str]) -> list[Any]:
    """What a verb was given, as a list of paths and frames."""
    header = columns.get("lyrics") or "lyrics"
    if type(given).__name__ == "Series":
        has_role = Request(SONG_ROLES, (), {}).ranks([str(given.name)]) or "lyrics" in columns
        return [given.rename(header) if not has_role and _lyric_and_path(given.to_list()) == (True, None) else given]
    if not is_list(given):
        return [given]
    items = given.tolist() if isinstance(given, np.ndarray) else list(given)
    if any(isinstance(item, Mapping) for item in items):
        return [table_of_dicts(items)]
    return [pa.table({header: column_of(items)})] if _are_lyrics(items) else items


def is_list(given: Any) -> bool:
    is_stream = hasattr(type(given), "__arrow_c_stream__")
    return isinstance(given, list | tuple | Iterator | ValuesView | np.ndarray) and not is_stream


def table_of_dicts(records: Sequence[Any]) -> pa.Table:
    """A key that a dict lacks is a gap."""
    for number, record in enumerate(records, 1):
        if not isinstance(record, Mapping):
            raise LnsdbError(f"Item {number:,} of the list is a {type(record).__name__}. Make every item a dict.")
    keys = dict.fromkeys(key for record in records for key in record)
    return pa.table([column_of([record.get(key) for record in records]) for key in keys], names=list(map(str, keys)))


def column_of(values: Any) -> pa.Array:
    """A list or a pandas Series in the type that its values share, or else as text."""
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeError):
        return strings([None if _is_gap(value) else value for value in values])


def _is_gap(value: Any) -> bool:
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _are_lyrics(items: Sequence[Any]) -> bool:
    """Only if one item is surely a lyric, and none looks like a path. In doubt it is refused."""
    if not all(map(_may_be_lyric, items)):
        return False
    has_lyric, path = _lyric_and_path(items)
    if has_lyric and path:
        raise LnsdbError(
            f"The list has lyrics, and {quoted_names([path])}, which looks like a path. "
            f"Pass paths and lyrics apart or, if all are lyrics, {_AS_DICTS}."
        )
    if not (has_lyric or path) and (phrase := next((item for item in items if " " in str(item)), None)):
        raise LnsdbError(f"{phrase}: no such file or folder. Check the path or, if these are lyrics, {_AS_DICTS}.")
    return has_lyric


def _may_be_lyric(item: Any) -> bool:
    return _is_gap(item) or (isinstance(item, str) and not isinstance(item, GivenPath))


def _lyric_and_path(items: Sequence[Any]) -> tuple[bool, str | None]:
    """Whether any text is surely a lyric, and the first that looks like a path."""
    texts = [item.strip() for item in items if isinstance(item, str)]
    has_lyric = any(not _looks_like_path(text) and _is_surely_lyric(text) for text in texts)
    return has_lyric, next(filter(_looks_like_path, texts), None)


def _looks_like_path(text: str) -> bool:
    if "\n" in text:
        return False
    if _ROOTED.match(text) or (text.strip("./") and os.path.lexists(text)):
        return True
    if text.count(" ") < _MOST_WORDS_IN_A_NAME:
        return bool(_EXTENSION_OR_FOLDER.search(text))
    return split_name(text)[1] not in (None, "other")


def _is_surely_lyric(text: str) -> bool:
    """It has several lines, is too long for a name, or is written as a sentence and is like no name here."""
    if "\n" in text or len(text) > _LONGEST_FILE_NAME:
        return True
    words = text.split()
    in_lower_case = sum(word.islower() for word in words)
    is_sentence = in_lower_case >= _FEWEST_WORDS_IN_A_LINE and in_lower_case > len(words) / 2
    if not is_sentence and len(words) <= _MOST_WORDS_IN_A_NAME:
        return False
    return not difflib.get_close_matches(text, os.listdir(), cutoff=0.8)  # noqa: PTH208
