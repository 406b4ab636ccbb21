"""One song's worksheet from its text: numbered lines, the words to teach, and a gap-fill. No database."""

import re
from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass, replace

import numpy as np
import xxhash

from lnsdb.audience import LEVELS, UNGRADED, base_forms, word_levels
from lnsdb.text import ENGLISH, Cleaner, clean_token

# Some lyrics come as one line. A line of more tokens than this is cut into parts.
_LONGEST_LINE = 14
_SHORTEST_PART = 4
# How far past a line, in characters, the next is looked for in the text.
_REACH = 1000
_SHORTEST_GAP = 4
# Words in a larger share of SUBTLEX's films than this are grammar, and poor gaps: "that", "would".
_GRAMMAR_SHARE = 0.93
# Where a scraper may have lost a line break: "the riverWe carry".
_GLUED = re.compile(r"""(.*?[a-z0-9][.,!?:)"”]*)([“(]?[A-Z].*)""")
# Genius counts a page's readers before its last word, "Embed". The typed token would keep the count.
_READERS = re.compile(r"(?<![\d.])\d+(?:\.\d)?K?Embed\s*$", re.IGNORECASE)
_WITH_EDGES = re.compile(r"([^\w'’]*)(.*[\w'’]|)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Piece:
    """A token as typed, with the punctuation round it apart, and the cleaned `words` that it stands for."""

    before: str
    text: str
    after: str
    words: tuple[str, ...]
    is_marked: bool = False
    gap: int | None = None


@dataclass(frozen=True)
class Line:
    number: int
    starts_stanza: bool
    pieces: list[Piece]


@dataclass(frozen=True)
class HardWord:
    word: str
    level: str
    lines: list[int]


@dataclass(frozen=True)
class Sheet:
    """`level` is the song's and `class_level` the class's. `answers` fill the gaps, from number 1."""

    song_id: int
    artist: str | None
    title: str | None
    level: str | None
    class_level: str | None
    lines: list[Line]
    hard_words: list[HardWord]
    answers: list[str]


@dataclass(frozen=True)
class Learners:
    """They know the words of their `level` and below, and the `words` with their inflections."""

    level: int
    words: Set[str]

    def know(self, word: str, level: int) -> bool:
        return level <= self.level or (bool(self.words) and not self.words.isdisjoint(base_forms(word)))


def exercises(
    cleaner: Cleaner, text: str, title: str | None, learners: Learners, *, gaps: int, seed: int
) -> tuple[list[Line], list[HardWord], list[str]]:
    """A Sheet's lines, hard words and answers. The same text and seed give the same gaps in any database."""
    lines = list(_lines(cleaner, _READERS.sub("\nEmbed", text)))
    used_in: dict[str, dict[int, None]] = {}
    for line in lines:
        for piece in line.pieces:
            for word in piece.words:
                used_in.setdefault(word, {})[line.number] = None
    found = word_levels(list(used_in)).tolist()
    levels = {word: level for word, level in zip(used_in, found, strict=True) if level != UNGRADED}
    hard = {word: level for word, level in levels.items() if not learners.know(word, level)}
    in_title = {word for line in cleaner.trace(title or "").lines for _, words in line for word in words}
    rng = np.random.default_rng([seed, xxhash.xxh64_intdigest(text.encode())])
    answers = _answers(lines, levels.keys() - hard.keys() - in_title, gaps, rng)
    numbers: dict[tuple[str, ...], int] = {(word,): number for number, word in enumerate(answers, 1)}

    def set_out(piece: Piece) -> Piece:
        return replace(piece, is_marked=any(word in hard for word in piece.words), gap=numbers.get(piece.words))

    return (
        [replace(line, pieces=list(map(set_out, line.pieces))) for line in lines],
        [
            HardWord(_spelled(lines, used_in[word], word), LEVELS[level - 1], list(used_in[word]))
            for word, level in hard.items()
        ],
        [_spelled(lines, used_in[word], word) for word in answers],
    )


def _lines(cleaner: Cleaner, text: str) -> Iterator[Line]:
    """The sung lines, with those in another language. Cleaning forgets blank lines, so the text is asked for them."""
    number = position = 0
    for tokens in cleaner.trace(text).lines:
        start = text.find(" ".join(typed for typed, _ in tokens), position, position + _REACH)
        starts_stanza = start > 0 and bool(re.search(r"\n\s*\n", text[position:start]))
        position = position if start < 0 else start + sum(len(typed) + 1 for typed, _ in tokens) - 1
        for pieces in (part for line in _unglued(tokens) for part in _parts(line)):
            number += 1
            yield Line(number, starts_stanza, pieces)
            starts_stanza = False


def _unglued(tokens: list[tuple[str, tuple[str, ...]]]) -> Iterator[list[Piece]]:
    """The lines that ran together, parted wherever cleaning has parted their words."""
    line: list[Piece] = []
    for typed, words in tokens:
        if len(typed) <= ENGLISH.longest_word and (glued := _GLUED.fullmatch(typed)):
            first, second = (clean_token(ENGLISH, half) for half in glued.groups())
            if second and first + second == words:
                yield [*line, _piece(glued[1], first)]
                line, typed, words = [], glued[2], second
        line.append(_piece(typed, words))
    yield line


def _parts(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """A long line, cut at its likeliest breaks: after a full stop, before a capital, or after a comma."""

    def likelihood(cut: int) -> tuple[bool, ...]:
        last, following = pieces[cut - 1], pieces[cut]
        has_capital = following.text[:1].isupper()
        return (
            last.after[-1:] in {".", "?", "!"},
            has_capital and following.words[:1] != ("i",),
            has_capital,
            bool(last.after),
        )

    start = 0
    while len(pieces) - start > _LONGEST_LINE:
        cuts = range(start + _SHORTEST_PART, min(start + _LONGEST_LINE, len(pieces) - _SHORTEST_PART) + 1)
        end = max(cuts, key=likelihood) if any(any(likelihood(cut)) for cut in cuts) else cuts[len(cuts) // 2]
        yield pieces[start:end]
        start = end
    yield pieces[start:]


def _piece(typed: str, words: tuple[str, ...]) -> Piece:
    parts = _WITH_EDGES.fullmatch(typed)
    assert parts
    return Piece(parts[1], parts[2], parts[3], words)


def _answers(lines: list[Line], known: Set[str], gaps: int, rng: np.random.Generator) -> list[str]:
    """Words to blank, in the order sung, and no two in a line. Each goes wherever it stands, or a chorus would tell."""
    lines_of: dict[str, set[int]] = {}
    spellings: dict[str, set[str]] = {}
    for line in lines:
        for piece in line.pieces:
            for word in known & set(piece.words):
                lines_of.setdefault(word, set()).add(line.number)
                spellings.setdefault(word, set()).add(piece.text.lower() if len(piece.words) == 1 else "")
    # The key must fill each gap, which "mother" would not for "mother's", and no compound may show the answer.
    plain = {word for word, (first, *others) in spellings.items() if first.isalpha() and not others}
    words = [word for word in lines_of if word in plain and len(word) >= _SHORTEST_GAP]
    shuffled = [words[at] for at in rng.permutation(len(words))]
    chosen: set[str] = set()
    taken: set[int] = set()
    for word in sorted(shuffled, key=lambda word: ENGLISH.documents(word) > _GRAMMAR_SHARE * ENGLISH.document_total):
        if len(chosen) < gaps and taken.isdisjoint(lines_of[word]):
            chosen.add(word)
            taken |= lines_of[word]
    return [word for word in words if word in chosen]


def _spelled(lines: list[Line], numbers: Collection[int], word: str) -> str:
    """As the lyric first has it if that is a plain word, so that "colour" does not turn into "color"."""
    pieces = lines[min(numbers) - 1].pieces
    return next((piece.text.lower() for piece in pieces if piece.words == (word,) and piece.text.isalpha()), word)
