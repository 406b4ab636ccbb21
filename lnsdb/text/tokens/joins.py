"""Whether the pieces on either side of a hyphen, a capital or an invisible space are one word."""

import re
from functools import cache, lru_cache

from lnsdb.text.lexicon import is_name
from lnsdb.text.tokens.characters import INVISIBLE
from lnsdb.text.tokens.guesses import COMMON, EVERYDAY, FAMILIAR, documents, is_known
from lnsdb.text.tokens.word_rules import listed, word_list

_CAPITAL_INSIDE = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=in')(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_HELD_LETTER = re.compile(r"(.)-(?=\1)")


def part_glued(text: str) -> list[str]:
    """Part words that a lost line break or an invisible space has joined: homeRain, but not McCoy."""
    if INVISIBLE in text:
        pieces = text.replace(INVISIBLE, " ").split()
        whole = "".join(pieces)
        is_one_word = _is_one_word(whole, pieces) or not any(len(p) > 1 and _weight(p) for p in pieces)
        return [word for piece in ([whole] if is_one_word else pieces) for word in part_glued(piece)]
    pieces = _CAPITAL_INSIDE.split(text)
    if len(pieces) == 1 or _is_one_word(text, pieces):
        return [text]
    is_brand = len(pieces[0]) < 3 and (_weight(pieces[0]) < EVERYDAY or pieces[0] == "i")
    return [text] if is_brand or (text[0].isupper() and is_name(text.lower())) else pieces


def part_hyphenated(text: str) -> list[str]:
    """Part a lower-case compound. Prefixes, syllables and spelled-out letters are joined instead."""
    pieces = text.split("-")
    if pieces.count(pieces[0]) == len(pieces):
        return pieces
    whole = "".join(pieces)
    if len(whole) == len(pieces) > 2 and is_known(whole):
        return [whole]
    if documents(whole) >= EVERYDAY:
        return [whole]
    weakest = min(pieces, key=_weight)
    weight = _weight(weakest)
    if weight < COMMON and (len(weakest) < 5 or not weight):
        held = _HELD_LETTER.sub("", text).replace("-", "")
        joined = max(whole, held, key=_weight)
        if (len(weakest) < 4 or not weight) and len(joined) > 1 and _weight(joined) > max(weight, FAMILIAR):
            return [joined]
        pieces = _without_echoes(pieces)
    return pieces if _prefixes().isdisjoint(pieces) else _with_prefixes(pieces)


@lru_cache(maxsize=2**16)
def _weight(piece: str) -> int:
    """How sure it is that a piece is a word, on the scale of SUBTLEX's counts."""
    word = piece.lower().strip("'")
    if len(word) == 1:
        return EVERYDAY if word in "ai" else 0
    if "'" in word:
        return EVERYDAY if word in listed() or word.endswith("n't") else _weight(word.partition("'")[0])
    return max(documents(word), documents(word + "g")) if word.endswith("in") else documents(word)


@cache
def _prefixes() -> frozenset[str]:
    return frozenset(word_list("prefixes"))


def _is_one_word(whole: str, pieces: list[str]) -> bool:
    word = whole.lower()
    if all(_weight(piece) >= COMMON for piece in pieces):
        # Short words meet by chance: goOn is not "goon".
        return documents(word) >= (COMMON if any(len(piece) < 3 for piece in pieces) else FAMILIAR)
    return is_known(word) or word in listed()


def _without_echoes(pieces: list[str]) -> list[str]:
    """Drop stutters (b-b-baby) and held endings (you-ou-ou)."""
    last = pieces[-1]
    kept: list[str] = []
    for piece in pieces:
        if kept:
            is_echo = len(piece) < min(5, len(kept[-1])) and kept[-1].endswith(piece)
        else:
            is_echo = len(piece) < min(4, len(last)) and last.startswith(piece)
        if not is_echo or _weight(piece) >= COMMON:
            kept.append(piece)
    return kept


def _with_prefixes(pieces: list[str]) -> list[str]:
    words: list[str] = []
    for piece in pieces:
        prefix = words[-1] if words and words[-1] in _prefixes() else ""
        if prefix and len(piece) > 1 and (is_known(prefix + piece) or (len(piece) > 3 and _weight(piece))):
            words[-1] += piece
        else:
            words.append(piece)
    return words
