"""Texts to vectors: the bundled word vectors, and sentence encoders."""

from lnsdb.meaning.encoder import DEFAULT_MODELS, Encoder
from lnsdb.meaning.ranking import relevance
from lnsdb.meaning.stored import (
    as_stored,
    forget_vectors,
    keep_vectors,
    packed_vectors,
    refresh_vectors,
    rows_by_word_id,
    searched_vectors,
    song_vectors,
    vectors_are_bundled,
)
from lnsdb.meaning.word_vectors import UNKNOWN, Vectors, WordVectors, bare_titles, bundled_vectors, unit
