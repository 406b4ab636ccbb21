"""The object that lnsdb.connect returns. Each method is a verb of the pipeline, documented there."""

from typing import Self

from duckdb import DuckDBPyConnection

from lnsdb.analysis import register_functions, subjects, text_functions
from lnsdb.ask import explain, info, similar, top
from lnsdb.audience import audience_is_bundled, refresh_audience
from lnsdb.catalogue import check, refresh_charts
from lnsdb.compare import chart, compare, correlate, load_chart, register_mann_whitney, trend, words
from lnsdb.ingest import load_corrections, load_frequencies, load_lyrics, reclean, remove, sync
from lnsdb.meaning import refresh_vectors, vectors_are_bundled
from lnsdb.measures import measure
from lnsdb.novelty import calibrate, register_monte_carlo, score, score_songs, use_calibration
from lnsdb.query import sql, sql_batches, sql_to_file
from lnsdb.release import export, load_release
from lnsdb.report import playlist, report, with_figure, worksheet
from lnsdb.search import search
from lnsdb.store import Functions, Store
from lnsdb.tagging import evaluate_subjects, load_interpretations, load_subjects, tag_subjects, train_subjects


class Database(Store):
    """A lyrics database. Its file is open only while a method runs, so that others can use it too."""

    load_lyrics = load_lyrics
    load_frequencies = load_frequencies
    load_chart = load_chart
    load_subjects = load_subjects
    load_interpretations = load_interpretations
    load_corrections = load_corrections
    load_release = load_release
    sync = sync
    remove = remove
    reclean = reclean

    calibrate = calibrate
    use_calibration = use_calibration
    score = score
    score_songs = score_songs
    measure = measure
    evaluate_subjects = evaluate_subjects
    train_subjects = train_subjects
    tag_subjects = tag_subjects
    subjects = subjects

    info = info
    check = check
    top = with_figure(top)
    explain = with_figure(explain)
    similar = similar
    search = search
    chart = chart
    compare = with_figure(compare)
    trend = with_figure(trend)
    correlate = correlate
    words = with_figure(words)
    sql = sql
    sql_batches = sql_batches
    sql_to_file = sql_to_file
    register_functions = register_functions

    report = report
    worksheet = worksheet
    playlist = playlist
    export = export

    def _song_features_are_current(self, connection: DuckDBPyConnection) -> bool:
        return vectors_are_bundled(connection) and audience_is_bundled(connection)

    def _refresh_song_features(self, connection: DuckDBPyConnection) -> None:
        refresh_vectors(connection)
        refresh_audience(connection)

    def _refresh_charts(self, connection: DuckDBPyConnection) -> None:
        refresh_charts(connection)

    def sql_functions(self, query: str) -> list[Functions]:
        # Only those that the query names, since each costs imports.
        plain: dict[str, Functions] = {"monte_carlo": register_monte_carlo, "mann_whitney": register_mann_whitney}
        return [*(register for name, register in plain.items() if name in query.lower()), *text_functions(self, query)]

    def close(self) -> None:
        """There is nothing to release; this lets a Database stand where a connection would."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
