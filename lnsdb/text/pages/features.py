"""What the page classifier measures in a text and its title.

Nothing here depends on how words are numbered, or on the other texts of a batch.
"""

import re
import tomllib
import zlib
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.text.arrays import unpack
from lnsdb.text.bags import Bags
from lnsdb.text.cleaner import Cleaned
from lnsdb.text.language import Language
from lnsdb.text.word_values import LazyWordValues

Features = dict[str, NDArray[np.floating]]

# Word weights are whole hundredths, so that their sum is the same in any order.
WEIGHT_UNIT = 0.01
# A text with such a title gets a close look, whatever its words.
TELLING_TITLES = ("title of a list", "title of a page")
# In words: how far a rhyme's partner may be, and the longest line that is sung.
_RHYME_REACH = 12
_LONGEST_SUNG_LINE = 25
_LETTERS_OF_A_LONG_WORD = 8
# LRC's digits and colons are no sign of a list.
_TIME_STAMP = r"[\[<]\d+:\d[\d.:,]*[\]>]|[\[(<]\d+,\d[\d,]*[\])>]"
_SHORT, _LONG, _NAME, _UNKNOWN = range(4)


def bag_features(bags: Bags, weights: NDArray[np.int32]) -> Features:
    """The first look, which every text gets. `weights` has one for each entry of the bags."""
    distinct = np.maximum(bags.sizes, 1)
    return {
        "wording": WEIGHT_UNIT * bags.sum(weights) / np.sqrt(distinct),
        "length": np.log(distinct),
        "variety": np.log(distinct / np.maximum(bags.sum(bags.counts), 1)),
    }


class CloseLook:
    """The features that need words in their order. Only the few texts that might be pages get them."""

    def __init__(self, language: Language, words: Sequence[str]) -> None:
        self._language, self._words = language, words
        self._kinds = LazyWordValues(words, partial(_kind, language))
        self._rhymes = LazyWordValues(words, partial(_rhyme, language))

    def features(self, cleaned: Cleaned, texts: pa.Array, titles: pa.Array) -> Features:
        """Each text has some words."""
        word_ids, starts, lengths = cleaned.word_ids, cleaned.offsets[:-1], np.diff(cleaned.offsets)
        owners = np.arange(len(starts), dtype=np.int32).repeat(lengths)
        kinds, rhymes = self._kinds[word_ids], self._rhymes[word_ids]

        def share(flags: NDArray[np.bool_]) -> NDArray[np.floating]:
            return np.asarray(np.add.reduceat(flags, starts, dtype=np.int32) / lengths)

        ends = cleaned.line_offsets[1:] - 1
        line_lengths = np.diff(cleaned.line_offsets)
        lines = np.bincount(owners[ends])
        has_lines = lines >= 4
        in_long_lines = np.bincount(owners[ends], line_lengths * (line_lengths > _LONGEST_SUNG_LINE))
        end_rhymes = np.bincount(owners[ends], _rhymed(word_ids[ends], rhymes[ends], owners[ends], reach=2))
        repeats = np.sqrt(_repeated_phrases(word_ids, owners) / lengths)
        rhymed = share(_rhymed(word_ids, rhymes, owners, _RHYME_REACH))
        marks = _typography(texts, lengths)
        short_lines = has_lines * np.log(np.clip(14 * lines / lengths, 1, 3))
        # A share says more of a long text than of a short one.
        long = np.log(np.clip(lengths, 30, 600) / 30)
        return {
            "long": long,
            "repeats": repeats,
            "repeats if long": repeats * long,
            "rhymes": rhymed,
            "rhymes if long": rhymed * long,
            "long words": share(kinds == _LONG),
            "names": np.sqrt(share(kinds == _NAME)),
            "unknown words": np.sqrt(share(kinds == _UNKNOWN)),
            "has lines": has_lines * 1.0,
            "end rhymes": has_lines * end_rhymes / lines,
            "short lines": short_lines,
            "long lines": (lines > 1) * in_long_lines / lengths,
            **marks,
            "no punctuation": (marks["full stops"] + marks["commas"] == 0) * 1.0,
            **{name: has_phrase(self._language, titles, name) * 1.0 for name in _title_patterns(self._language)},
        }


