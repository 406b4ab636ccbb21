"""What counts of a cleaned text: nothing of a page that is no song, and no line in another language.

Both are looked for only in a text that passes the paper's 80% test whole. One that fails keeps all its words, and so
fails again wherever its bag is scored.
"""

from dataclasses import replace
from functools import cached_property, partial
from operator import call as call_here

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.text.bags import Bags
from lnsdb.text.cleaner import Cleaned, Cleaner, Trace
from lnsdb.text.foreign import ForeignLines
from lnsdb.text.language import Language
from lnsdb.text.pages.classifier import PageClassifier
from lnsdb.text.tokens.table import Call
from lnsdb.text.unsung.rules import OTHER_PAGE
from lnsdb.text.word_values import WordValues

OTHER_LANGUAGE = "other language"


class Sifter:
    """Cleans and sifts batches of lyrics, from any number of threads. `words[word_id]` spells a word."""

    def __init__(self, language: Language, call: Call = call_here) -> None:
        self.language = language
        self._cleaner = Cleaner(language, call)
        self.words, self.number_words = self._cleaner.words, self._cleaner.number_words
        self._foreign = ForeignLines(language, self.words)
        self.in_dictionary = WordValues(self.words, partial(map, language.in_dictionary), np.bool_)

    def clean(self, texts: pa.Array) -> Cleaned:
        """Each text's words in order, without its foreign lines. No text is judged."""
        cleaned, bags = self._whole(texts)
        return self._sifted(cleaned, bags, np.zeros(len(bags), bool))

    def judge_and_clean(self, texts: pa.Array, titles: pa.Array, prose: NDArray[np.bool_]) -> Cleaned:
        """The words that are scored, in order, and which texts are no lyric. One marked as `prose` is never judged."""
        cleaned, bags = self._whole(texts)
        return self._sifted(cleaned, bags, self._pages(cleaned, bags, texts, titles, prose))

    def margins(self, texts: pa.Array, titles: pa.Array) -> NDArray[np.float64]:
        """By how many log odds the classifier takes each text for a page; minus infinity if it has no doubt."""
        return self._margins(*self._whole(texts), texts, titles, np.ones(len(texts), bool))

    def trace(self, text: str, title: str | None = None, *, prose: bool = False) -> Trace:
        """The steps of `judge_and_clean` on one text."""
        texts, titles = pa.array([text], pa.string()), title_batch(title)
        cleaned, bags = self._whole(texts)
        if self._pages(cleaned, bags, texts, titles, np.array([prose]))[0]:
            reasons = self._classifier.reasons(cleaned, bags, texts, titles)
            return Trace([], [(OTHER_PAGE, text)], True, reasons, is_judged=True)
        trace = self._cleaner.trace(text)
        spans = self._foreign_lines(cleaned, bags, np.ones(1, bool))
        return _without(trace, spans) if len(spans) else trace

    @cached_property
    def _classifier(self) -> PageClassifier:
        return PageClassifier(self.language, self.words)

    def _whole(self, texts: pa.Array) -> tuple[Cleaned, Bags]:
        cleaned = self._cleaner.clean(texts)
        return cleaned, Bags.count(cleaned.word_ids, cleaned.offsets)

    def _sifted(self, cleaned: Cleaned, bags: Bags, is_page: NDArray[np.bool_]) -> Cleaned:
        pages = np.column_stack([cleaned.offsets[:-1][is_page], cleaned.offsets[1:][is_page]])
        spans = np.vstack([pages, self._foreign_lines(cleaned, bags, ~is_page)])
        if not len(spans):
            return cleaned
        return replace(cleaned.without(np.sort(spans, axis=0)), not_a_lyric=cleaned.not_a_lyric | is_page)

    def _in_language(self, bags: Bags, wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Those of the wanted bags that pass the 80% test."""
        passed = wanted.copy()
        if wanted.any():
            tested = bags.where(wanted)
            passed[wanted] = passes_dictionary_test(tested.sum(self.in_dictionary[tested.word_ids]), tested.sizes)
        return passed

    def _pages(
        self, cleaned: Cleaned, bags: Bags, texts: pa.Array, titles: pa.Array, prose: NDArray[np.bool_]
    ) -> NDArray[np.bool_]:
        return self._margins(cleaned, bags, texts, titles, ~prose & self.language.sets_pages_aside) > 0

    def _margins(
        self, cleaned: Cleaned, bags: Bags, texts: pa.Array, titles: pa.Array, wanted: NDArray[np.bool_]
    ) -> NDArray[np.float64]:
        margins = np.full(len(texts), -np.inf)
        is_doubted = self._in_language(bags, self._classifier.doubtful(bags, titles) & wanted)
        if len(rows := is_doubted.nonzero()[0]):
            doubtful = cleaned.where(is_doubted), bags.where(is_doubted), texts.take(rows), titles.take(rows)
            margins[rows] = self._classifier.margins(*doubtful)
        return margins

    def _foreign_lines(self, cleaned: Cleaned, bags: Bags, wanted: NDArray[np.bool_]) -> NDArray[np.int64]:
        """Where each starts and ends among the words, a row each."""
        is_doubted = self._in_language(bags, self._foreign.doubtful(bags) & wanted)
        if not is_doubted.any():
            return np.zeros((0, 2), np.int64)
        doubted = cleaned.where(is_doubted)
        spans = self._foreign.find(doubted)
        rest = doubted.without(spans)
        left = Bags.count(rest.word_ids, rest.offsets)
        # The stored bag must get the whole lyric's verdict, as it does when a release is loaded.
        still_passes = self._in_language(left, left.sizes > 0)
        owners = doubted.offsets.searchsorted(spans[:, 0], "right") - 1
        shifts = cleaned.offsets[:-1][is_doubted] - doubted.offsets[:-1]
        return np.asarray(spans + shifts[owners, None])[still_passes[owners]]


def title_batch(title: str | None) -> pa.Array:
    """One title, as a Sifter takes them."""
    if not isinstance(title, str | None):
        raise TypeError(f"a title is a str or None, not {type(title).__name__}")
    return pa.array([title and title.encode(errors="replace")], pa.string())


def passes_dictionary_test(
    dictionary_words: NDArray[np.integer], distinct_words: NDArray[np.integer] | int
) -> NDArray[np.bool_]:
    """As sql/views/lyric_quartiles.sql has it."""
    return np.asarray(dictionary_words * 5 >= distinct_words * 4)


def _without(trace: Trace, spans: NDArray[np.int64]) -> Trace:
    """The trace with these spans of its words dropped."""
    span_of = {at: number for number, span in enumerate(spans) for at in range(*span)}
    pieces: list[list[str]] = [[] for _ in spans]
    lines, position = [], 0
    for line in trace.lines:
        kept = []
        for typed, words in line:
            places = range(position, position := position + len(words))
            left = tuple(word for at, word in zip(places, words, strict=True) if at not in span_of)
            if words and not left:
                pieces[span_of[places[0]]].append(typed)
            else:
                kept.append((typed, left))
        if any(words for _, words in kept):
            lines.append(kept)
    return replace(
        trace, lines=lines, dropped=[*trace.dropped, *((OTHER_LANGUAGE, " ".join(piece)) for piece in pieces if piece)]
    )
