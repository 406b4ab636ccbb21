"""What `explain` says of a song, put together from its score, its bag of words and its cleaning."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from lnsdb.catalogue import SongNames
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.novelty import LONGEST, SHORTEST, Score
from lnsdb.text import Trace

_EDGE_PUNCTUATION = r"^[^\w'’]+|[^\w'’]+$"


@dataclass(frozen=True)
class Word:
    word: str
    count: int
    idf: float | None


@dataclass(frozen=True)
class Token:
    """A piece of a line as typed. `idf` is its rarest word's; None if it has no word, or one without."""

    text: str
    words: tuple[str, ...]
    idf: float | None


@dataclass(frozen=True)
class Change:
    typed: str
    cleaned: str
    count: int


@dataclass(frozen=True)
class Removal:
    kind: str
    text: str
    count: int


@dataclass(frozen=True)
class Explanation(Score, SongNames):
    """One song's score and its causes. Without a text to show, `lines`, `changed` and `dropped` are None."""

    sentence: str
    rarest_words: list[Word]
    words_without_idf: list[Word]
    lines: list[list[Token]] | None
    changed: list[Change] | None
    dropped: list[Removal] | None
    notes: list[str]

    @property
    def reading(self) -> str:
        return self.sentence


def explanation(
    names: Mapping[str, Any],
    score: Mapping[str, Any],
    bag: Iterable[Word],
    trace: Trace | None,
    *,
    limit: int | None,
    notes: Iterable[str] = (),
) -> Explanation:
    """`score` has the fields of a Score, and `names` whichever of the song's ids and names are known."""
    bag = sorted(bag, key=lambda word: (-(word.idf or 0), -word.count, word.word))
    idfs = {word.word: word.idf for word in bag}
    identity: dict[str, Any] = {field.name: names.get(field.name) for field in fields(SongNames)}
    return Explanation(
        **identity,
        **score,
        sentence=_sentence(score, trace),
        rarest_words=[word for word in bag if word.idf is not None][:limit],
        words_without_idf=[word for word in bag if word.idf is None],
        lines=_lines(trace, idfs) if trace else None,
        changed=_changes(trace) if trace else None,
        dropped=_removals(trace) if trace else None,
        notes=list(notes),
    )


def _sentence(score: Mapping[str, Any], trace: Trace | None) -> str:
    lns, unique_words = score["lns"], score["unique_words"]
    if trace and trace.reasons and score["status"] == "not_a_lyric":
        advice = Message(" To score it anyway, load or score it with ", Parameter("prose", True), ".")
        why = f"This text has no LNS, because it is not a lyric: {'; '.join(trace.reasons)}."
        return Message(why, advice) if trace.is_judged else why
    if lns is None:
        reasons = {
            "empty": "it has no words",
            "not_a_lyric": "the text is not a lyric, or holds nothing that was sung",
            "excluded": "a correction excludes it",
            "not_english": "fewer than 80% of its distinct words are in the English dictionary",
            "too_short": f"a score takes {SHORTEST} unique words with an IDF, and it has {unique_words}",
            "uncalibrated": Message("the word frequencies in use have no calibration yet. Run ", Verb("calibrate")),
        }
        return Message("This song has no LNS: ", reasons[score["status"]], ".")
    share = "nearly all" if lns >= 99.5 else "hardly any" if lns < 0.5 else f"{lns:.0f}% of"
    sentence = f"This song scores {lns:.2f} out of 100: its words are rarer than those of {share} lyrics"
    if unique_words > LONGEST:
        return f"{sentence}, judged on samples of {LONGEST} of its {unique_words:,} unique words."
    return f"{sentence} at the same length, {unique_words} unique words."


def _lines(trace: Trace, idfs: Mapping[str, float | None]) -> list[list[Token]]:
    def rarest(words: tuple[str, ...]) -> float | None:
        known = [idf for word in words if (idf := idfs.get(word)) is not None]
        return max(known) if known and len(known) == len(words) else None

    return [[Token(typed, words, rarest(words)) for typed, words in line] for line in trace.lines]


def _changes(trace: Trace) -> list[Change]:
    """What cleaning rewrote, besides case and punctuation."""
    pairs = Counter((_bare(typed), " ".join(words)) for line in trace.lines for typed, words in line if words)
    return [Change(typed, cleaned, count) for (typed, cleaned), count in pairs.items() if typed.strip("'") != cleaned]


def _removals(trace: Trace) -> list[Removal]:
    wordless = (typed for line in trace.lines for typed, words in line if not words and re.search(r"\w", typed))
    pieces = Counter([*trace.dropped, *(("not a word", _bare(typed)) for typed in wordless)])
    return [Removal(kind, text, count) for (kind, text), count in pieces.items()]


def _bare(token: str) -> str:
    return (re.sub(_EDGE_PUNCTUATION, "", token) or token).lower().replace("’", "'")
