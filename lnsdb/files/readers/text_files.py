"""Files of text that hold one lyric, or one after another."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.decoding import TextStream, decode, text_blocks
from lnsdb.files.readers.headers import Request
from lnsdb.files.readers.inputs import Input, checksum
from lnsdb.files.readers.kinds import (
    NotSongs,
    is_binary,
    kind_by_content,
    looks_like_json,
    refuse_unread_format,
    split_name,
)
from lnsdb.files.readers.limits import MAX_LYRIC_BYTES, MAX_RECORD_CHARACTERS, lyric_too_long
from lnsdb.files.readers.lyric_formats.many_songs import marker_in, names_alone, split_songs, with_singers_labelled
from lnsdb.files.readers.lyric_formats.recognition import Song, format_of, invalid_named, read_format, text_of_rtf
from lnsdb.files.readers.names import names_in_file_name, names_in_tags

_STANDARD_INPUT = "standard input"
_PIPES = ("/dev/fd/", "/dev/stdin")
_UNLIKE_VERSE = re.compile(r"[,\t;|](?:(?<!,)|\S| (?i:lyric|text|title))")
_SEPARATOR = re.compile(r"[,\t;|]")


class TextFile(NamedTuple):
    songs: Iterator[Song]
    is_one_lyric: bool
    may_be_many: bool
    size: int | None
    sha256: str


def read_text(item: Input, request: Request) -> TextFile | None:
    """The songs of a file, or None if it is a table of the kind requested, whatever its name says."""
    if not isinstance(item.source, str) or item.kind not in ("text", "other", None):
        return None
    if item.source == "-":
        data = sys.stdin.buffer.read(MAX_LYRIC_BYTES + 1) if sys.stdin else b""
        if (found := _songs_in(_STANDARD_INPUT, data, request, item)) is None:
            raise LnsdbError("standard input: a table, where one lyric should be. Name its file instead of -.")
    else:
        # A Path, a buffer and room for the longest lyric each cost as much as reading a usual one.
        is_small = 0 < (item.size or 0) <= MAX_LYRIC_BYTES
        with open(item.source, "rb", buffering=0 if is_small else -1) as file:  # noqa: PTH123
            data = file.read(-1 if is_small else MAX_LYRIC_BYTES + 1)
        if (found := _songs_in(item.source, data, request, item)) is None:
            return None
    if len(data) > MAX_LYRIC_BYTES:
        return TextFile(*found, item.size, checksum(item.source))
    return TextFile(*found, len(data), hashlib.sha256(data).hexdigest())


def names_of_file(item: Input) -> dict[str, str]:
    if item.source == "-" or item.path.startswith(_PIPES):
        return {}
    stem = split_name(item.path.rpartition(os.sep)[2])[0]
    return names_in_file_name(stem, is_among_tracks=item.is_among_tracks, is_by_a_number=item.is_by_a_number)


def _songs_in(name: str, data: bytes, request: Request, item: Input) -> tuple[Iterator[Song], bool, bool] | None:
    """`data` is the whole file, or else more of its start than a lyric may have."""
    if kind_by_content(data):
        return None
    refuse_unread_format(name, data)
    is_whole = len(data) <= MAX_LYRIC_BYTES
    if name.lower().endswith((".gz", ".bz2", ".zst")):
        with pa.input_stream(name, split_name(name)[2]) as stream:
            is_whole = len(data := stream.read(MAX_LYRIC_BYTES + 1)) <= MAX_LYRIC_BYTES
    # A file's start may end inside a character.
    text = decode(data, request.encoding) if is_whole else next(text_blocks(iter([data]), request.encoding), "")
    if is_binary(text):
        raise NotSongs(name, "not plain text", "Unpack it, or save its lyrics as text in UTF-8.")
    if "\n" not in text:
        text = text.replace("\r", "\n")
    kind, may_be_many = format_of(name, text), False
    if kind is None and (looks_like_json(text) or _starts_with_header(text, request)):
        return None
    if kind == "rtf":
        with invalid_named(name, kind):
            text = text_of_rtf(text if is_whole else _marked_up_text(name, request))
        kind, is_whole = None, True
    if kind is None:
        text = with_singers_labelled(text, lambda: names_of_file(item).get("artist", ""))
        marker, may_be_many = marker_in(text)
        if marker:
            pieces = split_songs(name, [text] if is_whole else _blocks(name, request), marker)
            return _songs_of_pieces(name, pieces), False, False
    if not is_whole:
        if kind is None:
            raise lyric_too_long(name)
        text = _marked_up_text(name, request)
    found = _read(name, text, kind)
    return iter(found), len(found) == 1, may_be_many


def _songs_of_pieces(name: str, pieces: Iterable[tuple[str | None, str]]) -> Iterator[Song]:
    shared: Song = {}
    for number, (title, text) in enumerate(pieces):
        if number == 0 and not title and (names := names_alone(text)) is not None:
            shared = names
        else:
            yield shared | ({"title": title} if title else {}) | _read(name, text, None)[0]


def _read(name: str, text: str, kind: str | None) -> list[Song]:
    songs = read_format(name, text, kind)
    return [songs[0] | names_in_tags(text)] if kind in (None, "lrc") else songs


def _blocks(name: str, request: Request) -> Iterator[str]:
    if name == _STANDARD_INPUT or name.startswith(_PIPES):
        raise lyric_too_long(name)
    return iter(TextStream(name, request.encoding))


def _marked_up_text(name: str, request: Request) -> str:
    """Pictures, fonts and timings may make a file far longer than its lyric."""
    text = ""
    for block in _blocks(name, request):
        if len(text := text + block) > MAX_RECORD_CHARACTERS:
            raise LnsdbError(f"{name}: over {MAX_RECORD_CHARACTERS >> 20} MB of markup. Save its lyrics as text.")
    return text


def _starts_with_header(text: str, request: Request) -> bool:
    """Excel saves sheets as .txt too, perhaps under a title."""
    lines = text[:1000].split("\n", 4)[:4]
    for line in filter(_UNLIKE_VERSE.search, lines):
        cells = _SEPARATOR.split(line)
        if len(request.ranks(cells)) > 1 and len(cells) > 1 and ("\t" in line or request.fits(cells)):
            return True
    return False
