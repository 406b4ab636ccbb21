"""The most and least novel songs, artists, albums, genres and years."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import Names, as_list, row_limit
from lnsdb.ask.bootstrap import with_intervals
from lnsdb.catalogue import find_artist, find_genres, find_subjects, why_no_scores
from lnsdb.errors import LnsdbError
from lnsdb.measures import WordList, known_words, percentage, read_word_list
from lnsdb.messages import Message, Parameter
from lnsdb.store import Rows, Store, fetch, value

Years = int | str | tuple[int | None, int | None] | None

_YEARS = r"(?P<decade>\d{3}0)'?s|(?P<year>\d{4})|(?=.*\d)(?P<first>\d{4})? ?(?:[-–—:]|\.\.|to) ?(?P<last>\d{4})?"


@dataclass(frozen=True)
class _SongFilters:
    artist: Names
    genre: Names
    year: Years
    subject: Names
    coverage: float | str | None
    commonest: int | None
    word_list: WordList
    inflections: bool | None
    columns: Mapping[str, str] | None


# The kinds of ranking that each option applies to.
_APPLIES_TO = {field.name: ("songs",) for field in fields(_SongFilters)} | {
    "artist": ("songs", "albums"),
    "min_lyrics": tuple(defaults.FEWEST_LYRICS),
    "seed": ("artists",),
}


def top(
    store: Store,
    what: str,
    *,
    limit: int | None = defaults.TOP_ROWS,
    lowest: bool = False,
    min_lns: float = 0,
    max_lns: float = 100,
    min_lyrics: int | None = None,
    seed: int | None = None,
    artist: Names = None,
    genre: Names = None,
    year: Years = None,
    subject: Names = None,
    coverage: float | str | None = None,
    commonest: int | None = None,
    word_list: WordList = None,
    inflections: bool = False,
    columns: Mapping[str, str] | None = None,
) -> Rows:
    """Rank "songs", "artists", "albums", "genres" or "years" by LNS, highest first unless `lowest`.

    A `limit` of None gives every row. Artists get a 95% bootstrap interval, drawn with `seed`.
    Songs can be picked by `artist`, `genre` and `subject` (one, or any of several), by `year` (1994,
    "1990s" or (1990, 1999)), and by `coverage`: the percentage of their words, 95 by default, that must be
    among the `commonest` N or in `word_list`. With `inflections`, "walk" in that list covers "walked".
    """
    if what != "songs" and what not in defaults.FEWEST_LYRICS:
        raise LnsdbError(f"Cannot rank {what!r}. Choose from songs, {', '.join(defaults.FEWEST_LYRICS)}.")
    filters = _SongFilters(
        artist, genre, year, subject, coverage, commonest, word_list, inflections or None, columns or None
    )
    _require_applicable(what, vars(filters) | {"min_lyrics": min_lyrics, "seed": seed})
    if not 0 <= min_lns <= max_lns <= 100:
        given = Parameter("min_lns", min_lns), " and ", Parameter("max_lns", max_lns)
        raise LnsdbError(*given, ": give a rising range within 0 to 100.")
    ranking = {"limit": row_limit(limit), "lowest": lowest, "min_lns": min_lns, "max_lns": max_lns}

    with store.reading() as connection:
        if what == "songs":
            rows = _songs(connection, filters, ranking)
            advice = "No song passes these filters. Loosen one."
        else:
            fewest = fewest_lyrics(what, min_lyrics)
            rows = _groups(connection, what, artist, seed or 0, ranking | {"min_lyrics": fewest})
            passing = " that pass these filters" if artist or (min_lns, max_lns) != (0, 100) else ""
            advice = f"No {what}{passing} have {fewest} or more scored lyrics. "
            advice = Message(advice, "Lower ", Parameter("min_lyrics"), ".")
        if len(rows) or limit == 0:
            return Rows(rows)
        return Rows(rows, [why_no_scores(connection) or _why_no_groups(connection, what) or advice])


def fewest_lyrics(what: str, min_lyrics: int | None = None) -> int:
    """The size from which a group is ranked."""
    return defaults.FEWEST_LYRICS[what] if min_lyrics is None else min(min_lyrics, 2**31)


def _why_no_groups(connection: DuckDBPyConnection, what: str) -> str | None:
    column = what.removesuffix("s")
    if what == "songs" or value(connection, f"select count({column}) from named_songs"):
        return None
    return Message(f"The songs have no {what}. Load them again with ", Parameter("columns", {column: "HEADER"}), ".")


def _require_applicable(what: str, options: Mapping[str, object]) -> None:
    for name, given in options.items():
        if given is not None and what not in _APPLIES_TO[name]:
            kinds = ", ".join(_APPLIES_TO[name])
            raise LnsdbError(Parameter(name), f" applies to {kinds}, not to {what}. Leave it out.")


def _groups(connection: DuckDBPyConnection, what: str, artist: Names, seed: int, ranking: dict[str, Any]) -> pa.Table:
    if what == "artists":
        return with_intervals(fetch(connection, "ask/top/artists", **ranking), seed)
    if what == "albums":
        artists = [find_artist(connection, name).name for name in as_list(artist)]
        return fetch(connection, "ask/top/albums", artists=artists or None, **ranking)
    return fetch(connection, "ask/top/groups", view=f"{what.removesuffix('s')}_scores", **ranking)


def _songs(connection: DuckDBPyConnection, filters: _SongFilters, ranking: dict[str, Any]) -> pa.Table:
    first_year, last_year = _year_range(filters.year)
    genres, subjects = as_list(filters.genre), as_list(filters.subject)
    wanted = {
        "artists": [find_artist(connection, name).key for name in as_list(filters.artist)] or None,
        "genres": find_genres(connection, genres) if genres else None,
        "subjects": find_subjects(connection, subjects) if subjects else None,
        "first_year": first_year,
        "last_year": last_year,
    }
    coverage, known = _coverage(connection, filters)
    songs = fetch(connection, "ask/top/songs", known_words=known, coverage=coverage, **wanted, **ranking)
    songs = songs if subjects else songs.drop_columns("subject_score")
    if coverage is None:
        return songs.drop_columns("coverage")
    shown = pa.table({"song_id": songs["song_id"], "place": np.arange(len(songs))})
    new_words = fetch(connection, "ask/top/new_words", known_words=known, shown_songs=shown)
    return songs.append_column("new_words", new_words["new_words"])


def _coverage(connection: DuckDBPyConnection, filters: _SongFilters) -> tuple[float | None, pa.Table]:
    """The percentage to reach, if any, and the words that count towards it."""
    if filters.word_list is None and (filters.inflections or filters.columns):
        given = Parameter("inflections" if filters.inflections else "columns")
        raise LnsdbError(given, " applies to a word list. Name one with ", Parameter("word_list", "FILE"), ".")
    if filters.word_list is None and filters.commonest is None:
        if filters.coverage is not None:
            advice = Parameter("commonest", 2000), " or ", Parameter("word_list", "FILE"), "."
            raise LnsdbError(Parameter("coverage"), " needs the words that are known. Add ", *advice)
        return None, pa.table({"word_id": pa.nulls(0, pa.int32())})
    if filters.commonest is not None and not 0 < filters.commonest < 2**31:
        raise LnsdbError(Parameter("commonest", filters.commonest), ": give a number of words, such as 2000.")
    coverage = percentage(defaults.COVERAGE if filters.coverage is None else filters.coverage)
    words = set() if filters.word_list is None else read_word_list(filters.word_list, filters.columns)
    return coverage, known_words(connection, filters.commonest or 0, words, inflections=bool(filters.inflections))


def _year_range(year: Years) -> tuple[int | None, int | None]:
    if year is None:
        return None, None
    text = "-".join(str(end or "") for end in year) if isinstance(year, tuple | list) else str(year)
    if found := re.fullmatch(_YEARS, text.strip().lower()):
        decade, single, first, last = (int(group) if group else None for group in found.groups())
        first, last = decade or single or first, decade + 9 if decade else single or last
        if first is None or last is None or first <= last:
            return first, last
    raise LnsdbError(
        Parameter("year", text), ": write a year or a rising range, as in 1994, 1990s, 1985-1994 or 2010-."
    )
