"""Guesses at words that no list names. Each gives text to clean again, or None.

A guess needs the evidence of the bundled SUBTLEX counts, and none rewrites a dictionary word.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby, product

from lnsdb.text.characters import as_latin, unaccented
from lnsdb.text.lexicon import in_dictionary, subtlex
from lnsdb.text.word_rules import listed, rewrites, word_list

# No English word is longer. The limit keeps every guess in constant time.
LONGEST_WORD = 45
# How many of SUBTLEX's 8,388 films and episodes use a word that is...
FAMILIAR = 20
COMMON = 300
VERY_COMMON = 1000
EVERYDAY = 4000

_MOST_STRETCHES = 5
_TRIPLE = re.compile(r"([a-z])\1\1+")
_DOUBLE = re.compile(r"([aeiouy])\1|([a-z])\2$")


def documents(word: str) -> int:
    """How many of SUBTLEX's films and episodes use a word."""
    return subtlex().find(word) or 0


def is_known(word: str) -> bool:
    return documents(word) > 0 or in_dictionary(word)


def commonest(words: Iterable[str], at_least: int) -> str | None:
    best = max(words, key=documents, default="")
    return best if documents(best) >= at_least else None


def guess(word: str) -> str | None:
    """What a lower-case run of letters that is not in the dictionary stands for."""
    if len(word) > LONGEST_WORD:
        shorter = _TRIPLE.sub(r"\1\1\1", word)
        return shorter if shorter != word else _changed(word, as_latin(word))
    if not word.isascii():
        return _changed(word, as_latin(unicodedata.normalize("NFC", word))) or _without_accents(word)
    if "in" in word and (restored := _with_g(word)):
        return restored
    if vocable := _vocables().fullmatch(word):
        return _changed(word, list(rewrites("vocables").values())[(vocable.lastindex or 0) - 1])
    if _TRIPLE.search(word):
        return _unstretched(word)
    if documents(word):
        return None
    if word.endswith("in") and (restored := _with_ending(word[:-2], "ing")) and documents(restored) >= COMMON:
        return restored
    return _respelled(word) or _undoubled(word) or _syllables(word) or _unglued(word)


def with_lost_letters(word: str) -> str | None:
    """A word with the letters that its apostrophe stands for: mem'ry, 'magine, lef', hopin'."""
    before, _, after = word.partition("'")
    if before.endswith("in") and not after:
        return _with_marked_g(before)
    place = "inside" if before and after else "end" if before else "start"
    if place != "inside" and (in_dictionary(before + after) or len(word) < 4):
        return None
    # French and Spanish elide short words: s'il is not "sail".
    is_telling = place != "inside" or len(word) > 5 or len(before) > 2
    lost_letters = rewrites("lost_letters")[place].split() if is_telling else []
    words = [before + letters + after for letters in lost_letters]
    if after in ("n", "in") and (restored := _with_ending(before, "ing")):
        words.append(restored)
    return commonest(words, FAMILIAR)


def past_tense(stem: str) -> str | None:
    """The verb that stem'd stands for, as in lov'd. An everyday word is a subject: you'd."""
    return None if documents(stem) >= EVERYDAY or len(stem) < 3 else _with_ending(stem, "ed")


def _changed(word: str, guessed: str) -> str | None:
    return guessed if guessed != word else None


def _with_ending(stem: str, ending: str) -> str | None:
    if len(stem) < 2 or not _has_vowel(stem):
        return None
    stems = (stem + stem[-1] if documents(stem) else stem, stem.removesuffix("e"), stem)
    return next(filter(documents, (stem + ending for stem in stems)), None)


def _has_vowel(letters: str) -> bool:
    return not set(letters).isdisjoint("aeiouy")


def _with_g(word: str) -> str | None:
    stem, _, plural = word.rpartition("in")
    if plural not in ("", "s"):
        return None
    restored = f"{stem}ing{plural}"
    return restored if _has_vowel(stem) and is_known(restored) else None


def _with_marked_g(word: str) -> str | None:
    """The apostrophe may instead close a quotation, as it does after sin or cabin."""
    if not _has_vowel(word[:-2]):
        return None
    if in_dictionary(word):
        return word + "g" if documents(word + "g") > documents(word) / 4 else None
    return _with_g(word) or _with_ending(word[:-2], "ing") or word + "g"


def _without_accents(word: str) -> str | None:
    """Short words need to be common, or much of Spanish and Vietnamese would pass for English."""
    plain = unaccented(word)
    return plain if documents(plain) >= (1 if len(plain) > 4 else COMMON) and len(plain) > 2 else None


@cache
def _vocables() -> re.Pattern[str]:
    return re.compile("|".join(f"({pattern})" for pattern in rewrites("vocables")))


def _unstretched(word: str) -> str | None:
    runs = [(letter, len(list(run))) for letter, run in groupby(word)]
    if sum(length > 1 for _, length in runs) > _MOST_STRETCHES:
        return None
    choices = [(letter * 2, letter) if length > 1 else (letter,) for letter, length in runs]
    spellings = ["".join(letters) for letters in product(*choices)]
    # A doubled letter wins a near tie: toooo is "too".
    best = max(spellings, key=lambda spelling: documents(spelling) * 1.5 ** len(spelling))
    if len(best) > 1 and documents(best):
        return best
    for spelling in reversed(spellings):
        if len(spelling) > 1 and (spelling in listed() or in_dictionary(spelling) or _with_g(spelling)):
            return spelling
    return _changed(word, _TRIPLE.sub(r"\1\1\1", word))


def _undoubled(word: str) -> str | None:
    doubles = _DOUBLE.finditer(word)
    shorter = [word[: double.start()] + word[double.start() + 1 :] for double in doubles]
    return commonest(shorter, COMMON) if shorter and len(word) > 2 else None


@cache
def _respellings() -> list[tuple[str, str, int]]:
    return [
        (written, rule.split()[0], int(rule.split()[1])) for written, rule in rewrites("respellings").items()
    ]


def _respelled(word: str) -> str | None:
    for written, meant, at_least in _respellings():
        if word.endswith(written) and len(word) > len(written) + 2:
            respelled = word.removesuffix(written) + meant
            if documents(respelled) >= at_least:
                return respelled
    return None


def _syllables(word: str) -> str | None:
    period = (word + word).find(word, 1)
    if period < len(word) and word[:period] in word_list("syllables"):
        return " ".join([word[:period]] * (len(word) // period))
    return None


def _unglued(word: str) -> str | None:
    """Two very common words that lost the space between them. Short ones also hide in names: Do-die."""
    find = subtlex().find
    for cut in range(2, len(word) - 1):
        first = find(word[:cut])
        if first and first >= VERY_COMMON and (second := find(word[cut:])):
            shorter = min(cut, len(word) - cut)
            needed = EVERYDAY if shorter == 2 or word[cut - 1] == word[cut] else VERY_COMMON
            if min(first, second) >= needed and len(word) > 4:
                return f"{word[:cut]} {word[cut:]}"
    return None
