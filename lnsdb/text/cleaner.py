"""Lyrics to numbered words, a batch at a time.

Each distinct token is cleaned once. Only the distinct lines that show a rule's signs, and the few
pages whose lines depend on each other, pass through Python.
"""

import struct
import threading
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.text import lists
from lnsdb.text.lines import (
    BLANKS,
    WORD_BYTES,
    Lines,
    distinct,
    read_lines,
    regroup,
    split_lines,
    split_tokens,
    strings,
    take,
    unpack,
)
from lnsdb.text.memo import Memo
from lnsdb.text.signs import FIRST_LINE, LAST_LINE, signs
from lnsdb.text.unsung import OTHER_PAGE, Dropped, line_rules, page_rules
from lnsdb.text.words import clean_token

# One page rule can uncover work for another: an entity hides a <br>, which hides a line.
PAGE_PASSES = 3
_TOKENS_REMEMBERED = 600_000
_LINES_REMEMBERED = 50_000
_LONGEST_LINE_REMEMBERED = 120


@dataclass(frozen=True)
class Cleaned:
    """The words of a batch of lyrics, in order. Lyric i is word_ids[offsets[i]:offsets[i + 1]].

    `line_offsets` cuts the same words into lines, of which none is empty or spans two lyrics.
    """

    word_ids: NDArray[np.int32]
    offsets: NDArray[np.int64]
    not_a_lyric: NDArray[np.bool_]
    line_offsets: NDArray[np.int64]


@dataclass(frozen=True)
class Trace:
    """How one lyric was cleaned: its sung lines as (token, words) pairs, and what was dropped."""

    lines: list[list[tuple[str, tuple[str, ...]]]]
    dropped: list[Dropped]
    not_a_lyric: bool


class _Sung(NamedTuple):
    """The word ids of each line. Text i has the lines offsets[i]:offsets[i + 1]."""

    lines: pa.Array
    offsets: NDArray[np.int64]
    not_a_lyric: NDArray[np.bool_]


class _Calls(NamedTuple):
    """What the signs of a line call for."""

    line_rules: int
    page_rules: int
    list_check: bool


class _Mended(NamedTuple):
    """What the rules made of a line. Its text is None if they left it as it was."""

    text: str | None
    dropped_any: bool
    condemns_page: bool


