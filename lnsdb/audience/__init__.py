"""Whom a song suits: the level of its vocabulary, and whether it is explicit."""

from lnsdb.audience.explicit import are_explicit, are_strong
from lnsdb.audience.inflections import base_forms
from lnsdb.audience.judging import judge, strong_words, text_audience
from lnsdb.audience.levels import LEVELS, UNGRADED, are_names_or_vocables, level_number, word_levels
from lnsdb.audience.stored import audience_is_bundled, keep_audience, refresh_audience
