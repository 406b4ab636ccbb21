"""Strings to words. No database."""

from lnsdb.text.bags import Bags
from lnsdb.text.cleaner import Cleaned, Cleaner, Trace
from lnsdb.text.english import ENGLISH, RULES_VERSION
from lnsdb.text.language import Language
from lnsdb.text.lines import split_tokens
from lnsdb.text.sifter import Sifter, passes_dictionary_test, title_batch
from lnsdb.text.tokens.table import Call
from lnsdb.text.tokens.words import clean_token
from lnsdb.text.word_order import WordOrder
from lnsdb.text.word_values import WordValues
from lnsdb.text.workers import Workers
