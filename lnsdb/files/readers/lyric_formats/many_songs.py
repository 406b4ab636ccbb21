"""Text files that hold one song after another."""

import re
from collections.abc import Callable, Iterable, Iterator

from numpy import median

from lnsdb.files.readers.limits import MAX_RECORD_CHARACTERS, lyric_too_long
from lnsdb.files.readers.lyric_formats.heads import SECTION, split_head
from lnsdb.files.readers.lyric_formats.lrc import has_words
from lnsdb.files.readers.lyric_formats.singers import are_singers
from lnsdb.files.readers.names import names_in_tags

_END = r"[ \t\r]*+$"
_LYRICSGENIUS = re.compile(rf"(?m)^\[(?:Song|Track) (?:\d+|None): (?P<title>.*)\]{_END}")
# What people put between songs to train a language model on them.
_TOKEN = re.compile(
    r"(?im)<\|/?(?:start|begin|end|song|[be]os|sep)[\w ]{0,20}\|>"
    r"|</?(?:[be]os|(?:start|begin|end)(?:[_ ]?of)?[_ ]?(?:song|text))>"
    rf"|^(?:</?song>|[^\w\n]{{0,80}}+"
    r"(?:(?:start|begin|end|new|next)(?:[_ ]of)?[_ ]?song|song[_ ]?(?:start|end|separator))"
    rf"[^\w\n]{{1,80}}+(?<=[]>=*#-])){_END}"
)
_MAY_HAVE_MARKER = re.compile(r"\n[-=_*~#\[\d](?:[-=_*~#]{2}|(?i:end|new|next|song)|\d* Contributor)")
_RULE = re.compile(rf"(?m)^([-=_*~#])\1{{2,}}+{_END}")
_GENIUS_PAGE = re.compile(r"(?m)^(?=\d+ Contributors?.{1,900}? Lyrics)")
_GENIUS_TITLE = re.compile(r"\s*+(?:\d+ Contributors?)?+(?!Translations)(.{1,150}?) Lyrics(?![ a-z,])")
_OPENING = re.compile(
    r"(?:\s*+[-=_*~#]{3,}+[ \t\r]*+\n)?\s*+"
    r"(?:(?P<field>(?i:title|song|artist|\[ti|\[ar)) ?:|(?P<frame>[=*~#-]{2,}+|#) ?\w"
    r"|.{1,100}+\n(?P<underline>[=~-])(?P=underline){2})"
)
_TITLE_FIELD = re.compile(r"(?im)^(title|song|\[ti) ?:(.+)")
# Verses are parted by rules too. Songs are longer, and there are more words in all than one song has.
_SHORTEST_SONG_WORDS, _LONGEST_SONG_WORDS = 80, 1500
_LONGEST_SONG_CHARACTERS = 20_000
_LONGEST_HEAD = 500


def marker_in(text: str) -> tuple[re.Pattern[str] | None, bool]:
    """What stands between the songs of a text that starts like this. If nothing, whether it may yet hold several."""
    if (found := _LYRICSGENIUS.search(text, 0, _LONGEST_HEAD)) and names_alone(text[: found.start()]) is not None:
        return _LYRICSGENIUS, False
    if (opening := _OPENING.match(text)) and (heading := _heading_like(opening, text)):
        return heading, False
    has_line = _MAY_HAVE_MARKER.search(text)
    if (has_line or "<" in text) and _has_tokens_between_songs(text):
        return _TOKEN, False
    is_long = len(text) > _LONGEST_SONG_CHARACTERS
    if not has_line:
        return None, is_long
    if len(_GENIUS_PAGE.findall(text)) > 1:
        return _GENIUS_PAGE, False
    pieces = [piece.strip() for piece in _RULE.split(text)[::2] if piece.strip()]
    lengths = [len(piece.split()) for piece in pieces]
    are_long = len(pieces) > 2 and median(lengths) >= _SHORTEST_SONG_WORDS and sum(lengths) > _LONGEST_SONG_WORDS
    if are_long or (len(pieces) > 1 and all(map(_GENIUS_TITLE.match, pieces))):
        return _RULE, False
    return None, is_long or (len(pieces) > 2 and bool(median([piece.count("\n") for piece in pieces]) >= 3))


