"""One box for names, phrases and subjects."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import attrgetter
from typing import Literal, Unpack

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import chosen, row_limit
from lnsdb.ask import SongFilters, best_works, hits, left_out_notes, matched_words, nearest_songs, select_songs
from lnsdb.catalogue import name_words, require_songs
from lnsdb.meaning import UNKNOWN, bundled_vectors
from lnsdb.messages import Message, Parameter
from lnsdb.search.names import Artists, Named, all_artists, songs_by, songs_named
from lnsdb.search.phrases import has_texts, songs_with_phrases
from lnsdb.search.queries import (
    Subject,
    artist_splits,
    has_a_subject,
    is_sentence,
    says_about,
    split_phrases,
    subject_of,
    tidied,
    without_lead_in,
    without_lyrics,
)
from lnsdb.store import Rows, Store
from lnsdb.wording import quoted_names

_WAYS = ("name", "phrase", "meaning")
# The rows that names or a line may take, ahead of those by meaning, when a query reads as a subject too.
_ROWS_BEFORE_A_SUBJECT = 3
# Real words are taken for a mistyped name only in a query of this many: "stairway to haven".
_WORDS_THAT_MAY_SLIP = 3
# A sentence of this many words may be a line of a song, whose quotes the shell took away.
_WORDS_OF_A_LINE = 5
_COLUMNS = pa.schema(
    {"song_id": pa.int64()}
    | dict.fromkeys(["external_id", "artist", "title", "album"], pa.string())
    | {"year": pa.int32(), "genre": pa.string(), "lns": pa.float64(), "relevance": pa.float64()}
    | dict.fromkeys(["found_by", "matched_words"], pa.string())
)


def search(
    store: Store,
    query: str,
    *,
    by: Literal["name", "phrase", "meaning"] | None = None,
    limit: int | None = defaults.SEARCH_ROWS,
    **filters: Unpack[SongFilters],
) -> Rows:
    """Find songs by title or artist, by a phrase in quotes, or else by meaning. The best come first, each song once.

    A query that may be a name or a subject, such as "war", gets at most three songs by name and the rest by
    meaning; `by` forces one way. `found_by` and `matched_words` say why each song is there.
    The filters are those of `top` for songs.
    """
    query, limit = tidied(query), row_limit(limit)
    way = next(iter(chosen("by", by, _WAYS)), None)
    with store.reading() as connection:
        require_songs(connection)
        selection = select_songs(connection, filters)
        if selection.songs is None or selection.with_explicit is None:
            return _searched(store, connection, query, way, limit, selection.songs)
        # Only those that would have been shown count as left out. If there are none, one search is enough.
        rows = _searched(store, connection, query, way, limit, selection.with_explicit)
        if explicit := int(np.isin(rows.table["song_id"], selection.songs["song_id"], invert=True).sum()):
            rows = _searched(store, connection, query, way, limit, selection.songs)
        return Rows(rows.table, [*rows.notes, *left_out_notes(explicit, filters)])


def _searched(
    store: Store, connection: DuckDBPyConnection, query: str, way: str | None, limit: int | None, among: pa.Table | None
) -> Rows:
    phrases, rest = split_phrases(query)
    found = _Results(store, connection, limit, among)
    if way == "phrase" or (phrases and not way):
        found.by_phrase(phrases or [query], rest if phrases else "")
    elif way == "name":
        found.by_name(" ".join([*phrases, rest]).strip())
    elif way == "meaning":
        found.by_meaning(subject_of(without_lead_in(query) or query))
    else:
        found.by_name_or_meaning(without_lyrics(query))
    return found.rows()


class _Results:
    """The rows of one search. Each way of finding adds its own, from `among` the songs in question (None is all)."""

    def __init__(self, store: Store, connection: DuckDBPyConnection, limit: int | None, among: pa.Table | None) -> None:
        self._store = store
        self._connection = connection
        self._limit = limit
        self._among = among
        self._is_filtered = among is not None
        self._rows = _COLUMNS.empty_table()
        self._notes: list[str] = []

    def rows(self) -> Rows:
        if not len(self._rows) and self._limit != 0 and self._is_filtered:
            self._notes.append("Only the songs that pass the filters were searched. Loosen one.")
        return Rows(self._rows, self._notes)

    def by_phrase(self, phrases: list[str], rest: str) -> None:
        """Any other words of the query put the songs with the phrases in order."""
        found = songs_with_phrases(self._connection, phrases, self._among)
        if not len(found):
            self._notes.append(f"No song's text has {' and '.join(quoted_names([each]) for each in phrases)}.")
            # People put titles in quotes too.
            self._add_named(self._named(" ".join([*phrases, rest]).strip()))
            return
        if has_a_subject(rest):
            self._among = found
            self.by_name_or_meaning(rest, names_suffice=True)
            found = hits(found["song_id"], 0 if len(self._rows) else 1, found["place"])
        songs = best_works(self._connection, found, self._room, showable=found, shown=self._rows)
        self._add(songs, "phrase", [", ".join(phrases)] * len(songs))

    def by_name(self, query: str) -> None:
        self._add_named(named := self._named(query, slips=True, partly=True))
        if not named:
            self._notes.append(f"No title or artist is like {quoted_names([query])}.")

    def by_meaning(self, subject: Subject) -> None:
        self._notes += _remarks(subject)
        if subject.words:
            [target] = bundled_vectors().of_queries([" ".join(subject.words)])
            songs = nearest_songs(
                self._store, self._connection, target, self._room, among=self._among, shown=self._rows
            )
            self._add(songs, "meaning", matched_words(self._connection, songs, target))

    def by_name_or_meaning(self, query: str, *, names_suffice: bool = False) -> None:
        text = without_lead_in(query) or query
        subject, words = subject_of(text), name_words(text)
        is_misspelt = _is_misspelt(text)
        if text == query:
            slips = is_misspelt or len(words) >= _WORDS_THAT_MAY_SLIP
            named = self._named(query, slips=slips, partly=bool(subject.unknown))
        elif not (named := self._named(query)) and not says_about(query):  # "Songs by Queen", "Nirvana songs".
            named = [each for each in self._named(text, slips=is_misspelt) if each.is_certain]
        if not named and self._by_artist(query):
            return
        if not named and text == query and len(words) >= _WORDS_OF_A_LINE and is_sentence(query):
            self._by_line(query)

        best = max((each.relevance for each in named), default=0)
        leading = [each for each in named if each.relevance == best]
        reads_as_subject = subject.words and not (subject.unknown or is_sentence(query) or names_suffice)
        if named and (any(each.is_certain for each in leading) or not reads_as_subject):
            self._add_named([each for each in named if each.is_certain or each.relevance == best])
        else:
            self._add_named(leading, most=_ROWS_BEFORE_A_SUBJECT)
            self.by_meaning(subject)

    def _by_artist(self, query: str) -> bool:
        """Answer a query such as "songs about war by Bob Dylan". False if it is none."""
        for artist, text, is_sure in artist_splits(query):
            slips = _is_misspelt(artist) and is_sure
            if theirs := songs_by(self._connection, self._artists, artist, is_sure=is_sure, slips=slips):
                self._notes.append(
                    f"Only songs by {quoted_names(sorted({each.matched for each in theirs}))} were searched."
                )
                theirs = self._passing(theirs)
                if has_a_subject(text):
                    self._among = pa.table({"song_id": pa.array([each.song_id for each in theirs], pa.int64())})
                    self.by_meaning(subject_of(without_lead_in(text)))
                else:
                    self._add_named(theirs)
                return True
            if is_sure:
                self._notes.append(f"No artist is like {quoted_names([artist])}.")
                return True
        return False

    def _by_line(self, line: str) -> None:
        if has_texts(self._connection):
            found = songs_with_phrases(self._connection, [line], self._among)
            songs = best_works(self._connection, found, _ROWS_BEFORE_A_SUBJECT, showable=found).slice(0, self._room)
            self._add(songs, "phrase", [line] * len(songs))

    def _named(self, query: str, *, slips: bool = False, partly: bool = False) -> list[Named]:
        return self._passing(
            songs_named(self._store, self._connection, self._artists, query, slips=slips, partly=partly)
        )

    def _add_named(self, named: list[Named], *, most: int | None = None) -> None:
        if not named:
            return
        song_ids, relevances, _, renown, _ = zip(*named, strict=True)
        found = hits(song_ids, relevances, np.negative(renown))
        songs = best_works(self._connection, found, self._room, showable=found)
        if most is not None and len(songs) > most:
            songs = songs.slice(0, most)
            self._notes.append(Message("More songs have this name. ", Parameter("by", "name"), " lists them."))
        matched = {each.song_id: each.matched for each in sorted(named, key=attrgetter("relevance"))}
        self._add(songs, "name", [matched[song_id] for song_id in songs["song_id"].to_pylist()])

    def _add(self, songs: pa.Table, way: str, matched: Sequence[str | None]) -> None:
        added = pa.Table.from_arrays([*songs.columns, [way] * len(songs), matched], schema=_COLUMNS)
        self._rows = pa.concat_tables([self._rows, added])

    def _passing(self, named: list[Named]) -> list[Named]:
        if self._among is None or not named:
            return named
        return list(compress(named, np.isin([each.song_id for each in named], self._among["song_id"])))

    @cached_property
    def _artists(self) -> Artists:
        return all_artists(self._store, self._connection)

    @property
    def _room(self) -> int | None:
        return None if self._limit is None else self._limit - len(self._rows)


def _is_misspelt(text: str) -> bool:
    return UNKNOWN in bundled_vectors().rows(name_words(text))


def _remarks(subject: Subject) -> Iterator[str]:
    for typed, meant in subject.mended.items():
        yield f'Took "{typed}" for "{meant}".'
    if not subject.words:
        named = f": {quoted_names(subject.unknown)}" if subject.unknown else ""
        yield f"No word of the query is known{named}. Check the spelling, or use other English words."
    elif subject.unknown:
        yield f"Left out, as not known: {quoted_names(subject.unknown)}."
