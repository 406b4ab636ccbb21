"""Translations that stand beside each sung line."""

import re
from collections.abc import Iterable, Sequence

_WORD = re.compile(r"(?<!['’])\b[^\W\d]+")  # Not the ends of contractions.
_SLASH = " / "
# An English lyric has about 95% of its words in the dictionary, and its neighbours' languages up to 60%.
_LEAST_ENGLISH, _LEAST_GAP = 0.75, 0.3


def are_translated(groups: Sequence[Sequence[str]]) -> bool:
    """Whether lines that are shown together are an original and its translations, and not two voices.

    They are if most lines have company, one side is English and the other is not, and neither is a mere chant.
    """
    pairs = [group for group in groups if 1 < len(group) <= 3]
    if len(pairs) < 2 or 2 * len(pairs) < len(groups):
        return False
    sides = [pair[0] for pair in pairs], [line for pair in pairs for line in pair[1:]]
    less, more = sorted(map(english_share, sides))
    smaller, larger = sorted(len("".join(_words(side)).encode()) for side in sides)
    return more >= _LEAST_ENGLISH and more - less >= _LEAST_GAP and 4 * smaller > larger


def without_slashed_translations(text: str) -> str:
    """The originals of lines that beets has written as "original / translation"."""
    if text.count(_SLASH) < 2:
        return text
    lines = [line.split(_SLASH) for line in text.splitlines()]
    # A stamp or a label alone on its line has no translation.
    sung = [parts for parts in lines if parts[0].rpartition("]")[2].strip()]
    return "\n".join(parts[0] for parts in lines) if are_translated(sung) else text


def english_share(lines: Iterable[str]) -> float:
    from simplemma import is_known

    words = _words(lines)
    return sum(is_known(word, "en") for word in words) / (len(words) or 1)


def _words(lines: Iterable[str]) -> set[str]:
    return set(_WORD.findall(" ".join(lines).lower()))
