"""A cache for the cleaner's inner loops, where functools' costs too much a hit."""

import math
from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """`memo[key]` is `compute(key)`. When full it starts again. Threads may share it."""

    def __init__(self, compute: Callable[[Key], Value], limit: float = math.inf) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
