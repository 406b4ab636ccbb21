"""The songs and artists nearest to a vector, and the words that bring them there."""

from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.ask.filters import NO_SONGS
from lnsdb.ask.hits import best_works, hits
from lnsdb.meaning import (
    UNKNOWN,
    Vectors,
    bare_titles,
    bundled_vectors,
    relevance,
    searched_vectors,
    song_vectors,
    unit,
)
from lnsdb.store import Store, fetch
from lnsdb.text import Bags

# Songs looked at for each row that is wanted, since many may be versions of one work.
_SONGS_A_ROW = 10
_MOST_WORDS = 5
# A word is named if it does this share of what the strongest does. Few words match a query, but two songs share many.
_WEAKEST_WORD = 0.25
_WEAKEST_SHARED_WORD = 0.05
_SONGS_TO_WORD = 8192


def nearest_songs(
    store: Store,
    connection: DuckDBPyConnection,
    target: Vectors,
    limit: int | None,
    *,
    among: pa.Table | None,
    shown: pa.Table = NO_SONGS,
) -> pa.Table:
    """Rows as `best_works` gives them, of the songs `among` these (None is any) that lean towards the target at all."""
    batches = [
        (song_ids, relevance(vectors, target)) for song_ids, vectors in searched_vectors(store, connection, among)
    ]
    song_ids, relevances = map(np.concatenate, zip(*batches, strict=True)) if batches else np.zeros((2, 0))
    leaning = np.count_nonzero(relevances > 0)
    looked_at = leaning if limit is None else _SONGS_A_ROW * (limit + len(shown))
    while True:
        least = np.partition(relevances, -looked_at)[-looked_at] if 0 < looked_at < leaning else 0
        is_near = (relevances >= least) & (relevances > 0)
        works = best_works(connection, hits(song_ids[is_near], relevances[is_near]), limit, showable=among, shown=shown)
        if len(works) == limit or looked_at >= leaning:
            return works
        looked_at *= _SONGS_A_ROW


def mean_vectors(
    connection: DuckDBPyConnection, song_ids: NDArray[np.int64], groups: NDArray[np.integer], count: int
) -> Vectors:
    """For each of `count` groups of songs, the direction of its songs' mean; zeros if none of them has a vector."""
    order = song_ids.argsort()
    sums = np.zeros((count, bundled_vectors().width), np.float32)
    for batch, vectors in song_vectors(connection, pa.table({"song_id": song_ids})):
        of_batch = groups[order[song_ids.searchsorted(batch, sorter=order)]]
        for group, vector in zip(of_batch.tolist(), vectors, strict=True):
            sums[group] += vector
    return unit(sums)


def lyric_vectors(connection: DuckDBPyConnection, songs: pa.Table) -> Vectors:
    """These songs' vectors without their titles."""
    places, rows, counts = _sung_words(connection, songs)
    order = places.argsort(kind="stable")
    bags = Bags(rows[order], counts[order], places[order].searchsorted(np.arange(len(songs) + 1)))
    return unit(bundled_vectors().of_lyrics(bags))


def matched_words(
    connection: DuckDBPyConnection, songs: pa.Table, target: Vectors, *, shared_with: pa.Table | None = None
) -> list[str | None]:
    """For each song, the words of its lyric and title that lead most towards the target.

    With `shared_with`, only words that one of those songs has too.
    """
    allowed = None if shared_with is None else _words(connection, shared_with)[1]
    named: list[str | None] = []
    for start in range(0, len(songs), _SONGS_TO_WORD):
        batch = songs.slice(start, _SONGS_TO_WORD)
        places, rows, counts = _words(connection, batch)
        weights = (1 + np.log(counts)) * (True if allowed is None else np.isin(rows, allowed))
        weakest = _WEAKEST_WORD if allowed is None else _WEAKEST_SHARED_WORD
        named += strongest_words(places, rows, weights, target, len(batch), weakest)
    return named


def strongest_words(
    places: NDArray[np.integer],
    rows: NDArray[np.integer],
    weights: NDArray[np.floating],
    target: Vectors,
    count: int,
    weakest: float = _WEAKEST_SHARED_WORD,
) -> list[str | None]:
    """For each of `count` places, its words that lead most towards the target. A word is a row of the word vectors."""
    vectors = bundled_vectors()
    is_known = rows != UNKNOWN
    distinct, which = np.unique(rows[is_known], return_inverse=True)
    pulls = weights[is_known] * relevance(vectors.of_rows(distinct), target)[which]
    order = np.lexsort((which, -pulls, places[is_known]))
    named = []
    for start, end in pairwise(places[is_known][order].searchsorted(np.arange(count + 1))):
        # A word of both the title and the lyric comes twice.
        leading = order[start:end][: 2 * _MOST_WORDS]
        strong = leading[pulls[leading] > weakest * pulls[leading].max(initial=0)]
        words = list(dict.fromkeys(vectors.words[row] for row in distinct[which[strong]]))
        named.append(", ".join(words[:_MOST_WORDS]) or None)
    return named


def word_rows(words: pa.ChunkedArray) -> NDArray[np.int32]:
    spellings = pc.dictionary_encode(words.combine_chunks())
    return bundled_vectors().rows(spellings.dictionary.to_pylist())[spellings.indices.to_numpy()]


def _words(connection: DuckDBPyConnection, songs: pa.Table) -> tuple[NDArray[Any], ...]:
    """As `_sung_words`, and those of the titles."""
    titles = bundled_vectors().bags(bare_titles(songs["title"]))
    places, rows, counts = _sung_words(connection, songs)
    return (
        np.append(places, np.arange(len(songs)).repeat(titles.sizes)),
        np.append(rows, titles.word_ids),
        np.append(counts, titles.counts),
    )


def _sung_words(connection: DuckDBPyConnection, songs: pa.Table) -> tuple[NDArray[Any], ...]:
    """For each word of each song's lyric: the song's place among these, the word's row, and its count."""
    given = pa.table({"song_id": songs["song_id"], "place": np.arange(len(songs))})
    sung = fetch(connection, "ask/meaning/song_words", given=given)
    return sung["place"].to_numpy(), word_rows(sung["word"]), sung["count"].to_numpy()
