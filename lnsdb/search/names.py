"""The songs that a loosely typed title, artist, or both together may mean."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import may_have_title_key, name_key, name_words, title_key
from lnsdb.search.queries import slips_allowed
from lnsdb.store import Store, fetch, kept, run
from lnsdb.text import ENGLISH

# The relevance of a name of which only a part was typed, and what each slip costs.
_PART = 0.85
_SLIP = 0.05
_SHORTEST_PART = 4
_MOST_WORDS = 24
# An artist is meant sooner than an everyday word if this many times their songs is more than the word's documents.
_DOCUMENTS_A_SONG = 3
_SONGS_OF_A_KNOWN_ARTIST = 10


class Named(NamedTuple):
    """A song that the query names. It `is_certain` if the query can hardly be a subject that only reads the same.

    Its `renown` is how many songs share its artist, or else its title.
    """

    song_id: int
    relevance: float
    is_certain: bool
    renown: int
    matched: str


class _Song(NamedTuple):
    song_id: int
    title: str | None
    artist: str | None
    artist_key: str | None
    artist_songs: int


@dataclass(frozen=True)
class _Reading:
    """One way to take a query: as an artist, with what is left for a title."""

    artist_key: str
    fit: float
    artist: str
    title: str
    says_by: bool


class Artists:
    """The artists of a database, by their folded spellings."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        names = fetch(connection, "search/artists")
        self._folded, self._keys, self._names = (column.to_pylist() for column in names.columns)

    def fitting(self, typed: str, *, slips: bool, first_names: bool = False) -> dict[str, float]:
        """How well each artist that may be meant fits, by their key. Their last name is a part: "Dylan"."""
        from rapidfuzz import distance, process

        if not (key := name_key(typed)):
            return {}
        most = slips_allowed(key) if slips else 0
        near = process.extract(key, self._folded, scorer=distance.OSA.distance, score_cutoff=most, limit=None)
        fits = {self._keys[at]: 1 - _SLIP * count for _, count, at in reversed(near)}
        if len(key) >= _SHORTEST_PART:
            words = name_words(typed)
            for at in [at for at, folded in enumerate(self._folded) if key in folded]:
                name = name_words(self._names[at])
                if name[-len(words) :] == words or (first_names and name[: len(words)] == words):
                    fits.setdefault(self._keys[at], _PART)
        return fits


@kept
def all_artists(connection: DuckDBPyConnection) -> Artists:
    return Artists(connection)


@kept
def _all_titles(connection: DuckDBPyConnection) -> pa.Table:
    return fetch(connection, "search/rough_titles", pattern=None)


def songs_named(
    store: Store, connection: DuckDBPyConnection, artists: Artists, query: str, *, slips: bool, partly: bool
) -> list[Named]:
    """Each song that the query may name. With `slips` it may be mistyped, and with `partly` a part of a title."""
    if len(query.split()) > _MOST_WORDS:
        return []
    key = title_key(query)
    # The query drops what stands in brackets, which is right only for a note such as "(Live)".
    typed = re.sub(r"[()]| - ", " ", query) if key == name_key(query) else query
    pattern = None if slips else may_have_title_key(key)
    rough = fetch(connection, "search/rough_titles", pattern=pattern) if pattern else _all_titles(store, connection)
    near = run(connection, "search/near_titles", rough_titles=rough, typed=typed, partly=partly)
    titles = {title: fit for (title,) in near if (fit := _title_fit(query, title, slips=slips, partly=partly))}
    readings: dict[str | None, list[_Reading]] = {}
    for reading in _readings(artists, query, slips=slips):
        readings.setdefault(reading.artist_key, []).append(reading)
    songs = _songs(connection, titles, readings)

    named = []
    titled = sum(song.title in titles for song in songs)
    for song in songs:
        if song.title in titles:
            named.append(Named(song.song_id, titles[song.title], False, titled, f"{song.title}"))
        for reading in readings.get(song.artist_key, ()):
            is_distinct = _is_distinct(reading, song)
            fit = _song_fit(reading, song, slips=slips or is_distinct, partly=partly or is_distinct)
            if fit:
                matched = f"{song.artist}, {song.title}" if reading.title else f"{song.artist}"
                renown = song.artist_songs if song.title else 0
                named.append(Named(song.song_id, round(reading.fit * fit, 4), is_distinct, renown, matched))
    return named


