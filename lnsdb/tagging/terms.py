"""Texts to the terms that subjects are learned from (Choi et al. 2016, "Data Preprocessing")."""

import html
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from itertools import pairwise

import numpy as np
import pyarrow as pa

from lnsdb.resources import DATA
from lnsdb.text import ENGLISH, Cleaner, clean_token

Line = list[str]

# After one of these, a person's name is part of a place's: San Diego, St. Louis.
_PLACE_OPENERS = frozenset({"fort", "lake", "mount", "port", "saint", "san", "santa", "sao", "st"})
_MOST_TIMES_RARER = 20
# Numbers, user ids and addresses.
_NOT_A_WORD = re.compile(r"[0-9]|^@|://|^www\.")
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,200}>")


def sung_lines(texts: Sequence[str | None], cleaner: Cleaner) -> list[list[Line]]:
    """The cleaned, alphabetic words of each text, line by line and without page residue."""
    cleaned = cleaner.clean(pa.array(texts, pa.string()))
    words = [cleaner.words[word_id] for word_id in cleaned.word_ids.tolist()]
    lines = [words[start:end] for start, end in pairwise(cleaned.line_offsets.tolist())]
    first_lines = np.searchsorted(cleaned.line_offsets, cleaned.offsets)
    return [lines[start:end] for start, end in pairwise(first_lines.tolist())]


def plain_lines(text: str | None) -> list[Line]:
    """The cleaned words of prose or of a title, where no line is residue: a song may be called Chorus."""
    lines = (
        [word for token in line.split() if not _NOT_A_WORD.search(token) for word in clean_token(ENGLISH, token)]
        for line in html.unescape(_TAG.sub(" ", text or "")).splitlines()
    )
    return [line for line in lines if line]


def passage(lines: list[Line]) -> str:
    """The text that an encoder reads: each line once, so that a chorus weighs no more than a verse."""
    return ", ".join(dict.fromkeys(map(" ".join, lines)))


def without_names(lines: list[Line], artist: str | None) -> list[Line]:
    """The lines without people's names and without the song's own artist. Places stay."""
    credit, own_names = _credit(artist)
    return [
        [
            word
            for before, word in pairwise(["", *_without_phrase(line, credit)])
            if word not in own_names and (word not in people() or before in _PLACE_OPENERS)
        ]
        for line in lines
    ]


def name_cues(artist: str | None) -> list[str]:
    """From a line with none of these words, `without_names` takes just the `people`."""
    credit, own_names = _credit(artist)
    return [*_PLACE_OPENERS, *own_names, *([max(credit, key=len)] if len(credit) > 1 else [])]


def lemmatiser() -> str:
    """Another version may give other lemmas."""
    return f"simplemma {version('simplemma')}"


def terms(lines: list[Line], *, stop_words: bool, ngrams: int = 1) -> list[str]:
    """The lemmas, with or without stop words, and each run of up to `ngrams` of them within a line."""
    found: list[str] = []
    for line in lines:
        kept = list(filter(None, lemmas(line, stop_words=stop_words)))
        found += kept
        for length in range(2, ngrams + 1):
            found += (" ".join(kept[at : at + length]) for at in range(len(kept) - length + 1))
    return found


def lemmas(words: Sequence[str], *, stop_words: bool) -> list[str | None]:
    """Each word's lemma. Without `stop_words`, those have None."""
    dropped = frozenset() if stop_words else _stop_words()
    return [None if word in dropped or (lemma := _lemma(word)) in dropped else lemma for word in words]


@lru_cache(maxsize=2**12)
def _credit(artist: str | None) -> tuple[Line, set[str]]:
    """The artist's name without its article, and those of its words that are no ordinary ones."""
    words = [word for line in plain_lines(artist) for word in line]
    own_names = {word for word in words if ENGLISH.is_name(word) or not ENGLISH.in_dictionary(word)}
    return words[1:] if words[:1] == ["the"] else words, own_names


def _without_phrase(line: Line, phrase: Line) -> Line:
    # A band named by one ordinary word cannot be told from that word.
    if len(phrase) < 2 or phrase[0] not in line:
        return line
    return f" {' '.join(line)} ".replace(f" {' '.join(phrase)} ", " ").split()


@lru_cache(maxsize=2**18)
def _lemma(word: str) -> str:
    import simplemma

    # Paris is no plural, and weed no past tense.
    if ENGLISH.is_name(word) or word.endswith("eed"):
        return word
    lemma = simplemma.lemmatize(word, lang="en").lower()
    # A lemma far rarer than its form is a dictionary's accident: gone is not of gan.
    counts = ENGLISH.document_counts
    return lemma if counts.get(lemma, 0) >= counts.get(word, 0) // _MOST_TIMES_RARER else word


@cache
def _stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return ENGLISH_STOP_WORDS


@cache
def people() -> frozenset[str]:
    return frozenset((DATA / "subjects" / "people.txt").read_text("utf-8").split())
