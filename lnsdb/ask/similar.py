"""The artists or songs nearest to some given ones, in novelty or in meaning."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb import defaults
from lnsdb.arguments import Names, as_list, chosen, either, row_limit
from lnsdb.ask.bootstrap import with_intervals
from lnsdb.ask.by_meaning import lyric_vectors, matched_words, mean_vectors, nearest_songs, strongest_words, word_rows
from lnsdb.ask.distances import wasserstein
from lnsdb.ask.filters import ANY_LNS, SongFilters, lns_range, select_songs
from lnsdb.ask.top import fewest_lyrics
from lnsdb.catalogue import Song, find_artist, find_song, require_scores
from lnsdb.errors import LnsdbError
from lnsdb.meaning import Vectors, relevance, unit
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.store import Rows, Store, fetch, run

# The places of the nearest artists, and the columns that say how near they are.
_Nearest = tuple[NDArray[np.intp], dict[str, pa.Array]]


def similar(
    store: Store,
    artist: Names = None,
    *,
    title: Names = None,
    song_id: int | Iterable[int] | None = None,
    external_id: Names = None,
    by: Literal["novelty", "meaning"] = "novelty",
    min_lns: float = 0,
    max_lns: float = 100,
    limit: int | None = defaults.SIMILAR_ROWS,
    min_lyrics: int | None = None,
    seed: int | None = None,
) -> Rows:
    """Artists like the given artists or, if any song is named, songs like those. Nearest first.

    Each of the first four takes one value or several. With titles, `artist` says whose they are: one for
    all, or one each. `by` novelty, `distance` is in LNS points; for artists it compares all their lyrics' scores.
    By meaning, rows have a `relevance` and the `shared_words`. `min_lns` and `max_lns` hold the rows to a band.
    """
    artists, titles = as_list(artist), as_list(title)
    song_ids, external_ids = as_list(song_id), as_list(external_id)
    limit = row_limit(limit)
    by_meaning = chosen("by", by, ["novelty", "meaning"]) == ["meaning"]
    band: SongFilters = {"min_lns": min_lns, "max_lns": max_lns}
    lns_range(band)
    if not (titles or song_ids or external_ids):
        if not artists:
            raise LnsdbError("Name an artist, or a song with ", either("title", "song_id", "external_id"), ".")
        fewest = fewest_lyrics("artists", min_lyrics)
        with store.reading() as connection:
            return _artists(
                connection, _all_artists(store.path, store.stamp()), artists, by_meaning, band, limit, fewest, seed or 0
            )

    if min_lyrics is not None or seed is not None:
        raise LnsdbError(Parameter("min_lyrics"), " and ", Parameter("seed"), " apply only to artists. Leave them out.")
    if artists and (not titles or len(artists) not in (1, len(titles))):
        raise LnsdbError("With songs, an artist says whose a title is. Give one for all titles, or one each.")
    whose = artists * len(titles) if len(artists) == 1 else artists or [None] * len(titles)
    with store.reading() as connection:
        songs = [
            *(find_song(connection, title=typed, artist=owner) for typed, owner in zip(titles, whose, strict=True)),
            *(find_song(connection, song_id=number) for number in song_ids),
            *(find_song(connection, external_id=str(typed)) for typed in external_ids),
        ]
        songs = list(dict.fromkeys(songs))
        if by_meaning:
            return _songs_by_meaning(store, connection, songs, band, limit)
        return _songs(connection, songs, band, limit)


class _AllArtists:
    """What every question about artists reads of all of them. It is worked out when first needed."""

    def __init__(self) -> None:
        self._scores: pa.Table | None = None
        self._meanings: tuple[NDArray[np.int64], NDArray[np.int64], Vectors] | None = None

    def scores(self, connection: DuckDBPyConnection) -> pa.Table:
        if self._scores is None:
            self._scores = fetch(connection, "ask/similar/artists")
        return self._scores

    def meanings(self, connection: DuckDBPyConnection) -> tuple[NDArray[np.int64], NDArray[np.int64], Vectors]:
        """Their songs, each one's artist as a place among `scores`, and each artist's vector.

        That is the mean of their own lyrics', so that covers make no two artists alike.
        """
        if self._meanings is None:
            names = self.scores(connection)["artist"]
            numbered = pa.table({"artist": names, "place": np.arange(len(names))})
            song_ids, places = map(np.asarray, fetch(connection, "ask/meaning/artist_songs", given=numbered).columns)
            self._meanings = song_ids, places, mean_vectors(connection, song_ids, places, len(names))
        return self._meanings


@lru_cache(maxsize=1)
def _all_artists(path: Path, stamp: object) -> _AllArtists:
    """Kept for as long as the database's file does not change."""
    return _AllArtists()


