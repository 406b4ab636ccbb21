"""What each distinct token means, worked out once: its signs, and its words as numbers."""

import threading
from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.numbering import Numbering, hashes_of
from lnsdb.text.arrays import Growing, cut, pack, take
from lnsdb.text.lines import WORD_BYTES
from lnsdb.text.tokens.words import clean_token
from lnsdb.text.unsung.signs import signs

Call = Callable[..., Any]


class Tokens:
    """Numbers words in the order in which it meets them. Threads may share it."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self.words: list[str] = []
        self._lock = threading.Lock()
        self._start_again()

    def meanings(self, tokens: pa.Array) -> tuple[NDArray[np.uint64], pa.Array]:
        """For each token, its signs, and its word ids as a binary string."""
        hashes = hashes_of(tokens.view(pa.binary()).to_pylist())
        with self._lock:
            numbers = self._token_numbers.find(hashes)
        if len(unknown := (numbers < 0).nonzero()[0]):
            _, firsts, repeats = np.unique(hashes[unknown], return_index=True, return_inverse=True)
            # Not under the lock. Two threads then work out a few tokens twice, but neither waits for the other.
            worked_out = self._call(_work_out, take(tokens, unknown[firsts]))
            with self._lock:
                numbers[unknown] = self._learn(hashes[unknown[firsts]], *worked_out)[repeats]
        with self._lock:
            words = cut(pa.binary(), self._word_ids.values.view(np.uint8), self._word_ends.values)
            token_signs = self._signs.values
        return token_signs.take(numbers), take(words, numbers)

    def _learn(
        self,
        hashes: NDArray[np.uint64],
        token_signs: NDArray[np.uint64],
        sizes: NDArray[np.int32],
        words: pa.Array,
        word_hashes: NDArray[np.uint64],
    ) -> NDArray[np.int64]:
        """Keep what distinct tokens mean, and return their numbers."""
        try:
            numbers, new = self._token_numbers.number(hashes)
            word_ids, new_words = self._word_numbers.number(word_hashes)
            self.words += take(words, new_words).to_pylist()
            is_new = np.zeros(len(hashes), bool)
            is_new[new] = True
            self._word_ends.extend(self._word_ends.values[-1] + WORD_BYTES * sizes[new].cumsum())
            self._word_ids.extend(word_ids[is_new.repeat(sizes)])
            self._signs.extend(token_signs[new])
        except BaseException:
            # After Ctrl-C in a notebook, no token may be left with a number and no meaning.
            self._start_again()
            raise
        return numbers

    def _start_again(self) -> None:
        self._token_numbers = Numbering()
        self._word_numbers = Numbering(hashes_of(map(str.encode, self.words)), np.arange(len(self.words)))
        self._signs, self._word_ids, self._word_ends = Growing(np.uint64), Growing(np.int32), Growing(np.int32)
        self._word_ends.extend([0])


def _work_out(tokens: pa.Array) -> tuple[NDArray[np.uint64], NDArray[np.int32], pa.Array, NDArray[np.uint64]]:
    """Each token's signs and number of words; then all their words, and the hash of each."""
    texts = tokens.to_pylist()
    meant = list(map(clean_token, texts))
    words = list(map(str.encode, chain.from_iterable(meant)))
    return (
        np.fromiter(map(signs().of_token, texts), np.uint64, len(texts)),
        np.fromiter(map(len, meant), np.int32, len(texts)),
        pack(pa.string(), words),
        hashes_of(words),
    )
