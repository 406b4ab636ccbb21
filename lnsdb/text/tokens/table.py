"""What each distinct token means, worked out once: its signs, and its words as numbers."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.numbering import Numbering
from lnsdb.text.arrays import GrowingArray
from lnsdb.text.language import Language
from lnsdb.text.lines import CLAUSE_MARKS, Meanings, Numbers
from lnsdb.text.tokens.words import clean_token
from lnsdb.text.unsung.signs import signs

Call = Callable[..., Any]


class Tokens:
    """Numbers words in the order in which it meets them. Threads may share it."""

    def __init__(self, language: Language, call: Call) -> None:
        self._language, self._call = language, call
        self.words: list[str] = []
        self._ids_by_word: dict[str, int] = {}
        self._lock = threading.Lock()
        self._forget_tokens()

    def meanings(self, hashes: NDArray[np.uint64], tokens: pa.Array) -> Meanings:
        with self._lock:
            rows = self._rows.find(hashes)
        if len(unknown := (rows < 0).nonzero()[0]):
            _, firsts, repeats = np.unique(hashes[unknown], return_index=True, return_inverse=True)
            # Not under the lock. Two threads then work out a few tokens twice, but neither waits for the other.
            worked_out = self._call(_work_out, self._language, tokens.take(unknown[firsts]))
            with self._lock:
                rows[unknown] = self._learn(hashes[unknown[firsts]], *worked_out)[repeats]
        by_token = (column.values.take(rows, axis=0) for column in (self._signs, self._first_word, self._word_count))
        return Meanings(*by_token, self._word_ids.values)  # type: ignore[call-arg]

    def number_words(self, words: list[str]) -> Numbers:
        """The ids of words that were cleaned elsewhere."""
        with self._lock:
            return np.fromiter(map(self._word_id, words), np.int32, len(words))

    def _learn(
        self, hashes: NDArray[np.uint64], shown: NDArray[np.uint64], word_counts: Numbers, words: list[str]
    ) -> NDArray[np.int64]:
        """Keep what distinct tokens mean, and return their rows."""
        first_words = len(self._word_ids) + word_counts.cumsum() - word_counts
        try:
            self._word_ids.extend(np.fromiter(map(self._word_id, words), np.int32, len(words)))
            rows, new = self._rows.number(hashes)
            self._signs.extend(shown[new])
            self._first_word.extend(first_words[new])
            self._word_count.extend(word_counts[new])
        except BaseException:
            # After Ctrl-C in a notebook, no token may be left with a row and no meaning.
            self._forget_tokens()
            raise
        return rows

    def _word_id(self, word: str) -> int:
        word_id = self._ids_by_word.get(word)
        if word_id is None:
            self.words.append(word)
            word_id = self._ids_by_word[word] = len(self.words) - 1
        return word_id

    def _forget_tokens(self) -> None:
        self._rows = Numbering()
        self._signs = GrowingArray(np.uint64, signs(self._language).columns)
        self._first_word, self._word_count = GrowingArray(np.uint32), GrowingArray(np.uint32)
        self._word_ids = GrowingArray(np.int32)


def _work_out(language: Language, tokens: pa.Array) -> tuple[NDArray[np.uint64], Numbers, list[str]]:
    """Each token's signs; how many words each has; and all their words."""
    texts = [text.strip(CLAUSE_MARKS) for text in tokens.to_pylist()]
    counts: list[int] = []
    words: list[str] = []
    # No tuple is kept, or the garbage collector would go over all the word lists again and again.
    for text in texts:
        words += (meant := clean_token(language, text))
        counts.append(len(meant))
    return signs(language).of_tokens(texts), np.array(counts, np.int32), words
