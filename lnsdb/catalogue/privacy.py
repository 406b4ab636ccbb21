"""The one filter that every table of a release, and every name on a report's page, passes on its way out."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import TypeVar

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.store import run
from lnsdb.text import ENGLISH

TableOrBatch = TypeVar("TableOrBatch", pa.Table, pa.RecordBatch)

# The columns that hold names from the user's files, wherever they turn up.
_NAMES: tuple[str, ...] = (
    "external_id",
    "artist",
    "artist_credit",
    "title",
    "album",
    "genre",
    "chart",
    "subject",
    "predicted",
)
_NAMES += ("spelling", "other_spelling")
# A row says nothing without these.
_ESSENTIAL = ("chart", "subject", "predicted")

_FROM_A_ROOT = r"file:/|[a-z]:[/\\]\S|\\\\\w|(?:~|\.\.?)[/\\]\w|/\w[^/]*/\S"
_IN_A_HOME = r"(?:^|[\s(\[=\"'%]|\b[a-z]:)[/\\]?(?:home|users)[/\\][^\s/\\]+[/\\]"
_OF_TEXT = "txt|e?lrc|srt|vtt|ttml|rtf|md|docx?|pdf|jsonl?|[ct]sv|html?|xml"
_OF_SOUND = "mp[34]|m4a|aac|aiff?|flac|wav|wma|ogg|opus|h5"
_FOLDER = "music|lyrics?|songs|tracks|data(?:sets?|base)?|corpus|library|documents|desktop|downloads|dropbox|onedrive"
_FROM_A_FOLDER = rf"(?-i:{_FOLDER})[/\\]\S|(?:my )?(?:{_FOLDER})[/\\]\S[^/\\]*[/\\]\S"
# Not AC/DC, nor a URL, nor genres or subjects, which are listed with slashes.
_PLAIN_PATH = rf"(?i)^(?:{_FROM_A_ROOT})|{_IN_A_HOME}|^[^:]*[/\\][^/\\]+\.(?:{_OF_TEXT}|{_OF_SOUND})$"
_PATH = rf"{_PLAIN_PATH}|^(?:{_FROM_A_FOLDER})"
# A medley's titles are listed with slashes too, but with capitals.
_PATH_AS_NAME = rf"{_PATH}|^(?:(?-i:[a-z])[\w-]+[/\\]\w[^/\\]*\w|\w+_[\w-]+|[^\\]*\w\\\w[^\\]*)[/\\]\w"
# An id is no medley. But base64 has slashes, though no spaces, and so has a DOI or an address, after a point or colon.
_PATH_AS_ID = rf"{_PATH_AS_NAME}|^[^:./\\]*(?:[ _-][^:./\\]*[/\\]\w|[/\\]\w.*[ _-])"
_PATH_BY_COLUMN = {
    **dict.fromkeys(("genre", "subject", "predicted"), _PLAIN_PATH),
    **dict.fromkeys(("artist", "artist_credit", "title", "album"), _PATH_AS_NAME),
    "external_id": _PATH_AS_ID,
}
# When a row's cells have slipped, its lyric stands under a name's header, perhaps without its line breaks.
_THREE_LINES = r"\S\s*[\r\n]\s*\S[^\r\n]*[\r\n]\s*\S"
_TEXT = rf"{_THREE_LINES}|^\s*(?:\S+\s+){{30}}\S|^(?s:.{{301}})"
# A cell may list dozens of genres or guests, so there it is each item that must be short.
_TEXT_IN_A_LIST = (
    rf"{_THREE_LINES}|^\s*(?:\S+\s+){{80}}\S|(?:^|[;,|&/])(?:\s*(?:[^\s;,|&/]+\s+){{30}}[^\s;,|&/]|[^;,|&/]{{301}})"
)
_TEXT_BY_COLUMN = dict.fromkeys(("genre", "artist", "artist_credit"), _TEXT_IN_A_LIST)
_READS_TEXT_OR_PATHS = r"(?i)\b(?:song_texts|interpretations|sources|song_paths|records)\b"


class PrivacyFilter:
    """Blanks the omitted columns, and names that are "paths" or "text". `withheld` counts those by kind and column."""

    def __init__(self, *, omit: Collection[str] = (), include: Collection[str] = ()) -> None:
        self.omit = omit
        self.withheld: Counter[tuple[str, str]] = Counter()
        self._kinds = [kind for kind in ("paths", "text") if kind not in include]

    def __call__(self, rows: TableOrBatch) -> TableOrBatch:
        for at, name in enumerate(rows.column_names):
            if name in self.omit:
                rows = rows.set_column(at, name, pa.nulls(len(rows), rows[name].type))
            elif name in _NAMES and rows[name].type == pa.string():
                for kind in self._kinds:
                    pattern = _PATH_BY_COLUMN.get(name, _PATH) if kind == "paths" else _TEXT_BY_COLUMN.get(name, _TEXT)
                    found = pc.match_substring_regex(rows[name], pattern).fill_null(False)
                    self.withheld[kind, name] += pc.sum(found, min_count=0).as_py()
                    if name in _ESSENTIAL:
                        rows = rows.filter(pc.invert(found))
                    else:
                        rows = rows.set_column(at, name, pc.if_else(found, None, rows[name]))
        return rows


def public_rows(rows: TableOrBatch) -> TableOrBatch:
    return PrivacyFilter()(rows)


def private_genres(connection: DuckDBPyConnection) -> frozenset[str]:
    """Those that only withheld cells list. Whole cells are judged, since a piece of a lyric does not look like one."""
    cells = connection.sql("select cell, cell as genre from genre_cells").to_arrow_table()
    withheld = cells.filter(public_rows(cells)["genre"].is_null())
    if not len(withheld):
        return frozenset()
    return frozenset(genre for (genre,) in run(connection, "catalogue/private_genres", withheld=withheld))


def is_private(text: str) -> bool:
    """Whether a name is a path, or an SQL condition quotes one, or searches the texts and so may quote a line."""
    pieces = [piece.strip("%*") for piece in text.split("'")]
    is_search = any(re.search(_READS_TEXT_OR_PATHS, sql) for sql in pieces[::2]) and len(pieces) > 2
    return is_search or any(map(re.search, _path_patterns(pieces), pieces))


def _path_patterns(pieces: list[str]) -> Iterator[str]:
    """SQL and quoted texts take turns. A slash in SQL divides, and a text is judged as the column last named is."""
    for_texts = _PATH_AS_NAME
    for sql in pieces[::2]:
        if columns := re.findall("|".join(_PATH_BY_COLUMN), sql.lower()):
            for_texts = _PATH_BY_COLUMN[columns[-1]]
        yield from (_PATH, for_texts)


def listed_words() -> pa.Table:
    """Each `word` of the bundled lists. A user's frequency table vouches for none: it may come from the lyrics."""
    return pa.table({"word": [*ENGLISH.dictionary, *ENGLISH.document_counts]})


def is_public_term(term: str) -> bool:
    """Whether each of a term's words is listed, and so is no line that lacks its spaces."""
    return all(ENGLISH.in_dictionary(word) or word in ENGLISH.document_counts for word in term.split())
