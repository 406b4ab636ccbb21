"""Whether two names are one act or album, from how they are written and what their catalogues share."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from statistics import quantiles
from typing import NamedTuple

from lnsdb.catalogue.keys import name_key, name_words, plain_letters

# What brings in another act, as in "A & B".
_JOINERS = r"(?i)[,&+/;]|\b(?:and|with|x|vs|y|meets|presents|feat|ft|featuring)\b"
# What makes another act of a name: a son, or an imitator.
_OTHER_ACT = frozenset({"jr", "sr", "junior", "senior", "tribute", "karaoke", "cover", "covers", "kids", "revisited"})
_NUMBER = r"\d+|\b[ivx]+\b"
_VERSION = r"(?i) ?[(\[](?![^()\[\]]*(?:live|mix|acoustic|demo|['’]s ))[^()\[\]]* version[)\]]"
YEAR = r"[(\[](?:19|20)\d\d[)\]]$"
FEWEST_TO_PART = 5


class Likeness(Enum):
    REORDERED = "the same words in another order"
    CUT_SHORT = "one is the other cut short"
    MISSPELT = "a letter or two differ"
    LENGTHENED = "one has a word more"
    RELATED = "they have words in common"


class Overlap(NamedTuple):
    """Two folded names, the one with fewer lyrics first, each with a spelling under which it shares them."""

    scope: str
    name: str
    other: str
    spelling: str
    other_spelling: str
    shared: int
    lyrics: int
    other_lyrics: int


class Catalogue(NamedTuple):
    """The lyrics under one spelling. `lengths` has each one's number of distinct words."""

    scope: str
    folded: str
    name: str
    lengths: dict[int, int]
    titles: list[str | None]


