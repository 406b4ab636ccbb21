"""What each distinct token means, worked out once: its signs, and its words as numbers."""

import threading
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.numbering import Numbering, hashes_of
from lnsdb.text.arrays import cut
from lnsdb.text.language import Language
from lnsdb.text.lines import WORD_BYTES
from lnsdb.text.memo import Memo
from lnsdb.text.tokens.words import clean_token
from lnsdb.text.unsung.signs import signs

Call = Callable[..., Any]


class Tokens:
    """Numbers words in the order in which it meets them. Threads may share it."""

    def __init__(self, language: Language, call: Call) -> None:
        self._language, self._call = language, call
        self.words: list[str] = []
        self._word_ids = Memo(self._add_word)
        self._lock = threading.Lock()
        self._forget_tokens()

    def _forget_tokens(self) -> None:
        self._rows = Numbering()
        self._signs: NDArray[np.uint64] = np.zeros(0, np.uint64)
        self._meant: pa.Array = pa.array([], pa.binary())

    def meanings(self, tokens: pa.Array) -> tuple[NDArray[np.uint64], pa.Array]:
        """For each token, its signs, and its word ids as a binary string."""
        hashes = hashes_of(tokens.view(pa.binary()).to_pylist())
        with self._lock:
            rows = self._rows.find(hashes)
        if len(unknown := (rows < 0).nonzero()[0]):
            _, firsts, repeats = np.unique(hashes[unknown], return_index=True, return_inverse=True)
            # Not under the lock. Two threads then work out a few tokens twice, but neither waits for the other.
            worked_out = self._call(_work_out, self._language, tokens.take(unknown[firsts]))
            with self._lock:
                rows[unknown] = self._learn(hashes[unknown[firsts]], *worked_out)[repeats]
        return self._signs.take(rows), self._meant.take(rows)

    def _learn(
        self, hashes: NDArray[np.uint64], shown: NDArray[np.uint64], ends: NDArray[np.int32], words: list[str]
    ) -> NDArray[np.int64]:
        """Keep what distinct tokens mean, and return their rows."""
        word_ids = np.fromiter(map(self._word_ids.__getitem__, words), np.int32)
        meant = cut(pa.binary(), word_ids.view(np.uint8), WORD_BYTES * ends)
        try:
            rows, new = self._rows.number(hashes)
            self._signs = np.append(self._signs, shown[new])
            self._meant = pa.concat_arrays([self._meant, meant.take(new)])
        except BaseException:
            # After Ctrl-C in a notebook, no token may be left with a row and no meaning.
            self._forget_tokens()
            raise
        return rows

    def _add_word(self, word: str) -> int:
        self.words.append(word)
        return len(self.words) - 1


def _work_out(language: Language, tokens: pa.Array) -> tuple[NDArray[np.uint64], NDArray[np.int32], list[str]]:
    """Each token's signs; the offsets of each token's words; and all their words."""
    texts = tokens.to_pylist()
    meant = [clean_token(language, text) for text in texts]
    shown = np.fromiter(map(signs(language).of_token, texts), np.uint64)
    return shown, np.cumsum([0, *map(len, meant)], dtype=np.int32), list(chain.from_iterable(meant))
