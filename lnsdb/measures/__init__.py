"""Lexical diversity, repetition and coverage."""

from lnsdb.measures.coverage import WordList, known_words, percentage, read_word_list
from lnsdb.measures.measure import measure
from lnsdb.measures.song_values import measure_label, song_values
