"""The unique words among each artist's first words."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.store import append, fetch, run, value
from lnsdb.text import Cleaner

_SONG_IDS_AT_ONCE = 262_144


def measure_artists(connection: DuckDBPyConnection, cleaner: Cleaner) -> None:
    """Count for the artists whose figure is missing or outdated."""
    if value(connection, "select exists (from measured_artists)"):
        run(connection, "measures/forget_outdated_artists")
    run(connection, "measures/pending_openings")
    [(lowest, highest)] = connection.execute(
        "select min(last_song_id), max(last_song_id) from pending_openings"
    ).fetchall()
    if lowest is None:
        return
    connection.execute("create temp table last_words (song_id bigint, word varchar)")
    for first in range(lowest, highest + 1, _SONG_IDS_AT_ONCE):
        texts = fetch(connection, "measures/last_texts", first=first, stop=first + _SONG_IDS_AT_ONCE)
        for songs in texts.to_batches(2048):
            append(connection, "last_words", _first_words(songs, cleaner))
    run(connection, "measures/count_artists")


def _first_words(songs: pa.RecordBatch, cleaner: Cleaner) -> pa.Table:
    cleaned = cleaner.clean(songs["lyrics"])
    song_ids: list[int] = []
    words: list[str] = []
    for song_id, start, wanted in zip(
        songs["song_id"].to_pylist(), cleaned.offsets[:-1], songs["words"].to_pylist(), strict=True
    ):
        word_ids = set(cleaned.word_ids[start : start + wanted].tolist())
        song_ids += [song_id] * len(word_ids)
        words += map(cleaner.words.__getitem__, word_ids)
    return pa.table({"song_id": song_ids, "word": words})
