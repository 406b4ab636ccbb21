"""Mend a token's characters, so that only letters, marks and ASCII are left."""

import re
import unicodedata
from functools import cache

from lnsdb.text.language import Language
from lnsdb.text.memo import Memo

# Stands for any character that has no width, and so may or may not part two words.
INVISIBLE = "\u200b"

_SOFT_HYPHEN = "\xad"
_BEYOND_LATIN = "\u0250"
_LOST = "\ufffd"
# The first two bytes of a UTF-8 character, read as Windows-1252, Latin-1 or Mac Roman. Lower-case
# letters alone never match, so a cleaned word is not mended twice.
_MOJIBAKE = "[Â-ÅÎ-Ñ][\x80-¿ŒœŠšŸŽžƒˆ˜–-›€™]|[âãðï][\x80-©«-´¶-¹»-¿Ÿ–-›€™]|‚Ä|√[°-º†]"
# An apostrophe that lost some of its bytes, beyond ftfy's repair.
_LOST_APOSTROPHE = r"(?i)(?:(?<=[a-z]{2})|(?<=\bi))(?:â€?|\ufffd{1,3})(?=(?:t|s|m|d|ll|re|ve)\b)"


@cache
def _plain_characters(language: Language) -> Memo[int, str]:
    """A table for str.translate that learns each character when it first meets it."""
    return Memo(lambda code: _plain(language, chr(code)))


def mend_characters(language: Language, token: str) -> str:
    """Undo mojibake, and make apostrophes, hyphens, spaces and styled or look-alike letters plain."""
    plain = token.replace("’", "'")
    if plain.isascii():
        return plain
    if re.search(_MOJIBAKE, token):
        import ftfy

        token = ftfy.fix_encoding(token)
    if "â" in token or _LOST in token:
        token = re.sub(_LOST_APOSTROPHE, "'", token).replace("â€œ", " ").replace("â€", " ")
    return _as_latin(language, token.translate(_plain_characters(language)))


def _as_latin(language: Language, text: str) -> str:
    """Read look-alike letters as Latin, unless the text is really in another script."""
    if text.isascii() or max(text) < _BEYOND_LATIN or not re.search("[A-Za-z]", text):
        return text
    latin = text.translate(str.maketrans(language.rewrites["look_alikes"]))
    return latin if max(latin.replace(INVISIBLE, "")) < _BEYOND_LATIN else text


def unaccented(word: str) -> str:
    """A word without the accents of Latin letters."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def _plain(language: Language, character: str) -> str:
    if character in language.rewrites["characters"]:
        return language.rewrites["characters"][character]
    if character.isascii():
        return character
    if "\x80" <= character <= "\x9f":
        # Windows-1252 that was read as Latin-1.
        return character.encode("latin-1").decode("cp1252", "ignore").translate(_plain_characters(language))
    name = unicodedata.name(character, "")
    category = unicodedata.category(character)
    if character == _SOFT_HYPHEN or category == "Me" or "VARIATION SELECTOR" in name:
        return ""
    if category == "Cf":
        return INVISIBLE
    if category[0] not in "LM" or name.endswith("FILLER"):
        return " "
    usual = unicodedata.normalize("NFKC", character)
    return usual if usual == character else usual.translate(_plain_characters(language))
