"""What each distinct token means, worked out once: its signs, and its words as numbers."""

import struct
import threading

import numpy as np
import pyarrow as pa

from lnsdb.text.arrays import encode, pack, strings, take
from lnsdb.text.memo import Memo
from lnsdb.text.signs import signs
from lnsdb.text.words import clean_token

_TOKENS_REMEMBERED = 750_000
_RECENT_TOKENS = 150_000
# With fewer tokens than this, hashing the recent ones costs more than it saves.
_LARGE_BATCH = 30_000

_signs_as_bytes = struct.Struct("=Q").pack
_id_as_bytes = struct.Struct("=i").pack


class Tokens:
    """Numbers words in the order in which it meets them. Threads may share it."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._word_ids: dict[str, bytes] = {}
        self._lock = threading.Lock()
        self._signs_of = signs().of_token
        self._remembered = Memo(self._meaning, _TOKENS_REMEMBERED)
        self._recent = strings([]), pack(pa.binary(), [])

    def meanings(self, tokens: pa.Array) -> pa.Array:
        """For each token, a binary string of its signs and then its word ids."""
        if len(tokens) < _LARGE_BATCH:
            return self._look_up(tokens)
        # Most tokens were in a recent batch too, and Arrow finds those without holding the GIL.
        recent, recent_meanings = self._recent
        both, numbers = encode(pa.concat_arrays([tokens, recent]))
        sources = np.full(len(both), -1)
        sources[numbers[len(tokens) :]] = np.arange(len(recent))
        others = (sources < 0).nonzero()[0]
        sources[others] = len(recent) + np.arange(len(others))
        looked_up = self._look_up(take(both, others))
        meanings = take(pa.concat_arrays([recent_meanings, looked_up]), sources)
        self._recent = both[:_RECENT_TOKENS], meanings[:_RECENT_TOKENS]
        return take(meanings, numbers[: len(tokens)])

    def _look_up(self, tokens: pa.Array) -> pa.Array:
        return pack(pa.binary(), list(map(self._remembered.__getitem__, tokens.to_pylist())))

    def _meaning(self, token: str) -> bytes:
        meaning = [_signs_as_bytes(self._signs_of(token))]
        for word in clean_token(token):
            meaning.append(self._word_ids.get(word) or self._number(word))
        return b"".join(meaning)

    def _number(self, word: str) -> bytes:
        with self._lock:
            if word not in self._word_ids:
                self.words.append(word)
                self._word_ids[word] = _id_as_bytes(len(self.words) - 1)
            return self._word_ids[word]
