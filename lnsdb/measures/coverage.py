"""The words that a class is taken to know, and how much of a lyric they must cover."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.audience import base_forms
from lnsdb.errors import LnsdbError
from lnsdb.files import decode, faults_named, kind_by_content, read_table, split_name
from lnsdb.messages import Parameter
from lnsdb.store import fetch
from lnsdb.text import ENGLISH, clean_token, split_tokens

# The path of a file with one word a line or of a table, a data frame, or a list or set of words.
WordList = Any

_HEADERS = ("word", "words", "english", "headword", "lemma", "term", "vocabulary", "vocab", "spelling")
_LARGEST_TEXT = 16 << 20


class KnownWords(NamedTuple):
    """What a class knows, and the word_id of each of the database's words that this covers."""

    words: set[str]
    stored: pa.Table


def percentage(coverage: float | str) -> float:
    """95 from 95, "95%" or 0.95."""
    text = str(coverage).strip()
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        number = 0
    if not 0 < number <= 100:
        raise LnsdbError(Parameter("coverage", coverage), ": give a percentage above 0 and up to 100, such as 95.")
    return round(100 * number, 9) if number <= 1 and not text.endswith("%") else number


def read_word_list(source: WordList, columns: Mapping[str, str] | None) -> set[str]:
    """The list's words, cleaned as a lyric's are: "Colour" is "color", and "don't" is "do" and "not"."""
    tokens = {token for entry in _entries(source, columns) for token in split_tokens(entry)}
    if words := {word for token in tokens for word in clean_token(ENGLISH, token)}:
        return words
    name = str(source) if isinstance(source, str | os.PathLike) else Parameter("word_list")
    raise LnsdbError(name, ": the list has no words. Write one word a line.")


def known_words(connection: DuckDBPyConnection, commonest: int, words: set[str], *, inflections: bool) -> KnownWords:
    """The commonest words, and those of the list."""
    common = connection.execute("select word from word_ranks where rank <= ?", [commonest]).fetchall()
    covered = known = words | {word for (word,) in common}
    if inflections:
        stored = connection.execute("select word from words where in_dictionary").fetchall()
        covered = known | {word for (word,) in stored if not words.isdisjoint(base_forms(word))}
    word_list = pa.table({"word": pa.array(covered, pa.string())})
    return KnownWords(known, fetch(connection, "measures/known_words", word_list=word_list))


def _entries(source: WordList, columns: Mapping[str, str] | None) -> list[str]:
    if isinstance(source, list | tuple | set | frozenset):
        return list(source)
    if isinstance(source, str | os.PathLike):
        source = str(Path(source).expanduser())
        if not columns and (lines := _plain_lines(source)) is not None:
            return lines
    rows = read_table(source, {"word": _HEADERS}, required=["word"], columns=columns, offers=["columns"])
    return rows["word"].drop_null().to_pylist()


def _plain_lines(path: str) -> list[str] | None:
    """The lines of a file that is a bare list, or None for a table."""
    _, kind, compression = split_name(path)
    if kind not in (None, "other", "text", "csv") or compression:
        return None
    with faults_named(path), Path(path).open("rb") as file:
        data = file.read(_LARGEST_TEXT + 1)
        if kind_by_content(data) or (kind == "csv" and len(data) > _LARGEST_TEXT):
            return None
        text = decode(data) if len(data) <= _LARGEST_TEXT else "\0"
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise LnsdbError(
            f"{path}: not plain text of up to {_LARGEST_TEXT >> 20} MB. Save it as text, CSV or a workbook."
        )
    lines = text.strip().splitlines() or [""]
    cells = [cell.strip(' "').lower() for cell in re.split("[,;\t]", lines[0].strip(",;\t"))]
    is_headed = not set(cells).isdisjoint(_HEADERS)
    if len(cells) > 1 and (is_headed or kind == "csv" or "\t" in lines[0]):
        return None
    return lines[1:] if is_headed and kind == "csv" else lines
