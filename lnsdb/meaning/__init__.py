"""Texts to vectors: the bundled word vectors, and sentence encoders."""

from lnsdb.meaning.encoder import DEFAULT_MODELS, Encoder
from lnsdb.meaning.word_vectors import UNKNOWN, Vectors, WordVectors, bundled_vectors, unit
