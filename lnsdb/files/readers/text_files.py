"""Files that are one lyric each."""

import re

import pyarrow as pa

from lnsdb.files.readers.decoding import decode, text_blocks
from lnsdb.files.readers.headers import Request
from lnsdb.files.readers.kinds import NotSongs, is_binary, kind_by_content, looks_like_json, split_name
from lnsdb.files.readers.limits import MAX_LYRIC_BYTES, lyric_too_long

_DOCUMENTS = (b"%PDF-", b"{\\rtf", b"PK\3\4")
_UNREAD_TABLES = (".xml", ".yaml", ".yml", ".toml", ".sql", ".arff")
_SPARSE_COUNTS = re.compile(r"\nTR\w{16},\d+,\d+:\d")  # musiXmatch's text files.
_UNLIKE_VERSE = re.compile(r"[\t;|]|,(?:\S| (?i:lyric|text|title))")
_SEPARATOR = re.compile(r"[,\t;|]")


def lyric_in(name: str, data: bytes, request: Request) -> str | None:
    """The text of a file, or None if it is a table of the kind requested, whatever its name says."""
    if kind_by_content(data):
        return None
    if compression := split_name(name)[2]:
        data = pa.input_stream(pa.py_buffer(data), compression).read(MAX_LYRIC_BYTES + 1)
    if len(data) <= MAX_LYRIC_BYTES:
        text = decode(data, request.encoding)
    else:  # Only its start is here, which may end inside a character.
        text = next(text_blocks(iter([data]), request.encoding), "")
    if is_binary(text) or data.startswith(_DOCUMENTS):
        raise NotSongs(name, "not plain text", "Unpack it, or save its lyrics as text in UTF-8.")
    if looks_like_json(text) or _starts_with_header(text, request):
        return None
    if name.lower().endswith(_UNREAD_TABLES) or (text.startswith("#") and _SPARSE_COUNTS.search(text)):
        raise NotSongs(name, "a format that lnsdb does not read", "Use its CSV, JSON or SQLite form.")
    if len(data) > MAX_LYRIC_BYTES:
        raise lyric_too_long(name)
    return text


def _starts_with_header(text: str, request: Request) -> bool:
    """Excel saves sheets as .txt too, perhaps under a title."""
    lines = text[:1000].splitlines()[:4]
    for line in filter(_UNLIKE_VERSE.search, lines):
        cells = _SEPARATOR.split(line)
        if len(request.ranks(cells)) > 1 and len(cells) > 1 and ("\t" in line or request.fits(cells)):
            return True
    return False
