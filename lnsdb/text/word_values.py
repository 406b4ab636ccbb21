"""A number for each of a cleaner's words, which other threads may be adding to."""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lnsdb.text.arrays import GrowingArray

_NOT_YET = -1


class WordValues:
    """`values[word_ids]`, for a value that every word needs. `values_of` is given the new words together."""

    def __init__(
        self,
        words: Sequence[str],
        values_of: Callable[[Sequence[str]], Iterable[Any]],
        dtype: type[np.generic] = np.int32,
    ) -> None:
        self._words, self._values_of = words, values_of
        self._values = GrowingArray(dtype)
        self._lock = threading.Lock()

    def __getitem__(self, word_ids: NDArray[np.integer]) -> NDArray[Any]:
        return self.so_far().take(word_ids)

    def so_far(self) -> NDArray[Any]:
        with self._lock:
            if new := self._words[len(self._values) :]:
                self._values.extend(np.fromiter(self._values_of(new), self._values.values.dtype, len(new)))
            return self._values.values


class LazyWordValues:
    """`values[word_ids]`, for a value that few words need. It is worked out when asked for, and is not negative."""

    def __init__(self, words: Sequence[str], value_of: Callable[[str], int]) -> None:
        self._words, self._value_of = words, value_of
        self._values = GrowingArray(np.int32)
        self._lock = threading.Lock()

    def __getitem__(self, word_ids: NDArray[np.integer]) -> NDArray[np.int32]:
        with self._lock:
            self._values.extend(np.full(len(self._words) - len(self._values), _NOT_YET))
            known = self._values.values
            values = known.take(word_ids)
            if len(missing := (values == _NOT_YET).nonzero()[0]):
                wanted = word_ids.take(missing)
                distinct = list(set(wanted.tolist()))
                known[distinct] = list(map(self._value_of, map(self._words.__getitem__, distinct)))
                values[missing] = known.take(wanted)
        return values
