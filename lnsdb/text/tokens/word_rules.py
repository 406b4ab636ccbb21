"""The rules in data/rules/words, each file read when it is first needed."""

from functools import cache

from lnsdb.resources import DATA
from lnsdb.text.lexicon import LEXICON

WORD_RULES = DATA / "rules" / "words"
# Where two lists name one word, the later wins.
LEXICON_LISTS = ("accents", "misspellings", "british")
RULE_LISTS = ("contractions", "dropped_letters", "abbreviations", "informal")


@cache
def rewrites(name: str) -> dict[str, str]:
    """A file of lines such as `cuz coz -> because`, as what is written -> what is meant."""
    rules = (line.split("->") for line in _lines(name))
    return {form: meant.strip() for forms, meant in rules for form in forms.split()}


@cache
def word_list(name: str) -> tuple[str, ...]:
    """A file of words, in its order."""
    return tuple(" ".join(_lines(name)).split())


@cache
def listed() -> dict[str, str]:
    """Every listed form with what it means. A form that means itself is kept from all guesses."""
    meanings: dict[str, str] = {}
    for name in LEXICON_LISTS:
        cells = (LEXICON / f"{name}.tsv").read_text("utf-8").replace("\t", "\n").splitlines()
        meanings.update(zip(cells[2::2], cells[3::2], strict=True))
    for name in RULE_LISTS:
        meanings.update(rewrites(name))
    meanings.update((word, word) for word in word_list("kept"))
    return meanings


def _lines(name: str) -> list[str]:
    lines = (WORD_RULES / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