def _repeated_phrases(word_ids: NDArray[np.int32], owners: NDArray[np.int32]) -> NDArray[np.int64]:
    """How many runs of four words repeat an earlier one, in each text."""
    whole = owners[3:] == owners[:-3]
    keys = owners[3:].astype(np.uint64)
    for start in range(4):
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys += word_ids[start : start + len(keys)].view(np.uint32)
    # The text's number takes the top bits, so that sorting keeps the texts apart.
    bits = int(owners[-1]).bit_length() + 1
    keys = (keys * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(bits) | owners[3:].astype(np.uint64) << np.uint64(
        64 - bits
    )
    keys = np.sort(keys[whole])
    repeated = keys[1:][keys[1:] == keys[:-1]] >> np.uint64(64 - bits)
    return np.bincount(repeated.astype(np.int64), minlength=owners[-1] + 1)


def _rhymed(
    word_ids: NDArray[np.int32], rhymes: NDArray[np.int32], owners: NDArray[np.int32], reach: int
) -> NDArray[np.bool_]:
    """Which words rhyme with another word of the same text, at most `reach` places earlier."""
    rhymed = np.zeros(len(word_ids), bool)
    for gap in range(1, reach + 1):
        is_alike = (rhymes[gap:] == rhymes[:-gap]) & (word_ids[gap:] != word_ids[:-gap])
        rhymed[gap:] |= is_alike & (owners[gap:] == owners[:-gap])
    return rhymed & (rhymes != 0)


def _typography(texts: pa.Array, words: NDArray[np.int64]) -> Features:
    offsets, data = unpack(pc.replace_substring_regex(texts, _TIME_STAMP, ""))
    marks = {
        "digits": (data >= ord("0")) & (data <= ord("9")),
        "full stops": data == ord("."),
        "colons": data == ord(":"),
        "commas": data == ord(","),
    }
    # Dots in a row are a pause in a song.
    marks["full stops"][:-1] &= data[1:] <= ord(" ")
    marks["full stops"][1:] &= data[:-1] != ord(".")
    marks["full stops"][offsets[1:] - 1] = marks["full stops"][offsets[:-1]] = False
    counts = {name: np.diff(found.nonzero()[0].searchsorted(offsets)) for name, found in marks.items()}
    return {name: np.sqrt(np.minimum(count / words, 1)) for name, count in counts.items()}


def has_phrase(language: Language, titles: pa.Array, *features: str) -> NDArray[np.bool_]:
    """Which titles have a phrase from these lists of titles.toml."""
    if titles.null_count == len(titles):
        return np.zeros(len(titles), bool)
    pattern = "|".join(_title_patterns(language)[feature] for feature in features)
    found = pc.match_substring_regex(titles, pattern, ignore_case=True)
    return np.asarray(found.fill_null(False).to_numpy(zero_copy_only=False))


def _kind(language: Language, word: str) -> int:
    if not language.in_dictionary(word):
        return _UNKNOWN
    return _NAME if language.is_name(word) else _LONG if len(word) >= _LETTERS_OF_A_LONG_WORD else _SHORT


def _rhyme(language: Language, word: str) -> int:
    """A number that words share if their endings are spelled to rhyme. 0 for a word that carries no rhyme."""
    found = _rhyme_pattern(language).search(word)
    if not found or word in language.word_lists["unstressed"]:
        return 0
    return zlib.crc32(language.rewrites["rhymes"].get(found[0], found[0]).encode()) >> 1


@cache
def _rhyme_pattern(language: Language) -> re.Pattern[str]:
    """The last vowels and what follows them, which may include a silent e."""
    return re.compile(f"[{language.vowels}]{{1,3}}[^{language.vowels}]{{0,5}}(?:e[sd]?)?$")


@cache
def _title_patterns(language: Language) -> dict[str, str]:
    phrases = tomllib.loads((language.rules / "pages" / "titles.toml").read_text("utf-8"))
    return {name: rf"\b(?:{'|'.join(entries)})\b".replace(" ", r"\W") for name, entries in phrases.items()}