def _artists(
    connection: DuckDBPyConnection,
    everyone: _AllArtists,
    typed: list[str],
    by_meaning: bool,
    band: SongFilters,
    limit: int | None,
    fewest: int,
    seed: int,
) -> Rows:
    given = list(dict.fromkeys(find_artist(connection, name).name for name in typed))
    artists, (low, high) = everyone.scores(connection), lns_range(band)
    is_offered = (pc.field("lyrics") >= fewest) & (pc.field("lns") >= low) & (pc.field("lns") <= high)
    artists = artists.append_column("place", [np.arange(len(artists))])
    artists = artists.filter(is_offered | pc.field("artist").isin(given))
    among, artists = artists["place"].to_numpy(), artists.drop_columns("place")
    names = artists["artist"].to_pylist()
    if unscored := [name for name in given if name not in names]:
        require_scores(connection)
        raise LnsdbError(f"{unscored[0]} has no scored lyric that nobody else recorded. Name another artist.")

    places = [names.index(name) for name in given]
    nearest, columns = (
        _nearest_in_meaning(connection, everyone, among, places, limit)
        if by_meaning
        else _nearest_in_novelty(artists, places, limit)
    )
    rows = with_intervals(artists.take(nearest), seed)
    for name, column in columns.items():
        rows = rows.append_column(name, column)

    notes = [
        "Given: {artist}, LNS {lns:.2f} from {lyrics:,} of their lyrics.".format(**row)
        for row in artists.take(places).drop_columns("scores").to_pylist()
    ]
    if len(names) == len(given):
        in_band = "" if lns_range(band) == ANY_LNS else " in this band of scores"
        advice = "Lower ", Parameter("min_lyrics"), "."
        notes.append(Message(f"No other artist{in_band} has {fewest} or more scored lyrics. ", *advice))
    return Rows(rows, notes)


def _nearest_in_novelty(artists: pa.Table, given: list[int], limit: int | None) -> _Nearest:
    lists = artists["scores"].combine_chunks()
    scores, offsets = lists.flatten().to_numpy(), lists.offsets.to_numpy()
    distances = wasserstein(scores, offsets, [scores[offsets[at] : offsets[at + 1]] for at in given]).round(9)
    nearest = _first_others(distances, given, limit)
    return nearest, {"distance": pa.array(distances[nearest])}


def _nearest_in_meaning(
    connection: DuckDBPyConnection, everyone: _AllArtists, among: NDArray[np.int64], given: list[int], limit: int | None
) -> _Nearest:
    """`among` are the places of the artists in question, and `given` and the result are places among those."""
    song_ids, places, all_vectors = everyone.meanings(connection)
    vectors = all_vectors[among]
    target = unit(vectors[given].sum(axis=0))
    relevances = relevance(vectors, target).astype(float)
    nearest = _first_others(-relevances, given, limit)

    rows = np.full(len(all_vectors), -2)
    rows[among[given]], rows[among[nearest]] = -1, np.arange(len(nearest))
    songs = pa.table({"song_id": song_ids, "place": rows[places]}).filter(rows[places] >= -1)
    shared = fetch(connection, "ask/meaning/shared_words", given=songs)
    # The root keeps the words that every song has from leading.
    weights = np.sqrt(shared["share"].to_numpy())
    words = strongest_words(shared["place"].to_numpy(), word_rows(shared["word"]), weights, target, len(nearest))
    return nearest, {"relevance": pa.array(relevances[nearest]), "shared_words": pa.array(words, pa.string())}


def _first_others(distances: NDArray[np.float64], given: list[int], limit: int | None) -> NDArray[np.intp]:
    order = distances.argsort(kind="stable")
    return order[~np.isin(order, given)][:limit]


def _songs(connection: DuckDBPyConnection, songs: list[Song], band: SongFilters, limit: int | None) -> Rows:
    notes = []
    for song in songs:
        status, lns = _score(connection, song)
        if lns is None:
            raise _lacking(song, f"LNS ({status})")
        notes.append(f"Given: {song}, LNS {lns:.2f}.")
    song_ids = [song.song_id for song in songs]
    return Rows(fetch(connection, "ask/similar/songs", song_ids=song_ids, limit=limit, **band), notes)


def _songs_by_meaning(
    store: Store, connection: DuckDBPyConnection, songs: list[Song], band: SongFilters, limit: int | None
) -> Rows:
    song_ids = np.array([song.song_id for song in songs])
    vectors = mean_vectors(connection, song_ids, np.arange(len(songs)), len(songs))
    for song, vector in zip(songs, vectors, strict=True):
        if not vector.any():
            raise _lacking(song, f"English words to tell its meaning by ({_score(connection, song)[0]})")
    given = pa.table({"song_id": song_ids, "title": pa.array([song.title for song in songs], pa.string())})
    # With its title, a song's neighbours would be those that share a word of it.
    target = unit(lyric_vectors(connection, given).sum(axis=0))
    rows = nearest_songs(store, connection, target, limit, among=select_songs(connection, band).songs, shown=given)
    notes = [f"Given: {song}." for song in songs]
    if not len(rows) and limit != 0:
        notes.append(
            f"No other song{'' if lns_range(band) == ANY_LNS else ' in this band of scores'} is near in meaning."
        )
    words = matched_words(connection, rows, target, shared_with=given)
    return Rows(rows.append_column("shared_words", pa.array(words, pa.string())), notes)


def _score(connection: DuckDBPyConnection, song: Song) -> tuple[str, float | None]:
    [(status, *_, lns)] = run(connection, "ask/explain/score", song_id=song.song_id, lyric_id=song.lyric_id)
    return status, lns


def _lacking(song: Song, what: str) -> LnsdbError:
    advice = Verb("explain", song_id=song.song_id), " says why."
    return LnsdbError(f"Song {song.song_id}, {song}, has no {what}. ", *advice)
