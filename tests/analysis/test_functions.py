import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import lnsdb
from lnsdb import LnsdbError


def stored_tags(db):
    tags = {song_id: {} for (song_id,) in db.sql("select song_id from songs order by song_id")}
    for song_id, subject, score in db.sql("select song_id, subject, score from song_subjects order by rank"):
        tags[song_id][subject] = score
    return list(tags.values())


def assert_same_tags(found, expected):
    assert [list(tags) for tags in found] == [list(tags) for tags in expected]
    assert found == [pytest.approx(tags, abs=1e-5) for tags in expected]


def test_subjects_are_a_stored_songs_tags(songs, loaded):
    expected = stored_tags(loaded)
    assert 10 < sum(map(bool, expected)) < len(expected)
    assert_same_tags(lnsdb.subjects(songs["lyrics"], songs["title"]), expected)
    with ThreadPoolExecutor(4) as pool:
        singly = pool.map(lambda song: lnsdb.subjects(song["lyrics"] or "", song["title"]), songs.to_pylist()[:40])
    assert_same_tags(list(singly), expected[:40])


def test_vectors_are_the_stored_ones(songs, loaded):
    stored = [
        vector
        for (vector,) in loaded.sql("select vector from songs left join song_vectors using (song_id) order by song_id")
    ]
    matrix = lnsdb.embed(songs["lyrics"].to_pylist(), songs["title"].to_pylist())
    assert stored[:5] == [None] * 5
    np.testing.assert_allclose(matrix, [vector or [np.nan] * matrix.shape[1] for vector in stored], atol=1e-6)
    np.testing.assert_array_equal(lnsdb.embed("pray to god in heaven", "Amen"), matrix[5])


def test_many_batches_keep_their_order(songs, monkeypatch):
    whole = lnsdb.embed(songs["lyrics"], songs["title"])
    monkeypatch.setattr("lnsdb.analysis.analyser._TEXTS_IN_A_BATCH", 7)
    np.testing.assert_allclose(lnsdb.embed(songs["lyrics"], songs["title"]), whole, atol=1e-6)


def test_a_databases_twin_has_its_own_subjects_and_settings(songs, loaded, tmp_path):
    db = lnsdb.connect(shutil.copy(loaded.path, tmp_path))
    assert "sailing" not in db.subjects("the ship sails the sea", min_score=0)
    own = {"sailing": "ships, boats and sailors on the sea", "religion": "god, prayer, church and heaven"}
    db.tag_subjects(descriptions=own, min_score=0.2, top=2)
    expected, stamp = stored_tags(db), db.stamp()
    assert all(any(name in tags for tags in expected) for name in own)
    with db.reading():
        assert_same_tags(db.subjects(songs["lyrics"], songs["title"]), expected)
    assert db.stamp() == stamp


@pytest.mark.parametrize("text", ["", " \n", "12 34 !!", "zxqv wvvq qqzx", "quiero bailar contigo toda la noche"])
def test_a_text_that_cannot_be_read_has_no_result_whatever_its_title(text):
    assert lnsdb.embed(text, "War") is None
    assert lnsdb.subjects(text, "War", min_score=0) == {}


def test_prose_is_read_on_request(songs, db):
    prose = songs["lyrics"][0].as_py()
    assert lnsdb.embed(prose) is None
    assert np.linalg.norm(lnsdb.embed(prose, prose=True)) == pytest.approx(1)
    db.load_lyrics([prose], prose=True)
    db.tag_subjects(min_score=0)
    assert all(stored_tags(db))
    assert_same_tags(lnsdb.subjects([prose], prose=True, min_score=0), stored_tags(db))


@pytest.mark.parametrize(
    "column", [list, tuple, iter, pd.Series, lambda cells: pd.Series(cells, dtype="string"), pl.Series, np.array]
)
def test_any_column_of_texts_will_do(column):
    expected = [lnsdb.embed("rain"), np.full_like(lnsdb.embed("rain"), np.nan)]
    np.testing.assert_array_equal(lnsdb.embed(column(["rain", None])), expected)


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
def test_one_missing_text_or_title_is_as_in_a_column(gap):
    assert lnsdb.subjects(gap) == {}
    assert lnsdb.embed(gap, "War") is None
    np.testing.assert_array_equal(lnsdb.embed("rain", gap), lnsdb.embed("rain"))


def test_no_texts_and_half_an_emoji():
    assert lnsdb.subjects([]) == []
    assert lnsdb.embed([]).shape == (0, len(lnsdb.embed("rain \ud83d")))


@pytest.mark.parametrize(
    "text",
    [5, b"rain", ["rain", 5], [["rain"]], {"a": "rain"}, pd.DataFrame({"a": ["rain"]}), pa.array([5]), pa.array([[5]])],
)
def test_what_is_no_text_is_refused(text):
    with pytest.raises(TypeError, match="a text is a str"):
        lnsdb.subjects(text)


def test_limits_are_refused():
    with pytest.raises(LnsdbError, match="limit is 1,048,576"):
        lnsdb.embed(["rain", "la " * 400_000])
    with pytest.raises(LnsdbError, match="Give each text a title"):
        lnsdb.embed(["rain", "snow"], "Weather")
    with pytest.raises(LnsdbError, match="min_score"):
        lnsdb.subjects("rain", min_score=55)


def test_importing_lnsdb_stays_light():
    program = "import sys, lnsdb; assert not {'numpy', 'pyarrow', 'duckdb', 'sklearn'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", program], check=True)