def likeness(name: str, other: str) -> Likeness | None:
    from rapidfuzz.distance import OSA

    words, other_words = name_words(name), name_words(other)
    short, long = sorted(("".join(words), "".join(other_words)), key=len)
    edits = OSA.distance(short, long, score_cutoff=3)
    if edits > 3 and set(words).isdisjoint(other_words):
        return None
    if sorted(words) == sorted(other_words):
        return Likeness.REORDERED
    differing = set(words) ^ set(other_words)
    if differing & _OTHER_ACT or re.findall(_NUMBER, " ".join(words)) != re.findall(_NUMBER, " ".join(other_words)):
        return Likeness.RELATED
    if len(words) == len(other_words) and long.startswith(short) and edits <= min(3, len(short) - 2):
        return Likeness.CUT_SHORT
    fewer, more = sorted((name, other), key=lambda each: len(name_words(each)))
    if len(short) > 2 and _has_a_word_more(more, fewer):
        return Likeness.LENGTHENED
    # In a short word a letter makes another word: UK and US, EP and LP.
    if edits <= min(2, len(short) // 5) and all(len(word) > 3 for word in differing):
        return Likeness.MISSPELT
    return None if set(words).isdisjoint(other_words) else Likeness.RELATED


def same_artists(overlaps: Iterable[Overlap]) -> Iterator[tuple[Overlap, Likeness]]:
    """The names that are alike and share enough lyrics. `overlaps` come surest first."""
    alike = [(overlap, likeness(overlap.name, overlap.other)) for overlap in overlaps]
    lengthened = {
        overlap: sorted((overlap.name, overlap.other), key=lambda name: len(name_words(name)))
        for overlap, how in alike
        if how is Likeness.LENGTHENED
    }
    # No name may bridge two acts, as "Hank" would two Hanks, or the duet "drake future" its singers.
    parts, taken = Counter(longer for _, longer in lengthened.values()), set()
    for overlap, how in alike:
        shares_a_fifth = overlap.shared * 5 >= overlap.lyrics
        if how is Likeness.LENGTHENED:
            shorter, longer = lengthened[overlap]
            if shares_a_fifth and overlap.shared > 1 and parts[longer] == 1 and shorter not in taken:
                taken.add(shorter)
                yield overlap, how
        elif how and how is not Likeness.RELATED and (shares_a_fifth or overlap.shared >= 3):
            yield overlap, how


def same_albums(overlaps: Iterable[Overlap]) -> Iterator[tuple[Overlap, Likeness]]:
    """An artist's albums share lyrics for many reasons, so half must be shared, and a word more makes another album."""
    for overlap in overlaps:
        if overlap.shared * 2 >= overlap.lyrics:
            how = likeness(*(re.sub(f"{_VERSION}|{YEAR}", "", name) for name in (overlap.name, overlap.other)))
            if how in (Likeness.REORDERED, Likeness.CUT_SHORT, Likeness.MISSPELT):
                yield overlap, how


def in_spoken_order(name: str) -> str | None:
    """The "Neil Young" of "Young, Neil", or None if a name has no such form."""
    last, comma, first = name.partition(",")
    return (
        f"{first.strip()} {last}" if comma and name_key(first) and not re.search(_JOINERS, first + " " + last) else None
    )


def look(name: str) -> tuple[str, ...]:
    """What stays of a name when only its case, accents and punctuation go. Names that look the same are one."""
    text = re.sub(r"^(.*?)(?:, the| \(the\))$", r"the \1", plain_letters(name))
    text = re.sub(r"[.'’]|(?<= )(?:and|\+) ", "", text)
    return tuple(re.findall(r"[^\W_]+|\+", text))


def is_deliberate(name: str) -> bool:
    """Slugs and capitals lose the spaces, marks and articles that tell two acts apart."""
    return name not in (name.lower(), name.upper())


def are_other_words(name: str, other: str) -> bool:
    """As Just Ice and Justice are, but not Gang Starr and GangStarr, nor Ne-Yo and Neyo."""

    def readings(text: str) -> set[str]:
        broken = re.sub(r"(?<=\w)(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z\d])", " ", text)
        return {*look(text), *look(broken), *look(text.replace("-", ""))} - {"the"}

    return readings(name).isdisjoint(readings(other))


def share_songs(one: Catalogue, other: Catalogue) -> bool:
    return bool(one.lengths.keys() & other.lengths.keys() or set(one.titles) & set(other.titles) - {None})


def are_other_artists(one: Catalogue, other: Catalogue) -> bool:
    """Whether two spellings that fold together are plainly two acts.

    Sharing no song is not enough, since a tidy library has each song once, under either spelling.
    """
    if not (is_deliberate(one.name) and is_deliberate(other.name)) or share_songs(one, other):
        return False
    if min(len(one.lengths), len(other.lengths)) < FEWEST_TO_PART:
        return False
    shorter, longer = sorted(quantiles(each.lengths.values(), method="inclusive") for each in (one, other))
    return are_other_words(one.name, other.name) or 2 * shorter[-1] <= longer[0]


def are_other_albums(one: Catalogue, other: Catalogue) -> bool:
    """Whether two albums of one artist and name are told apart by their years, and are no reissue."""
    years = {year for each in (one, other) for year in re.findall(YEAR, each.name)}
    shared = len(one.lengths.keys() & other.lengths.keys())
    return len({year[1:-1] for year in years}) == 2 and shared * 2 < min(len(one.lengths), len(other.lengths))


def by_look(catalogues: Sequence[Catalogue]) -> list[Catalogue]:
    """The catalogues of one folded name, with those that look the same taken together. The largest come first."""
    merged: dict[tuple[str, ...], Catalogue] = {}
    for each in sorted(catalogues, key=lambda each: (not is_deliberate(each.name), -len(each.lengths), each.name)):
        first = merged.setdefault(look(each.name), each._replace(lengths={}, titles=[]))
        first.lengths.update(each.lengths)
        first.titles.extend(each.titles)
    return sorted(merged.values(), key=lambda each: (-len(each.lengths), each.name))


def _has_a_word_more(more: str, fewer: str) -> bool:
    """As with a surname, or a name in another script in brackets."""
    if len(re.findall(_JOINERS, more)) > len(re.findall(_JOINERS, fewer)):
        return False
    words, wanted = name_words(more), name_words(fewer)
    return any(words[:at] + words[at + 1 :] == wanted for at in range(len(words)))
