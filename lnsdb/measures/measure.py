"""Fill song_measures and artist_measures. docs/method.md gives the definitions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import repeat
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.measures.artists import measure_artists
from lnsdb.measures.coverage import percentage
from lnsdb.measures.measurer import Measurer, Settings
from lnsdb.novelty import Bags, require_current_rules
from lnsdb.parallel import map_ahead
from lnsdb.progress import Progress, compiling_reported_to, silent
from lnsdb.store import Store, append, delete_from, fetch, next_id, run, value
from lnsdb.text import ENGLISH, Sifter, WordValues, Workers

# A larger cache would only hold on to texts already read. The artists of four million songs need more than 750 MB.
_MEMORY = "1500MB"
_BYTES_OF_A_LYRIC = 1500
_IDS_AT_ONCE = 16_384
_SONGS_IN_A_BATCH = 8192
# Forgetting the words now and then bounds the memory.
_WORDS_REMEMBERED = 500_000

# Some songs' ids, and their measures.
_Batch = tuple[NDArray[np.int64], pa.Table]


@dataclass(frozen=True)
class Measured:
    """The songs that one run measured and that it found done, the artists who now have a figure, and the settings."""

    songs: int
    already_measured: int
    artists: int
    settings: Mapping[str, float | None] = field(default_factory=dict, compare=False)


def measure(
    store: Store,
    *,
    mtld_threshold: float | None = None,
    mattr_window: int | None = None,
    hdd_draws: int | None = None,
    coverage: float | str | None = None,
    artist_words: int | None = None,
    reset: bool = False,
    progress: Progress = silent,
) -> Measured:
    """Measure the songs that are new or have changed, or all if the settings, cleaning or frequencies have.

    A setting that is not given stays as it last was, or with `reset` goes back to its default.
    `coverage` is a percentage besides 95 and 98, for the column vocabulary_custom.
    """
    asked: dict[str, Any] = {
        "mtld_threshold": mtld_threshold,
        "mattr_window": mattr_window,
        "hdd_draws": hdd_draws,
        "coverage": None if coverage is None else percentage(coverage),
        "artist_words": artist_words,
    }
    given = {name: setting for name, setting in asked.items() if setting is not None}
    settings = Settings(**given)
    with store.writing(memory=_MEMORY) as connection, compiling_reported_to(progress):
        if value(connection, "select exists (from song_texts)"):
            require_current_rules(connection)
        stored = connection.sql("from measure_settings").to_arrow_table()
        earlier = Settings(**stored.to_pylist()[0]) if len(stored) else settings
        settings = settings if reset else replace(earlier, **given)
        kept = fetch(
            connection,
            "measures/keep_ordered",
            same_mtld=settings.mtld_threshold == earlier.mtld_threshold,
            same_mattr=settings.mattr_window == earlier.mattr_window,
        )
        connection.execute("delete from measure_settings")
        append(connection, "measure_settings", pa.Table.from_pylist([asdict(settings)], stored.schema))

        if len(pending := fetch(connection, "measures/pending_songs")):
            delete_from(connection, "measures_of_songs", pending.select(["song_id"]))
            _measure_songs(connection, Measurer(connection, settings), pending, progress)
            run(connection, "measures/restore_ordered", kept_measures=kept)
        progress("Counting artists' words", 0, None)
        measure_artists(connection)
        return Measured(
            len(pending),
            value(connection, "select count(*) from measures_of_songs") - len(pending),
            value(connection, "select count(*) from measures_of_artists"),
            asdict(settings),
        )


def _measure_songs(connection: DuckDBPyConnection, measurer: Measurer, pending: pa.Table, progress: Progress) -> None:
    """Store the measures of each distinct text, copy them to its other songs, and measure the rest by their bags."""
    song_ids = pending["song_id"].to_numpy()

    def store(batches: Iterable[_Batch], step: str, total: int) -> None:
        done = 0
        for ids, rows in batches:
            songs = pending.take(song_ids.searchsorted(ids))
            for name in songs.column_names:
                rows = rows.append_column(name, songs[name])
            append(connection, "measures_of_songs", rows)
            progress(step, done := done + len(rows), total)

    with_texts = fetch(connection, "measures/pending_with_texts", pending=pending)
    firsts = np.unique(with_texts["first_song_id"].to_numpy())
    if len(firsts):
        with Workers() as workers:
            workers.expect(len(firsts) * _BYTES_OF_A_LYRIC)
            store(_from_texts(_texts(connection, firsts), measurer, workers), "Measuring", len(firsts))
        run(connection, "measures/copy_measures", with_texts=with_texts)
    if len(textless := fetch(connection, "measures/textless_songs")):
        store(_from_bags(connection, textless, measurer), "Measuring songs without texts", len(textless))


def _texts(connection: DuckDBPyConnection, song_ids: NDArray[np.int64]) -> Iterator[pa.RecordBatch]:
    """These songs' texts, a range of ids at a time. No query stays open, so the caller may write in between."""
    for ids in np.split(song_ids, np.flatnonzero(np.diff(song_ids // _IDS_AT_ONCE)) + 1):
        bounds = {"first": int(ids[0]), "stop": int(ids[-1]) + 1}
        texts = fetch(connection, "measures/pending_texts", wanted=pa.table({"song_id": ids}), **bounds)
        yield from texts.to_batches(_SONGS_IN_A_BATCH)


def _from_texts(batches: Iterable[pa.RecordBatch], measurer: Measurer, workers: Workers) -> Iterator[_Batch]:
    def with_sifters() -> Iterator[tuple[pa.RecordBatch, Sifter, WordValues]]:
        sifter = None
        for songs in batches:
            if sifter is None or len(sifter.words) > _WORDS_REMEMBERED:
                sifter = Sifter(ENGLISH.trusting, workers)
                ranks = WordValues(sifter.words, lambda words: map(measurer.ranks.get, words, repeat(0)))
            yield songs, sifter, ranks

    def measured(work: tuple[pa.RecordBatch, Sifter, WordValues]) -> _Batch:
        songs, sifter, ranks = work
        # A column that DuckDB exported keeps its whole batch alive, texts and all.
        return songs["song_id"].to_numpy().copy(), measurer.of_texts(sifter.clean(songs["lyrics"]), ranks)

    return map_ahead(measured, with_sifters())


def _from_bags(connection: DuckDBPyConnection, textless: pa.Table, measurer: Measurer) -> Iterator[_Batch]:
    ranked = fetch(connection, "measures/stored_ranks")
    ranks = np.zeros(next_id(connection, "words", "word_id"), np.int32)
    ranks[ranked["word_id"].to_numpy()] = ranked["rank"].to_numpy()
    for first in range(0, textless["lyric_id"].to_numpy().max() + 1, _IDS_AT_ONCE):
        bounds = {"first": first, "stop": first + _IDS_AT_ONCE}
        for songs in fetch(connection, "measures/textless_bags", textless_songs=textless, **bounds).to_batches():
            bags = Bags.from_lists(songs["word_ids"], songs["counts"])
            yield songs["song_id"].to_numpy(), measurer.of_bags(bags, ranks)
