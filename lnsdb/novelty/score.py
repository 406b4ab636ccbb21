"""Score lyrics without storing them, through the same SQL as a database's songs."""

import threading
from dataclasses import dataclass
from functools import cache
from typing import Any, Unpack

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.catalogue import refresh_names
from lnsdb.files import ReadOptions, SongReader, Sources, as_sources, reading_notes, replayable
from lnsdb.novelty import reference
from lnsdb.novelty.aligned import aligned
from lnsdb.novelty.clean import as_batch, require_current_rules
from lnsdb.novelty.limits import LONGEST, SHORTEST
from lnsdb.novelty.lookups import active_curves, add_cells, look_up_scores
from lnsdb.novelty.preparing import WordCounter, number_lyrics, over_lyrics, with_prose
from lnsdb.novelty.vocabulary import Frequencies, Statistics, statistics_table
from lnsdb.numbering import Numbering
from lnsdb.progress import Progress, silent
from lnsdb.store import Rows, Store, append, kept_until_changed, open_scratch, plan_for_one_row, run, value
from lnsdb.text import ENGLISH, Language, Sifter, Workers, title_batch


@dataclass(frozen=True)
class Score:
    """One lyric's score. `status` is "scored", or says why `lns` is None."""

    status: str
    words: int
    unique_words: int
    idf_q1: float | None
    idf_median: float | None
    idf_q3: float | None
    idf_trimean: float | None
    lns: float | None


SCORE = pa.struct(
    {"status": pa.string(), "words": pa.int32(), "unique_words": pa.int32()}
    | dict.fromkeys(("idf_q1", "idf_median", "idf_q3", "idf_trimean", "lns"), pa.float64())
)


