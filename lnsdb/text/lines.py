"""Texts to lines of numbered words, with no Python loop over texts, lines or tokens.

Word ids travel as binary strings, four bytes a word. Arrow's `take` then turns tokens into their
words however many each has, and new offsets over the same bytes make lines of them.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.text.arrays import cut, encode, unpack
from lnsdb.text.unsung.signs import FIRST_LINE, LAST_LINE

# Every control character separates tokens, as a space does.
BLANKS = "".join(map(chr, range(ord(" ") + 1)))
WORD_BYTES = 4
# Trimming these from tokens leaves far fewer distinct ones to clean.
_PUNCTUATION = ',!?";'
_TRIM_TOKEN = pc.TrimOptions(BLANKS + _PUNCTUATION)
_TRIM_LINE = pc.TrimOptions(BLANKS)
_LINE_END = np.uint64(1 << 63)


@dataclass(frozen=True)
class Lines:
    """The lines of a batch of texts. Those of text i are offsets[i]:offsets[i + 1]."""

    raw: pa.Array
    words: pa.Array
    signs: NDArray[np.uint64]
    offsets: NDArray[np.int64]

    def texts(self, lines: NDArray[np.int64]) -> pa.Array:
        """The text of some lines, without the blanks round it."""
        return pc.ascii_trim(self.raw.take(lines), options=_TRIM_LINE)


def split_lines(text: str) -> list[str]:
    """The lines that `read_lines` finds in one text."""
    return [trimmed for line in re.split(r"[\n-\r]", text) if (trimmed := line.strip(BLANKS))]


def split_tokens(line: str) -> list[tuple[str, str]]:
    """The tokens that `read_lines` finds in one line: each as typed, and trimmed."""
    return [(typed, typed.strip(_PUNCTUATION)) for typed in re.findall(r"[^\0- ]+", line)]


def read_lines(texts: pa.Array, meanings_of: Callable[[pa.Array], tuple[NDArray[np.uint64], pa.Array]]) -> Lines:
    """Cuts strings, none null, into lines. `meanings_of` gives each token's signs and word ids."""
    text_offsets, data = unpack(texts)
    chunk_offsets = _chunk_offsets(data, text_offsets)
    chunks, chunk_ids = encode(cut(pa.string(), data, chunk_offsets))
    chunk_signs, chunk_words = meanings_of(pc.ascii_trim(chunks, options=_TRIM_TOKEN))

    chunk_signs[_chunks_that_end_lines(chunks)] |= _LINE_END
    text_chunks = chunk_offsets.searchsorted(text_offsets)
    line_chunks, signs = _find_lines(chunk_ids, chunk_signs, text_chunks)

    word_offsets, word_ids = unpack(pc.take(chunk_words, chunk_ids, boundscheck=False))
    offsets = line_chunks.searchsorted(text_chunks)
    filled = offsets[1:] > offsets[:-1]
    signs[offsets[:-1][filled]] |= FIRST_LINE
    signs[offsets[1:][filled] - 1] |= LAST_LINE
    return Lines(
        raw=cut(pa.string(), data, chunk_offsets.take(line_chunks)),
        words=cut(pa.binary(), word_ids, word_offsets.take(line_chunks)),
        signs=signs,
        offsets=offsets,
    )


def _chunk_offsets(data: NDArray[np.uint8], text_offsets: NDArray[np.int32]) -> NDArray[np.int32]:
    """A chunk is a token with the blanks after it, so the chunks tile the buffer and need no copy."""
    blank = data <= ord(" ")
    starts = np.empty(len(data) + 1, bool)
    np.greater(blank[:-1], blank[1:], out=starts[1:-1])
    starts[text_offsets] = True
    return starts.nonzero()[0].astype(np.int32)


def _chunks_that_end_lines(chunks: pa.Array) -> NDArray[np.int64]:
    offsets, data = unpack(chunks)
    breaks = ((data >= ord("\n")) & (data <= ord("\r"))).nonzero()[0]
    broken = offsets.searchsorted(breaks, side="right") - 1
    # Blanks before a text's first token are no line.
    return broken[data[offsets[broken]] > ord(" ")]


def _find_lines(
    chunk_ids: NDArray[np.int32], chunk_signs: NDArray[np.uint64], text_chunks: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.uint64]]:
    """The chunk at which each line starts, and the signs of all its chunks together."""
    # Few chunks end a line or show a sign, and only those are looked at again.
    notable = (chunk_signs != 0).take(chunk_ids)
    text_ends = text_chunks[text_chunks > 0] - 1
    notable[text_ends] = True
    positions = notable.nonzero()[0]
    signs = chunk_signs.take(chunk_ids.take(positions))
    signs[positions.searchsorted(text_ends)] |= _LINE_END
    ends = (signs >= _LINE_END).nonzero()[0]
    line_signs = np.bitwise_or.reduceat(signs, np.concatenate(([0], ends + 1))[:-1])
    return np.concatenate(([0], positions.take(ends) + 1)), line_signs ^ _LINE_END
