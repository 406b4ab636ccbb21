"""Texts to vectors."""

from lnsdb.meaning.encoder import DEFAULT_MODELS, Encoder
