"""One raw token to the words that it stands for (Ellis et al. 2015, section 3.3).

Whatever a rule gives is cleaned again, so every word that comes out cleans to itself.
docs/cleaning.md describes the rules; data/rules/words holds them.
"""

import re
from collections.abc import Callable, Sequence

from lnsdb.text.language import Language
from lnsdb.text.tokens import guesses
from lnsdb.text.tokens.characters import INVISIBLE, mend_characters
from lnsdb.text.tokens.joins import part_glued, part_hyphenated
from lnsdb.text.tokens.masks import unmask

Words = tuple[str, ...]

_PUNCTUATION = ',.!?";:()[]'
# The signs of a mask or a mistyped apostrophe.
_ODD_MARK = re.compile(r"""[*#@%$_!?";`\\]|--|^[a-zA-Z]{1,2}-[a-z]{1,4}(?![a-z-])""")
_MISTYPED_APOSTROPHE = re.compile(r"""`|\\'|(?<=[A-Za-z])[?";](?=(?:t|s|m|d|ll|re|ve)\b)""")
_INITIALS = re.compile(r"(?<![\w'])[A-Za-z](?:\.[A-Za-z](?![A-Za-z]))+")
# Letters, digits and apostrophes, with single hyphens inside. Beyond ASCII only letters are left.
_RUN = re.compile(r"[^\0-&(-/:-@[-`{-\x7f]+(?:-[^\0-&(-/:-@[-`{-\x7f]+)*")


def clean_token(language: Language, token: str) -> Words:
    """The lower-case words of one token, which is a run of text between white space."""
    text = token.strip(_PUNCTUATION)
    if not text.isascii():
        text = mend_characters(language, token).strip(_PUNCTUATION)
    lower = text.lower()
    if text.isalpha():
        is_plain = text == lower or (text.istitle() and text not in language.meanings)
        return _clean_word(language, lower) if is_plain else _clean_run(language, text)
    if lower in language.meanings:
        return _clean_word(language, lower)
    if _ODD_MARK.search(text):
        text = unmask(language, _MISTYPED_APOSTROPHE.sub("'", text))
    if "." in text:
        text = _INITIALS.sub(lambda initials: initials[0].replace(".", "").lower(), text)
    return _each(language, _clean_run, _RUN.findall(text.replace("&", f" {language.ampersand} ")))


def _each(language: Language, clean: Callable[[Language, str], Words], pieces: Sequence[str]) -> Words:
    if len(pieces) == 1:
        return clean(language, pieces[0])
    return tuple([word for piece in pieces for word in clean(language, piece)])


def _clean_run(language: Language, run: str) -> Words:
    """The words of a run of letters, digits, apostrophes and hyphens, in its own case."""
    lower = run.lower()
    if INVISIBLE in run or (run[1:] != lower[1:] and not run.istitle() and not run.isupper()):
        parted = "-".join([" ".join(part_glued(language, piece)) for piece in run.split("-")])
        return _each(language, _clean_compound, parted.lower().split())
    if "-" in run:
        return _clean_compound(language, lower)
    return _clean_word(language, run if run in language.meanings else lower)


def _clean_compound(language: Language, text: str) -> Words:
    if "-" not in text or text in language.meanings:
        return _clean_word(language, text)
    return _each(language, _clean_word, part_hyphenated(language, text))


def _clean_word(language: Language, word: str) -> Words:
    """The words of a lower-case run of letters, digits and apostrophes."""
    meant = language.meanings.get(word)
    if meant is None:
        if not word.isalpha():
            if re.search("[0-9]", word):
                return _each(language, _clean_word, _without_numerals(language, word))
            if "'" in word:
                return _each(language, _clean_word, _without_apostrophes(language, word))
            if not word[:1].isalpha():
                # Marks with no letter before them.
                return _each(language, _clean_word, re.findall(r"\w.*", word))
        meant = None if word in language.dictionary else guesses.guess(language, word)
    if meant is None or meant == word:
        return (word,)
    return _each(language, _clean_word, meant.replace("-", " ").split())


def _without_numerals(language: Language, word: str) -> list[str]:
    """Numerals are not words, and nor are their endings and units: 21st, 80s, 9mm."""
    if word.count("0") < len(word) and language.documents(word.replace("0", "o")) >= language.common and word[0] != "0":
        return [word.replace("0", "o")]
    pieces = re.split("[0-9]+", word)
    return [
        piece
        for piece in pieces
        if len(piece) > 2 or (language.documents(piece) >= language.everyday and piece != "am")
    ]


def _without_apostrophes(language: Language, word: str) -> list[str]:
    """Take one step towards a word without apostrophes, which may also be quotation marks."""
    if len(word) > language.longest_word:
        return word.split("'")
    if "''" in word:
        return [word.replace("''", "'")]
    bare = word.strip("'")
    if bare != word:
        if word[0] == word[-1] or bare in language.meanings or "'" in bare:
            return [bare]
        return [guesses.with_lost_letters(language, word) or bare]
    stem, _, last = word.rpartition("'")
    if last == "d" and (verb := guesses.past_tense(language, stem)):
        return [verb]
    for ending, meant in language.rewrites["endings"].items():
        if word.endswith(ending) and (ending != "n't" or _is_word(language, word[:-3])):
            return [word.removesuffix(ending), *meant.split()]
    joined = word.replace("'", "")
    if joined in language.meanings:
        return [joined]
    if restored := guesses.with_lost_letters(language, word):
        return [restored]
    pieces = word.split("'")
    if not language.documents(joined) >= language.common and all(_is_word(language, piece) for piece in pieces):
        return pieces
    return [joined]


def _is_word(language: Language, piece: str) -> bool:
    is_common = max(language.documents(piece), language.documents(piece + "g")) >= language.common and len(piece) > 1
    return is_common or piece in ("a", "i", "n") or (len(piece) > 2 and piece in language.meanings)
