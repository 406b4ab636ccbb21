"""Strings to words. No database."""

from lnsdb.text.arrays import Growing, cut, strings, take, unpack
from lnsdb.text.cleaner import Cleaned, Cleaner, Trace
from lnsdb.text.lexicon import (
    CONTRACTION_STUBS,
    LEXICON,
    SUBTLEX_DOCUMENTS,
    SUBTLEX_FILE,
    in_dictionary,
    is_name,
    subtlex,
)
from lnsdb.text.lines import split_tokens
from lnsdb.text.tokens.table import Call
from lnsdb.text.tokens.words import clean_token
from lnsdb.text.version import RULES_VERSION
from lnsdb.text.workers import Workers

__all__ = [
    "CONTRACTION_STUBS",
    "LEXICON",
    "RULES_VERSION",
    "SUBTLEX_DOCUMENTS",
    "SUBTLEX_FILE",
    "Call",
    "Cleaned",
    "Cleaner",
    "Growing",
    "Trace",
    "Workers",
    "clean_token",
    "cut",
    "in_dictionary",
    "is_name",
    "split_tokens",
    "strings",
    "subtlex",
    "take",
    "unpack",
]
