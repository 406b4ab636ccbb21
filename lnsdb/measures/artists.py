"""The unique words among each artist's first words."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.store import fetch, run, value
from lnsdb.text import Sifter

_SONG_IDS_AT_ONCE = 262_144


def measure_artists(connection: DuckDBPyConnection, sifter: Sifter) -> None:
    """Count for the artists whose figure is missing or outdated."""
    if value(connection, "select exists (from measures_of_artists)"):
        run(connection, "measures/forget_artists")
    openings = fetch(connection, "measures/pending_openings")
    ends = openings["last_song_id"].drop_null().to_pylist()
    last_words: list[pa.Table] = []
    for first in range(min(ends, default=1), max(ends, default=0) + 1, _SONG_IDS_AT_ONCE):
        stop = first + _SONG_IDS_AT_ONCE
        texts = fetch(connection, "measures/last_texts", pending_openings=openings, first=first, stop=stop)
        last_words += (_first_words(songs, sifter) for songs in texts.to_batches(2048))
    if last_words:
        run(connection, "measures/count_artists", pending_openings=openings, last_words=pa.concat_tables(last_words))


def _first_words(songs: pa.RecordBatch, sifter: Sifter) -> pa.Table:
    cleaned = sifter.clean(songs["lyrics"])
    song_ids: list[int] = []
    words: list[str] = []
    for song_id, start, wanted in zip(
        songs["song_id"].to_pylist(), cleaned.offsets[:-1], songs["words"].to_pylist(), strict=True
    ):
        word_ids = set(cleaned.word_ids[start : start + wanted].tolist())
        song_ids += [song_id] * len(word_ids)
        words += map(sifter.words.__getitem__, word_ids)
    return pa.table({"song_id": pa.array(song_ids, pa.int64()), "word": pa.array(words, pa.string())})
