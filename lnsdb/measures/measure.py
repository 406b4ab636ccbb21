"""Fill song_measures and artist_measures. docs/method.md gives the definitions."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import count, repeat
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb import defaults
from lnsdb.errors import LnsdbError
from lnsdb.measures.artists import measure_artists
from lnsdb.measures.coverage import percentage
from lnsdb.messages import Parameter
from lnsdb.novelty import Bags, require_current_rules
from lnsdb.parallel import map_ahead
from lnsdb.progress import Progress, compiling_reported_to, silent
from lnsdb.store import Store, append, delete_from, fetch, run, value
from lnsdb.text import ENGLISH, Cleaned, Sifter, Workers

# The songs stream through, so a larger cache would only hold on to texts already read.
_MEMORY = "1500MB"
_BYTES_OF_A_LYRIC = 1500
_IDS_AT_ONCE = 16_384
_SONGS_IN_A_BATCH = 8192
_LARGEST_SETTING = 2**31 - 1


@dataclass(frozen=True)
class Measured:
    """The songs that one run measured and that it found done, the artists who now have a figure, and the settings."""

    songs: int
    already_measured: int
    artists: int
    settings: Mapping[str, float | None] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class _Settings:
    mtld_threshold: float = defaults.MTLD_THRESHOLD
    mattr_window: int = defaults.MATTR_WINDOW
    hdd_draws: int = defaults.HDD_DRAWS
    coverage: float | None = None
    artist_words: int = defaults.ARTIST_WORDS

    def __post_init__(self) -> None:
        if not 0 < self.mtld_threshold < 1:
            raise LnsdbError(
                Parameter("mtld_threshold", self.mtld_threshold), ": give a ratio between 0 and 1, such as 0.72."
            )
        for name in ("mattr_window", "hdd_draws", "artist_words"):
            require_words(name, getattr(self, name))


def require_words(parameter: str, words: int) -> None:
    if not 1 <= words <= _LARGEST_SETTING or words % 1:
        raise LnsdbError(Parameter(parameter, words), f": give a whole number from 1 to {_LARGEST_SETTING:,}.")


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
    settings = _Settings(**given)
    with store.writing(memory=_MEMORY) as connection, Workers() as workers, compiling_reported_to(progress):
        if value(connection, "select exists (from song_texts)"):
            require_current_rules(connection)
        stored = connection.sql("from measure_settings").to_arrow_table()
        earlier = _Settings(**stored.to_pylist()[0]) if len(stored) else settings
        settings = settings if reset else replace(earlier, **given)
        kept = fetch(
            connection,
            "measures/keep_ordered",
            same_mtld=settings.mtld_threshold == earlier.mtld_threshold,
            same_mattr=settings.mattr_window == earlier.mattr_window,
        )
        connection.execute("delete from measure_settings")
        append(connection, "measure_settings", pa.Table.from_pylist([asdict(settings)], stored.schema))

        sifter = Sifter(ENGLISH.trusting, workers)
        if len(pending := fetch(connection, "measures/pending_songs")):
            delete_from(connection, "measures_of_songs", pending.select(["song_id"]))
            workers.expect(len(pending) * _BYTES_OF_A_LYRIC)
            done, song_ids = 0, pending["song_id"].to_numpy()
            for rows in _measured_rows(connection, sifter, settings, song_ids):
                hashes = pending.take(song_ids.searchsorted(rows["song_id"].to_numpy()))
                for name in ("inputs_hash", "frequencies_hash"):
                    rows = rows.append_column(name, hashes[name])
                append(connection, "measures_of_songs", rows)
                done += len(rows)
                progress("Measuring", done, len(pending))
            run(connection, "measures/restore_ordered", kept_measures=kept)
        progress("Counting artists' words", 0, None)
        measure_artists(connection)
        return Measured(
            len(pending),
            value(connection, "select count(*) from measures_of_songs") - len(pending),
            value(connection, "select count(*) from measures_of_artists"),
            asdict(settings),
        )


def _texts(connection: DuckDBPyConnection, song_ids: NDArray[np.int64]) -> Iterator[pa.RecordBatch]:
    """These songs' texts, a range of ids at a time. No query stays open, so the caller may write in between."""
    for ids in np.split(song_ids, np.flatnonzero(np.diff(song_ids // _IDS_AT_ONCE)) + 1):
        bounds = {"first": int(ids[0]), "stop": int(ids[-1]) + 1}
        texts = fetch(connection, "measures/pending_texts", pending=pa.table({"song_id": ids}), **bounds)
        yield from texts.to_batches(_SONGS_IN_A_BATCH)


def _measured_rows(
    connection: DuckDBPyConnection, sifter: Sifter, settings: _Settings, song_ids: NDArray[np.int64]
) -> Iterator[pa.Table]:
    measurer = Measurer(connection, settings)
    ranks = measurer.ranks

    def with_ids(songs: pa.RecordBatch, measures: pa.Table) -> pa.Table:
        # A column that DuckDB exported keeps its whole batch alive, texts and all.
        return measures.append_column("song_id", pa.array(songs["song_id"].to_numpy().copy()))

    def from_texts(songs: pa.RecordBatch) -> pa.Table:
        cleaned = sifter.clean(songs["lyrics"])
        return with_ids(songs, measurer.of_texts(cleaned, cleaned_words.ranks()))

    cleaned_words = _WordRanks(sifter.words, ranks)
    yield from map_ahead(from_texts, _texts(connection, song_ids))

    if len(textless := fetch(connection, "measures/textless_songs")):
        stored_words = _WordRanks(fetch(connection, "measures/stored_words")["word"].to_pylist(), ranks)
        for start in range(0, textless["lyric_id"].to_numpy().max() + 1, _IDS_AT_ONCE):
            bags = fetch(
                connection, "measures/textless_bags", textless_songs=textless, first=start, stop=start + _IDS_AT_ONCE
            )
            for songs in bags.to_batches():
                measures = measurer.of_bags(Bags.from_lists(songs["word_ids"], songs["counts"]), stored_words.ranks())
                yield with_ids(songs, measures)


class Measurer:
    """Measures by a database's frequencies, and by these settings or else its own.

    The methods take the rank of each word id: its value in `ranks`, or 0.
    """

    def __init__(self, connection: DuckDBPyConnection, settings: _Settings | None = None) -> None:
        stored = connection.sql("from measure_settings").to_arrow_table().to_pylist()
        self._settings = settings or _Settings(**stored[0] if stored else {})
        ranking = connection.sql("select word, zipf from word_ranks order by rank").to_arrow_table()
        self.ranks: dict[str, int] = dict(zip(ranking["word"].to_pylist(), count(1)))
        self._zipfs = np.append(np.nan, ranking["zipf"].to_numpy())

    def of_texts(self, cleaned: Cleaned, ranks: NDArray[np.int32]) -> pa.Table:
        from lnsdb.measures.diversity import ordered_measures

        ordered, bags = ordered_measures(
            cleaned.word_ids,
            cleaned.offsets,
            cleaned.line_offsets,
            mtld_threshold=self._settings.mtld_threshold,
            mattr_window=self._settings.mattr_window,
        )
        return self.of_bags(bags, ranks, **ordered)

    def of_bags(self, bags: Bags, ranks: NDArray[np.int32], **ordered: NDArray[np.float64]) -> pa.Table:
        from lnsdb.measures.diversity import bag_measures

        settings, coverages = self._settings, {"vocabulary_95": 95.0, "vocabulary_98": 98.0}
        if settings.coverage:
            coverages["vocabulary_custom"] = settings.coverage
        measures = ordered | bag_measures(bags, ranks, self._zipfs, hdd_draws=settings.hdd_draws, coverages=coverages)
        return pa.table({name: pa.array(values, mask=np.isnan(values)) for name, values in measures.items()})


class _WordRanks:
    """The rank, or 0, of each word in a list that other threads may be adding to."""

    def __init__(self, words: Sequence[str], ranks: Mapping[str, int]) -> None:
        self._words = words
        self._rank_of = ranks.get
        self._ranks = np.zeros(0, np.int32)
        self._lock = threading.Lock()

    def ranks(self) -> NDArray[np.int32]:
        with self._lock:
            if new := self._words[len(self._ranks) :]:
                self._ranks = np.append(self._ranks, np.fromiter(map(self._rank_of, new, repeat(0)), np.int32))
            return self._ranks
