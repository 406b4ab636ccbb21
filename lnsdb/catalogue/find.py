"""The artist, genre, subject or song that a typed name means."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lnsdb.arguments import as_list
from lnsdb.catalogue.advice import did_you_mean, require_songs
from lnsdb.catalogue.keys import may_have_title_key, name_key, title_key
from lnsdb.catalogue.spellings import Spellings, find_artists
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.store import run
from lnsdb.wording import quoted_names

_MOST_SUGGESTIONS = 5
_MOST_CANDIDATES = 8
_MOST_CHOICES = 12


class Name(NamedTuple):
    key: str
    name: str


@dataclass(frozen=True)
class SongNames:
    song_id: int | None
    external_id: str | None
    artist: str | None
    title: str | None
    album: str | None
    year: int | None
    genre: str | None


@dataclass(frozen=True)
class Song(SongNames):
    song_id: int
    artist_key: str | None
    lyric_id: int | None

    def __str__(self) -> str:
        return " by ".join([f'"{self.title}"' if self.title else "an untitled song", *as_list(self.artist)])


def find_artist(connection: DuckDBPyConnection, typed: str) -> Name:
    """An artist, in any of their spellings."""
    typed = _encodable(typed)
    [artist] = find_artists(connection, [typed])
    if artist:
        return Name(artist.key, artist.name)
    names = connection.execute("select distinct name from names where kind = 'artist'").fetchall()
    if not names:
        raise _none_loaded(connection, "artist")
    raise _not_found(f'No artist is called "{typed}".', typed, sorted(name for (name,) in names))


def find_genres(connection: DuckDBPyConnection, typed: Sequence[str]) -> list[str]:
    """The genre cells, as they were loaded, that list any of these genres, as "60s;rock" lists rock."""
    found: set[str] = set()
    for wanted in map(_encodable, typed):
        ruled_key, _ = _ruled_genre(connection, wanted)
        if not (cells := run(connection, "catalogue/find/genre_cells", typed=wanted, ruled_key=ruled_key)):
            genres = [name for (name,) in connection.execute("select distinct genre from song_genres").fetchall()]
            if not genres:
                raise _none_loaded(connection, "genre")
            raise _not_found(f'No genre is called "{wanted}".', wanted, sorted(genres))
        found.update(cell for (cell,) in cells)
    return sorted(found)


def shown_name(connection: DuckDBPyConnection, kind: str, typed: str) -> str:
    """The name that an "artist", "album" or "genre" is shown under, or else the typed one."""
    if kind == "genre":
        return _ruled_genre(connection, typed)[1]
    if kind == "artist":
        found = find_artists(connection, [typed])
    else:
        albums = Spellings(connection, kind, [typed])
        found = [albums.nearest(typed, scope) for scope in albums.scopes(typed)]
    names = [spelling.name for spelling in found if spelling]
    return min(names, key=lambda name: name.lower() != typed.lower(), default=typed)


def all_subjects(connection: DuckDBPyConnection) -> list[str]:
    subjects = [name for (name,) in run(connection, "catalogue/find/subjects")]
    if not subjects:
        raise LnsdbError("No song has a subject yet. Run ", Verb("tag_subjects"), " first.")
    return subjects


def find_subjects(connection: DuckDBPyConnection, typed: Sequence[str]) -> list[str]:
    subjects = all_subjects(connection)
    for wanted in typed:
        if _subject_key(wanted) not in map(_subject_key, subjects):
            advice = Message(Verb("top", "subjects"), " lists them, and ", Verb("search", wanted), " takes any words.")
            raise _not_found(f'No song has the subject "{wanted}".', wanted, subjects, advice)
    return [subject for subject in subjects if _subject_key(subject) in map(_subject_key, typed)]


def find_song(
    connection: DuckDBPyConnection,
    *,
    title: str | None = None,
    artist: str | None = None,
    song_id: int | None = None,
    external_id: str | None = None,
) -> Song:
    """The one song that fits all that is given. Of an artist's near-identical versions, the best named."""
    if song_id is not None and not 0 <= song_id < 2**63:
        raise _no_song(connection, None, None, song_id, None)
    title, external_id = title and _encodable(title), external_id and _encodable(external_id.strip())
    by = None if artist is None else find_artist(connection, artist)
    key = None if title is None else title_key(title)
    wanted = {"song_id": song_id, "external_id": external_id, "artist_key": by and by.key}
    rows = run(connection, "catalogue/find/songs", title_pattern=key and may_have_title_key(key), **wanted)
    songs = [song for song in starmap(Song, rows) if key is None or title_key(song.title or "") == key]
    if not songs:
        raise _no_song(connection, title, by, song_id, external_id)
    if title is not None and len({song.artist_key for song in songs}) == 1:
        # "Ferry (Live)" folds to "Ferry", but whoever types one of them means that one.
        songs = [song for song in songs if name_key(song.title or "") == name_key(title)] or songs
    if len(songs) > 1:
        distinct = {chosen for (chosen,) in run(connection, "catalogue/find/versions", ids=[s.song_id for s in songs])}
        songs = [song for song in songs if song.song_id in distinct]
    if len(songs) > 1:
        shown = "; ".join(map(_candidate, songs[:_MOST_CANDIDATES]))
        more = "; and more" if len(songs) > _MOST_CANDIDATES else ""
        narrower = (Parameter("artist"), " or ") if len({song.artist_key for song in songs}) > 1 else ()
        raise LnsdbError(
            f"{len(songs):,} songs fit. Choose with ", *narrower, Parameter("song_id"), f": {shown}{more}."
        )
    return songs[0]


