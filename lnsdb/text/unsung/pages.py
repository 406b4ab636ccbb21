"""The page rules that rewrite a text instead of dropping a piece of it."""

import re
from collections import defaultdict
from html import unescape
from operator import itemgetter

from lnsdb.text.language import Language
from lnsdb.text.lines import split_lines
from lnsdb.text.unsung.labels import are_names, shape

_STAMP = r"\[(\d{1,3}):(\d\d?)(?:[.:,](\d{1,3}))?\]"
_ENTITY = r"&(?:amp;){0,3}(#\d{1,7};?|#[xX][\da-fA-F]{1,6};?|[a-zA-Z]{2,8}\d{0,2};|quot|nbsp|amp\b)"
_TURN = re.compile(r"\n([A-Z][\w.'’&/, -]{0,40}+:)(?= *+(\S.{0,20}))")
# Two by one singer, and one by another.
_FEWEST_TURNS = 3
# Writing out repeated lines may make a text this many times longer. Beyond that each is sung once.
_MOST_GROWTH = 16


def decode_entities(text: str) -> str:
    """HTML entities as their characters, even where they were escaped again."""

    def decode(entity: re.Match[str]) -> str:
        complete = f"&{entity[1].rstrip(';')};"
        # Given an unknown name, `unescape` decodes any entity that it starts with: "&notes;".
        decoded = unescape(complete)
        return decoded if len(decoded) <= 2 else entity[0]

    return re.sub(_ENTITY, decode, text)


def decode_escapes(text: str) -> str:
    """A text without the b'...' and the escaped characters that Python or JSON wrote. Line breaks have their rule."""

    def decode(escapes: re.Match[str]) -> str:
        digits = re.sub(r"\\+[xu]", "", escapes[0])
        if "u" in escapes[0]:
            return bytes.fromhex(digits).decode("utf-16-be", "replace")
        # Bytes are UTF-8, but a string's own \xa0 is one character.
        return bytes.fromhex(digits).decode(errors="ignore") or bytes.fromhex(digits).decode("latin-1")

    text = re.sub(r"""(?s)\Ab(['"])(.*)\1\s*\Z""", r"\2", text)
    return re.sub(r"(?:\\{1,2}x[\da-f]{2})++|(?:\\{1,2}u[\da-fA-F]{4})++", decode, text).replace("\\'", "'")


def parts_a_word(language: Language, found: re.Match[str]) -> bool:
    """Whether a hyphen and a line break stand inside a word, as in "can-dle", and not between two, as in "me-at"."""
    start = re.split(r"[^a-z]", found.string[max(0, found.start() - 20) : found.start()].lower())[-1]
    whole = start + found["end"]
    are_words = min(language.documents(start), language.documents(found["end"])) > language.documents(whole)
    return language.in_dictionary(whole) and not are_words


def bracket_speakers(language: Language, text: str) -> str:
    """A name that is also a word ("Jack:") is a speaker's if it leads different lines, as do others."""
    if text.count(":") < _FEWEST_TURNS:
        return text
    page = "\n" + text
    said = defaultdict(set)
    for name, words in _TURN.findall(page):
        said[name].add(words)
    if len(said) < 2 or max(map(len, said.values())) < 2:
        return text
    names = [name for name in said if are_names(language, name) and set(shape(language, name)).isdisjoint("pnSABKE")]
    speakers = {name for name in names if len(said[name]) > 1 and len(names) > 1}
    return _TURN.sub(lambda found: f"\n[{found[1]}]" if found[1] in speakers else found[0], page)[1:]


def put_in_time_order(text: str) -> str:
    """LRC lines in the order in which they are sung: a line with several stamps comes several times."""
    lines = split_lines(text)
    if len(lines) == 1:
        lines = re.split(r"(?<=[^\]\s]) *+(?=\[\d)", lines[0])
    stamp_at = re.compile(rf"[\s\ufeff]*+{_STAMP}").match
    timed: list[tuple[list[tuple[float, str]], str]] = []
    time = -1.0
    for line in lines:
        stamps, end = [], 0
        while stamp := stamp_at(line, end):
            stamps.append((int(stamp[1]) * 60 + float(f"{stamp[2]}.{stamp[3] or 0}"), stamp[0]))
            end = stamp.end()
        # A line with no stamp stays behind the one before it.
        time = stamps[0][0] if stamps else time
        timed.append((stamps or [(time, "")], line[end:]))
    if sum(len(stamps) * len(words) for stamps, words in timed) > _MOST_GROWTH * len(text):
        timed = [(stamps[:1], words) for stamps, words in timed]
    sung = [(time, stamp + words) for stamps, words in timed for time, stamp in stamps]
    return "\n".join(line for _, line in sorted(sung, key=itemgetter(0)))
