"""A text file's artist, title and album: from its LRC tags, its file name, or the user's pattern."""

import os
import re
import unicodedata
from pathlib import PurePath
from urllib.parse import unquote

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.kinds import split_name
from lnsdb.messages import Parameter

_TAG = re.compile(r"\[(ar|ti|al|artist|title|album) ?:([^\r\n]{0,300}?)\](?=[ \t]*(?:[\r\n\[]|$))", re.IGNORECASE)
_TAG_ROLES = {"ar": "artist", "ti": "title", "al": "album"}
_TAGS_WITHIN = 2000  # Characters from the top.
_DASH = re.compile(r" +[-–—]{1,2} +")
_TRACK = re.compile(r"(?:track ?|\d[-.]|[A-D](?=\d$))?\d+\.?", re.IGNORECASE)
# "03 Title" and "3. Title", but not "50 Cent".
_LEADING_TRACK = re.compile(r"(0\d{1,2}|\d-\d\d|\d{1,3}(?=[.)] ))[-._) ]+(?=\S)")
_ANY_TRACK = re.compile(r"(\d{1,3})[-_ ]+(?=\S)")
_VERSION = re.compile(
    r"(?:\d{4} )?remaster(?:ed)?(?: \d{4})?|radio edit|(?:single|album) version|lyrics|copy(?: \(\d+\))?", re.IGNORECASE
)
_ARCHIVE = re.compile(r"\.(?:zip|tar(?:\.\w+)?|tgz|tbz2|txz)(?=/)", re.IGNORECASE)  # It counts as a folder.
_NO_NAME = re.compile(r"unknown(?: artist| title| album)?|untitled|n/a|(?:audio ?)?track ?\d+", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\{(\w*)\}|\*")


def names_in_tags(text: str) -> dict[str, str]:
    if ":" not in text:
        return {}
    return {
        _TAG_ROLES.get(tag.lower(), tag.lower()): value
        for tag, value in reversed(_TAG.findall(text, 0, _TAGS_WITHIN))
        if value.strip()
    }


def names_in_file_name(stem: str, *, is_among_tracks: bool = False, is_by_a_number: bool = False) -> dict[str, str]:
    """Read "Title", "Artist - Title" and "Artist - Album - 03 - Title", with or without a track number."""
    stem = unicodedata.normalize("NFC", stem)
    parts = _DASH.split(stem.replace("_", " ") if "_-_" in stem else stem)
    names = {}
    if len(parts) > 1 and _VERSION.fullmatch(parts[-1]):
        parts[-2:] = [" - ".join(parts[-2:])]
    if len(parts) > 1 and _TRACK.fullmatch(parts[0]) and not is_by_a_number:
        names["track"] = parts.pop(0)
    elif track := _LEADING_TRACK.match(parts[0]) or (is_among_tracks and _ANY_TRACK.match(parts[0])):
        names["track"], parts[0] = track[1], parts[0][track.end() :]
    if len(parts) > 1:
        names["artist"] = parts.pop(0)
    if len(parts) in (2, 3) and len(parts[-2]) <= 2 and parts[-2].isdigit():
        names["track"] = parts.pop(-2)
        if len(parts) == 2:
            names["album"] = parts.pop(0)
    return names | {"title": " - ".join(parts)}


def with_stated_names(names: dict[str, str], song: dict[str, str]) -> dict[str, str]:
    """A song's own names beat those of its file, unless they only fill a blank. Its title may repeat its artist."""
    blanks = {role for role in names.keys() & song.keys() if _NO_NAME.fullmatch(song[role])}
    song = names | {role: value for role, value in song.items() if role not in blanks or "artist" not in names}
    if "artist" in song and "title" in song:
        song["title"] = song["title"].removeprefix(f"{song['artist']} - ")
    return song


def names_in_partitions(path: str) -> dict[str, str]:
    """The columns that Spark, pandas and DuckDB move into folders such as artist=Ada/."""
    folders = (re.fullmatch(r"(\w+)=(.+)", folder) for folder in PurePath(path).parent.parts)
    named = {match[1]: unquote(match[2]) for match in folders if match}
    return {key: value for key, value in named.items() if value not in ("__HIVE_DEFAULT_PARTITION__", "NULL")}


class NamePattern:
    """A pattern such as "{artist}/{album}/{title}", which describes the end of a path."""

    def __init__(self, pattern: str) -> None:
        self.text = pattern
        stem, kind, _ = split_name(pattern.removeprefix("./"))
        pieces = _PLACEHOLDER.split(stem if kind else pattern.removeprefix("./"))
        literals, fields = pieces[::2], [(field or "").lower().strip("_") for field in pieces[1::2]]
        if not any(fields) or re.search("[{}]", "".join(literals)):
            raise LnsdbError(Parameter("pattern", pattern), ": put names in braces, as in '{artist}/{album}/{title}'.")
        self._fields = fields
        self._regex = re.compile("(?:^|/)" + "([^/]+?)".join(map(re.escape, literals)) + "$")

    def matches_nothing(self, example: str) -> LnsdbError:
        return LnsdbError(Parameter("pattern", self.text), f" matches no file, such as {example}. Correct it.")

    def names(self, path: str) -> dict[str, str]:
        """The fields of a path, or none if it does not match."""
        stem = _ARCHIVE.sub("", unicodedata.normalize("NFC", split_name(path)[0]).replace(os.sep, "/"))
        match = self._regex.search(stem)
        pairs = zip(self._fields, match.groups(), strict=True) if match else ()
        return {field: value for field, value in pairs if field}
