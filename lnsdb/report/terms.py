"""Measures and jargon in plain words."""

from typing import NamedTuple

from lnsdb.measures import measure_label
from lnsdb.wording import capitalised


class _Measure(NamedTuple):
    """All but the `definition` follow "has"."""

    definition: str
    highest: str
    lowest: str
    higher: str
    lower: str


_RARITY = "the rarest words", "the commonest words", "rarer words", "commoner words"
_VARIETY = "the most varied words", "the least varied words", "more varied words", "less varied words"
_REPETITION = "the most repetitive lyrics", "the least repetitive lyrics", "more repetition", "less repetition"
_MEASURES = {
    "lns": _Measure(
        "LNS is the lexical novelty score: how rare a lyric's words are for its length, from 0, the plainest, "
        "to 100, the most unusual.",
        "the most unusual words",
        "the plainest words",
        "more unusual words",
        "plainer words",
    ),
    "idf_trimean": _Measure("The IDF trimean is an average of how rare a lyric's different words are.", *_RARITY),
    "mean_zipf": _Measure(
        "Mean Zipf is how common a lyric's words are: 7 is “the”, and 3 is rare.",
        "the commonest words",
        "the rarest words",
        "commoner words",
        "rarer words",
    ),
    "ttr": _Measure("TTR, the type-token ratio, is a lyric's different words over all its words.", *_VARIETY),
    "mtld": _Measure(
        "MTLD, the measure of textual lexical diversity, is how many words a lyric runs before it grows repetitive.",
        *_VARIETY,
    ),
    "mattr": _Measure(
        "MATTR, the moving-average type-token ratio, is the share of different words in a short run of a lyric.",
        *_VARIETY,
    ),
    "hdd": _Measure("HD-D is the share of different words in a small random sample of a lyric.", *_VARIETY),
    "compressibility": _Measure("Compressibility is how much of a lyric repeats itself, from 0 to 1.", *_REPETITION),
    "repeated_lines": _Measure("Repeated lines is the share of a lyric's lines that were sung before.", *_REPETITION),
    "words": _Measure(
        "Words counts all that a lyric sings, with repeats.",
        "the most words",
        "the fewest words",
        "more words",
        "fewer words",
    ),
    "unique_words": _Measure(
        "Unique words counts each word of a lyric once.",
        "the most unique words",
        "the fewest unique words",
        "more unique words",
        "fewer unique words",
    ),
    "vocabulary": _Measure(
        "Vocabulary is the number of different words in equal samples of each artist's lyrics.",
        "the largest vocabulary",
        "the smallest vocabulary",
        "a larger vocabulary",
        "a smaller vocabulary",
    ),
}
TERMS = {
    "LNS": _MEASURES["lns"].definition,
    "IDF": "Inverse document frequency. The fewer texts of the frequency table have a word, the higher it is.",
    "Trimean": "An average that a few extreme values cannot move: (lower quartile + 2 × median + upper quartile) / 4.",
    "Lyric": "A song's words. Copies and near copies, such as covers, count as one lyric in every group.",
    "95% interval": "The values that the data are consistent with. Where two overlap, their order may be chance.",
    "Within genres": "Songs are set only against others of their genre, so the mix of genres has no effect.",
    "Matching": "Songs are set only against others that are alike, such as those of their own year.",
    "Pairs": "Each song of one group set against each of the other. If the groups are alike, each wins half.",
}


def definition(measure: str) -> str:
    """A sentence that spells a measure out, unless its name says it all."""
    if measure.startswith("vocabulary_"):
        return f"{heading(measure)} is how many of the commonest words it takes to follow that percentage of a lyric."
    if measure.startswith("subject"):
        return (
            "A model judged each song's subjects from its words, and is often wrong about a single song. Only clear "
            "cases count, so a share is no census: more songs touch on a subject, and some subjects are harder to spot."
        )
    return _MEASURES[measure].definition if measure in _MEASURES else ""


def extreme(measure: str, *, lowest: bool = False) -> str:
    """What the first or the last of a ranking has, as in "the plainest words"."""
    if measure not in _MEASURES:
        return f"the {'lowest' if lowest else 'highest'} {measure_label(measure).removeprefix('the ')}"
    return _MEASURES[measure].lowest if lowest else _MEASURES[measure].highest


def comparative(measure: str, direction: int) -> str:
    """What the higher (1) or the lower (-1) of two groups has, as in "plainer words"."""
    if measure not in _MEASURES:
        return f"a {'higher' if direction > 0 else 'lower'} {measure_label(measure).removeprefix('the ')}"
    return _MEASURES[measure].higher if direction > 0 else _MEASURES[measure].lower


def heading(measure: str) -> str:
    return capitalised(measure_label(measure))
