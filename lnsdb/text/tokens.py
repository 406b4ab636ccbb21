"""What each distinct token means, worked out once: its signs, and its words as numbers."""

import threading
from itertools import chain

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.numbering import Numbering, hashes_of
from lnsdb.text.arrays import Growing, cut, take
from lnsdb.text.lines import WORD_BYTES
from lnsdb.text.signs import signs
from lnsdb.text.words import clean_token


class Tokens:
    """Numbers words in the order in which it meets them. Threads may share it."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._lock = threading.Lock()
        self._start_again()

    def meanings(self, tokens: pa.Array) -> tuple[NDArray[np.uint64], pa.Array]:
        """For each token, its signs, and its word ids as a binary string."""
        hashes = hashes_of(tokens.view(pa.binary()).to_pylist())
        with self._lock:
            try:
                numbers, new = self._token_numbers.number(hashes)
                if len(new):
                    self._learn(take(tokens, new).to_pylist())
            except BaseException:
                # After Ctrl-C in a notebook, no token may be left with a number and no meaning.
                self._start_again()
                raise
            words = cut(pa.binary(), self._word_ids.values.view(np.uint8), self._word_ends.values)
            return self._signs.values.take(numbers), take(words, numbers)

    def _learn(self, tokens: list[str]) -> None:
        meant = list(map(clean_token, tokens))
        words = list(chain.from_iterable(meant))
        word_ids, new = self._word_numbers.number(hashes_of(map(str.encode, words)))
        self.words += map(words.__getitem__, new.tolist())
        sizes = np.fromiter(map(len, meant), np.int32, len(meant))
        self._word_ends.extend(self._word_ends.values[-1] + WORD_BYTES * sizes.cumsum())
        self._word_ids.extend(word_ids)
        self._signs.extend(np.fromiter(map(signs().of_token, tokens), np.uint64, len(tokens)))

    def _start_again(self) -> None:
        self._token_numbers = Numbering()
        self._word_numbers = Numbering(hashes_of(map(str.encode, self.words)), np.arange(len(self.words)))
        self._signs, self._word_ids, self._word_ends = Growing(np.uint64), Growing(np.int32), Growing(np.int32)
        self._word_ends.extend([0])
