"""Words with letters masked, such as f**k."""

import re

from lnsdb.text.language import Language

_MASK = "*#@%$!_-"


def unmask(language: Language, text: str) -> str:
    """Restore each masked word that can be told, and drop the others. Stars round a word are no mask."""
    return re.sub(
        r"(?:(?<=\w)'[A-Za-z]+)|([A-Za-z*#@%$!_-]+)",
        lambda run: _unmasked(language, run[1]) if run[1] else run[0],
        text,
    )


def _unmasked(language: Language, run: str) -> str:
    mask = run.lower()
    pieces = re.findall("[a-z]+", mask)
    if not pieces or run.isalpha() or mask in language.meanings:
        return run
    if re.fullmatch(r"\*{3,}(?:ing?|e[drs]|ers)", mask):
        # Only an ending shows.
        return " "
    all_words = all(_is_word(language, piece) for piece in pieces)
    # A word between marks, or with one star for a footnote.
    if all_words and (mask[0] in _MASK or mask.count("*") <= mask.endswith("*")) and len(pieces[0]) > 1:
        return run
    if (not all_words or "*" in mask or "$" in mask) and (word := _fitting_word(language, mask)):
        return word
    if "*" not in mask:
        return mask.replace("$", "s") if "$" in mask and not all_words else run
    if "-" in mask.strip("-"):
        return "-".join(_unmasked(language, piece) for piece in run.split("-"))
    is_starred = re.fullmatch(r"\*{1,2}[a-z]+\**|[a-z]{4,}\*{1,2}", mask)
    return run if is_starred or (all_words and (len(pieces) > 1 or len(pieces[0]) > 2)) else " "


def _is_word(language: Language, letters: str) -> bool:
    return letters in ("a", "i") or language.documents(letters) >= (
        language.familiar if len(letters) > 2 else language.everyday
    )


def _fitting_word(language: Language, mask: str) -> str | None:
    if len(mask) > language.longest_word or (len(mask) < 4 and "-" in mask):
        return None
    fits = [word for word in language.word_lists["masked"] if len(word) == len(mask) and _fits(mask, word)]
    if mask[0] in _MASK:
        return fits[0] if len(fits) == 1 else None
    if not fits and (ends := re.fullmatch(r"([a-z]+)\*+([a-z]+)", mask)):
        # People do not count their stars.
        fits = [word for word in language.word_lists["masked"] if word.startswith(ends[1]) and word.endswith(ends[2])]
    return fits[0] if fits else None


def _fits(mask: str, word: str) -> bool:
    return all(shown == letter or shown in _MASK for shown, letter in zip(mask, word, strict=True))
