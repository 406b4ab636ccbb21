"""Songs' term counts: from their lines, or where the order of words does not matter, once for each distinct word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lnsdb.tagging.methods.features import count_terms, term_columns
from lnsdb.tagging.recipe import Recipe
from lnsdb.tagging.terms import Line, lemmas, name_cues, people, plain_lines, terms, without_names
from lnsdb.text import Bags, Cleaned

if TYPE_CHECKING:
    from scipy import sparse

_TITLE_COUNTS = 2


@dataclass(frozen=True)
class TermCounter:
    """Each method gives a row for each song. A term that `columns` lacks is added to it if `grow`, else skipped."""

    recipe: Recipe
    columns: dict[str, int]
    grow: bool

    def of_lines(
        self, texts: Iterable[list[Line]], titles: Iterable[str | None], artists: Iterable[str | None]
    ) -> "sparse.csr_array":
        def song_terms(lines: list[Line], title: str | None, artist: str | None) -> list[str]:
            lines = lines + plain_lines(title) * _TITLE_COUNTS if title else lines
            return self._terms(without_names(lines, artist) if lines and not self.recipe.keep_names else lines)

        return count_terms(map(song_terms, texts, titles, artists), self.columns, grow=self.grow)

    def of_bags(self, bags: Bags, words: Sequence[str], titles: pa.ChunkedArray) -> "sparse.csr_array":
        """For a recipe that needs no texts. The bags' word ids are places in `words`."""
        tokens = pc.utf8_split_whitespace(titles.combine_chunks())
        distinct = tokens.flatten().dictionary_encode()
        token_terms = (self._terms(plain_lines(token)) for token in distinct.dictionary.to_pylist())
        of_tokens = count_terms(token_terms, self.columns, grow=self.grow)
        of_words = self._of_words(words)
        of_tokens.resize(of_tokens.shape[0], len(self.columns))
        title_bags = Bags.count(distinct.indices.to_numpy(), tokens.offsets.to_numpy().astype(np.int64))
        return _summed(bags, of_words) + _TITLE_COUNTS * _summed(title_bags, of_tokens)

    def of_cleaned(
        self, cleaned: Cleaned, spellings: Sequence[str], titles: Iterable[str | None], artists: Sequence[str | None]
    ) -> "sparse.csr_array":
        """What `of_lines` gives, for a recipe without phrases. Only the lines with a name cue are read as lines."""
        places, used = used_words(cleaned.word_ids)
        words = [spellings[word_id] for word_id in used.tolist()]
        starts, lengths = cleaned.line_offsets, np.diff(cleaned.line_offsets)
        first_lines = starts.searchsorted(cleaned.offsets)
        is_cued = np.zeros(len(lengths), bool)
        if not self.recipe.keep_names:
            is_cued[starts.searchsorted(_cues(places, cleaned.offsets, words, artists), "right") - 1] = True

        texts: list[list[Line]] = [[] for _ in artists]
        cued = is_cued.nonzero()[0]
        for song, line in zip(first_lines.searchsorted(cued, "right") - 1, cued, strict=True):
            texts[song].append([words[place] for place in places[starts[line] : starts[line + 1]].tolist()])
        of_cued = self.of_lines(texts, titles, artists)

        other_offsets = np.append(0, (lengths * ~is_cued).cumsum())[first_lines]
        of_others = _summed(Bags.count(places[np.repeat(~is_cued, lengths)], other_offsets), self._of_words(words))
        of_cued.resize(of_others.shape)
        return of_cued + of_others

    def _terms(self, lines: list[Line]) -> list[str]:
        return terms(lines, stop_words=self.recipe.stop_words, ngrams=self.recipe.ngrams)

    def _of_words(self, words: Sequence[str]) -> "sparse.csr_array":
        """A row for each word, with its term if it has one."""
        from scipy import sparse

        found = lemmas(words, stop_words=self.recipe.stop_words)
        if not self.recipe.keep_names:
            names = people()
            found = [None if word in names else lemma for word, lemma in zip(words, found, strict=True)]
        columns = term_columns(found, self.columns, grow=self.grow)
        rows = np.flatnonzero(columns >= 0)
        return sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns[rows])), (len(words), len(self.columns)))


def used_words(word_ids: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """Each word's place among the distinct ids, and those ids. np.unique would sort."""
    is_used = np.bincount(word_ids, minlength=1) > 0
    return (is_used.cumsum(dtype=np.int32) - 1).take(word_ids), is_used.nonzero()[0]


def _cues(
    places: NDArray[np.int32], offsets: NDArray[np.int64], words: Sequence[str], artists: Sequence[str | None]
) -> NDArray[np.intp]:
    """Where a song has one of its own artist's name cues."""
    cues = count_terms(map(name_cues, artists), {word: place for place, word in enumerate(words)}, grow=False)
    at = np.flatnonzero((cues.sum(axis=0) > 0).take(places))
    return at[cues[offsets.searchsorted(at, "right") - 1, places[at]] > 0] if len(at) else at


def _summed(bags: Bags, terms_of_each: "sparse.csr_array") -> "sparse.csr_array":
    from scipy import sparse

    uses = sparse.csr_array((bags.counts, bags.word_ids, bags.offsets), (len(bags), terms_of_each.shape[0]))
    return uses @ terms_of_each