class Cleaner:
    """Cleans batches of lyrics, from any number of threads. `words[word_id]` spells a word."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._word_ids: dict[str, bytes] = {}
        self._lock = threading.Lock()
        self._signs_of = signs().of_token
        self._meanings = Memo(self._meaning, _TOKENS_REMEMBERED)
        self._calls = Memo(_calls, _LINES_REMEMBERED)
        self._mended = Memo(_mend_line, _LINES_REMEMBERED)

    def clean(self, texts: pa.Array) -> Cleaned:
        """The words of an array of strings. A null has none, and nor has a text that is no lyric."""
        if texts.null_count or not len(texts):
            texts = pc.coalesce(texts, strings([""])[0])
        sung = self._sung(texts, PAGE_PASSES)
        byte_offsets, word_ids = unpack(sung.lines)
        line_offsets = (byte_offsets // WORD_BYTES).astype(np.int64)
        filled = np.concatenate(([True], line_offsets[1:] > line_offsets[:-1]))
        return Cleaned(
            word_ids.view(np.int32), line_offsets[sung.offsets], sung.not_a_lyric, line_offsets[filled]
        )

    def trace(self, text: str) -> Trace:
        """The steps of `clean` on one lyric, by the same rules but with nothing forgotten on the way."""
        dropped: list[Dropped] = []
        for _ in range(PAGE_PASSES):
            called = reduce(or_, (calls.page_rules for _, calls in self._lines_with_calls(text)), 0)
            text = page_rules().mend(text, called, dropped)
        called_lines = self._lines_with_calls(text)
        from_pages = len(dropped)
        lines = []
        for line, calls in called_lines:
            tokens = split_tokens(line_rules().mend(line, calls.line_rules, dropped))
            lines.append([(typed, clean_token(token)) for typed, token in tokens])
        lines = [line for line in lines if any(words for _, words in line)]
        entries = sum(calls.list_check for _, calls in called_lines)
        if _condemns_page(dropped) or (lists.may_be_list(entries, len(called_lines)) and lists.is_list(text)):
            return Trace([], [Dropped(OTHER_PAGE, text.strip())], True)
        return Trace(lines, dropped, not lines and len(dropped) > from_pages)

    def _sung(self, texts: pa.Array, page_passes: int) -> _Sung:
        lines = self._read(texts)
        signed = lines.signs.nonzero()[0]
        owners = lines.offsets.searchsorted(signed, side="right") - 1
        shown, which = distinct(lines.signs[signed])
        calls = np.array([self._calls[bits] for bits in shown], np.int64).reshape(-1, 3)
        for_line, for_page, for_list = calls.T.take(which, axis=1)

        pages = _mend_pages(texts, owners, for_page) if page_passes else {}
        redone = np.zeros(len(texts), bool)
        redone[list(pages)] = True
        starts, counts = lines.offsets[:-1].copy(), lines.offsets[1:] - lines.offsets[:-1]
        condemned, trimmed = np.zeros((2, len(texts)), bool)
        entries = np.bincount(owners, for_list, len(texts))
        for text in (lists.may_be_list(entries, counts) & ~redone).nonzero()[0].tolist():
            condemned[text] = lists.is_list(texts[text].as_py())

        # Mended lines and pages are put behind the lines as read, and `sources` picks from them all.
        parts, sources = [lines.words], np.arange(len(lines.words))
        called = ((for_line != 0) & ~(redone | condemned)[owners]).nonzero()[0]
        if len(called):
            words, outcomes = self._mend_lines(lines.texts(signed[called]), for_line[called])
            replacement, dropped_any, condemns_page = outcomes
            changed = replacement >= 0
            sources[signed[called[changed]]] = len(lines.words) + replacement[changed]
            trimmed[owners[called[dropped_any != 0]]] = True
            condemned[owners[called[condemns_page != 0]]] = True
            parts.append(words)
        counts[condemned] = 0
        if pages:
            again = self._sung(strings(list(pages.values())), page_passes - 1)
            starts[redone], counts[redone] = len(sources) + again.offsets[:-1], np.diff(again.offsets)
            condemned[redone] = again.not_a_lyric
            sources = np.concatenate((sources, sum(map(len, parts)) + np.arange(len(again.lines))))
            parts.append(again.lines)

        offsets = np.concatenate(([0], counts.cumsum()))
        order = sources.take(np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(counts))
        sung = take(pa.concat_arrays(parts), order)
        text_bytes = unpack(sung)[0].take(offsets)
        return _Sung(sung, offsets, condemned | (trimmed & (text_bytes[1:] == text_bytes[:-1])))

    def _mend_lines(self, lines: pa.Array, called: NDArray[np.int64]) -> tuple[pa.Array, NDArray[np.int64]]:
        """The words of the lines that changed, and three rows with a column for every line.

        They say which words replace it (-1 for none), if a piece was dropped, and if it condemns its page.
        """
        encoded = lines.dictionary_encode()
        rule_sets, which = distinct(called)
        cases, case_of_line = distinct(np.from_dlpack(encoded.indices).astype(np.int64) << 32 | which)
        texts = encoded.dictionary.to_pylist()
        replacements = {"": 0}
        outcomes: list[int] = []
        for case in cases:
            line = texts[case >> 32]
            mend = self._mended.__getitem__ if len(line) <= _LONGEST_LINE_REMEMBERED else _mend_line
            text, dropped_any, condemns_page = mend((line, rule_sets[case & 0xFFFF_FFFF]))
            replacement = -1 if text is None else replacements.setdefault(text, len(replacements))
            outcomes += replacement, dropped_any, condemns_page
        words = strings([""]).view(pa.binary())
        if len(replacements) > 1:
            mended = self._read(strings(list(replacements)))
            words = regroup(mended.words, mended.offsets)
        return words, np.array(outcomes, np.int64).reshape(-1, 3).T.take(case_of_line, axis=1)

    def _lines_with_calls(self, text: str) -> list[tuple[str, _Calls]]:
        lines = split_lines(text)
        shown = [reduce(or_, (self._signs_of(token) for _, token in split_tokens(line))) for line in lines]
        if lines:
            shown[0] |= FIRST_LINE
            shown[-1] |= LAST_LINE
        return [(line, self._calls[bits]) for line, bits in zip(lines, shown, strict=True)]

    def _meaning(self, token: str) -> bytes:
        """A token's signs and then its word ids, as `read_lines` wants them."""
        meaning = [struct.pack("=Q", self._signs_of(token))]
        for word in clean_token(token):
            meaning.append(self._word_ids.get(word) or self._number(word))
        return b"".join(meaning)

    def _number(self, word: str) -> bytes:
        with self._lock:
            if word not in self._word_ids:
                self.words.append(word)
                self._word_ids[word] = struct.pack("=i", len(self.words) - 1)
            return self._word_ids[word]

    def _read(self, texts: pa.Array) -> Lines:
        return read_lines(texts, self._meanings.__getitem__)


def _calls(shown: int) -> _Calls:
    return _Calls(line_rules().called_for(shown), page_rules().called_for(shown), lists.may_be_entry(shown))


def _mend_line(case: tuple[str, int]) -> _Mended:
    line, called = case
    dropped: list[Dropped] = []
    text = line_rules().mend(line, called, dropped)
    return _Mended(None if text == line else text, bool(dropped), _condemns_page(dropped))


def _mend_pages(texts: pa.Array, owners: NDArray[np.int64], called: NDArray[np.int64]) -> dict[int, str]:
    """The new text of each page that the rules change, given each line's page and the rules it calls."""
    calling = called.nonzero()[0]
    if not len(calling):
        return {}
    by_page = np.zeros(len(texts), np.int64)
    np.bitwise_or.at(by_page, owners[calling], called[calling])
    pages = by_page.nonzero()[0]
    return {
        page: mended
        for page, text in zip(pages.tolist(), take(texts, pages).to_pylist(), strict=True)
        if (mended := page_rules().mend(text, int(by_page[page]), [])) != text.strip(BLANKS)
    }


def _condemns_page(dropped: list[Dropped]) -> bool:
    return any(piece.kind == OTHER_PAGE for piece in dropped)