def _ruled_genre(connection: DuckDBPyConnection, typed: str) -> tuple[str | None, str]:
    return next(iter(run(connection, "catalogue/find/ruled_genre", typed=typed)), (None, typed))


def _none_loaded(connection: DuckDBPyConnection, kind: str) -> LnsdbError:
    require_songs(connection)
    return LnsdbError(f"The songs have no {kind}s. Load them again with ", Parameter("columns", {kind: "HEADER"}), ".")


def _candidate(song: Song) -> str:
    details = ", ".join(str(detail) for detail in (song.album, song.year) if detail)
    return f"{song.song_id} is {song}" + (f" ({details})" if details else "")


def _encodable(typed: str) -> str:
    """An argument in another encoding than the terminal's reaches Python with lone surrogates."""
    return typed.encode(errors="replace").decode()


def _subject_key(subject: str) -> str:
    return name_key(subject) or subject.casefold()


def _no_song(
    connection: DuckDBPyConnection, title: str | None, by: Name | None, song_id: int | None, external_id: str | None
) -> LnsdbError:
    require_songs(connection)
    given = {"the title": title, "the song_id": song_id, "the id": external_id}
    wanted = " and ".join(f'{what} "{typed}"' for what, typed in given.items() if typed is not None)
    message = f"No song {f'by {by.name} ' if by else ''}has {wanted}."
    if title is None or song_id is not None or external_id is not None:
        return LnsdbError(f"{message} ", Verb("sql", "from song_scores"), " lists the songs.")
    titles = run(connection, "catalogue/find/titles", artist_key=by and by.key)
    return _not_found(message, title, [name for (name,) in titles])


def _not_found(message: str, typed: str, names: Sequence[str], advice: str | None = None) -> LnsdbError:
    if suggestion := did_you_mean(typed, names, most=_MOST_SUGGESTIONS):
        return LnsdbError(f"{message} {suggestion}")
    if 0 < len(names) <= _MOST_CHOICES:
        return LnsdbError(f"{message} Choose from {quoted_names(names)}.")
    return LnsdbError(f"{message} ", advice or "Nothing is close to it; check the spelling and the database.")
