import json
from collections import defaultdict

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from corpus import SAMPLE, generated_lyric, generated_songs, plain_words
from literal import nearest_percentile, trimean

import lnsdb
from lnsdb.novelty import reference
from lnsdb.text import RULES_VERSION

SCORES = "select external_id, status, unique_words, idf_trimean, lns from song_scores order by external_id"


def test_the_papers_four_idfs(sample_template):
    idfs = dict(sample_template.sql("select word, round(idf, 2) from word_idfs"))
    assert [idfs[word] for word in ("government", "governor", "governing", "governance")] == [0.74, 1.32, 2.58, 3.22]


def test_quartiles_and_trimeans_equal_numpys(generated_template):
    idfs = defaultdict(list)
    for lyric_id, idf in generated_template.sql("select lyric_id, idf from lyric_words where idf is not null"):
        idfs[lyric_id].append(idf)
    lyrics = generated_template.sql("from lyric_scores").dicts()
    assert len(lyrics) == len(generated_songs())
    for lyric in lyrics:
        own = idfs[lyric["lyric_id"]]
        assert lyric["unique_words"] == len(own)
        expected = [*np.percentile(own, [25, 50, 75]), trimean(own)]
        assert [lyric[name] for name in ("idf_q1", "idf_median", "idf_q3", "idf_trimean")] == pytest.approx(
            expected, abs=1e-12
        )


def test_the_trimean_macro_equals_numpys(sample_template):
    assert sample_template.sql("select trimean(x) from unnest([1, 2, 4, 8, 16, 33]) t(x)").fetchone() == (
        trimean([1, 2, 4, 8, 16, 33]),
    )


@pytest.mark.parametrize("length", [12, 50, 275])
def test_lns_is_the_nearest_percentile(sample_template, length):
    [curve] = reference.curves([length])
    rng = np.random.default_rng(length)
    edges = [0, curve[0] - 1, curve[0], curve[-1], curve[-1] + 1, 9_000_000]
    points = [int(point) for point in (*edges, *(rng.choice(curve, 300) + rng.integers(-3, 4, 300))) if point >= 0]
    found = sample_template.sql(f"select m, lns({length}, m / 1e6) from unnest({points}) t(m)")
    assert dict(found) == {point: nearest_percentile(curve, point) for point in points}


def test_lns_is_null_off_the_calibration(sample_template):
    assert (
        sample_template.sql("select lns(11, 0.3), lns(276, 0.3), lns(50, null), lns(null, 0.3)").fetchone()
        == (None,) * 4
    )


def test_long_lyrics_are_scored_and_short_ones_by_the_macro(generated_template):
    query = """
        select unique_words > 275, bool_and(lns is not null), bool_and(lns = lns(unique_words, idf_trimean))
        from lyric_scores group by 1 order by 1
    """
    assert generated_template.sql(query).fetchall() == [(False, True, True), (True, True, None)]


def foreign(count):
    return " ".join(f"ж{letter}" for letter in "абвгдезиклмнопрстуфх"[:count])


@pytest.mark.parametrize(
    ("english", "other", "status"),
    [
        (0, 0, "empty"),
        (11, 0, "too_short"),
        (12, 0, "scored"),
        (16, 4, "scored"),
        (15, 4, "not_english"),
        (0, 20, "not_english"),
    ],
)
def test_status_at_the_edges_of_the_filters(english, other, status):
    score = lnsdb.score(" ".join(plain_words()[500 : 500 + english]) + " " + foreign(other))
    assert score.status == status
    assert (score.lns is not None) == (status == "scored")


def test_every_way_to_score_agrees(generated_template):
    stored = generated_template.sql("from song_scores order by song_id").dicts()
    assert lnsdb.score_songs(generated_songs()).dicts() == stored
    for lyric, row in zip(generated_songs()["lyrics"].to_pylist()[:40], stored, strict=False):
        score = lnsdb.score(lyric)
        assert (score.unique_words, score.idf_trimean, score.lns) == (
            row["unique_words"],
            row["idf_trimean"],
            row["lns"],
        )


@pytest.mark.parametrize(("seed", "batch_size"), [(0, 7), (1, 100)])
def test_scores_do_not_depend_on_order_or_batches(generated_template, db, seed, batch_size):
    shuffled = generated_songs().take(np.random.default_rng(seed).permutation(len(generated_songs())))
    for part in (shuffled.slice(0, 300), shuffled.slice(300)):
        db.load_lyrics(pa.RecordBatchReader.from_batches(part.schema, part.to_batches(batch_size)))
    for query in (SCORES, "from artist_scores order by artist", "from album_scores order by all"):
        assert db.sql(query).fetchall() == generated_template.sql(query).fetchall()


def test_the_same_cleaned_words_are_one_lyric(db):
    lyric = generated_lyric(np.random.default_rng(0), 80)
    db.load_lyrics(
        pa.table({"lyrics": [lyric, f"[Verse]\n{lyric.upper()}!", f"{lyric} harbor", None], "title": list("abcd")})
    )
    assert db.sql("select lyric_id from song_scores order by song_id").fetchall() == [(1,), (1,), (2,), (None,)]
    assert len(db.sql("from lyric_scores")) == 2


def test_words_without_an_idf_stay_in_the_bag(db):
    db.load_lyrics(pa.table({"lyrics": ["harbor harbor жук"]}))
    words = db.sql("select word, count, idf is null from lyric_words order by word")
    assert words.fetchall() == [("harbor", 2, False), ("жук", 1, True)]


def test_the_sample_runs_from_plain_to_ornate(sample_template):
    artists = [row["artist"] for row in sample_template.top("artists").dicts()]
    assert artists == ["Obsidian Vespers", "Tin Herons", "Junie Calloway", "The Porch Lights"]
    assert {row["status"] for row in lnsdb.score_songs(SAMPLE).dicts()} == {"scored"}


def test_the_reference_calibration_is_full_size_and_current(sample_template):
    record = json.loads(reference.RECORD_FILE.read_text())
    assert record["rules_version"] == RULES_VERSION
    assert record["draws"] >= 1_000_000
    assert sample_template.sql("select frequencies_sha256 from frequency_table").fetchone() == (
        record["frequencies_sha256"],
    )


def test_every_view_works_in_plain_duckdb(generated_template):
    with duckdb.connect(generated_template.path, read_only=True) as connection:
        views = connection.execute("select view_name from duckdb_views() where not internal").fetchall()
        rows = {view: len(connection.sql(f"from {view}").to_arrow_table()) for (view,) in views}
    assert (rows["song_scores"], rows["artist_scores"], rows["genre_scores"]) == (720, 24, 3)


def test_one_lyric_past_the_limit_is_refused():
    with pytest.raises(lnsdb.LnsdbError, match="limit"):
        lnsdb.score("la " * 400_000)
