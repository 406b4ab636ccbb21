"""Finds the lines of an English lyric that are in another language. Their words would pass for rare English."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from lnsdb.text.bags import Bags
from lnsdb.text.cleaner import Cleaned
from lnsdb.text.language import Language
from lnsdb.text.word_values import LazyWordValues, WordValues

# A passage needs this many distinct foreign words. Fewer are a borrowed phrase, or names.
_FEWEST_FOREIGN_WORDS = 3
# A lyric with more of them than this, among its distinct words, is foreign as a whole.
_MOST_FOREIGN_SHARE = 0.4
# In words. A longer line has lost its breaks, so passages are looked for inside it.
_LONGEST_LINE = 25
# Neutral words are names, rare words, sung sounds and spellings that languages share.
_OWN, _NEUTRAL, _UNKNOWN = range(3)


class ForeignLines:
    """For lyrics whose word ids index `words`."""

    def __init__(self, language: Language, words: Sequence[str]) -> None:
        self._is_foreign = WordValues(words, partial(_are_foreign, language))
        self._kinds = LazyWordValues(words, partial(_kind, language))

    def doubtful(self, bags: Bags) -> NDArray[np.bool_]:
        """The lyrics that deserve `find`."""
        foreign = bags.sum(self._is_foreign[bags.word_ids])
        return np.asarray((foreign >= _FEWEST_FOREIGN_WORDS) & (foreign <= _MOST_FOREIGN_SHARE * bags.sizes))

    def find(self, cleaned: Cleaned) -> NDArray[np.int64]:
        """Where each foreign line starts and ends among the words, a row each. Every lyric has some words."""
        word_ids, line_lengths = cleaned.word_ids, np.diff(cleaned.line_offsets)
        is_foreign, kinds = self._is_foreign[word_ids] > 0, self._kinds[word_ids]
        is_own, is_unknown = (kinds == _OWN) & ~is_foreign, (kinds == _UNKNOWN) & ~is_foreign

        # A piece is a line or, in a long line, a stretch with or without the language's own words.
        is_start = (line_lengths > _LONGEST_LINE).repeat(line_lengths) & np.diff(is_own, prepend=False)
        is_start[cleaned.line_offsets[:-1]] = True
        starts = is_start.nonzero()[0]
        foreign, unknown, own = (np.add.reduceat(each, starts, dtype=int) for each in (is_foreign, is_unknown, is_own))
        is_mostly_foreign = (foreign > 0) & (foreign + unknown > 2 * own)

        # A passage is a run of such pieces in one lyric.
        opens_passage = np.diff(is_mostly_foreign, prepend=False)
        opens_passage[starts.searchsorted(cleaned.offsets[:-1])] = True
        passages = opens_passage.cumsum()
        distinct = np.unique(passages.repeat(foreign) << 32 | word_ids[is_foreign])
        is_enough = np.bincount(distinct >> 32, minlength=passages[-1] + 1) >= _FEWEST_FOREIGN_WORDS
        return np.column_stack([starts, np.append(starts[1:], len(word_ids))])[is_mostly_foreign & is_enough[passages]]


def _are_foreign(language: Language, words: Sequence[str]) -> list[bool]:
    listed = _foreign_words(language)
    return [word in listed or not word.isascii() for word in words]


def _kind(language: Language, word: str) -> int:
    if word in _neutral_words(language):
        return _NEUTRAL
    if not language.in_dictionary(word):
        return _UNKNOWN
    return _OWN if language.documents(word) >= language.familiar and not language.is_name(word) else _NEUTRAL


@cache
def _foreign_words(language: Language) -> frozenset[str]:
    return frozenset(language.word_lists["foreign"])


@cache
def _neutral_words(language: Language) -> frozenset[str]:
    return frozenset([*language.word_lists["shared"], *language.word_lists["syllables"]])
