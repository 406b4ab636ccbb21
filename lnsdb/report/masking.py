"""Slurs and strong profanity as a newspaper prints them, since pages and figures are made to be passed on."""

import re
from collections.abc import Sequence

import pyarrow as pa

from lnsdb.audience import are_explicit, are_strong

_WORD = re.compile(r"[^\W_]+")


def masked(texts: Sequence[str], *, doubtful: bool = False) -> list[str]:
    """Each strong word keeps its first and last letter, as in "s**t". `doubtful` adds those with a harmless sense."""
    words = pa.array({word for text in texts for word in _WORD.findall(text)}, pa.string())
    chosen = words.filter(are_explicit(words) if doubtful else are_strong(words)).to_pylist()
    masks = {word: word[0] + "*" * (len(word) - 2) + word[-1] for word in chosen}
    return [_WORD.sub(lambda found: masks.get(found[0], found[0]), text) for text in texts]
