"""An audio file as a song: the names in its tags, and the lyric beside it or in them."""

import re
from collections.abc import Mapping

from lnsdb.files.readers.formats import faults_named
from lnsdb.files.readers.headers import Request
from lnsdb.files.readers.inputs import Input
from lnsdb.files.readers.kinds import NotSongs
from lnsdb.files.readers.lyric_formats.lrc import STAMPS, has_words
from lnsdb.files.readers.lyric_formats.recognition import Song, sung_text
from lnsdb.files.readers.names import names_in_tags
from lnsdb.files.readers.text_files import read_text

# Besides each format's own field: those that ffmpeg, foobar2000 and Picard write.
_LYRICS_FIELD = re.compile(r"(?:(?:un)?synced[ _]?)?lyrics(?:[-:_][a-z]{3}|:.*)?|uslt")
# Numbers, fields, addresses, sentences and credits.
_UNLIKE_VERSE = re.compile(r"(?i)\d|\w *[:=] *\S|\w\.(?:\w\w|$)|.{120}|^\w+ed (?:by|at|from|with) ")
# A text within all three is an advert or a placeholder, beside one with a lyric's distinct words or lines.
_STUB_WORDS, _STUB_LINES, _STUB_CHARACTERS = 12, 3, 200
_LYRIC_WORDS, _LYRIC_LINES = 25, 8


def read_audio(audio: Input, request: Request) -> tuple[Song | None, list[str], list[Input]]:
    """The song, the paths of its sidecars, and the files that have their names but are something else.

    There is no song if only those others were asked for.
    """
    songs: list[Song] = []
    sidecars, others = [], []
    for item in audio.sidecars:
        try:
            with faults_named(item.source, request.encoding):
                text = read_text(item, request)
        except NotSongs:
            text = None
        if text and text.is_one_lyric:
            songs += text.songs
            sidecars.append(item)
        elif not item.is_implied:
            others.append(item)
    if all(item.is_implied for item in (audio, *sidecars)):
        return None, [], others
    try:
        tagged = _song_in_tags(audio.source)
    except NotSongs:
        if not sidecars and not others:
            raise
        tagged = {}
    in_tag = tagged.get("lyrics", "")
    songs = [song for song in songs if has_words(song["lyrics"]) and not _is_a_note(song["lyrics"], in_tag)]
    rivals = list(filter(_is_verse, [in_tag, *(song["lyrics"] for song in songs)]))
    beside = next((song for song in songs if not _is_a_stub(song["lyrics"], rivals)), {})
    lyrics = beside.get("lyrics") or in_tag
    return names_in_tags(lyrics) | beside | tagged | {"lyrics": lyrics}, [item.path for item in sidecars], others


def _is_a_note(text: str, in_tag: str) -> bool:
    """Whether a text beside a tag's lyric is about the song: it has other words, and is mostly no verse."""
    if not in_tag or _is_verse(text) or _is_a_stub(in_tag, [text]):
        return False
    words, sung = _words(text), _words(in_tag)
    return 2 * len(words & sung) < max(len(words), len(sung))


def _is_a_stub(text: str, rivals: list[str]) -> bool:
    is_short = len(_words(text)) <= _STUB_WORDS and len(_lines(text)) <= _STUB_LINES and len(text) <= _STUB_CHARACTERS
    return is_short and any(len(_words(each)) >= _LYRIC_WORDS or len(_lines(each)) >= _LYRIC_LINES for each in rivals)


def _is_verse(text: str) -> bool:
    lines = _lines(text)
    return bool(STAMPS.search(text)) or 2 * sum(bool(_UNLIKE_VERSE.search(line)) for line in lines) < len(lines)


def _lines(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.splitlines())))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.lower()))


def _lyric_in(fields: Mapping[str, list[str]]) -> str:
    texts: list[str] = []
    for field, values in fields.items():
        if _LYRICS_FIELD.fullmatch(field):
            are_lines = len(values) > 2 and not any("\n" in value or len(value) > 120 for value in values)
            texts += filter(has_words, ["\n".join(values)] if are_lines else values)
    verses = list(filter(_is_verse, texts))
    # A timed lyric may be cut into syllables, so a plain one comes first.
    return min(texts, key=lambda text: (_is_a_stub(text, verses), bool(STAMPS.search(text))), default="")


def _song_in_tags(path: str) -> Song:
    from tinytag import TinyTag, TinyTagException

    try:
        tags = TinyTag.get(path, duration=False)
    except TinyTagException:
        raise NotSongs(path, "audio whose tags cannot be read", "Tag it again, or put its lyric beside it.") from None
    song = {
        "artist": "; ".join(filter(None, [tags.artist, *tags.other.get("artist", ())])) or tags.albumartist,
        "title": tags.title,
        "album": tags.album,
        "year": tags.year,
        "genre": "; ".join(filter(None, [tags.genre, *tags.other.get("genre", ())])),
        "track": str(tags.track or ""),
        "lyrics": sung_text(_lyric_in(tags.other)),
    }
    return {role: value for role, value in song.items() if value and value.strip()}
