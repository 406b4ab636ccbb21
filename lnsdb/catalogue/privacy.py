"""The one filter that every table of a release, and every name on a report's page, passes on its way out."""

import re
from collections import Counter
from collections.abc import Collection
from typing import TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.text import ENGLISH

Rows = TypeVar("Rows", pa.Table, pa.RecordBatch)

# The columns that hold names from the user's files, wherever they turn up.
_NAMES = ("external_id", "artist", "artist_credit", "title", "album", "genre", "chart", "subject", "predicted")
# A row says nothing without these.
_ESSENTIAL = ("chart", "subject", "predicted")

_FROM_A_ROOT = r"file:/|[a-z]:[/\\]\S|\\\\\w|(?:~|\.\.?)[/\\]\w|/\w[^/]*/\S"
_OF_TEXT = "txt|e?lrc|srt|vtt|ttml|rtf|md|docx?|pdf|jsonl?|[ct]sv|html?|xml"
_OF_SOUND = "mp[34]|m4a|aac|aiff?|flac|wav|wma|ogg|opus|h5"
# Not AC/DC, nor a URL.
_PATH = rf"(?i)^(?:{_FROM_A_ROOT})|^[^:]*[/\\][^/\\]+\.(?:{_OF_TEXT}|{_OF_SOUND})$"


class PrivacyFilter:
    """Blanks the omitted columns, and any name that is a file's path. `paths` counts those by column."""

    def __init__(self, *, omit: Collection[str] = (), keep_paths: bool = False) -> None:
        self.omit = omit
        self.paths: Counter[str] = Counter()
        self._keep_paths = keep_paths

    def __call__(self, rows: Rows) -> Rows:
        for at, name in enumerate(rows.column_names):
            if name in self.omit:
                rows = rows.set_column(at, name, pa.nulls(len(rows), rows[name].type))
            elif name in _NAMES and rows[name].type == pa.string() and not self._keep_paths:
                is_path = pc.match_substring_regex(rows[name], _PATH).fill_null(False)
                self.paths[name] += pc.sum(is_path, min_count=0).as_py()
                if name in _ESSENTIAL:
                    rows = rows.filter(pc.invert(is_path))
                else:
                    rows = rows.set_column(at, name, pc.if_else(is_path, None, rows[name]))
        return rows


def without_paths(rows: Rows) -> Rows:
    return PrivacyFilter()(rows)


def names_a_path(text: str) -> bool:
    """Whether a name is a path, or an SQL condition quotes one."""
    return any(re.search(_PATH, piece) for piece in text.split("'"))


def is_public_term(term: str) -> bool:
    """Whether each of a term's words is listed, and so is no line that lacks its spaces."""
    return all(ENGLISH.in_dictionary(word) or word in ENGLISH.document_counts for word in term.split())
