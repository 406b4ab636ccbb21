"""Texts to lines of numbered words: one loop over their bytes, and one over their tokens.

A token is a run of bytes between blanks. A line's word ids travel as one binary string, which Arrow moves whole.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.loops import loop
from lnsdb.text.arrays import cut, unpack
from lnsdb.text.unsung.signs import FIRST_LINE, LAST_LINE

Numbers = NDArray[np.int32]
# Unsigned, which spares a compiled loop the test for a negative index.
Places = NDArray[np.uint32]

# Every control character separates tokens, as a space does.
BLANKS = "".join(map(chr, range(ord(" ") + 1)))
# At either end of a token these mean nothing to any rule.
CLAUSE_MARKS = ',!?";'
WORD_BYTES = 4
_IS_CLAUSE_MARK = np.isin(np.arange(256), list(CLAUSE_MARKS.encode()))
_SPACE, _LINE_FEED, _CARRIAGE_RETURN = b" \n\r"
# Each has its top bit set, so that Numba takes it as unsigned, and hashes as Python does.
_EMPTY_HASH, _SCATTER, _HASH_MASK = 0xCBF29CE484222325, 0x9E3779B97F4A7C15, 2**64 - 1
_SLOT_BITS = 18


class Meanings(NamedTuple):
    """Token i shows the bits of the row signs[i], and stands for word_ids[first_word[i]:][:word_count[i]]."""

    signs: NDArray[np.uint64]
    first_word: Places
    word_count: Places
    word_ids: Numbers


@dataclass(frozen=True)
class Lines:
    """The lines of a batch of texts. Those of text i are offsets[i]:offsets[i + 1]."""

    words: pa.Array
    signs: NDArray[np.uint64]
    offsets: Numbers
    with_blanks: pa.Array

    def texts(self, lines: NDArray[np.integer]) -> pa.Array:
        return pc.ascii_trim(self.with_blanks.take(lines), BLANKS)

    def owners(self, lines: NDArray[np.integer]) -> NDArray[np.int64]:
        """The text that each of these lines is in."""
        return self.offsets.searchsorted(lines, side="right") - 1

    def words_by_text(self) -> pa.Array:
        byte_offsets, data = unpack(self.words)
        return cut(pa.binary(), data, byte_offsets.take(self.offsets))


def split_lines(text: str) -> list[str]:
    return [trimmed for line in re.split(r"[\n-\r]", text) if (trimmed := line.strip(BLANKS))]


def split_tokens(line: str) -> list[str]:
    return re.findall(r"[^\0- ]+", line)


def read_lines(texts: pa.Array, meanings_of: Callable[[NDArray[np.uint64], pa.Array], Meanings]) -> Lines:
    """Cuts strings, none null, into lines. `meanings_of` is given the hashes and the spellings of the tokens."""
    text_offsets, data = unpack(texts)
    found = _cut(data.data.toreadonly(), text_offsets.astype(np.uint32))
    tokens, hashes, edges, uses, line_tokens, line_bytes, offsets = found
    # Every other string is what lies between two of the tokens.
    spellings = cut(pa.string(), data, edges).take(np.arange(0, 2 * len(hashes), 2))
    meanings = meanings_of(hashes, spellings)
    word_ids, line_words, signs = _spell(tokens, line_tokens, *meanings, int((uses * meanings.word_count).sum()))

    has_lines = offsets[1:] > offsets[:-1]
    signs[offsets[:-1][has_lines], 0] |= FIRST_LINE
    signs[offsets[1:][has_lines] - 1, 0] |= LAST_LINE
    words = cut(pa.binary(), word_ids.view(np.uint8), WORD_BYTES * line_words)
    return Lines(words, signs, offsets, cut(pa.string(), data, line_bytes))


@loop
def _cut(
    data: memoryview, text_offsets: Places
) -> tuple[Places, NDArray[np.uint64], Numbers, Numbers, Places, Numbers, Numbers]:
    """Numbers the tokens, and finds where each line starts. Equal tokens nearly always get the same number."""
    room = len(data) // 2 + len(text_offsets)
    tokens = np.empty(room, np.uint32)
    # By a token's number: its hash, its first and its end byte, and how often it comes.
    hashes, edges, uses = np.empty(room, np.uint64), np.empty(2 * room, np.int32), np.empty(room, np.int32)
    # By line: its first token and its first byte. By text: its first line.
    line_tokens, line_bytes = np.empty(room, np.uint32), np.empty(room, np.int32)
    text_lines = np.zeros(len(text_offsets), np.int32)
    # The number of the latest token whose hash starts with these bits.
    latest = np.zeros(2**_SLOT_BITS, np.uint32)

    found = numbered = lines = 0
    for text in range(1, len(text_offsets)):
        at, end = int(text_offsets[text - 1]), int(text_offsets[text])
        starts_line = True
        while at < end:
            if data[at] <= _SPACE:
                starts_line |= _LINE_FEED <= data[at] <= _CARRIAGE_RETURN
                at += 1
                continue
            if starts_line:
                line_tokens[lines], line_bytes[lines] = found, at
                lines, starts_line = lines + 1, False

            # Without the clause marks at its end, a token is far more often one that is known.
            start = stop = at
            key = running = _EMPTY_HASH
            while at < end and data[at] > _SPACE:
                byte = data[at]
                running = (running ^ byte) * _SCATTER & _HASH_MASK
                at += 1
                if not _IS_CLAUSE_MARK[byte]:
                    key, stop = running, at

            slot = key >> (64 - _SLOT_BITS)
            number = int(latest[slot])
            if not numbered or hashes[number] != key:
                number = latest[slot] = numbered
                hashes[number], edges[2 * number], edges[2 * number + 1], uses[number] = key, start, stop, 0
                numbered += 1
            tokens[found] = number
            uses[number] += 1
            found += 1
        text_lines[text] = lines

    line_tokens[lines] = found
    line_bytes[lines] = edges[2 * numbered] = len(data)
    return (
        tokens[:found],
        hashes[:numbered],
        edges[: 2 * numbered + 1],
        uses[:numbered],
        line_tokens[: lines + 1],
        line_bytes[: lines + 1],
        text_lines,
    )


@loop
def _spell(
    tokens: Places,
    line_tokens: Places,
    signs: NDArray[np.uint64],
    first_word: Places,
    word_count: Places,
    word_ids: Numbers,
    total: int,
) -> tuple[Numbers, Numbers, NDArray[np.uint64]]:
    """The tokens' words, `total` in all; the word at which each line starts; and the signs that each line shows."""
    lines = len(line_tokens) - 1
    words, line_words = np.empty(total, np.int32), np.zeros(lines + 1, np.int32)
    line_signs = np.zeros((lines, signs.shape[1]), np.uint64)

    written = 0
    for line in range(lines):
        for at in range(line_tokens[line], line_tokens[line + 1]):
            token = tokens[at]
            for word in range(first_word[token], first_word[token] + word_count[token]):
                words[written] = word_ids[word]
                written += 1
            for column in range(signs.shape[1]):
                line_signs[line, column] |= signs[token, column]
        line_words[line + 1] = written
    return words, line_words, line_signs
