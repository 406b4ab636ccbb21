"""The object that lnsdb.connect returns. Each method is a verb of the pipeline, documented there."""

from typing import ClassVar, Self

from lnsdb.pipeline.calibrate import calibrate, use_calibration
from lnsdb.pipeline.charts.load_chart import chart, load_chart
from lnsdb.pipeline.comparisons.compare import compare
from lnsdb.pipeline.comparisons.correlate import correlate, trend
from lnsdb.pipeline.explanations.explain import explain
from lnsdb.pipeline.info import info
from lnsdb.pipeline.load_frequencies import load_frequencies
from lnsdb.pipeline.load_interpretations import load_interpretations
from lnsdb.pipeline.load_lyrics import load_lyrics
from lnsdb.pipeline.load_subjects import load_subjects
from lnsdb.pipeline.measure import measure
from lnsdb.pipeline.reclean import reclean
from lnsdb.pipeline.release.export import export
from lnsdb.pipeline.release.load_release import load_release
from lnsdb.pipeline.remove import remove
from lnsdb.pipeline.report import report
from lnsdb.pipeline.score import score, score_songs
from lnsdb.pipeline.similar import similar
from lnsdb.pipeline.subjects_evaluate import evaluate_subjects
from lnsdb.pipeline.subjects_tag import tag_subjects
from lnsdb.pipeline.subjects_train import train_subjects
from lnsdb.pipeline.top import top
from lnsdb.pipeline.user_sql.sql import sql, sql_batches, sql_to_file
from lnsdb.store.mann_whitney_udf import register_mann_whitney
from lnsdb.store.monte_carlo_udf import register_monte_carlo
from lnsdb.store.store import Store


class Database(Store):
    """A lyrics database. Its file is open only while a method runs, so that others can use it too."""

    sql_functions: ClassVar = {"monte_carlo": register_monte_carlo, "mann_whitney": register_mann_whitney}

    load_lyrics = load_lyrics
    load_frequencies = load_frequencies
    load_chart = load_chart
    load_subjects = load_subjects
    load_interpretations = load_interpretations
    load_release = load_release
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

    info = info
    top = top
    explain = explain
    similar = similar
    chart = chart
    compare = compare
    trend = trend
    correlate = correlate
    sql = sql
    sql_batches = sql_batches
    sql_to_file = sql_to_file

    report = report
    export = export

    def close(self) -> None:
        """There is nothing to release; this lets a Database stand where a connection would."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
