"""The songs that pass a verb's filters.

A new filter is a key of SongFilters, a line in `_passing_each`, and an option in cli/song_filters.py.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import Names, as_list
from lnsdb.audience import LEVELS, level_number
from lnsdb.catalogue import find_artist, find_genres, find_subjects
from lnsdb.errors import LnsdbError
from lnsdb.measures import KnownWords, WordList, known_words, percentage, read_word_list
from lnsdb.messages import Message, Parameter
from lnsdb.query import songs_where
from lnsdb.store import fetch
from lnsdb.wording import counted

Years = int | str | tuple[int | None, int | None] | None

ANY_LNS = (0, 100)
NO_SONGS = pa.table({"song_id": pa.nulls(0, pa.int64())})
_YEARS = r"(?P<decade>\d{3}0)'?s|(?P<year>\d{4})|(?=.*\d)(?P<first>\d{4})? ?(?:[-–—:]|\.\.|to) ?(?P<last>\d{4})?"


class SongFilters(TypedDict, total=False):
    """A song must pass all that are given.

    `artist`, `genre` and `subject` are one name, or any of several. `year` is 1994, "1990s" or (1990, 1999).
    `where` is an SQL condition. `coverage` is the percentage of a song's words, 95 by default, that must be among
    the `commonest` N or in `word_list`. With `inflections`, "walk" in that list covers "walked".
    `level` is a CEFR level, and means that or an easier one. `clean` leaves out explicit songs. So does a pick for
    a class, by `level` or by known words, unless `allow_explicit`.
    """

    artist: Names
    genre: Names
    year: Years
    subject: Names
    where: str | None
    min_lns: float
    max_lns: float
    coverage: float | str | None
    commonest: int | None
    word_list: WordList
    inflections: bool
    columns: Mapping[str, str] | None
    level: str | None
    clean: bool
    allow_explicit: bool


@dataclass(frozen=True)
class Selection:
    """`songs` is None if no filter was given. Otherwise it has the song_id of each song that passes,
    with its `subject_score`, `level` and `coverage` if those were filtered by.
    If any were left out for being explicit, `with_explicit` has them too, so that a verb can count those it would show.
    """

    songs: pa.Table | None = None
    known_words: KnownWords | None = None
    with_explicit: pa.Table | None = None

    @property
    def columns(self) -> list[str]:
        return [] if self.songs is None else self.songs.column_names


def select_songs(connection: DuckDBPyConnection, filters: SongFilters) -> Selection:
    """The songs that pass, scored or not. The connection must be a sandboxed one."""
    if unknown := sorted(filters.keys() - SongFilters.__optional_keys__):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    coverage, known = _coverage(connection, filters)
    passing = list(_passing_each(connection, filters))
    songs = reduce(in_both, passing) if passing else None
    if known is not None:
        # Last, since it reads the words of each song that is still in question.
        candidates = {"candidates": NO_SONGS if songs is None else songs, "every_song": songs is None}
        covered = fetch(connection, "ask/filters/coverage", known_words=known.stored, coverage=coverage, **candidates)
        songs = covered if songs is None else in_both(songs, covered)
    if filters.get("clean") and filters.get("allow_explicit"):
        raise LnsdbError("Give either ", Parameter("clean", True), " or ", Parameter("allow_explicit", True), ".")
    is_for_a_class = known is not None or filters.get("level") is not None
    if filters.get("clean") or (is_for_a_class and not filters.get("allow_explicit")):
        return _without_explicit(connection, songs, known)
    return Selection(songs, known)


def left_out_notes(explicit_songs: int, filters: SongFilters) -> list[str]:
    advice = () if filters.get("clean") else (" ", Parameter("allow_explicit", True), " keeps explicit songs in.")
    return [Message(f"Left out {counted(explicit_songs, 'explicit song')}.", *advice)] if explicit_songs > 0 else []


def in_both(songs: pa.Table, others: pa.Table) -> pa.Table:
    """The songs that are among the others, in their own order, with the columns of both."""
    _, here, there = np.intersect1d(songs["song_id"], others["song_id"], assume_unique=True, return_indices=True)
    order = np.argsort(here)
    halves = songs.take(here[order]), others.take(there[order]).drop_columns("song_id")
    return pa.table({name: half[name] for half in halves for name in half.column_names})


def lns_range(filters: SongFilters) -> tuple[float, float]:
    low, high = filters.get("min_lns", 0), filters.get("max_lns", 100)
    if not 0 <= low <= high <= 100:
        given = Parameter("min_lns", low), " and ", Parameter("max_lns", high)
        raise LnsdbError(*given, ": give a rising range within 0 to 100.")
    return low, high


def _without_explicit(connection: DuckDBPyConnection, songs: pa.Table | None, known: KnownWords | None) -> Selection:
    judged = fetch(connection, "ask/filters/explicit")
    if songs is not None:
        judged = in_both(songs, judged)
    clean = judged.filter(pc.invert(judged["explicit"])).drop_columns("explicit")
    return Selection(clean, known, judged.drop_columns("explicit") if len(clean) < len(judged) else None)


def _passing_each(connection: DuckDBPyConnection, filters: SongFilters) -> Iterator[pa.Table]:
    """For each filter given, a row for each song that passes it."""
    if artists := as_list(filters.get("artist")):
        yield fetch(connection, "ask/filters/artists", keys=[find_artist(connection, name).key for name in artists])
    if genres := as_list(filters.get("genre")):
        yield fetch(connection, "ask/filters/genres", cells=find_genres(connection, genres))
    if (year := filters.get("year")) is not None:
        first, last = _year_range(year)
        yield fetch(connection, "ask/filters/years", first_year=first, last_year=last)
    if subjects := as_list(filters.get("subject")):
        yield fetch(connection, "ask/filters/subjects", subjects=find_subjects(connection, subjects))
    if (level := filters.get("level")) is not None:
        yield fetch(connection, "ask/filters/level", level=LEVELS[level_number(level) - 1])
    if (condition := filters.get("where")) is not None:
        yield songs_where(connection, condition)
    if (scores := lns_range(filters)) != ANY_LNS:
        yield fetch(connection, "ask/filters/lns", min_lns=scores[0], max_lns=scores[1])


def _coverage(connection: DuckDBPyConnection, filters: SongFilters) -> tuple[float, KnownWords] | tuple[None, None]:
    """The percentage to reach, if any, and the words that count towards it."""
    word_list, commonest, coverage = filters.get("word_list"), filters.get("commonest"), filters.get("coverage")
    inflections, columns = bool(filters.get("inflections")), filters.get("columns") or None
    if word_list is None and (inflections or columns):
        given = Parameter("inflections" if inflections else "columns")
        raise LnsdbError(given, " applies to a word list. Name one with ", Parameter("word_list", "FILE"), ".")
    if word_list is None and commonest is None:
        if coverage is not None:
            advice = Parameter("commonest", 2000), " or ", Parameter("word_list", "FILE"), "."
            raise LnsdbError(Parameter("coverage"), " needs the words that are known. Add ", *advice)
        return None, None
    if commonest is not None and not 0 < commonest < 2**31:
        raise LnsdbError(Parameter("commonest", commonest), ": give a number of words, such as 2000.")
    least = percentage(defaults.COVERAGE if coverage is None else coverage)
    words = set() if word_list is None else read_word_list(word_list, columns)
    return least, known_words(connection, commonest or 0, words, inflections=inflections)


def _year_range(year: Years) -> tuple[int | None, int | None]:
    text = "-".join(str(end or "") for end in year) if isinstance(year, tuple | list) else str(year)
    if found := re.fullmatch(_YEARS, text.strip().lower()):
        decade, single, first, last = (int(group) if group else None for group in found.groups())
        first, last = decade or single or first, decade + 9 if decade else single or last
        if first is None or last is None or first <= last:
            return first, last
    raise LnsdbError(
        Parameter("year", text), ": write a year or a rising range, as in 1994, 1990s, 1985-1994 or 2010-."
    )
