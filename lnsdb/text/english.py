"""English. data/lexicon/README.md gives the origins and licences of its lists."""

from lnsdb.resources import DATA
from lnsdb.text.language import Language

# Raise this, and rebuild data/calibration, whenever a change gives any text other words.
RULES_VERSION = 2

ENGLISH = Language(
    lexicon=DATA / "lexicon",
    rules=DATA / "rules",
    frequencies_file=DATA / "lexicon" / "subtlex.tsv",
    frequencies_name="SUBTLEX-US",
    document_total=8388,
    familiar=20,
    common=300,
    everyday=4000,
    longest_word=45,
    vowels="aeiouy",
    ampersand="and",
    # Halves of contractions that SUBTLEX counts as words (Ellis et al. 2015, footnote 5).
    contraction_stubs=frozenset({"d", "s", "m", "t", "ll", "re", "don", "gonna", "wanna", "couldn", "didn", "doesn"}),
    spelling_lists=("accents", "misspellings", "british"),
    rule_lists=("contractions", "dropped_letters", "abbreviations", "informal"),
)
