import shutil
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from corpus import cli_rows

import lnsdb
from lnsdb import LnsdbError
from lnsdb.text import Cleaner

TEXTS = "from songs join song_texts using (song_id) where lyrics is not null order by song_id"
STORED = {
    "unnest(text_score(lyrics, title))": "status, unique_words, idf_trimean, lns from song_scores",
    "unnest(text_measures(lyrics, title))": "* exclude (song_id, vocabulary_custom) from song_measures",
    "text_vector(lyrics, title) as vector": "vector from songs left join song_vectors using (song_id)",
    "[tag.subject for tag in text_subjects(lyrics, title)] as subjects": (
        "subjects from songs left join current_tags using (song_id)"
    ),
}


def assert_equal_to_stored(db, run):
    for call, stored in STORED.items():
        expected = db.sql(f"select {stored} where song_id in (select song_id {TEXTS}) order by song_id").arrow()
        found = run(f"select {call} {TEXTS}")
        assert len(expected) == len(found) == 48
        for name in expected.column_names:
            cells = expected[name].to_pylist()
            is_exact = name in ("status", "subjects")
            assert found[name].to_pylist() == (cells if is_exact else [pytest.approx(cell) for cell in cells]), name


def test_the_functions_give_what_is_stored(loaded):
    assert_equal_to_stored(loaded, lambda query: loaded.sql(query).arrow())


def test_they_follow_the_databases_frequencies_and_settings(loaded, tmp_path):
    db = lnsdb.connect(shutil.copy(loaded.path, tmp_path))
    query = f"select text_score(lyrics).idf_trimean, text_measures(lyrics).mattr {TEXTS}"
    before = list(db.sql(query))
    counts = db.sql("select word, document_count // 2 + 1 as document_count from word_idfs where len(word) > 2").arrow()
    db.load_frequencies(counts, documents=10**7)
    db.measure(mattr_window=7, coverage=80)
    db.tag_subjects(descriptions={"sailing": "ships and sailors on the sea"}, min_score=0.2)
    assert list(db.sql(query)) != before
    assert_equal_to_stored(db, lambda query: db.sql(query).arrow())

    with duckdb.connect() as own:
        lnsdb.register_functions(own)
        db.register_functions(own)
        own.execute(f"attach '{db.path}' as lyrics (read_only); use lyrics")
        results = {call: own.sql(call).to_arrow_table() for call in (f"select {call} {TEXTS}" for call in STORED)}
    assert_equal_to_stored(db, results.get)


def test_they_use_the_active_calibration(generated_db):
    query = (
        "select lns, text_score(lyrics, title).lns from song_scores join song_texts using (song_id) order by song_id"
    )
    before = list(generated_db.sql(query))
    generated_db.calibrate(draws=10_000)
    after = list(generated_db.sql(query))
    assert after != before
    assert all(stored == found for stored, found in after)


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect() as own:
        lnsdb.register_functions(own)
        yield own


@pytest.mark.parametrize("name", ["text_score", "text_measures", "text_subjects", "text_vector"])
def test_null_gives_null_and_a_null_title_is_no_title(connection, name):
    query = f"select {name}(text), {name}(text, null, null) from (values (null), ('war and soldiers')) as given(text)"
    nothing, (alone, with_nulls) = connection.sql(query).fetchall()
    assert nothing == (None, None)
    assert alone == with_nulls is not None
    assert connection.sql(f"select {name}(null)").fetchall() == [(None,)]


def test_prose_is_the_third_argument(connection, songs):
    query = "select text_score($1).status, text_score($1, null, true).status"
    assert connection.execute(query, [songs["lyrics"][0].as_py()]).fetchall() == [("not_a_lyric", "scored")]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("text_score(song_id)", r"Call text_score\(text\)"),
        ("text_vector(title, true)", r"^Call text_vector\(text\)"),
        ("text_score(title, title, true, 1)", r"Call text_score\(text\)"),
        ("text_subjects(repeat(title, 1000000))", "the limit is 1,048,576"),
    ],
)
def test_mistakes_are_named(loaded, call, message):
    with pytest.raises(LnsdbError, match=message):
        loaded.sql(f"select {call} from songs where song_id = 1")


def test_a_column_is_cleaned_once_and_in_batches(connection, monkeypatch):
    sizes, clean = [], Cleaner.clean
    monkeypatch.setattr(Cleaner, "clean", lambda self, texts: sizes.append(len(texts)) or clean(self, texts))
    connection.sql("select unnest(text_score('rain ' || range)) from range(3000)").fetchall()
    assert sizes == [2048, 952]


def test_they_work_in_threads_in_a_write_and_on_the_command_line(sample_db):
    query = "select round(avg(text_score(lyrics, title).lns), 6) as lns from songs join song_texts using (song_id)"
    [(expected,)] = sample_db.sql("select round(avg(lns), 6) from song_scores")
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: list(sample_db.sql(query)), range(3))) == [[(expected,)]] * 3
    assert list(sample_db.sql(f"create table mine as {query}; from mine", write=True)) == [(expected,)]
    assert [float(row["lns"]) for row in cli_rows("sql", query, "--db", sample_db.path)] == [expected]
