"""One raw token to the words that it stands for (Ellis et al. 2015, section 3.3).

Whatever a rule gives is cleaned again, so every word that comes out cleans to itself.
docs/cleaning.md describes the rules; data/rules/words holds them.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from lnsdb.text import guesses
from lnsdb.text.characters import mend_characters
from lnsdb.text.guesses import COMMON, EVERYDAY, LONGEST_WORD, documents
from lnsdb.text.joins import part_glued, part_hyphenated
from lnsdb.text.lexicon import in_dictionary
from lnsdb.text.masks import unmask
from lnsdb.text.word_rules import listed, rewrites

Words = tuple[str, ...]

_PUNCTUATION = ',.!?";:()[]'
_REMEMBERED_WORDS = 2**18
_MASK_SIGN = re.compile(r"[*#@%$_]|--|(?<![A-Za-z])[A-Za-z]{1,2}-[a-z]{1,4}(?![a-z-])")
_INITIALS = re.compile(r"(?<![\w'])[A-Za-z](?:\.[A-Za-z](?![A-Za-z]))+")
# Letters, digits and apostrophes, with single hyphens inside. Beyond ASCII only letters are left.
_RUN = re.compile(r"[^\0-&(-/:-@[-`{-\x7f]+(?:-[^\0-&(-/:-@[-`{-\x7f]+)*")


def clean_token(token: str) -> Words:
    """The lower-case words of one token, which is a run of text between white space."""
    text = token.strip(_PUNCTUATION)
    if not text.isascii() or "`" in text:
        text = mend_characters(token).strip(_PUNCTUATION)
    if text.isalpha():
        if text.islower():
            return _clean_word(text)
        if text.istitle():
            return _clean_word(text if text in listed() else text.lower())
        return _clean_word(text.lower()) if text.isupper() else _clean_run(text)
    lower = text.lower()
    if lower in listed() or (text[1:] == lower[1:] and text.replace("'", "").isalpha()):
        return _clean_word(lower)
    if _MASK_SIGN.search(text):
        text = unmask(text)
    if "." in text:
        text = _INITIALS.sub(lambda initials: initials[0].replace(".", "").lower(), text)
    return _each(_clean_run, _RUN.findall(text.replace("&", " and ").replace("\\'", "'")))


def _each(clean: Callable[[str], Words], pieces: Iterable[str]) -> Words:
    words: list[str] = []
    for piece in pieces:
        words += clean(piece)
    return tuple(words)


def _clean_run(run: str) -> Words:
    lower = run.lower()
    if run[1:] == lower[1:] and run.isascii():
        return _clean_compound(lower)
    parted = "-".join([" ".join(part_glued(piece)) for piece in run.split("-")])
    return _each(_clean_compound, parted.lower().split())


def _clean_compound(text: str) -> Words:
    if "-" not in text or text in listed():
        return _clean_word(text)
    return _each(_clean_word, part_hyphenated(text))


@lru_cache(maxsize=_REMEMBERED_WORDS)
def _clean_word(word: str) -> Words:
    """The words of a lower-case run of letters, digits and apostrophes."""
    meant = listed().get(word)
    if meant is None:
        if not word.isalpha():
            if re.search("[0-9]", word):
                return _each(_clean_word, _without_numerals(word))
            if "'" in word:
                return _each(_clean_word, _without_apostrophes(word))
            if not word[:1].isalpha():
                return _each(_clean_word, re.findall(r"\w.*", word))
        meant = None if in_dictionary(word) else guesses.guess(word)
    if meant is None or meant == word:
        return (word,)
    return _each(_clean_word, meant.replace("-", " ").split())


def _without_numerals(word: str) -> list[str]:
    """Numerals are not words, and nor are their endings and units: 21st, 80s, 9mm."""
    if word.count("0") < len(word) and documents(word.replace("0", "o")) >= COMMON and word[0] != "0":
        return [word.replace("0", "o")]
    pieces = re.split("[0-9]+", word)
    return [piece for piece in pieces if len(piece) > 2 or (documents(piece) >= EVERYDAY and piece != "am")]


def _without_apostrophes(word: str) -> list[str]:
    """Take one step towards a word without apostrophes, which may also be quotation marks."""
    if len(word) > LONGEST_WORD:
        return word.split("'")
    if "''" in word:
        return [word.replace("''", "'")]
    bare = word.strip("'")
    if bare != word:
        if word[0] == word[-1] or bare in listed() or "'" in bare:
            return [bare]
        return [guesses.with_lost_letters(word) or bare]
    stem, _, last = word.rpartition("'")
    if last == "d" and (verb := guesses.past_tense(stem)):
        return [verb]
    for ending, meant in rewrites("endings").items():
        if word.endswith(ending) and (ending != "n't" or _is_word(word[:-3])):
            return [word.removesuffix(ending), *meant.split()]
    joined = word.replace("'", "")
    if joined in listed():
        return [joined]
    if restored := guesses.with_lost_letters(word):
        return [restored]
    pieces = word.split("'")
    if not documents(joined) >= COMMON and all(map(_is_word, pieces)):
        return pieces
    return [joined]


def _is_word(piece: str) -> bool:
    is_common = max(documents(piece), documents(piece + "g")) >= COMMON and len(piece) > 1
    return is_common or piece in ("a", "i", "n") or (len(piece) > 2 and piece in listed())