class Scorer:
    """A database in memory, with a store's frequencies and calibration or else the bundled ones."""

    def __init__(self, language: Language, store: Store | None = None) -> None:
        self._stored_curves: dict[int, NDArray[np.int32]] | None = None
        self.frequencies = Frequencies(language.document_counts, language.document_total)
        if store:
            with store.reading() as source:
                require_current_rules(source)
                self.frequencies = Frequencies.of(source)
                self._stored_curves = dict(zip(*active_curves(source), strict=True))
        self.counter = WordCounter(language, self.frequencies)
        self._lengths_filed: set[int] = set()
        self._lock = threading.Lock()
        self._connection = open_scratch("song_scores", "lyric_lookups", "genres_in", "spelled_lyrics")
        self._connection.execute("insert into frequency_table values ('', ?, '')", [self.frequencies.documents])

    @property
    def sifter(self) -> Sifter:
        return self.counter.sifter

    def score(self, lyric: str, title: str | None = None, *, prose: bool = False) -> Score:
        song = {"lyrics": as_batch(lyric), "title": title_batch(title), "prose": pa.repeat(bool(prose), 1)}
        not_a_lyric, _, statistics = self.counter.statistics(pa.record_batch(song))
        return Score(*self._scored(not_a_lyric, statistics)[0])

    def scores(self, not_a_lyric: NDArray[np.bool_], statistics: Statistics) -> pa.Array:
        """A batch's Scores, as structs. As in song_scores, a text with no words has no `unique_words`."""
        rows = self._scored(not_a_lyric, statistics)
        return pa.array(
            [(status, words, unique if words else None, *rest) for status, words, unique, *rest in rows], SCORE
        )

    def _scored(self, not_a_lyric: NDArray[np.bool_], statistics: Statistics) -> list[tuple[Any, ...]]:
        lyric_ids = np.arange(1, len(not_a_lyric) + 1) * np.where(not_a_lyric, -1, 1)
        rows = statistics_table(lyric_ids, statistics, slice(None))
        with self._lock:
            if not self._lengths_filed:
                plan_for_one_row(self._connection)
            self._file_curves(statistics)
            self._connection.begin()
            try:
                if len(rows) == 1:  # Quicker than a scan of Arrow.
                    [row] = rows.to_pylist()
                    self._connection.execute(
                        f"insert into lyric_statistics values ({', '.join('?' * len(row))})", [*row.values()]
                    )
                else:
                    append(self._connection, "lyric_statistics", rows)
                scored = run(self._connection, "novelty/score_batch")
            finally:
                self._connection.rollback()
        return [row[1:] for row in sorted(scored, key=lambda row: abs(row[0]))]

    def score_songs(
        self, sources: Sources, options: ReadOptions, workers: Workers, progress: Progress, *, prose: bool
    ) -> Rows:
        columns = options.get("columns") or {}
        sources = list(map(replayable, as_sources(sources, columns)))
        reader = SongReader(sources, **options)
        places = [pa.table({"source": pa.array([], pa.int32()), "position": pa.array([], pa.int64())})]
        numbering, song_id = Numbering(first=1), 1
        batches = with_prose(reader, prose)
        analysed = over_lyrics(WordCounter.statistics, self.sifter.language, self.frequencies, batches, workers)
        for batch, (not_a_lyric, fingerprints, statistics) in analysed:
            lyric_ids, new = number_lyrics(numbering, fingerprints, statistics)
            self._file_curves(statistics)
            append(self._connection, "lyric_statistics", statistics_table(lyric_ids[new], statistics, new))
            songs = pa.table(batch.drop_columns(["source", "position", "lyrics", "extra"]))
            for name, column in (
                ("song_id", pa.array(np.arange(song_id, song_id + len(batch)))),
                ("load_id", pa.repeat(1, len(batch))),
                ("lyric_id", pa.array(lyric_ids, mask=lyric_ids == 0)),
                ("not_a_lyric", pa.array(not_a_lyric)),
            ):
                songs = songs.append_column(name, column)
            append(self._connection, "songs", songs)
            places.append(pa.table(batch.select(["source", "position"])))
            song_id += len(batch)
            progress("Scoring", reader.fraction_read, 1)
        if value(self._connection, "select count(coalesce(artist, album, genre)) from songs"):
            refresh_names(self._connection)
        look_up_scores(self._connection)
        scores = Rows(self._connection.sql("from song_scores order by song_id").to_arrow_table(), reading_notes(reader))
        return aligned(scores, pa.concat_tables(places), reader, sources, columns)

    def _file_curves(self, statistics: Statistics) -> None:
        """Bring in the calibration only at the lengths that are needed: a lyric needs one of 264."""
        needed = {min(length, LONGEST) for length in statistics["unique_words"].tolist() if length >= SHORTEST}
        lengths = sorted(needed - self._lengths_filed)
        if not lengths or self._stored_curves == {}:
            return
        stored = self._stored_curves
        curves = reference.curves(lengths) if stored is None else np.array([stored[length] for length in lengths])
        add_cells(self._connection, np.array(lengths, np.int32), curves)
        self._lengths_filed.update(lengths)


@cache
def reference_scorer() -> Scorer:
    return Scorer(ENGLISH)


def scorer_for(store: Store | None) -> Scorer:
    """A scorer for single lyrics, kept for as long as the database's file does not change."""
    return _kept_scorer(store) if store else reference_scorer()


_kept_scorer = kept_until_changed(lambda store: Scorer(ENGLISH, store), results=2)


def score(store: Store | None, lyric: str, *, title: str | None = None, prose: bool = False) -> Score:
    """Score one lyric with this database's frequencies and calibration. Nothing is stored.

    The `title` helps to tell a song from another page. With `prose`, a text is scored though it reads as no song.
    """
    return scorer_for(store).score(lyric, title, prose=prose)


def score_songs(
    store: Store | None,
    sources: Sources,
    *,
    prose: bool = False,
    progress: Progress = silent,
    **options: Unpack[ReadOptions],
) -> Rows:
    """The song_scores of files, folders, data frames, or a list of lyrics or of dicts. Nothing is stored.

    A frame's ids keep their type, and `df()` has its index.
    """
    with Workers() as workers:
        return Scorer(ENGLISH, store).score_songs(sources, options, workers, progress, prose=prose)