def songs_by(
    connection: DuckDBPyConnection, artists: Artists, typed: str, *, is_sure: bool, slips: bool
) -> list[Named]:
    """The songs of the artists who fit best. If it `is_sure` that the words are a name, a first name will do."""
    fits = artists.fitting(typed, slips=slips, first_names=is_sure)
    best = {key: _Reading(key, fit, typed, "", False) for key, fit in fits.items() if fit == max(fits.values())}
    return [
        Named(song.song_id, reading.fit, True, song.artist_songs, f"{song.artist}")
        for song in _songs(connection, (), best)
        if _is_distinct(reading := best[song.artist_key or ""], song) or is_sure
    ]


def _songs(connection: DuckDBPyConnection, titles: Collection[str], artist_keys: Collection[str | None]) -> list[_Song]:
    wanted = {
        "titles": pa.table({"title": pa.array(titles, pa.string())}),
        "artists": pa.table({"key": pa.array(artist_keys, pa.string())}),
    }
    return list(map(_Song._make, run(connection, "search/named", **wanted))) if titles or artist_keys else []


def _readings(artists: Artists, query: str, *, slips: bool) -> Iterator[_Reading]:
    """The whole query as an artist, and each start and end of it as one."""
    words = re.sub(r" [-–—:/|] |[:,] ", " ", query).split()
    ways: list[tuple[list[str], list[str], bool]] = [(words, [], False)]
    for cut in range(1, len(words)):
        start, end = words[:cut], words[cut:]
        says_by = start[-1].lower() == "by"
        ways += [(start, end, False), (end, start[:-1] if says_by else start, says_by)]
        if says_by:  # "Walk On By" may come before its artist.
            ways.append((end, start, False))
        if (owner := re.sub(r"['’]s$", "", start[-1])) != start[-1]:
            ways.append(([*start[:-1], owner], end, False))
    for artist_words, title_words, says_by in ways:
        artist, title = " ".join(artist_words), " ".join(title_words)
        for key, fit in artists.fitting(artist, slips=slips or bool(title)).items():
            yield _Reading(key, fit, artist, title, says_by)


def _is_distinct(reading: _Reading, song: _Song) -> bool:
    """Whether these words mean the song's artist: "Nirvana" and "The Who" do, but "War" and "Queen" may not."""
    if reading.says_by and (reading.title or reading.fit > _PART):
        return True
    has_several_words = " " in reading.artist and " " in (song.artist or "")
    if has_several_words and reading.fit == 1 and song.artist_songs >= _SONGS_OF_A_KNOWN_ARTIST:
        return True
    return _DOCUMENTS_A_SONG * song.artist_songs > min(map(ENGLISH.documents, name_words(reading.artist)), default=0)


def _song_fit(reading: _Reading, song: _Song, *, slips: bool, partly: bool) -> float:
    """How well a song of its artist fits the rest of a reading. A last name alone counts only with `partly`."""
    if reading.title:
        return _title_fit(reading.title, song.title or "", slips=slips, partly=partly)
    return float(partly or reading.fit > _PART)


def _title_fit(typed: str, title: str, *, slips: bool, partly: bool) -> float:
    """1 for the same title, with or without its brackets; less with slips or for a part; 0 for another."""
    from rapidfuzz import distance

    key, keys = _title_keys(typed)[0], _title_keys(title)
    if not key:
        return 0
    count = min(distance.OSA.distance(key, each) for each in keys)
    if count <= (slips_allowed(key) if slips else 0):
        return 1 - _SLIP * count
    is_part = partly and len(key) >= _SHORTEST_PART and key in keys[0]
    return _PART * (is_part and f" {' '.join(name_words(typed))}" in f" {' '.join(name_words(title))}")


@lru_cache(maxsize=16_384)
def _title_keys(title: str) -> tuple[str, str]:
    return title_key(title), title_key(re.sub(r"\([^()]*\)| - .*", "", title).strip() or title)
