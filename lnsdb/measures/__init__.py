"""Lexical diversity, repetition and coverage."""

from lnsdb.measures.artists import artist_vocabularies, measure_artists, sample_words
from lnsdb.measures.coverage import KnownWords, WordList, known_words, percentage, read_word_list
from lnsdb.measures.measure import measure
from lnsdb.measures.measurer import Measurer, require_words
from lnsdb.measures.song_values import is_share, measure_label, song_values
