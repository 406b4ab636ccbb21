"""Guesses at words that no list names. Each gives text to clean again, or None.

A guess needs the evidence of the language's word counts, and none rewrites a dictionary word.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby, product
from operator import itemgetter

from lnsdb.text.language import Language
from lnsdb.text.memo import Memo
from lnsdb.text.tokens.characters import mend_characters, unaccented

_MOST_STRETCHES = 5
_FIRST_TWO = itemgetter(slice(2))
_TRIPLE = re.compile(r"([a-z])\1\1+")
_DOUBLE = re.compile(r"([a-z])\1")


def is_known(language: Language, word: str) -> bool:
    return language.documents(word) > 0 or language.in_dictionary(word)


def commonest(language: Language, words: Iterable[str], at_least: int) -> str | None:
    best = max(words, key=language.documents, default="")
    return best if language.documents(best) >= at_least else None


def guess(language: Language, word: str) -> str | None:
    """What a lower-case run of letters that is not in the dictionary stands for."""
    if len(word) > language.longest_word:
        return _changed(word, mend_characters(language, _cut_short(word)))
    if not word.isascii():
        return _changed(word, mend_characters(language, unicodedata.normalize("NFC", word))) or _without_accents(
            language, word
        )
    if word.endswith(("in", "ins")) and (restored := _with_g(language, word)):
        return restored
    if vocable := _vocables(language).fullmatch(word):
        return _changed(word, list(language.rewrites["vocables"].values())[(vocable.lastindex or 0) - 1])
    has_double = _DOUBLE.search(word)
    if has_double and _TRIPLE.search(word):
        return _unstretched(language, word)
    if language.documents(word):
        return None
    # Most words that come this far are names or foreign, so a quick test stands before the dearer guesses.
    return (
        _respelled(language, word)
        or (_undoubled(language, word) if has_double else None)
        or (_syllables(language, word) if word[:2] in word[2:] else None)
        or _unglued(language, word)
    )


def with_lost_letters(language: Language, word: str) -> str | None:
    """A word with the letters that its apostrophe stands for: mem'ry, 'magine, lef', hopin'."""
    before, _, after = word.partition("'")
    if before.endswith("in") and not after:
        return _with_marked_g(language, before)
    place = "inside" if before and after else "end" if before else "start"
    if place != "inside" and (language.in_dictionary(before + after) or len(word) < 4):
        return None
    # French and Spanish elide short words: s'il is not "sail".
    is_telling = place != "inside" or len(word) > 5 or len(before) > 2
    lost_letters = language.rewrites["lost_letters"][place].split() if is_telling else []
    words = [before + letters + after for letters in lost_letters]
    if after in ("n", "in") and (restored := _with_ending(language, before, "ing")):
        words.append(restored)
    return commonest(language, words, language.familiar)


def past_tense(language: Language, stem: str) -> str | None:
    """The verb that stem'd stands for, as in lov'd. An everyday word is more often a subject: man'd."""
    verb = _with_ending(language, stem, "ed") if len(stem) > 2 else None
    return (
        verb
        if verb and (language.documents(stem) < language.everyday or language.documents(verb) >= language.common)
        else None
    )


def _changed(word: str, guessed: str) -> str | None:
    return guessed if guessed != word else None


def _with_ending(language: Language, stem: str, ending: str) -> str | None:
    if len(stem) < 2 or not _has_vowel(language, stem):
        return None
    stems = (stem + stem[-1] if language.documents(stem) else stem, stem.removesuffix("e"), stem)
    return next(filter(language.documents, (stem + ending for stem in stems)), None)


def _has_vowel(language: Language, letters: str) -> bool:
    return not set(letters).isdisjoint(language.vowels)


def _with_g(language: Language, word: str) -> str | None:
    stem, _, plural = word.rpartition("in")
    if plural not in ("", "s") or not _has_vowel(language, stem):
        return None
    if is_known(language, f"{stem}ing{plural}"):
        return f"{stem}ing{plural}"
    # The stem may be misspelled too (runin, lovein), but so are many names.
    verb = None if plural or language.documents(word) else _with_ending(language, stem, "ing")
    return verb if verb and language.documents(verb) >= language.common else None


