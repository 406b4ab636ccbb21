"""Lyrics to numbered words, a batch at a time.

Each distinct token is cleaned once. Only the lines and pages whose signs call for a rule go through the rules.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import call as call_here
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.text.arrays import distinct_rows, replaced, unpack
from lnsdb.text.language import Language
from lnsdb.text.lines import CLAUSE_MARKS, WORD_BYTES, Lines, read_lines, split_tokens
from lnsdb.text.memo import Memo
from lnsdb.text.tokens.table import Call, Tokens
from lnsdb.text.tokens.words import clean_token
from lnsdb.text.unsung import lists
from lnsdb.text.unsung.mending import CHANGED, LOST_A_PIECE, SHOWS_NO_SONG, are_lists, mend_lines, mend_pages
from lnsdb.text.unsung.rules import OTHER_PAGE, Dropped, line_rules, page_rules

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

    def without(self, spans: NDArray[np.int64]) -> "Cleaned":
        """Without the words from each row's start to its end. The spans are in order, and do not overlap."""
        edges = np.concatenate([[0], spans.ravel(), [len(self.word_ids)]])
        lengths, is_kept = np.diff(edges), np.arange(len(edges) - 1) % 2 == 0
        new_edges = np.append(0, (lengths * is_kept).cumsum())
        offsets, line_offsets = (
            np.interp(old, edges, new_edges).astype(np.int64) for old in (self.offsets, self.line_offsets)
        )
        line_offsets = line_offsets[np.diff(line_offsets, prepend=-1) > 0]
        return Cleaned(self.word_ids[is_kept.repeat(lengths)], offsets, self.not_a_lyric, line_offsets)


@dataclass(frozen=True)
class Trace:
    """How one lyric was cleaned: its sung lines as (token, words) pairs, and what was dropped."""

    lines: list[list[tuple[str, tuple[str, ...]]]]
    dropped: list[Dropped]
    not_a_lyric: bool
    # Why a page was set aside, and whether the classifier did that and not a rule.
    reasons: Sequence[str] = ()
    is_judged: bool = False


class _Calls(NamedTuple):
    """What the signs of a line call for. A set of rules is a number, with a bit for each."""

    line_rules: int
    page_rules: int
    list_check: bool


class _Changes(NamedTuple):
    """The numbers of some lines or pages, and their new texts."""

    at: NDArray[np.int64]
    texts: pa.Array


class _Reading(NamedTuple):
    """What the rules make of a batch. The rest says nothing of a rewritten page, which must be read again."""

    lines: Lines
    rewritten: _Changes
    mended: _Changes
    # By text: whether it is a list, and the gravest outcome among its lines.
    is_list: NDArray[np.bool_]
    outcomes: NDArray[np.int8]


