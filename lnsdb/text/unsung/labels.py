"""Tells section labels, speakers' names and stage directions from sung words that look like them.

A piece of text is judged by its shape: one letter for each word, naming its class.
"""

import re
from functools import cache
from string import ascii_lowercase

from lnsdb.text.language import Language
from lnsdb.text.unsung.rulebook import vocabulary

_CLASSES = {
    "section": "S",
    "sung_section": "A",
    "weak_section": "B",
    "qualifier": "Q",
    "instrument": "G",
    "numeral": "N",
    "number": "n",
    "repeat": "R",
    "after_repeat": "T",
    "direction": "D",
    "credit": "K",
    "note": "E",
    "role": "V",
    "personal": "P",
    "common": "p",
    "determiner": "d",
    "linking": "f",
}
# Besides those: X is a repeat mark, I the word "I", w any other word, and ":" and "-" stand for themselves.
_PARTS = re.compile(
    r"[^\W\d_x]++(?:['’.$]?[^\W\d_]++)*+|[x×] ?\d++|x[^\W\d_]*+"
    r"|\d++(?: ?[x×](?:'?s)?\b| (?:times|veces|vezes|fois|volte|mal)\b|st\b|nd\b|rd\b|th\b)?"
    r"|[:：]|(?<!\w)[-–—]|[-–—](?!\w)"
)
_LABEL = re.compile(
    r"-*(?:[QGDN]*S[QGDNnXSABITRdf-]*|[QGDN]*A[QGDNnXSABIR-]*|[QN]*R[QGDNnXSABITRVdf-]*"
    r"|[QGD]+B[NX]*|B[NIX]+|B[n]?(?=:))(?<![df]):?[RXN-]*"
)
_NOTE_START = re.compile(r"-*(?:[QGDN]*(?:S|[ABR][NnXSA:-]|[AB]I(?![wp]))|.?K(?!P)|[^PI]*:|[NXI:-]*$)")
_LONGEST_LABEL = 300


@cache
def _classes(language: Language) -> dict[str, str]:
    classes = {word: letter for name, letter in reversed(_CLASSES.items()) for word in vocabulary(language, name)}
    return classes | {"i": "I", ":": ":", "：": ":", "-": "-", "–": "-", "—": "-"}


def shape(language: Language, text: str) -> str:
    classes = _classes(language)
    return "".join([classes.get(part) or _other_class(language, part) for part in _PARTS.findall(text.lower())])


def _other_class(language: Language, part: str) -> str:
    if part.isalpha():
        return "w"
    if part.isdigit():
        return "N"
    if part[0].isdigit():
        return "Q" if part.endswith(("st", "nd", "rd", "th")) else "X"
    if part[-1].isdigit():
        return "X"
    return "P" if _classes(language).get(part.replace("’", "'").partition("'")[0]) in ("P", "I") else "w"


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)?", text)


def is_capitalised(language: Language, text: str) -> bool:
    """Whether every word has a capital, but for those that join names. Scripts without case do."""
    joining = vocabulary(language, "joining")
    return not any(word[0].islower() and word not in joining for word in re.findall(r"\w[^\s,/&(+]*", text))


def is_title_case(text: str) -> bool:
    """Whether the text could be a heading: nearly all its longer words have a capital."""
    words = re.findall(r"[^\W\d_]{4,}", text)
    return bool(words) and 4 * sum(map(str.islower, words)) <= len(words)


def is_personal(letters: str) -> bool:
    """Whether a shape has a word like "you", which shows that somebody is singing."""
    return "P" in letters or "I" in letters


def are_names(language: Language, text: str) -> bool:
    letters = shape(language, text)
    return is_capitalised(language, text) and not is_personal(letters) and bool(letters.strip("pdfTBNn:-"))


def has_name(language: Language, text: str) -> bool:
    """Whether any word is a name or unknown, whatever its case."""
    return any(
        language.is_name(word) or not language.in_dictionary(word) for word in re.findall(r"[^\W\d_]{2,}", text.lower())
    )


def _is_label(text: str, letters: str) -> bool:
    if not _LABEL.fullmatch(letters):
        return False
    # "Solo, solo" is sung.
    words = words_of(text.lower()) if "S" not in letters and len(letters) > 1 else []
    return len(words) == len(set(words)) and not re.match(r"-*[QGDN]*S.*f[^TSAB]", letters)


def is_label(language: Language, found: re.Match[str]) -> bool:
    """Whether the match is a label and nothing else: "Verse 2", "Repeat chorus to fade"."""
    return _is_label(found[0], shape(language, found[0]))


