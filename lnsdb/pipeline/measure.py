"""Fill song_measures and artist_measures. docs/measures.md gives the definitions."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.methods.bags import Bags
from lnsdb.pipeline.coverage import percentage
from lnsdb.pipeline.lyric_writer import require_current_rules
from lnsdb.pipeline.measure_artists import measure_artists
from lnsdb.pipeline.parallel import map_ahead
from lnsdb.progress import Progress, silent
from lnsdb.store.queries import append, fetch, in_ranges, next_id, value
from lnsdb.store.store import Store
from lnsdb.text.cleaner import Cleaner

# The songs stream through, so a larger cache would only hold on to texts already read.
_MEMORY = "1500MB"
_BAGS_AT_ONCE = 65_536
_LARGEST_SETTING = 2**31 - 1


@dataclass(frozen=True)
class Measured:
    """The songs that one run measured and that it found done, and the artists who now have a figure."""

    songs: int
    already_measured: int
    artists: int


@dataclass(frozen=True)
class _Settings:
    mtld_threshold: float
    mattr_window: int
    hdd_draws: int
    coverage: float | None
    artist_words: int

    def __post_init__(self) -> None:
        if not 0 < self.mtld_threshold < 1:
            raise LnsdbError(
                f"--mtld-threshold {self.mtld_threshold}: give a ratio between 0 and 1, such as 0.72."
            )
        for name in ("mattr_window", "hdd_draws", "artist_words"):
            words = getattr(self, name)
            if not 1 <= words <= _LARGEST_SETTING or words % 1:
                raise LnsdbError(
                    f"--{name.replace('_', '-')} {words}: give a whole number from 1 to {_LARGEST_SETTING:,}."
                )


def measure(
    store: Store,
    *,
    mtld_threshold: float = 0.72,
    mattr_window: int = 50,
    hdd_draws: int = 42,
    coverage: float | str | None = None,
    artist_words: int = 35_000,
    progress: Progress = silent,
) -> Measured:
    """Measure the songs not yet measured, or all if the settings, cleaning or frequencies have changed.

    `coverage` is a percentage besides 95 and 98, for the column vocabulary_custom.
    """
    percent = None if coverage is None else percentage(coverage)
    settings = _Settings(mtld_threshold, mattr_window, hdd_draws, percent, artist_words)
    with store.writing(memory=_MEMORY) as connection:
        require_current_rules(connection)
        _adopt(connection, settings)
        # Song ids only rise, and a run measures all or none.
        first = next_id(connection, "measured_songs", "song_id")
        done, total = 0, value(connection, "select count(*) from songs where song_id >= ?", first)
        cleaner = Cleaner()
        for rows in _measured_rows(connection, cleaner, settings, first) if total else ():
            append(connection, "measured_songs", rows)
            done += len(rows)
            progress("Measuring", done, total)
        progress("Counting artists' words", 0, None)
        measure_artists(connection, cleaner)
        return Measured(
            done,
            value(connection, "select count(*) from measured_songs") - done,
            value(connection, "select count(*) from measured_artists"),
        )


def _adopt(connection: DuckDBPyConnection, settings: _Settings) -> None:
    """Record the settings, and forget whatever was measured in another way."""
    [basis] = connection.sql("from measure_basis").to_arrow_table().to_pylist()
    wanted = asdict(settings) | basis
    stored = connection.sql("from measure_settings").to_arrow_table()
    changed = {name for old in stored.to_pylist() for name in wanted if old[name] != wanted[name]}
    if changed - {"artist_words"}:
        connection.execute("delete from measured_songs")
    if "artist_words" in changed:
        connection.execute("delete from measured_artists")
    connection.execute("delete from measure_settings")
    append(connection, "measure_settings", pa.Table.from_pylist([wanted], stored.schema))


def _measured_rows(
    connection: DuckDBPyConnection, cleaner: Cleaner, settings: _Settings, first: int
) -> Iterator[pa.Table]:
    from lnsdb.methods.diversity import UNRANKED, Measures, bag_measures, ordered_measures

    ranking = connection.execute("select word, rank, coalesce(zipf, 'nan') from word_ranks").fetchall()
    places = {word: (rank, zipf) for word, rank, zipf in ranking}
    coverages = {"vocabulary_95": 95.0, "vocabulary_98": 98.0}
    if settings.coverage:
        coverages["vocabulary_custom"] = settings.coverage

    def as_rows(songs: pa.RecordBatch, bags: Bags, words: _WordPlaces, ordered: Measures) -> pa.Table:
        measures = ordered | bag_measures(
            bags, *words.arrays(), hdd_draws=settings.hdd_draws, coverages=coverages
        )
        columns = {name: pa.array(values, mask=np.isnan(values)) for name, values in measures.items()}
        return pa.table({"song_id": songs["song_id"], **columns})

    def from_texts(songs: pa.RecordBatch) -> pa.Table:
        cleaned = cleaner.clean(songs["lyrics"])
        ordered, bags = ordered_measures(
            cleaned.word_ids,
            cleaned.offsets,
            cleaned.line_offsets,
            mtld_threshold=settings.mtld_threshold,
            mattr_window=settings.mattr_window,
        )
        return as_rows(songs, bags, cleaned_words, ordered)

    cleaned_words = _WordPlaces(cleaner.words, places, UNRANKED)
    yield from map_ahead(from_texts, in_ranges(connection, "song_texts", "song_id", first))

    if value(connection, "select (select count(*) from songs) > (select count(*) from measured_songs)"):
        stored_words = _WordPlaces(
            fetch(connection, "measure/stored_words")["word"].to_pylist(), places, UNRANKED
        )
        for start in range(first, next_id(connection, "songs", "song_id"), _BAGS_AT_ONCE):
            bags = fetch(connection, "measure/textless_bags", first=start, stop=start + _BAGS_AT_ONCE)
            for songs in bags.to_batches():
                yield as_rows(songs, Bags.from_lists(songs["word_ids"], songs["counts"]), stored_words, {})


class _WordPlaces:
    """The rank and Zipf frequency of each word in a list that other threads may be adding to."""

    def __init__(self, words: Sequence[str], places: dict[str, tuple[int, float]], unranked: int) -> None:
        self._words = words
        self._places = places
        self._unknown = (unranked, np.nan)
        self._ranks, self._zipfs = np.zeros(0, np.int32), np.zeros(0)
        self._lock = threading.Lock()

    def arrays(self) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        with self._lock:
            if new := self._words[len(self._ranks) :]:
                ranks, zipfs = zip(*(self._places.get(word, self._unknown) for word in new), strict=True)
                self._ranks = np.append(self._ranks, np.array(ranks, np.int32))
                self._zipfs = np.append(self._zipfs, zipfs)
            return self._ranks, self._zipfs
