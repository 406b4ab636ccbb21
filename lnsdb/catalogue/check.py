"""What looks wrong in a database, as rulings for the user to accept, edit or delete."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue.advice import require_songs
from lnsdb.catalogue.keys import name_words
from lnsdb.catalogue.likeness import (
    Likeness,
    are_other_words,
    in_spoken_order,
    is_deliberate,
    likeness,
    look,
    share_songs,
)
from lnsdb.catalogue.links import catalogues, overlaps
from lnsdb.catalogue.spellings import Spellings, find_artists
from lnsdb.store import Rows, Store, fetch, run
from lnsdb.text import ENGLISH, Sifter
from lnsdb.wording import counted

# Among shorter names, a letter's difference is common between different acts.
_SHORTEST_ALIKE, _LONGEST_ALIKE = 8, 40
_MOST_TEXTS_JUDGED = 5000
# In log odds, either side of the classifier's threshold.
_CLOSE_CALL = 1


class Doubt(NamedTuple):
    """A ruling, the number of songs that it bears on, and why it is proposed."""

    action: str
    kind: str
    name: str | None
    other: str | None
    artist: str | None
    song_id: int | None
    songs: int
    reason: str


_SCHEMA = pa.schema(
    dict.fromkeys(("problem", *Doubt._fields), pa.string()) | {"song_id": pa.int64(), "songs": pa.int64()}
)


def check(store: Store) -> Rows:
    """List what is doubtful, the most harmful first, as rows that `load_corrections` takes.

    Where the evidence does not favour a change, the `action` is "keep". What has been ruled on is not listed.
    """
    problems = {
        "twin artists": _twins,
        "folded artists": _foldings,
        "doubtful page": _pages,
        "numbered titles": _numbered_titles,
        "one artist's year": _filled_years,
    }
    with store.reading() as connection:
        require_songs(connection)
        rulings = connection.execute("select kind, name, other, artist, song_id from corrections where by_user")
        ruled = {_subject(*ruling) for ruling in rulings.fetchall()}
        rows = [
            {"problem": problem, **doubt._asdict()}
            for problem, find in problems.items()
            for doubt in sorted(find(connection), key=lambda doubt: -doubt.songs)
            if _subject(*doubt[1:6]) not in ruled
        ]
    return Rows(pa.Table.from_pylist(rows, _SCHEMA))


def _subject(kind: str, name: str | None, other: str | None, artist: str | None, song_id: int | None) -> object:
    return song_id or (kind, frozenset((look(name or ""), look(other or ""))), look(artist or ""))


def _twins(connection: DuckDBPyConnection) -> Iterator[Doubt]:
    """Each name is offered to one larger act at most, so that no rows together join two large ones."""
    artists = run(connection, "catalogue/check/artists")
    songs = {name: count for _, name, count in artists}
    offered: set[str] = set()
    for action, *names, reason in (*_sharing(connection), *_alike(connection, artists)):
        name, other = sorted(names, key=lambda each: (songs[each], each))
        if name != other and name not in offered:
            offered.add(name)
            # The better spelling is the one to show.
            pair = (other, name) if is_deliberate(name) and not is_deliberate(other) else (name, other)
            yield Doubt(action, "artist", *pair, None, None, songs[name], reason)


def _sharing(connection: DuckDBPyConnection) -> Iterator[tuple[str, str, str, str]]:
    for overlap in overlaps(connection, "artist"):
        how = likeness(overlap.name, overlap.other)
        shared = f"They share {overlap.shared:,} of the smaller's {counted(overlap.lyrics, 'lyric')}"
        shares_half = overlap.shared * 2 >= overlap.lyrics
        if how in (Likeness.REORDERED, Likeness.CUT_SHORT, Likeness.MISSPELT):
            yield "join", overlap.name, overlap.other, f"{shared}, and {how.value}."
        elif how and (overlap.shared > 1 or how is Likeness.LENGTHENED):
            fewer, more = sorted((set(name_words(name)) for name in (overlap.name, overlap.other)), key=len)
            is_likely = shares_half and overlap.shared > 1 and fewer <= more and len("".join(fewer)) > 2
            yield "join" if is_likely else "keep", overlap.name, overlap.other, f"{shared}, and {how.value}."
        elif shares_half and overlap.shared >= 5:
            # A renamed act looks just like a singer and their band.
            yield "keep", overlap.name, overlap.other, f"{shared}, which count for neither."


def _alike(connection: DuckDBPyConnection, artists: list[tuple[str, str, int]]) -> Iterator[tuple[str, str, str, str]]:
    """The names that are a letter apart, or cut short, or reordered, whatever their lyrics."""
    spoken = {name: in_spoken_order(name) for _, name, _ in artists}
    for name, artist in zip(spoken, find_artists(connection, list(spoken.values())), strict=True):
        if artist:
            yield "join", name, artist.name, f"They are {Likeness.REORDERED.value}."
    near = defaultdict(set)
    for key, name, _ in artists:
        if _SHORTEST_ALIKE <= len(key) <= _LONGEST_ALIKE:
            for shorter in {key, key[:-2], *(key[:at] + key[at + 1 :] for at in range(len(key)))}:
                near[shorter].add(name)
    # Many names a letter apart are a series, and no slips.
    for name, other in sorted(
        {pair for names in near.values() if len(names) <= 3 for pair in combinations(sorted(names), 2)}
    ):
        if (how := likeness(name, other)) and how in (Likeness.CUT_SHORT, Likeness.MISSPELT):
            is_cut_slug = how is Likeness.CUT_SHORT and min(name, other, key=len).islower()
            action = "join" if is_cut_slug and is_deliberate(max(name, other, key=len)) else "keep"
            yield action, name, other, f"They share no lyric to speak of, but {how.value}."


def _foldings(connection: DuckDBPyConnection) -> Iterator[Doubt]:
    """Spellings that are taken for one act, though nothing but their letters says so."""
    contested = list(catalogues(connection, "artist", ".+", 1))
    known = Spellings(connection, "artist", (looks[0].name for looks in contested))
    keys = {spelling.tidied: spelling.key for spelling in known.best_first}
    for largest, *others in contested:
        for other in others:
            names = other.name, largest.name
            are_deliberate = all(map(is_deliberate, names))
            by_a_sign = ("+" in look(other.name)) != ("+" in look(largest.name))
            is_doubtful = (are_deliberate or by_a_sign) and not share_songs(largest, other)
            if is_doubtful and keys[other.name] == keys[largest.name]:
                differ = by_a_sign or are_other_words(*names)
                words = "are other words, and " if differ else ""
                reason = f"Taken for one act, though they {words}share no song."
                yield Doubt("part" if differ else "keep", "artist", *names, None, None, len(other.lengths), reason)


def _pages(connection: DuckDBPyConnection) -> Iterator[Doubt]:
    """The classifier's close calls, the highest scores first. Most are songs.

    A text past the threshold has a score only in a database that older rules cleaned.
    """
    songs = fetch(connection, "catalogue/check/pages", most=_MOST_TEXTS_JUDGED)
    if not len(songs):
        return
    margins = Sifter(ENGLISH).margins(songs["lyrics"].combine_chunks(), songs["title"].combine_chunks())
    for (song_id, artist, title, lns), margin in zip(Rows(songs.drop_columns("lyrics")), margins, strict=True):
        if lns is None and 0 < margin < _CLOSE_CALL:
            yield Doubt(
                "keep", "song", title, None, artist, song_id, 1, "Only just set aside. Restore it if it is a song."
            )
        elif lns is not None and margin > -_CLOSE_CALL:
            reason = f"It scores {lns:.2f}, but reads much like prose or a list."
            yield Doubt("exclude" if margin > 0 else "keep", "song", title, None, artist, song_id, 1, reason)


def _numbered_titles(connection: DuckDBPyConnection) -> Iterator[Doubt]:
    for artist, songs, example in run(connection, "catalogue/check/numbered_titles"):
        reason = f'Titles such as "{example}" may number files or rows. No chart or label can name these songs.'
        yield Doubt("keep", "titles", None, None, artist, None, songs, reason)


def _filled_years(connection: DuckDBPyConnection) -> Iterator[Doubt]:
    for year, artist, lyrics, year_lyrics in run(connection, "catalogue/check/filled_years"):
        reason = f"The artist has {lyrics:,} of the year's {year_lyrics:,} lyrics, and so decides its score."
        yield Doubt("keep", "year", str(year), None, artist, None, lyrics, reason)
