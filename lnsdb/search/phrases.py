"""The songs whose text has a phrase, whatever its case, punctuation, apostrophes and line breaks."""

import re
import unicodedata

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.ask import NO_SONGS, hits
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.store import fetch, value

# These are patterns of RE2. It would compile \pL to a thousand steps, at every gap.
_NO_LETTER = r"[^0-9a-z\x{c0}-\x{2af}\x{300}-\x{1fff}\x{3040}-\x{d7ff}]"
_APOSTROPHE = r"['’‘`´ʼ]?"
# What a text may follow with an apostrophe, though the query does not: dont, ill, gods, oclock, maam.
_BEFORE_AN_APOSTROPHE = (
    r"^(?:(?:i|you|s?he|it|we|they|who|that|there|what|how|\w+ould|might|must)(?=(?:ll|[rv]e|[dm])$)"
    r"|.+n(?=t$)|..+(?=s$)|o(?=clock$)|y(?=all$)|c(?=mon$)|ma(?=am$)|(?:o|n?e)(?=er$))"
)
# A run of this many letters is rare enough to skip to.
_LONG_RUN = 4


def songs_with_phrases(connection: DuckDBPyConnection, phrases: list[str], among: pa.Table | None) -> pa.Table:
    """Hits of the songs that have them all. Those with the first in their title lead."""
    patterns = [phrase_patterns(phrase) for phrase in phrases]
    if not has_texts(connection):
        raise LnsdbError(
            "The database holds no texts, only their words, so a phrase cannot be found. Search with ",
            Parameter("by", "meaning"),
            ".",
        )
    for whole, tail in reversed(patterns):
        candidates = NO_SONGS if among is None else among
        among = fetch(connection, "search/phrase", whole=whole, tail=tail, among=candidates, any_song=among is None)
    assert among is not None
    return hits(among["song_id"], 1, among["place"])


def has_texts(connection: DuckDBPyConnection) -> bool:
    return bool(value(connection, "select exists (from song_texts where lyrics is not null)"))


def phrase_patterns(phrase: str) -> tuple[str, str]:
    """A pattern for the phrase, and one for its end that is quicker to look for."""
    letters = "".join(each if unicodedata.category(each)[0] in "LMN" or each == " " else "'" for each in phrase.lower())
    words = [word for word in letters.replace("ʼ", "'").split() if word.strip("'")]
    if not words:
        raise LnsdbError(f'The phrase "{phrase}" has no letter or digit to look for.')
    # Runs of letters stand at the even places, and what may come between them at the odd ones.
    pieces: list[str] = []
    for word in words:
        # "Dancing" finds "dancin'", and the other way round.
        word, has_ing = re.subn(r"(?<=..in)(?:g'*|'+)$", "", word)
        for part in re.findall("[^']+", word):
            for run in re.sub(_BEFORE_AN_APOSTROPHE, r"\g<0>'", part).split("'"):
                pieces += [run, _APOSTROPHE]
            pieces[-1] = f"{_NO_LETTER}*"
        ending = "(?:g|['’])" if has_ing else ""
        pieces[-1] = f"{ending}{_NO_LETTER}" + ("*" if _is_unspaced(pieces[-2][-1]) else "+")
    pieces[-1] = ending
    before = "" if _is_unspaced(pieces[0][0]) else f"(?:^|{_NO_LETTER})"
    after = "" if _is_unspaced(pieces[-2][-1]) else f"(?:$|{_NO_LETTER})"
    return f"(?i){before}{''.join(pieces)}{after}", f"(?i){_tail(pieces)}"


def _tail(pieces: list[str]) -> str:
    """RE2 skips to a pattern's first letters twice as fast as it matches, but not to k or s, which have three cases."""
    runs = [(at, run) for at in range(0, len(pieces), 2) for run in re.finditer("[^ks]*", pieces[at])]
    at, run = max(runs, key=lambda each: min(len(each[1][0]), _LONG_RUN))
    return "".join([pieces[at][run.start() :], *pieces[at + 1 :]])


def _is_unspaced(letter: str) -> bool:
    """Whether its script puts no spaces between words."""
    return unicodedata.east_asian_width(letter) == "W" or "\u0e00" <= letter <= "\u0eff"