def with_singers_labelled(text: str, artist: Callable[[], str]) -> str:
    """A duet's headings in square brackets, where they are neither titles nor words. Any other text as it is."""
    if not (opening := _OPENING.match(text)) or opening["field"] or len(text.split()) > _LONGEST_SONG_WORDS:
        return text
    heading = _form_of(opening)
    pieces = heading.split(text)
    if len(pieces) < 5:
        return text
    singers = are_singers(pieces[1::2], pieces[2::2], artist())
    if 2 * sum(singers) <= len(singers):
        return text
    # The first may be the song's title.
    start = 0 if singers[0] else next(heading.finditer(text)).end()
    return text[:start] + heading.sub(r"[\g<title>]", text[start:])


def names_alone(text: str) -> dict[str, str] | None:
    """The names of a head that has no lyric or title of its own, and so holds for the songs below it."""
    names = split_head(text) | names_in_tags(text)
    return None if has_words(names.pop("lyrics")) or "title" in names else names


def split_songs(name: str, blocks: Iterable[str], marker: re.Pattern[str]) -> Iterator[tuple[str | None, str]]:
    """Each song's title, if its marker or its first line gives one, and its text. Blocks end between lines."""
    for title, text in _pieces(name, blocks, marker):
        if title or _RULE.sub("", text).strip():
            page = _GENIUS_TITLE.match(text)
            yield title or (page[1] if page else None), text.strip()


def _pieces(name: str, blocks: Iterable[str], marker: re.Pattern[str]) -> Iterator[tuple[str | None, str]]:
    title, rest = None, ""
    for block in blocks:
        text, start = rest + block, 0
        for found in marker.finditer(text):
            yield title, text[start : found.start()]
            title, start = found.groupdict().get("title"), found.end()
        if len(rest := text[start:]) > MAX_RECORD_CHARACTERS:
            raise lyric_too_long(name)
    yield title, rest


def _has_tokens_between_songs(text: str) -> bool:
    """A few words after the only "end of song" are its typist's."""
    sizes = [len(piece.split()) for piece in _TOKEN.split(text) if piece.strip()]
    return len(sizes) > 2 or (len(sizes) == 2 and ("<|" in text or 3 * sizes[1] > sizes[0] or sizes[1] > 30))


def _heading_like(opening: re.Match[str], text: str) -> re.Pattern[str] | None:
    """The form of the text's first heading, if later ones have it too and name other songs."""
    if field := opening["field"]:
        stated = _TITLE_FIELD.findall(text)
        if len({title.strip() for key, title in stated if key == stated[0][0]}) < 2:
            return None
        # An artist may be named once, above all the titles.
        key = field if re.search(rf"\n{re.escape(field)} ?:", text[opening.end() :]) else stated[0][0]
        return re.compile(rf"(?m)^(?={re.escape(key)} ?:)")
    heading = _form_of(opening)
    pieces = heading.split(text)
    titles, bodies = pieces[1::2], pieces[2::2]
    # Singers' names come again, and comments have no lyric under them.
    sections = sum(bool(SECTION.match(title)) for title in titles)
    are_titles = len(set(titles)) > max(1, 0.8 * len(titles)) and 4 * sections < len(titles)
    return heading if are_titles and median([body.strip().count("\n") for body in bodies]) >= 2 else None


def _form_of(opening: re.Match[str]) -> re.Pattern[str]:
    if frame := opening["frame"]:
        return re.compile(rf"(?m)^{re.escape(frame)} ?(?P<title>\w.{{0,150}}?)[ {re.escape(frame[0])}]*+{_END}")
    return re.compile(rf"(?m)(?:\A|(?<=\n\n)|(?<=\n\r\n))(?P<title>\w.{{0,99}}+)\n{opening['underline']}{{3,}}+{_END}")
