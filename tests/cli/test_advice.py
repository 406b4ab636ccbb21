import pyarrow as pa
import pytest

from lnsdb import LnsdbError
from lnsdb.cli.wording import worded

QUESTIONS = [
    lambda db: db.explain(artist="Tin Herons"),
    lambda db: db.similar("Tin Herons"),
    lambda db: db.compare("genre = 'pop'"),
    lambda db: db.trend(),
    lambda db: db.correlate("year"),
]


def assert_advised(db, advice, page):
    for ask in QUESTIONS:
        with pytest.raises(LnsdbError) as refused:
            ask(db)
        assert advice in worded(refused.value.message)
    assert advice in worded(db.top("artists").notes[0])
    assert advice in worded(db.report(page).notes[0])


def test_an_empty_database_asks_for_songs(sample_db, tmp_path):
    sample_db.remove(1)
    assert_advised(sample_db, "lnsdb load lyrics", tmp_path / "report.html")


def test_an_uncalibrated_database_asks_for_a_calibration(sample_db, tmp_path):
    words = sample_db.sql("select word from words").table["word"]
    sample_db.load_frequencies(pa.table({"word": words, "documents": [3] * len(words)}), documents=100)
    assert_advised(sample_db, "lnsdb calibrate", tmp_path / "report.html")
