"""Which format a text is in, by how it starts and by its file's name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.kinds import unread_format
from lnsdb.files.readers.lyric_formats import chordpro, lrc, ultrastar
from lnsdb.files.readers.lyric_formats.heads import split_head
from lnsdb.files.readers.lyric_formats.subtitles import read_subtitles
from lnsdb.files.readers.lyric_formats.translations import without_slashed_translations

Song = dict[str, str]

_READ = {"rtf": "RTF", "vtt": "WebVTT", "srt": "SubRip", "ass": "SubStation", "ttml": "TTML", "song": "OpenLyrics"}
_UNREAD = {
    "abc": "ABC notation",
    "sbv": "SubViewer",
    "sub": "MicroDVD",
    "sami": "SAMI",
    "ly": "LilyPond",
    "tex": "LaTeX",
    "score": "MusicXML",
    "usr": "SongSelect's USR",
    "sng": "SongBeamer",
    "mxm": "musiXmatch's text",
    "xml": "XML other than TTML and OpenLyrics",
}
_START = re.compile(
    r"""\s*+(?:
        (?P<rtf>\{\\rtf)
      | (?P<vtt>WEBVTT\b)
      | (?P<srt>(?:\d++\s++)?\d++:\d\d:\d\d[,.]\d++\ *+-->)
      | (?P<ass>(?i:\[Script\ Info\]))
      | (?P<lrc>\{"t":-?\d+,"c":.*+(?:\s++\{"t":.*+)*+\s++\[)
      | (?P<abc>%abc|(?:%.*+\s++|[A-WYZ]:.*+\s++)*+X:\ *+\d++\s++[A-Z%][:%])
      | (?P<sbv>\d:\d\d:\d\d\.\d++,\d:\d\d)
      | (?P<sub>\{\d++\}\{\d++\})
      | (?:%.*+\s++)*+\\(?:(?P<ly>version\ "|header\b)|(?P<tex>documentclass|begin(?:song)?\{))
      | (?P<usr>\[File\]\s++Type=SongSelect)
      | (?P<sng>\#LangCount=)
      | (?P<mxm>\#(?s:.*?)\nTR\w{16},\d+,\d+:\d)
      | (?P<ultrastar>\#\w++:)
      | (?=<)(?P<prolog><\?xml[^<>]*+>)?(?:\s++|<[?!](?!--)[^<>\[]*+(?:\[[^\]]*+\])?>|<!--(?s:.*?)-->)*+<(?:
            (?P<ttml>(?:\w+:)?tt(?:\s[^<>]*?xmlns|[^<>]*+>\s*+<(?:head|body)))  # HTML has a <tt> too.
          | (?P<song>song\b[^<>]*?openlyrics)
          | (?P<score>score-(?:part|time)wise)
          | (?P<sami>(?i:sami>))
          | (?!(?i:html))(?P<xml>(?(prolog)|(?:songs?>|[\w:]++\s[^<>]*?xmlns)))
        )
    )""",
    re.VERBOSE,
)


def format_of(name: str, text: str) -> str | None:
    """The format that a text announces. None stands for plain text and LRC. One that is not read is refused."""
    kind = _announced(name, text)
    if kind in _UNREAD:
        raise unread_format(name, _UNREAD[kind])
    return kind


def _announced(name: str, text: str) -> str | None:
    found = start.lastgroup if (start := _START.match(text)) else None
    if found == "ultrastar" and not ultrastar.NOTE.search(text):
        found = None
    if found:
        return found
    name = name.lower()
    if name.endswith(chordpro.EXTENSIONS) or ("{" in text and chordpro.SURE_DIRECTIVE.search(text)):
        return "chordpro"
    if name.endswith((".srt", ".vtt")) and "-->" in text:
        return name[-3:]
    return "xml" if name.endswith(".xml") else None


def read_format(name: str, text: str, kind: str | None) -> list[Song]:
    """The songs of a text whose format is `kind`."""
    if kind == "chordpro":
        return [split_head(song.pop("lyrics")) | song for song in chordpro.read_chordpro(text)]
    if kind == "ultrastar":
        return [ultrastar.read_ultrastar(text)]
    if kind not in _READ:
        return [_read_plain(text)]
    with invalid_named(name, kind):
        return [_read_with_library(text, kind)]


@contextmanager
def invalid_named(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, SyntaxError, LookupError) as error:
        raise LnsdbError(f"{name}: not valid {_READ[kind]} ({error}). Save or fetch it again.") from None


def sung_text(text: str) -> str:
    """The lyric in a table's cell or an audio file's tag, which may hold a whole file."""
    kind = _announced("", text)
    if kind in (None, "lrc") or kind in _UNREAD:
        return _without_translations(text)
    try:
        return "\n\n".join(song["lyrics"] for song in read_format("", text, kind))
    except LnsdbError:
        return ""


def text_of_rtf(text: str) -> str:
    from striprtf.striprtf import rtf_to_text

    return rtf_to_text(text, errors="replace")


def _read_plain(text: str) -> Song:
    return split_head(_without_translations(text))


def _without_translations(text: str) -> str:
    if "[" in text and "[0" in text and lrc.STAMPS.search(text):
        text = lrc.sung_lrc(text)
    return without_slashed_translations(text) if "/" in text else text


def _read_with_library(text: str, kind: str) -> Song:
    if kind == "rtf":
        return _read_plain(text_of_rtf(text))
    if kind in ("ttml", "song"):
        from lnsdb.files.readers.lyric_formats.xml_lyrics import read_openlyrics, read_ttml

        return read_ttml(text) if kind == "ttml" else read_openlyrics(text)
    return read_subtitles(text, kind)
