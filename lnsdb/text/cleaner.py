"""Lyrics to numbered words, a batch at a time.

Each distinct token is cleaned once. Only the distinct lines that show a rule's signs, and the few
pages whose lines depend on each other, pass through Python.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import call as call_here
from operator import or_
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.text.arrays import distinct, encode, regroup, unpack
from lnsdb.text.language import Language
from lnsdb.text.lines import WORD_BYTES, Lines, read_lines, split_lines, split_tokens
from lnsdb.text.memo import Memo
from lnsdb.text.tokens.table import Call, Tokens
from lnsdb.text.tokens.words import clean_token
from lnsdb.text.unsung import lists
from lnsdb.text.unsung.mending import UNCHANGED, are_lists, condemns_page, mend_lines, mend_pages
from lnsdb.text.unsung.rules import OTHER_PAGE, Dropped, line_rules, page_rules
from lnsdb.text.unsung.signs import FIRST_LINE, LAST_LINE, signs

# One page rule can uncover work for another: an entity hides a <br>, which hides a line.
PAGE_PASSES = 3
_SIGN_SETS_REMEMBERED = 200_000


@dataclass(frozen=True)
class Cleaned:
    """The words of a batch of lyrics, in order. Lyric i is word_ids[offsets[i]:offsets[i + 1]].

    `line_offsets` cuts the same words into lines, of which none is empty or spans two lyrics.
    """

    word_ids: NDArray[np.int32]
    offsets: NDArray[np.int64]
    not_a_lyric: NDArray[np.bool_]
    line_offsets: NDArray[np.int64]

    def where(self, kept: NDArray[np.bool_]) -> "Cleaned":
        """Only these lyrics."""
        starts, lengths = self.offsets[:-1][kept], np.diff(self.offsets)[kept]
        offsets = np.append(0, lengths.cumsum())
        word_ids = self.word_ids.take(np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(lengths))
        line_lengths = np.diff(self.line_offsets)[kept.repeat(np.diff(self.line_offsets.searchsorted(self.offsets)))]
        return Cleaned(word_ids, offsets, self.not_a_lyric[kept], np.append(0, line_lengths.cumsum()))


@dataclass(frozen=True)
class Trace:
    """How one lyric was cleaned: its sung lines as (token, words) pairs, and what was dropped."""

    lines: list[list[tuple[str, tuple[str, ...]]]]
    dropped: list[Dropped]
    not_a_lyric: bool
    # Why a page was set aside, and whether the classifier did that and not a rule.
    reasons: Sequence[str] = ()
    is_judged: bool = False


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


class _MendedLines(NamedTuple):
    """The words that replace lines, and for each line which of them do and what else the rules found."""

    words: pa.Array
    replacement: NDArray[np.int64]
    dropped_any: NDArray[np.bool_]
    condemns_page: NDArray[np.bool_]


class Cleaner:
    """Cleans batches of lyrics, from any number of threads. `words[word_id]` spells a word."""

    def __init__(self, language: Language, call: Call = call_here) -> None:
        """`call(function, texts, ...)` runs the Python loops. One that uses other processes frees the threads."""
        self.language, self._call = language, call
        self._tokens = Tokens(language, call)
        self.words = self._tokens.words
        self._calls = Memo(partial(_calls, language), _SIGN_SETS_REMEMBERED)

    def clean(self, texts: pa.Array) -> Cleaned:
        """The words of an array of strings. A null has none, and nor has a text that is no lyric."""
        sung = self._sung(texts.fill_null(""), PAGE_PASSES)
        byte_offsets, word_ids = unpack(sung.lines)
        line_offsets = (byte_offsets // WORD_BYTES).astype(np.int64)
        filled = np.concatenate(([True], line_offsets[1:] > line_offsets[:-1]))
        return Cleaned(word_ids.view(np.int32), line_offsets[sung.offsets], sung.not_a_lyric, line_offsets[filled])

    def trace(self, text: str) -> Trace:
        """The steps of `clean` on one lyric, by the same rules but with nothing forgotten on the way."""
        dropped: list[Dropped] = []
        for _ in range(PAGE_PASSES):
            called = reduce(or_, (calls.page_rules for _, calls in self._lines_with_calls(text)), 0)
            text = page_rules(self.language).mend(text, called, dropped)
        called_lines = self._lines_with_calls(text)
        from_pages = len(dropped)
        lines = []
        for line, calls in called_lines:
            tokens = split_tokens(line_rules(self.language).mend(line, calls.line_rules, dropped))
            lines.append([(typed, clean_token(self.language, token)) for typed, token in tokens])
        lines = [line for line in lines if any(words for _, words in line)]
        entries = sum(calls.list_check for _, calls in called_lines)
        may_condemn = self.language.sets_pages_aside
        if may_condemn and condemns_page(dropped):
            return Trace([], [(OTHER_PAGE, text)], True, ["a heading or a notice in it says so"])
        if may_condemn and lists.may_be_list(entries, len(called_lines)) and lists.is_list(self.language, text):
            return Trace([], [(OTHER_PAGE, text)], True, ["most of its lines are entries in a list"])
        return Trace(lines, dropped, not lines and len(dropped) > from_pages)

    def _sung(self, texts: pa.Array, page_passes: int) -> _Sung:
        lines = self._read(texts)
        signed = lines.signs.nonzero()[0]
        owners = lines.offsets.searchsorted(signed, side="right") - 1
        shown, which = distinct(lines.signs[signed])
        calls = np.array([self._calls[bits] for bits in shown], np.int64).reshape(-1, len(_Calls._fields))
        for_line, for_page, for_list = calls.T.take(which, axis=1)
        starts, counts = lines.offsets[:-1].copy(), lines.offsets[1:] - lines.offsets[:-1]

        redone, condemned, trimmed = np.zeros((3, len(texts)), bool)
        if page_passes and for_page.any():
            pages, page_numbers = self._mend_pages(texts, owners, for_page)
            redone[page_numbers] = True
        entries = np.bincount(owners, for_list, len(texts))
        may_condemn = self.language.sets_pages_aside
        if may_condemn and len(doubtful := (lists.may_be_list(entries, counts) & ~redone).nonzero()[0]):
            condemned[doubtful] = self._call(are_lists, self.language, texts.take(doubtful))

        # Mended lines and pages go behind the lines as read, and `sources` picks from them all.
        parts, sources = [lines.words], np.arange(len(lines.words))
        called = ((for_line != 0) & ~(redone | condemned)[owners]).nonzero()[0]
        if len(called):
            mended = self._mend_lines(lines.texts(signed[called]), for_line[called])
            changed = mended.replacement != UNCHANGED
            sources[signed[called[changed]]] = len(lines.words) + mended.replacement[changed]
            trimmed[owners[called[mended.dropped_any]]] = True
            condemned[owners[called[mended.condemns_page]]] = may_condemn
            parts.append(mended.words)
        counts[condemned] = 0
        if redone.any():
            again = self._sung(pages, page_passes - 1)
            starts[redone], counts[redone] = len(sources) + again.offsets[:-1], np.diff(again.offsets)
            condemned[redone] = again.not_a_lyric
            sources = np.concatenate((sources, sum(map(len, parts)) + np.arange(len(again.lines))))
            parts.append(again.lines)

        offsets = np.concatenate(([0], counts.cumsum()))
        order = sources.take(np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(counts))
        sung = pa.concat_arrays(parts).take(order)
        text_bytes = unpack(sung)[0].take(offsets)
        return _Sung(sung, offsets, condemned | (trimmed & (text_bytes[1:] == text_bytes[:-1])))

    def _mend_lines(self, lines: pa.Array, called: NDArray[np.int64]) -> _MendedLines:
        """Runs the called rules once on each distinct line."""
        distinct_lines, which_line = encode(lines)
        rule_sets, which_rules = distinct(called)
        cases, case_of_line = distinct(which_line * np.int64(len(rule_sets)) + which_rules)
        line_of_case, rules_of_case = np.divmod(cases, len(rule_sets))
        replacements, outcomes = self._call(
            mend_lines, self.language, distinct_lines.take(line_of_case), np.take(rule_sets, rules_of_case).tolist()
        )
        mended = self._read(pa.array(replacements, pa.string()))
        by_line = outcomes.T.take(case_of_line, axis=1)
        return _MendedLines(regroup(mended.words, mended.offsets), by_line[0], *by_line[1:].astype(bool))

    def _mend_pages(
        self, texts: pa.Array, owners: NDArray[np.int64], called: NDArray[np.int64]
    ) -> tuple[pa.Array, NDArray[np.int64]]:
        """The pages that the rules change and their numbers, given each line's page and the rules it calls."""
        calling = called.nonzero()[0]
        by_page = np.zeros(len(texts), np.int64)
        np.bitwise_or.at(by_page, owners[calling], called[calling])
        pages = by_page.nonzero()[0]
        mended, changed = self._call(mend_pages, self.language, texts.take(pages), by_page[pages].tolist())
        return pa.array(mended, pa.string()), pages[changed]

    def _lines_with_calls(self, text: str) -> list[tuple[str, _Calls]]:
        lines, of_token = split_lines(text), signs(self.language).of_token
        shown = [reduce(or_, (of_token(token) for _, token in split_tokens(line))) for line in lines]
        if lines:
            shown[0] |= FIRST_LINE
            shown[-1] |= LAST_LINE
        return [(line, self._calls[bits]) for line, bits in zip(lines, shown, strict=True)]

    def _read(self, texts: pa.Array) -> Lines:
        return read_lines(texts, self._tokens.meanings)


def _calls(language: Language, shown: int) -> _Calls:
    for_line, for_page = line_rules(language).called_for(shown), page_rules(language).called_for(shown)
    return _Calls(for_line, for_page, lists.may_be_entry(language, shown))