class Cleaner:
    """Cleans batches of lyrics, from any number of threads. `words[word_id]` spells a word."""

    def __init__(self, language: Language, call: Call = call_here) -> None:
        """`call(function, texts, ...)` runs the Python loops. One that uses other processes frees the threads."""
        self.language, self._call = language, call
        self._tokens = Tokens(language, call)
        self.words, self.number_words = self._tokens.words, self._tokens.number_words
        self._calls = Memo(partial(_calls, language), _SIGN_SETS_REMEMBERED)

    def clean(self, texts: pa.Array) -> Cleaned:
        """The words of an array of strings. A null has none, and nor has a text that is no lyric."""
        sung, not_a_lyric = self._sung(texts.fill_null(""), PAGE_PASSES)
        byte_offsets, word_ids = unpack(sung.flatten())
        line_offsets = (byte_offsets // WORD_BYTES).astype(np.int64)
        offsets = line_offsets[np.append(0, sung.value_lengths().fill_null(0).to_numpy().cumsum())]
        return Cleaned(
            word_ids.view(np.int32), offsets, not_a_lyric, line_offsets[np.diff(line_offsets, prepend=-1) > 0]
        )

    def trace(self, text: str) -> Trace:
        """What `clean` does to one lyric."""
        dropped: list[Dropped] = []
        texts = pa.array([text], pa.string())
        for passes_left in range(PAGE_PASSES, -1, -1):
            reading = self._read(texts, passes_left > 0, dropped)
            if not len(reading.rewritten.at):
                break
            texts = reading.rewritten.texts
        if self._are_other_pages(reading)[0]:
            is_said = reading.outcomes[0] == SHOWS_NO_SONG
            reason = "a heading or a notice in it says so" if is_said else "most of its lines are entries in a list"
            return Trace([], [(OTHER_PAGE, texts[0].as_py())], True, [reason])
        sung = replaced(reading.lines.texts(np.arange(len(reading.lines.words))), *reading.mended)
        lines = [
            [(typed, clean_token(self.language, typed.strip(CLAUSE_MARKS))) for typed in split_tokens(line)]
            for line in sung.to_pylist()
        ]
        lines = [line for line in lines if any(words for _, words in line)]
        return Trace(lines, dropped, not lines and bool(reading.outcomes[0] >= LOST_A_PIECE))

    def _sung(self, texts: pa.Array, passes_left: int) -> tuple[pa.ListArray, NDArray[np.bool_]]:
        """Each text's lines of word ids, and whether it is no lyric."""
        reading = self._read(texts, passes_left > 0)
        words = reading.lines.words
        if len(reading.mended.at):
            words = replaced(words, reading.mended.at, self._lines(reading.mended.texts).words_by_text())
        is_other_page = self._are_other_pages(reading)
        sung = pa.ListArray.from_arrays(reading.lines.offsets, words, mask=pa.array(is_other_page))
        is_empty = np.diff(unpack(words)[0].take(reading.lines.offsets)) == 0
        not_a_lyric = is_other_page | (is_empty & (reading.outcomes >= LOST_A_PIECE))
        if len(pages := reading.rewritten.at):
            again, not_a_lyric[pages] = self._sung(reading.rewritten.texts, passes_left - 1)
            sung = replaced(sung, pages, again)
        return sung, not_a_lyric

    def _read(self, texts: pa.Array, may_rewrite: bool, dropped: list[Dropped] | None = None) -> _Reading:
        """Cut texts into lines, and run the rules that their signs call for: first on pages, and then on lines."""
        lines = self._lines(texts)
        sign_sets, shown = distinct_rows(lines.signs)
        calls = [self._calls[bits] for bits in sign_sets]
        for_line, for_page, for_list = np.array(calls, object).reshape(-1, len(_Calls._fields)).T
        # Adding to `dropped` works only in this process.
        call = self._call if dropped is None else call_here

        def lines_calling(wanted: NDArray[np.object_]) -> NDArray[np.int64]:
            return wanted.astype(bool).take(shown).nonzero()[0]

        rewritten = mended = _Changes(np.zeros(0, np.int64), texts[:0])
        if may_rewrite and len(calling := lines_calling(for_page)):
            by_page: dict[int, int] = defaultdict(int)
            for page, rules in zip(lines.owners(calling).tolist(), for_page[shown[calling]], strict=True):
                by_page[page] |= rules
            pages = np.array(list(by_page))
            changed, new_texts = call(mend_pages, self.language, texts.take(pages), list(by_page.values()), dropped)
            rewritten = _Changes(pages[changed], pa.array(new_texts, pa.string()))
        is_final = np.ones(len(texts), bool)
        is_final[rewritten.at] = False

        is_list = np.zeros(len(texts), bool)
        entries = np.bincount(lines.owners(lines_calling(for_list)), minlength=len(texts))
        if len(doubtful := (lists.may_be_list(entries, np.diff(lines.offsets)) & is_final).nonzero()[0]):
            is_list[doubtful] = call(are_lists, self.language, texts.take(doubtful))

        outcomes = np.zeros(len(texts), np.int8)
        calling = lines_calling(for_line)
        if len(calling := calling[is_final[lines.owners(calling)]]):
            called = for_line[shown[calling]].tolist()
            by_line, new_texts = call(mend_lines, self.language, lines.texts(calling), called, dropped)
            np.maximum.at(outcomes, lines.owners(calling), by_line)
            mended = _Changes(calling[by_line >= CHANGED], pa.array(new_texts, pa.string()))
        return _Reading(lines, rewritten, mended, is_list, outcomes)

    def _are_other_pages(self, reading: _Reading) -> NDArray[np.bool_]:
        return (reading.is_list | (reading.outcomes == SHOWS_NO_SONG)) & self.language.sets_pages_aside

    def _lines(self, texts: pa.Array) -> Lines:
        return read_lines(texts, self._tokens.meanings)


def _calls(language: Language, shown: int) -> _Calls:
    for_line, for_page = line_rules(language).called_for(shown), page_rules(language).called_for(shown)
    return _Calls(for_line, for_page, lists.may_be_entry(language, shown))
