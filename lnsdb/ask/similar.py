"""The artists or songs nearest in novelty to some given ones."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import Names, as_list, either, row_limit
from lnsdb.ask.bootstrap import with_intervals
from lnsdb.ask.distances import wasserstein
from lnsdb.ask.top import fewest_lyrics
from lnsdb.catalogue import Song, find_artist, find_song, require_scores
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.store import Rows, Store, fetch, run


def similar(
    store: Store,
    artist: Names = None,
    *,
    title: Names = None,
    song_id: int | Iterable[int] | None = None,
    external_id: Names = None,
    limit: int | None = defaults.SIMILAR_ROWS,
    min_lyrics: int | None = None,
    seed: int | None = None,
) -> Rows:
    """Artists like the given artists or, if any song is named, songs like those. Nearest first.

    Each of the first four takes one value or several. With titles, `artist` says whose they are: one for
    all, or one each. `distance` is in LNS points; for artists it compares all their lyrics' scores.
    """
    artists, titles = as_list(artist), as_list(title)
    song_ids, external_ids = as_list(song_id), as_list(external_id)
    limit = row_limit(limit)
    if not (titles or song_ids or external_ids):
        if not artists:
            raise LnsdbError("Name an artist, or a song with ", either("title", "song_id", "external_id"), ".")
        fewest = fewest_lyrics("artists", min_lyrics)
        with store.reading() as connection:
            return _artists(connection, artists, limit, fewest, seed or 0)

    if min_lyrics is not None or seed is not None:
        raise LnsdbError(Parameter("min_lyrics"), " and ", Parameter("seed"), " apply only to artists. Leave them out.")
    if artists and (not titles or len(artists) not in (1, len(titles))):
        raise LnsdbError("With songs, an artist says whose a title is. Give one for all titles, or one each.")
    whose = artists * len(titles) if len(artists) == 1 else artists or [None] * len(titles)
    with store.reading() as connection:
        songs = [
            *(find_song(connection, title=typed, artist=by) for typed, by in zip(titles, whose, strict=True)),
            *(find_song(connection, song_id=number) for number in song_ids),
            *(find_song(connection, external_id=str(typed)) for typed in external_ids),
        ]
        return _songs(connection, songs, limit)


def _artists(connection: DuckDBPyConnection, typed: list[str], limit: int | None, fewest: int, seed: int) -> Rows:
    given = list(dict.fromkeys(find_artist(connection, name).name for name in typed))
    artists = fetch(connection, "ask/similar/artists", given=given, min_lyrics=fewest)
    names = artists["artist"].to_pylist()
    if unscored := [name for name in given if name not in names]:
        require_scores(connection)
        raise LnsdbError(f"{unscored[0]} has no scored lyric that nobody else recorded. Name another artist.")

    places = [names.index(name) for name in given]
    lists = artists["scores"].combine_chunks()
    scores, offsets = lists.flatten().to_numpy(), lists.offsets.to_numpy()
    distances = wasserstein(scores, offsets, [scores[offsets[at] : offsets[at + 1]] for at in places]).round(9)
    order = distances.argsort(kind="stable")
    nearest = order[~np.isin(order, places)][:limit]
    rows = with_intervals(artists.take(nearest), seed).append_column("distance", pa.array(distances[nearest]))

    notes = [
        "Given: {artist}, LNS {lns:.2f} from {lyrics:,} of their lyrics.".format(**row)
        for row in artists.take(places).drop_columns("scores").to_pylist()
    ]
    if len(names) == len(given):
        notes.append(
            Message(f"No other artist has {fewest} or more scored lyrics. Lower ", Parameter("min_lyrics"), ".")
        )
    return Rows(rows, notes)


def _songs(connection: DuckDBPyConnection, songs: list[Song], limit: int | None) -> Rows:
    notes = []
    for song in dict.fromkeys(songs):
        [(status, *_, lns)] = run(connection, "ask/explain/score", song_id=song.song_id, lyric_id=song.lyric_id)
        if lns is None:
            advice = Verb("explain", song_id=song.song_id), " says why."
            raise LnsdbError(f"Song {song.song_id}, {song}, has no LNS ({status}). ", *advice)
        notes.append(f"Given: {song}, LNS {lns:.2f}.")
    return Rows(fetch(connection, "ask/similar/songs", song_ids=[song.song_id for song in songs], limit=limit), notes)
