"""What a typed query asks for. No database."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lnsdb.catalogue import name_words
from lnsdb.errors import LnsdbError
from lnsdb.meaning import UNKNOWN, bundled_vectors
from lnsdb.text import ENGLISH, clean_token
from lnsdb.wording import one_line

LONGEST_QUERY = 1000

# Single quotes count only around the whole query, since "rockin' 'n' rollin'" quotes nothing.
_QUOTED = r"""["“”„«]([^"“”„«»]*)["“”»]|^['‘](.+ .+)['’]$"""
_REQUEST = r"(?:please )?(?:(?:find|show|give|list|play)(?: me)?|search for|i want|(?:i'?m )?looking for)"
_SONGS = r"(?:(?:a|the|some|any|all) )?(?:songs?|lyrics?|tracks?|tunes?)"
_ABOUT = r"(?:(?:that|which) )?(?:(?:are|is) )?(?:about|concerning|regarding|deal(?:s|ing)? with|mention(?:s|ing)?)"
_LEAD_IN = (
    rf"(?i)(?:^{_REQUEST} )?\b(?:{_SONGS} (?:{_ABOUT}|on|of|for|with|where)|(?:music|something) {_ABOUT}) "
    rf"|^about |(?<= )songs?$|^{_SONGS}(?= by )"
)
# After "songs by", or in capitals after "by", stands an artist for sure: "by Train" is one, and "by train" need not be.
_SURELY_OF_AN_ARTIST = (
    rf"(?i)(?:{_REQUEST} )?{_SONGS} by (?P<artist>.+?) (?P<text>{_ABOUT} .+)",
    r"(?i)(?P<text>.*\bsongs?) by (?P<artist>.+)",
    r"(?P<text>.*\b[Ss]ongs? .+) by (?P<artist>[A-Z].*)",
)
_PERHAPS_OF_AN_ARTIST = (
    r"(?i)(?P<text>.*\bsongs? .+) by (?P<artist>.+)",
    r"(?i)(?P<artist>.+?)(?:['’]s)? (?P<text>songs? about .+)",
)
# These say where or when: "songs by the sea".
_A_SETTING = (
    r"(?:the|a) (?:sea(?:side|shore)?|ocean|shore|beach|bay|river(?:side)?|lake(?:side)?|water|pool|road(?:side)?"
    r"|(?:camp)?fire(?:side|place)?|window)|(?:candle|fire|moon)light|day|night"
)
_MOST_WORDS_OF_AN_ARTIST = 4
# A query with one of these is a sentence, as titles often are, and no subject.
_PERSONAL = r"(?i)\b(?:i|me|my|you|your|we|us|our|it|she|he|her|him|they|\w+n['’]t|dont|cant)\b"
_SHORTEST_TO_MEND = 5
_SHORTEST_WITH_TWO_SLIPS = 12


@dataclass(frozen=True)
class Subject:
    """A query's known `words`, its `unknown` ones, and the word that each mistyped one was taken for."""

    words: list[str]
    unknown: list[str]
    mended: dict[str, str]


class Split(NamedTuple):
    """It `is_sure` if `artist` can be nothing else."""

    artist: str
    text: str
    is_sure: bool


def tidied(query: str) -> str:
    if not isinstance(query, str):
        raise TypeError(f"a query is a str, not {type(query).__name__}")
    if len(query) > LONGEST_QUERY:
        raise LnsdbError(f"The query has {len(query):,} characters. Give at most {LONGEST_QUERY:,}.")
    query = one_line(unicodedata.normalize("NFC", query.encode(errors="replace").decode()), 3 * LONGEST_QUERY)
    if not query:
        raise LnsdbError("The query is empty. Give a subject, a title, an artist, or a phrase in quotes.")
    return query


def without_lyrics(query: str) -> str:
    """As people ask a search engine: "yesterday lyrics", "lyrics to yesterday"."""
    return re.sub(r"(?i)^(?:the )?lyrics (?:to|of|for) | lyrics$", "", query)


def split_phrases(query: str) -> tuple[list[str], str]:
    """The phrases in quotes, and the rest."""
    phrases = [(double or single).strip() for double, single in re.findall(_QUOTED, query)]
    return [phrase for phrase in phrases if phrase], " ".join(re.sub(_QUOTED, " ", query).split())


def without_lead_in(query: str) -> str:
    """Of "sad songs about rain" this leaves "sad rain", and of "war songs" it leaves "war"."""
    return " ".join(re.sub(_LEAD_IN, "", query, count=1).split())


def artist_splits(query: str) -> Iterator[Split]:
    """The ways to read a query as asking one artist for a subject, the likeliest first."""
    for way in (*_SURELY_OF_AN_ARTIST, *_PERHAPS_OF_AN_ARTIST):
        if found := re.fullmatch(way, query):
            is_sure = way in _SURELY_OF_AN_ARTIST and not re.fullmatch(_A_SETTING, found["artist"])
            yield Split(found["artist"], found["text"], is_sure)
            return
    words = query.split()
    for cut in range(min(len(words) - 1, _MOST_WORDS_OF_AN_ARTIST), 0, -1):
        artist = " ".join(words[:cut])
        # "Eagles love songs" and "Taylor Swift breakup" name an artist, but "eagles flying" need not.
        if len(name_words(artist)) > 1 or words[-1].lower() == "songs":
            yield Split(artist, " ".join(words[cut:]), False)


def has_a_subject(rest: str) -> bool:
    """Whether what stands beside a phrase is more than "songs with" or "lyrics"."""
    return bool(re.sub(rf"(?i)\b(?:{_REQUEST}|{_SONGS}|{_ABOUT}|with|that|goes|says?|and)\b|\W", "", rest))


def says_about(query: str) -> bool:
    return bool(re.search(rf"(?i)\b{_ABOUT}\b", query))


def is_sentence(query: str) -> bool:
    return bool(re.search(_PERSONAL, query))


def subject_of(text: str) -> Subject:
    words, unknown = [], []
    mended: dict[str, str] = {}
    for token in text.split():
        for word in clean_token(ENGLISH, token) or re.findall(r"\w+", token):
            if bundled_vectors().rows([word])[0] != UNKNOWN:
                words.append(word)
            elif meant := _meant(word):
                words.append(mended.setdefault(word, meant))
            else:
                unknown.append(word)
    return Subject(words, list(dict.fromkeys(unknown)), mended)


def slips_allowed(typed: str) -> int:
    """How many letters may be wrong, missing, extra or swapped."""
    return (len(typed) >= _SHORTEST_TO_MEND) + (len(typed) >= _SHORTEST_WITH_TWO_SLIPS)


def _meant(word: str) -> str | None:
    """For a real word without a vector, its stem: "homelessness" is "homeless". For a slip, the nearest common word."""
    vectors = bundled_vectors()
    if ENGLISH.in_dictionary(word):
        stems = [
            word[:length] for length in range(len(word) - 1, len(word) * 3 // 5, -1) if length >= _SHORTEST_TO_MEND
        ]
        return next((stem for stem, row in zip(stems, vectors.rows(stems), strict=True) if row != UNKNOWN), None)
    from rapidfuzz import distance, process

    near = process.extract(
        word, vectors.words, scorer=distance.OSA.distance, score_cutoff=slips_allowed(word), limit=None
    )
    ranked = [(slips, -ENGLISH.documents(other), other) for other, slips, _ in near if ENGLISH.documents(other)]
    return min(ranked)[-1] if ranked else None
