"""Fill song_measures and artist_measures. docs/method.md gives the definitions."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import count, repeat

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
from lnsdb.progress import Progress, silent
from lnsdb.store import Store, append, fetch, in_ranges, next_id, run, value
from lnsdb.text import ENGLISH, Cleaner, Workers

# The songs stream through, so a larger cache would only hold on to texts already read.
_MEMORY = "1500MB"
_BYTES_OF_A_LYRIC = 1500
_BAGS_AT_ONCE = 16_384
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
                Parameter("mtld_threshold", self.mtld_threshold), ": give a ratio between 0 and 1, such as 0.72."
            )
        for name in ("mattr_window", "hdd_draws", "artist_words"):
            words = getattr(self, name)
            if not 1 <= words <= _LARGEST_SETTING or words % 1:
                raise LnsdbError(Parameter(name, words), f": give a whole number from 1 to {_LARGEST_SETTING:,}.")


def measure(
    store: Store,
    *,
    mtld_threshold: float = defaults.MTLD_THRESHOLD,
    mattr_window: int = defaults.MATTR_WINDOW,
    hdd_draws: int = defaults.HDD_DRAWS,
    coverage: float | str | None = None,
    artist_words: int = defaults.ARTIST_WORDS,
    progress: Progress = silent,
) -> Measured:
    """Measure the songs not yet measured, or all if the settings, cleaning or frequencies have changed.

    `coverage` is a percentage besides 95 and 98, for the column vocabulary_custom.
    """
    percent = None if coverage is None else percentage(coverage)
    settings = _Settings(mtld_threshold, mattr_window, hdd_draws, percent, artist_words)
    with store.writing(memory=_MEMORY) as connection, Workers() as workers:
        require_current_rules(connection)
        kept = _adopt(connection, settings)
        # Song ids only rise, and a run measures all or none.
        first = next_id(connection, "measured_songs", "song_id")
        done, total = 0, value(connection, "select count(*) from songs where song_id >= ?", first)
        workers.expect(total * _BYTES_OF_A_LYRIC)
        cleaner = Cleaner(ENGLISH, workers)
        for rows in _measured_rows(connection, cleaner, settings, first) if total else ():
            append(connection, "measured_songs", rows)
            done += len(rows)
            progress("Measuring", done, total)
        if kept is not None:
            run(connection, "measures/restore_ordered", kept_measures=kept)
        progress("Counting artists' words", 0, None)
        measure_artists(connection, cleaner)
        return Measured(
            done,
            value(connection, "select count(*) from measured_songs") - done,
            value(connection, "select count(*) from measured_artists"),
        )


def _adopt(connection: DuckDBPyConnection, settings: _Settings) -> pa.Table | None:
    """Record the settings, and forget what was measured in another way. Returns what cannot be measured again."""
    [basis] = connection.sql("from measure_basis").to_arrow_table().to_pylist()
    wanted = asdict(settings) | basis
    stored = connection.sql("from measure_settings").to_arrow_table()
    changed = {name for old in stored.to_pylist() for name in wanted if old[name] != wanted[name]}
    kept = None
    if changed - {"artist_words"}:
        same = {"same_mtld": "mtld_threshold" not in changed, "same_mattr": "mattr_window" not in changed}
        kept = fetch(connection, "measures/keep_ordered", **same)
        connection.execute("delete from measured_songs")
    if "artist_words" in changed:
        connection.execute("delete from measured_artists")
    connection.execute("delete from measure_settings")
    append(connection, "measure_settings", pa.Table.from_pylist([wanted], stored.schema))
    return kept


def _measured_rows(
    connection: DuckDBPyConnection, cleaner: Cleaner, settings: _Settings, first: int
) -> Iterator[pa.Table]:
    from lnsdb.measures.diversity import Measures, bag_measures, ordered_measures

    ranking = connection.sql("select word, zipf from word_ranks order by rank").to_arrow_table()
    ranks = dict(zip(ranking["word"].to_pylist(), count(1)))
    zipfs = np.append(np.nan, ranking["zipf"].to_numpy())
    coverages = {"vocabulary_95": 95.0, "vocabulary_98": 98.0}
    if settings.coverage:
        coverages["vocabulary_custom"] = settings.coverage

    def as_rows(songs: pa.RecordBatch, bags: Bags, words: _WordRanks, ordered: Measures) -> pa.Table:
        measures = ordered | bag_measures(bags, words.ranks(), zipfs, hdd_draws=settings.hdd_draws, coverages=coverages)
        columns = {name: pa.array(values, mask=np.isnan(values)) for name, values in measures.items()}
        # A column that DuckDB exported keeps its whole batch alive, texts and all.
        return pa.table({"song_id": songs["song_id"].to_numpy().copy(), **columns})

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

    cleaned_words = _WordRanks(cleaner.words, ranks)
    yield from map_ahead(from_texts, in_ranges(connection, "song_texts", "song_id", first))

    if len(textless := fetch(connection, "measures/textless_songs")):
        stored_words = _WordRanks(fetch(connection, "measures/stored_words")["word"].to_pylist(), ranks)
        for start in range(0, textless["lyric_id"].to_numpy().max() + 1, _BAGS_AT_ONCE):
            bags = fetch(
                connection, "measures/textless_bags", textless_songs=textless, first=start, stop=start + _BAGS_AT_ONCE
            )
            for songs in bags.to_batches():
                yield as_rows(songs, Bags.from_lists(songs["word_ids"], songs["counts"]), stored_words, {})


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