def is_label_with_performers(language: Language, found: re.Match[str]) -> bool:
    """Whether a line is a label, alone or with names: "Hook: Ana & Bo", "Ana - Verse 2"."""
    return len(found[0]) <= _LONGEST_LABEL and _is_label_with_performers(language, found[0])


def _is_label_with_performers(language: Language, text: str) -> bool:
    letters = shape(language, text)
    if _is_label(text, letters):
        return True
    if len(letters) > 14 or not letters.strip("wpdfPIETn-:"):
        return False
    first, *rest = re.split(r"[:：(]|\s[-–—]+\s|(?<=\d)\s(?=[A-Z])", text.lstrip("({*"), maxsplit=1)
    if not rest:
        return False
    if _is_label(first, shape(language, first) + ":" * (":" in text)):
        return are_names(language, rest[0])
    return bool(re.fullmatch(r"Q*(?:S[NnX]*|A[NnX]+):?", shape(language, rest[0]))) and are_names(language, first)


def _is_echo(found: re.Match[str]) -> bool:
    """Whether a bracket repeats the words just before it."""
    before = found.string[max(0, found.start() - 60) : found.start()].lower()
    inside = found[0][1:-1].lower().strip(" !?.,")
    return len(inside) > 1 and not before.rstrip().endswith(("]", ")")) and f" {inside}" in f" {before}"


def is_direction(language: Language, found: re.Match[str]) -> bool:
    """Round brackets and stars mostly hold sung words. Whether this pair holds none."""
    inside = found[0][1:-1]
    letters = shape(language, inside)
    if not letters.strip("wpdfPIETn-") or _is_echo(found):
        return False
    if letters.endswith(":") and are_names(language, inside):
        return True
    if re.fullmatch(r"[QGTNVf-]*[DX][QGDBTNXV-]*:?", letters) or _is_label_with_performers(language, inside):
        return True
    if is_personal(letters):
        return False
    if re.match(r"[^d]*S(?!f)|[QGDN]*R.*[SXD]", letters):
        return True
    return found[0][0] != "(" and "D" in letters


def is_note(language: Language, found: re.Match[str]) -> bool:
    """Square and curly brackets mostly hold an editor's note. Whether this pair holds no sung aside."""
    inside = found[0][1:-1].strip()[:_LONGEST_LABEL]
    letters = shape(language, inside)
    if _NOTE_START.match(letters) or len(inside) == 1 or inside[0] == "*" or inside[-1] == ":":
        return True
    if '"' in inside and not inside.startswith('"'):
        # A title in quotes may hold any word.
        introduction = shape(language, inside.partition('"')[0])
        if "p" not in introduction and not is_personal(introduction):
            return True
    if _is_echo(found):
        return False
    if is_personal(letters):
        return "S" in letters
    if re.search(r"[SDKERG]|(?<!d)A(?!f)|^[QG]*B[TNn]*$", letters) or are_names(language, inside):
        return True
    if "p" in letters or "f" in letters:
        return False
    alone = len(found[0]) == len(found.string)
    return (alone and (len(letters) == 1 or "V" in letters or "X" in letters)) or has_name(language, inside)


def is_speaker(language: Language, found: re.Match[str]) -> bool:
    """Whether the words before a colon say who sings next: "Ana & Bo:", "Spoken:"."""
    text = found[0]
    letters = shape(language, text).rstrip(":")
    if re.fullmatch(r"[QNnT]*[VD][VDNnT]*", letters):
        return True
    if is_personal(letters) or "p" in letters or "fd" in letters or not are_names(language, text):
        return False
    # A capital proves little at the start of a line, and "Warning: thin ice" is sung.
    alone = found.end() == len(found.string)
    return has_name(language, text) or (alone and not text.endswith(("ing:", "in':")))


def follows_no_determiner(language: Language, found: re.Match[str]) -> bool:
    """Whether a label inside a line is not a sung noun, as in "the chorus" or "my first verse"."""
    before = found.string[max(0, found.start() - 30) : found.start()]
    determiners = "|".join(vocabulary(language, "before_a_noun"))
    return not re.search(rf"(?i)\b(?:{determiners})\s$", before)


def spells_nothing(language: Language, found: re.Match[str]) -> bool:
    """Whether a line of chords cannot be sung letters or words: "A B C", "B A D", "Am"."""
    chords = re.findall(r"[A-G][^\s|]*", found[0])
    if set(chords) <= {"A", "Am", "Em", "Ab", "Eb"} and len(set(chords)) < 2:
        return False
    letters = "".join(chords).lower()
    if len(letters) > len(chords) or "  " in found[0] or "|" in found[0] or len(chords) == 1:
        return True
    return not (letters in ascii_lowercase or len(set(letters)) == 1 or language.in_dictionary(letters))
