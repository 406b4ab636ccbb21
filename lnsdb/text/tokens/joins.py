"""Whether the pieces on either side of a hyphen, a capital or an invisible space are one word."""

import re
from functools import partial

from lnsdb.text.language import Language
from lnsdb.text.tokens.characters import INVISIBLE
from lnsdb.text.tokens.guesses import is_known

_CAPITAL_INSIDE = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=in')(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_HELD_LETTER = re.compile(r"(.)-(?=\1)")


def part_glued(language: Language, text: str) -> list[str]:
    """Part words that a lost line break or an invisible space has joined: homeRain, but not McCoy."""
    if INVISIBLE in text:
        pieces = text.replace(INVISIBLE, " ").split()
        whole = "".join(pieces)
        is_one_word = _is_one_word(language, whole, pieces) or not any(
            len(p) > 1 and _weight(language, p) for p in pieces
        )
        return [word for piece in ([whole] if is_one_word else pieces) for word in part_glued(language, piece)]
    pieces = _CAPITAL_INSIDE.split(text)
    if len(pieces) == 1 or _is_one_word(language, text, pieces):
        return [text]
    is_brand = len(pieces[0]) < 3 and (_weight(language, pieces[0]) < language.everyday or pieces[0] == "i")
    return [text] if is_brand or (text[0].isupper() and language.is_name(text.lower())) else pieces


def part_hyphenated(language: Language, text: str) -> list[str]:
    """Part a lower-case compound. Prefixes, syllables and spelled-out letters are joined instead."""
    pieces = text.split("-")
    if pieces.count(pieces[0]) == len(pieces):
        return pieces
    whole = "".join(pieces)
    if len(whole) == len(pieces) > 2 and is_known(language, whole):
        return [whole]
    if language.documents(whole) >= language.everyday:
        return [whole]
    weakest = min(pieces, key=partial(_weight, language))
    weight = _weight(language, weakest)
    if weight < language.common and (len(weakest) < 5 or not weight):
        held = _HELD_LETTER.sub("", text).replace("-", "")
        joined = max(whole, held, key=partial(_weight, language))
        if (
            (len(weakest) < 4 or not weight)
            and len(joined) > 1
            and _weight(language, joined) > max(weight, language.familiar)
        ):
            return [joined]
        pieces = _without_echoes(language, pieces)
    return _with_prefixes(language, pieces)


def _weight(language: Language, piece: str) -> int:
    """How sure it is that a piece is a word, on the scale of the document counts."""
    word = piece.lower().strip("'")
    if len(word) == 1:
        return language.everyday if word in "ai" else 0
    if "'" in word:
        return (
            language.everyday
            if word in language.meanings or word.endswith("n't")
            else _weight(language, word.partition("'")[0])
        )
    return (
        max(language.documents(word), language.documents(word + "g"))
        if word.endswith("in")
        else language.documents(word)
    )


def _is_one_word(language: Language, whole: str, pieces: list[str]) -> bool:
    word = whole.lower()
    if all(_weight(language, piece) >= language.common for piece in pieces):
        # Short words meet by chance: goOn is not "goon".
        return language.documents(word) >= (
            language.common if any(len(piece) < 3 for piece in pieces) else language.familiar
        )
    return is_known(language, word) or word in language.meanings


def _without_echoes(language: Language, pieces: list[str]) -> list[str]:
    """Drop stutters (b-b-baby) and held endings (you-ou-ou)."""
    last = pieces[-1]
    kept: list[str] = []
    for piece in pieces:
        if kept:
            is_echo = len(piece) < min(5, len(kept[-1])) and kept[-1].endswith(piece)
        else:
            is_echo = len(piece) < min(4, len(last)) and last.startswith(piece)
        if not is_echo or _weight(language, piece) >= language.common:
            kept.append(piece)
    return kept


def _with_prefixes(language: Language, pieces: list[str]) -> list[str]:
    words: list[str] = []
    for piece in pieces:
        prefix = words[-1] if words and words[-1] in language.word_lists["prefixes"] else ""
        if (
            prefix
            and len(piece) > 1
            and (is_known(language, prefix + piece) or (len(piece) > 3 and _weight(language, piece)))
        ):
            words[-1] += piece
        else:
            words.append(piece)
    return words
