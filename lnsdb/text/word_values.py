"""A number for each of a cleaner's words, which other threads may be adding to."""

import threading
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

_NOT_YET = -1


class WordValues:
    """`values[word_ids]`, for a value that every word needs. `values_of` is given the new words together."""

    def __init__(self, words: Sequence[str], values_of: Callable[[Sequence[str]], Iterable[int]]) -> None:
        self._words, self._values_of = words, values_of
        self._values = np.zeros(0, np.int32)
        self._lock = threading.Lock()

    def __getitem__(self, word_ids: NDArray[np.integer]) -> NDArray[np.int32]:
        with self._lock:
            if new := self._words[len(self._values) :]:
                self._values = np.append(self._values, np.fromiter(self._values_of(new), np.int32, len(new)))
        return self._values.take(word_ids)


class LazyWordValues:
    """`values[word_ids]`, for a value that few words need. It is worked out when asked for, and is not negative."""

    def __init__(self, words: Sequence[str], value_of: Callable[[str], int]) -> None:
        self._words, self._value_of = words, value_of
        self._values = np.zeros(0, np.int32)
        self._lock = threading.Lock()

    def __getitem__(self, word_ids: NDArray[np.integer]) -> NDArray[np.int32]:
        with self._lock:
            if new := len(self._words) - len(self._values):
                self._values = np.append(self._values, np.full(new, _NOT_YET, np.int32))
            values = self._values.take(word_ids)
            if len(missing := (values == _NOT_YET).nonzero()[0]):
                wanted = word_ids.take(missing)
                distinct = list(set(wanted.tolist()))
                self._values[distinct] = list(map(self._value_of, map(self._words.__getitem__, distinct)))
                values[missing] = self._values.take(wanted)
        return values
