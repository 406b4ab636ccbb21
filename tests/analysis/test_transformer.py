import pickle
import shutil

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from corpus import generated_lyric
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks
from sklearn.utils.validation import validate_data

import lnsdb
from lnsdb import LyricFeatures
from lnsdb.text import Cleaner

LYRICS = [generated_lyric(np.random.default_rng(seed), 60, rarity=seed % 2 * 0.8 + 0.1) for seed in range(20)]
NOT_FOR_TEXTS = {
    "check_array_api_input": "The arrays of the array API hold no texts",
}


class FedNumbers(LyricFeatures):
    """The checks have only numbers to give, so each row of those picks a lyric."""

    def _columns(self, X, *, reset):
        rows = validate_data(self, X, reset=reset, ensure_all_finite=False)
        return super()._columns(
            [LYRICS[int(100 * row.sum()) % len(LYRICS)] for row in np.nan_to_num(rows)], reset=reset
        )

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string, tags.input_tags.one_d_array = True, False, False
        return tags


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_check_estimator():
    """Of any estimator of texts it runs next to nothing, so the rest is run through FedNumbers."""
    estimator_checks.check_estimator(LyricFeatures())
    results = estimator_checks.check_estimator(FedNumbers(), on_fail=None)
    assert len(results) > 40
    assert {result["check_name"] for result in results if result["status"] != "passed"} <= NOT_FOR_TEXTS.keys()


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_set_output_transform,
        estimator_checks.check_set_output_transform_pandas,
        estimator_checks.check_global_output_transform_pandas,
        estimator_checks.check_set_output_transform_polars,
    ],
)
@pytest.mark.filterwarnings("ignore:X .* feature names")
def test_the_checks_of_set_output(check):
    check("LyricFeatures", FedNumbers("novelty"))


def stored(db):
    rows = db.sql(
        "select lns, idf_trimean, unique_words, song_measures.* exclude (song_id, vocabulary_custom), vector "
        "from song_scores left join song_measures using (song_id) "
        "left join song_vectors using (song_id) order by song_id"
    ).arrow()
    width = len(lnsdb.embed("rain"))
    vectors = pd.DataFrame([vector or [np.nan] * width for vector in rows["vector"].to_pylist()]).add_prefix("vector_")
    return rows.drop_columns("vector").to_pandas().join(vectors).astype(float)


def test_values_are_those_of_a_load_and_each_text_is_cleaned_once(songs, loaded, monkeypatch):
    sizes, clean = [], Cleaner.clean
    monkeypatch.setattr(Cleaner, "clean", lambda self, texts: sizes.append(len(texts)) or clean(self, texts))
    found = LyricFeatures(title="title").set_output(transform="pandas").fit_transform(songs.to_pandas())
    assert sizes == [len(songs)]
    pd.testing.assert_frame_equal(found, stored(loaded), rtol=1e-6)


def test_a_database_lends_its_settings(songs, loaded, tmp_path):
    db = lnsdb.connect(shutil.copy(loaded.path, tmp_path))
    db.measure(mattr_window=7, coverage=80)
    found = LyricFeatures(title=0, database=db.path).fit_transform(songs)
    np.testing.assert_allclose(found, stored(db), rtol=1e-6)


@pytest.mark.parametrize(
    "shaped",
    [
        *(tuple, np.array, pd.Series, pl.Series, pa.array),
        *(lambda texts, kind=kind: kind({"text": texts}) for kind in (pd.DataFrame, pl.DataFrame, pa.table)),
        lambda texts: [[text] for text in texts],
        lambda texts: np.array(texts)[:, None],
    ],
)
def test_every_shape_of_one_column(shaped):
    texts = [*LYRICS[:2], None]
    np.testing.assert_array_equal(LyricFeatures().fit_transform(shaped(texts)), LyricFeatures().transform(texts))


def test_an_index_is_kept_and_no_texts_give_no_rows():
    features = LyricFeatures(["vector", "novelty"]).set_output(transform="pandas")
    found = features.fit_transform(pd.Series(LYRICS[:2], index=["b", "a"]))
    assert list(found.index) == ["b", "a"]
    assert list(found["lns"]) == [lnsdb.score(lyric).lns for lyric in LYRICS[:2]]
    assert LyricFeatures().transform([]).shape == (0, len(LyricFeatures().get_feature_names_out()))


@pytest.mark.parametrize("column", ["text", ["text"]])
def test_a_pipeline_learns_and_pickles(column):
    frame, is_rare = pd.DataFrame({"text": LYRICS, "year": 0}), np.arange(len(LYRICS)) % 2
    columns = make_column_transformer((LyricFeatures("novelty"), column), remainder="passthrough")
    model = make_pipeline(columns, SimpleImputer(), LogisticRegression())
    scores = [[score.lns, score.idf_trimean, score.unique_words, 0] for score in map(lnsdb.score, LYRICS)]
    expected = cross_val_score(LogisticRegression(), scores, is_rare, cv=2, scoring="neg_log_loss")
    assert cross_val_score(model, frame, is_rare, cv=2, scoring="neg_log_loss") == pytest.approx(expected)
    model.fit(frame, is_rare)
    assert model[:-1].get_feature_names_out()[0] == "lyricfeatures__lns"
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).predict_proba(frame), model.predict_proba(frame))


@pytest.mark.parametrize(
    ("options", "given", "message"),
    [
        ({}, "one text", "not one str"),
        ({}, [["a", "b"]], "X has 2 column"),
        ({"title": "title"}, ["a"], "X has 1 column"),
        ({"title": "name"}, pd.DataFrame({"a": ["x"], "b": ["y"]}), r"give one of \['a', 'b'"),
        ({"features": "lns"}, ["a"], "give one or more of"),
    ],
)
def test_mistakes_are_named(options, given, message):
    with pytest.raises(ValueError, match=message):
        LyricFeatures(**options).fit(given)
