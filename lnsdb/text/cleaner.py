"""Lyrics to numbered words, a batch at a time. Each distinct token is cleaned once."""

import threading
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.text.words import clean_token


@dataclass(frozen=True)
class Cleaned:
    """The words of a batch of lyrics, in order. Lyric i is word_ids[offsets[i]:offsets[i + 1]]."""

    word_ids: NDArray[np.int32]
    offsets: NDArray[np.int64]
    not_a_lyric: NDArray[np.bool_]


class Cleaner:
    """Cleans batches of lyrics, from any number of threads. `words[word_id]` spells a word."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._word_ids: dict[str, int] = {}
        self._tokens: dict[str, list[int]] = {}
        self._lock = threading.Lock()

    def clean(self, texts: pa.Array) -> Cleaned:
        split = pc.ascii_split_whitespace(texts.fill_null(""))
        tokens = split.flatten().dictionary_encode()
        with self._lock:
            meanings = pa.array(map(self._learn, tokens.dictionary.to_pylist()), pa.list_(pa.int32()))
        words = meanings.take(tokens.indices)
        offsets = words.offsets.to_numpy()[split.offsets.to_numpy()].astype(np.int64)
        return Cleaned(words.flatten().to_numpy(), offsets, np.zeros(len(texts), bool))

    def _learn(self, token: str) -> list[int]:
        if token not in self._tokens:
            self._tokens[token] = [self._number(word) for word in clean_token(token)]
        return self._tokens[token]

    def _number(self, word: str) -> int:
        if word not in self._word_ids:
            self._word_ids[word] = len(self.words)
            self.words.append(word)
        return self._word_ids[word]
