"""The spread of one artist's songs, and the words that they return to."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.ask.bootstrap import trimean_interval
from lnsdb.ask.top import fewest_lyrics
from lnsdb.catalogue import find_artist, require_scores
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.store import Store, fetch, kept, run
from lnsdb.wording import counted

_SONGS_AT_EACH_END = 3


@dataclass(frozen=True)
class ArtistSong:
    song_id: int
    title: str | None
    lns: float


@dataclass(frozen=True)
class SignatureWord:
    word: str
    lyrics: int
    idf: float
    weight: float


@dataclass(frozen=True)
class CareerYear:
    year: int
    lyrics: int
    lns: float
    low_lns: float | None
    high_lns: float | None


@dataclass(frozen=True)
class ArtistExplanation:
    """An artist's score and its causes. `histogram` counts their lyrics in ten bands of LNS, from 0 up.

    `rank` is among `ranked_artists`, or None with too few lyrics; `standing` says so in a sentence. `covers` counts
    the lyrics left out because another artist recorded them too, and `undated` those that `career` lacks.
    """

    artist: str
    lyrics: int
    lns: float
    low_lns: float | None
    high_lns: float | None
    min_lns: float
    q1_lns: float
    median_lns: float
    q3_lns: float
    max_lns: float
    sentence: str
    histogram: list[int]
    most_novel: list[ArtistSong]
    plainest: list[ArtistSong]
    signature_words: list[SignatureWord]
    notes: list[str]
    rank: int | None
    ranked_artists: int
    standing: str
    covers: int
    career: list[CareerYear]
    undated: int

    @property
    def reading(self) -> str:
        return self.sentence


def explain_artist(store: Store, typed: str, *, limit: int | None, seed: int) -> ArtistExplanation:
    with store.reading() as connection:
        key, artist = find_artist(connection, typed)
        fewest = fewest_lyrics("artists")
        exclusive, ranks = _everyone(store, connection)
        recorded = fetch(connection, "ask/explain/artist_lyrics", artist_key=key, exclusive=exclusive)
        lyrics = recorded[: len(recorded) - recorded["lns"].null_count]
        if not len(lyrics):
            require_scores(connection)
            advice = "Name a song with ", Parameter("title"), "."
            raise LnsdbError(f"{artist} has no scored lyric that nobody else recorded. ", *advice)
        (_, lns, quartiles, scores), *years = run(connection, "ask/explain/artist_spread", own_lyrics=lyrics)
        signature = run(connection, "ask/explain/signature_words", own_lyrics=lyrics, lyrics=len(lyrics), limit=limit)

    songs = [ArtistSong(*row.values()) for row in lyrics.select(["song_id", "title", "song_lns"]).to_pylist()]
    lowest, q1, median, q3, highest = quartiles
    rank, ranked = ranks.get(artist), len(ranks)
    covers = len(recorded) - len(lyrics)
    low, high = trimean_interval(scores, seed=seed)
    interval = "" if low is None else f" (95% interval {low:.2f} to {high:.2f})"
    basis = f"{counted(len(songs), 'lyric')} that nobody else recorded"
    most_novel = songs[::-1][: min(_SONGS_AT_EACH_END, (len(songs) + 1) // 2)]
    notes = []
    if len(songs) < fewest:
        notes.append(f"Rankings leave out artists with fewer than {fewest} lyrics.")
    if not signature and limit != 0:
        notes.append("There are no signature words: no uncommon word is in enough of their lyrics.")
    return ArtistExplanation(
        artist,
        len(songs),
        lns,
        low,
        high,
        lowest,
        q1,
        median,
        q3,
        highest,
        sentence=f"{artist} scores {lns:.2f} out of 100{interval}, from {basis}.",
        histogram=np.histogram(scores, bins=10, range=(0, 100))[0].tolist(),
        most_novel=most_novel,
        plainest=songs[: min(_SONGS_AT_EACH_END, len(songs) // 2)],
        signature_words=[SignatureWord(*row) for row in signature],
        notes=notes,
        rank=rank,
        ranked_artists=ranked,
        standing=_standing(rank, ranked, fewest, covers),
        covers=covers,
        career=[CareerYear(year, len(of), score, *trimean_interval(of, seed=seed)) for year, score, _, of in years],
        undated=lyrics["year"].null_count,
    )


@kept
def _everyone(connection: DuckDBPyConnection) -> tuple[pa.Table, dict[str, int]]:
    """The lyrics that only one artist recorded, and the rank that they give each artist who has enough."""
    exclusive = connection.sql("from exclusive_lyrics").to_arrow_table()
    ranks = run(connection, "ask/explain/artist_ranks", exclusive=exclusive, min_lyrics=fewest_lyrics("artists"))
    return exclusive.drop_columns("artist"), dict(ranks)


def _standing(rank: int | None, ranked: int, fewest: int, covers: int) -> str:
    rule = f"{counted(ranked, 'artist')} with {fewest} or more such lyrics"
    place = f"That ranks {rank:,} of {rule}, from the most novel down." if rank else "That is too few for a rank."
    if not covers:
        return f"{place} No lyric was left out as a cover."
    return f"{place} Left out as covers, by or of another artist: {counted(covers, 'lyric')}."
