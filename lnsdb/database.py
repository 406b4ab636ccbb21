"""The object that lnsdb.connect returns. Each method is a verb of the pipeline, documented there."""

from typing import Self

from lnsdb.pipeline.calibrate import calibrate, use_calibration
from lnsdb.pipeline.info import info
from lnsdb.pipeline.load_frequencies import load_frequencies
from lnsdb.pipeline.load_lyrics import load_lyrics
from lnsdb.pipeline.reclean import reclean
from lnsdb.pipeline.remove import remove
from lnsdb.pipeline.score import score, score_songs
from lnsdb.pipeline.sql import sql
from lnsdb.pipeline.top import top
from lnsdb.store.store import Store


class Database(Store):
    """A lyrics database. The file is open only while a method runs, so other programs can use it in between."""

    load_lyrics = load_lyrics
    load_frequencies = load_frequencies
    remove = remove
    reclean = reclean
    calibrate = calibrate
    use_calibration = use_calibration
    score = score
    score_songs = score_songs
    top = top
    info = info
    sql = sql

    def close(self) -> None:
        """There is nothing to release; this lets a Database stand where a connection would."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
