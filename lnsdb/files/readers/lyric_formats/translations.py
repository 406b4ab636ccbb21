"""Translations that stand beside each sung line."""

import re
from collections.abc import Iterable, Sequence

# About four words in ten of an English lyric, and under one in ten in its neighbours' languages.
_COMMON_ENGLISH = re.compile(
    "a|all|and|are|at|be|but|by|can|for|from|have|he|her|his|i|if|in|is|it|just|know|like|love|me|my|not|now|of|on|"
    r"our|out|she|so|that|the|they|this|to|up|was|we|what|when|will|with|you|your|\w+(?:n't|'m|'re|'s|'ll)"
)
_WORD = re.compile(r"[a-zà-ɏ']+|[^\W\d]")
_SLASH = " / "


def are_translated(groups: Sequence[Sequence[str]]) -> bool:
    """Whether lines that are shown together are an original and its translations, and not two voices.

    They are if most lines have company, and one side is English and the other is not.
    """
    pairs = [group for group in groups if 1 < len(group) <= 3]
    if len(pairs) < 2 or 2 * len(pairs) < len(groups):
        return False
    less, more = sorted([_english_share(pair[0] for pair in pairs), _english_share(" ".join(p[1:]) for p in pairs)])
    return more > 0.1 and less < more / 3


def without_slashed_translations(text: str) -> str:
    """The originals of lines that beets has written as "original / translation"."""
    if text.count(_SLASH) < 2:
        return text
    lines = [line.split(_SLASH, 1) for line in text.splitlines()]
    # A stamp or a label alone on its line has no translation.
    sung = [parts for parts in lines if parts[0].rpartition("]")[2].strip()]
    return "\n".join(parts[0] for parts in lines) if are_translated(sung) else text


def _english_share(lines: Iterable[str]) -> float:
    words = _WORD.findall(" ".join(lines).lower().replace("’", "'"))
    return sum(1 for word in words if _COMMON_ENGLISH.fullmatch(word)) / (len(words) or 1)
