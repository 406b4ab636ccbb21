"""Whether the pieces on either side of a hyphen, a capital or an invisible space are one word."""

import re

from lnsdb.text.characters import INVISIBLE
from lnsdb.text.guesses import COMMON, EVERYDAY, FAMILIAR, documents, is_known
from lnsdb.text.lexicon import is_name
from lnsdb.text.word_rules import listed, word_list

_CAPITAL_INSIDE = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=in')(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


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
    if all(piece == pieces[0] for piece in pieces):
        return pieces
    whole = "".join(pieces)
    if len(whole) == len(pieces) > 2 and is_known(whole):
        return [whole]
    weakest = min(pieces, key=_weight)
    if _weight(weakest) < COMMON and (len(weakest) < 4 or not _weight(weakest)):
        held = re.sub(r"(.)(?:-\1)+", r"\1", text).replace("-", "")
        joined = max(whole, held, key=_weight)
        if len(joined) > 1 and _weight(joined) > max(_weight(weakest), FAMILIAR):
            return [joined]
    return _with_prefixes(_without_echoes(pieces))


def _weight(piece: str) -> int:
    """How sure it is that a piece is a word, on the scale of SUBTLEX's counts."""
    word = piece.lower().strip("'")
    if len(word) == 1:
        return EVERYDAY if word in "ai" else 0
    if word.endswith("in"):
        return max(documents(word), documents(word + "g"))
    if "'" in word:
        return EVERYDAY if word in listed() or word.endswith("n't") else _weight(word.partition("'")[0])
    return documents(word)


def _is_one_word(whole: str, pieces: list[str]) -> bool:
    word = whole.lower()
    if all(_weight(piece) >= COMMON for piece in pieces):
        return documents(word) >= COMMON
    return is_known(word) or word in listed()


def _without_echoes(pieces: list[str]) -> list[str]:
    """Drop stutters (b-b-baby) and held endings (you-ou-ou)."""
    is_fragment = [len(piece) < 5 and _weight(piece) < COMMON for piece in pieces]
    last = pieces[-1]
    kept: list[str] = []
    for piece, fragment in zip(pieces, is_fragment, strict=True):
        is_stutter = not kept and len(piece) < min(4, len(last)) and last.startswith(piece)
        is_held = bool(kept) and kept[-1] != piece and kept[-1].endswith(piece)
        if not (fragment and (is_stutter or is_held)):
            kept.append(piece)
    return kept


def _with_prefixes(pieces: list[str]) -> list[str]:
    words: list[str] = []
    for piece in pieces:
        after_prefix = bool(words) and words[-1] in word_list("prefixes")
        if (
            after_prefix
            and len(piece) > 1
            and (is_known(words[-1] + piece) or (len(piece) > 3 and _weight(piece)))
        ):
            words[-1] += piece
        else:
            words.append(piece)
    return words