def _with_marked_g(language: Language, word: str) -> str | None:
    """The apostrophe may instead close a quotation, as it does after sin or cabin."""
    if not _has_vowel(language, word[:-2]):
        return None
    if language.in_dictionary(word):
        return word + "g" if language.documents(word + "g") > language.documents(word) / 4 else None
    return _with_g(language, word) or _with_ending(language, word[:-2], "ing") or word + "g"


def _without_accents(language: Language, word: str) -> str | None:
    """Short words need to be common, or much of Spanish and Vietnamese would pass for English."""
    plain = unaccented(word)
    return plain if language.documents(plain) >= (1 if len(plain) > 4 else language.common) and len(plain) > 2 else None


@cache
def _vocables(language: Language) -> re.Pattern[str]:
    return re.compile("|".join(f"({pattern})" for pattern in language.rewrites["vocables"]))


def _unstretched(language: Language, word: str) -> str | None:
    runs = [(letter, len(list(run))) for letter, run in groupby(word)]
    if sum(length > 1 for _, length in runs) > _MOST_STRETCHES:
        return None
    choices = [(letter * 2, letter) if length > 1 else (letter,) for letter, length in runs]
    spellings = ["".join(letters) for letters in product(*choices)]
    # A doubled letter wins a near tie: toooo is "too".
    best = max(spellings, key=lambda spelling: language.documents(spelling) * 1.5 ** len(spelling))
    if len(best) > 1 and language.documents(best):
        return best
    for spelling in reversed(spellings):
        if len(spelling) > 1 and (
            spelling in language.meanings or language.in_dictionary(spelling) or _with_g(language, spelling)
        ):
            return spelling
    return _changed(word, _cut_short(word))


def _cut_short(word: str) -> str:
    """One spelling for all lengths of a stretch."""
    return _TRIPLE.sub(r"\1\1\1", word)


def _undoubled(language: Language, word: str) -> str | None:
    """A held vowel or last letter: heey, youu. Doubled consonants inside are the mark of names."""
    held = [
        double.end() for double in _DOUBLE.finditer(word) if double[1] in language.vowels or double.end() == len(word)
    ]
    shorter = [word[: end - 1] + word[end:] for end in held]
    return commonest(language, shorter, language.common) if shorter and len(word) > 2 else None


def _respelled(language: Language, word: str) -> str | None:
    for written, meant, at_least in _respellings(language)[word[-1]]:
        if word.endswith(written) and len(word) > len(written) + 2:
            respelled = word.removesuffix(written) + meant
            if language.documents(respelled) >= at_least:
                return respelled
    return None


@cache
def _respellings(language: Language) -> Memo[str, list[tuple[str, str, int]]]:
    """The rules for a last letter."""
    rules = [(written, *rule.split()) for written, rule in language.rewrites["respellings"].items()]
    return Memo(lambda last: [(written, meant, int(least)) for written, meant, least in rules if written[-1] == last])


def _syllables(language: Language, word: str) -> str | None:
    period = (word + word).find(word, 1)
    if period < len(word) and word[:period] in language.word_lists["syllables"]:
        return " ".join([word[:period]] * (len(word) // period))
    return None


@cache
def _very_common(language: Language) -> tuple[frozenset[str], Memo[str, list[str]]]:
    """The very common words; and for any three letters, those that a word which starts so may start with."""
    words = [word for word in (language.lexicon / "very_common.tsv").read_text("utf-8").split()[1:] if len(word) > 1]
    alike = {start: list(group) for start, group in groupby(sorted(words, key=_FIRST_TWO), _FIRST_TWO)}
    return frozenset(words), Memo(
        lambda start: [word for word in alike.get(start[:2], ()) if start.startswith(word[:3])]
    )


def _unglued(language: Language, word: str) -> str | None:
    """Two very common words that lost the space between them. Short ones also hide in names: Do-die."""
    words, starting = _very_common(language)
    for first in starting[word[:3]] if len(word) > 4 else ():
        if word.startswith(first) and (second := word[len(first) :]) in words:
            is_doubtful = 2 in (len(first), len(second)) or first[-1] == second[0]
            if not is_doubtful or min(language.documents(first), language.documents(second)) >= language.everyday:
                return f"{first} {second}"
    return None
