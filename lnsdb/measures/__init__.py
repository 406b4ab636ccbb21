"""Lexical diversity, repetition and coverage."""

from lnsdb.measures.coverage import WordList, known_words, percentage, read_word_list
from lnsdb.measures.measure import measure

__all__ = ["WordList", "known_words", "measure", "percentage", "read_word_list"]
