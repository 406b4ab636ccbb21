import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pyarrow as pa
import pytest
from corpus import generated_lyric

import lnsdb
from lnsdb import LnsdbError

ADDED = ["lnsdb_score", "lnsdb_measures", "lnsdb_subjects", "lnsdb_vector", "lnsdb_bag"]


def analysed(songs, rows=None, **options):
    batches = lnsdb.analyse_batches(iter(songs.to_batches(rows)), **options)
    return pa.Table.from_batches(batches, lnsdb.analysed_schema(songs.schema))


@pytest.fixture(scope="module")
def expected(songs):
    return analysed(songs).select(ADDED)


def test_the_figures_are_a_databases(expected, loaded):
    for column, view in ("lnsdb_score", "song_scores"), ("lnsdb_measures", "song_measures"):
        given = expected[column].to_pylist()
        stored = loaded.sql(f"from {view}").arrow()
        shared = [name for name in given[0] if name in stored.column_names]
        assert len(stored) > 30 and len(shared) > 3
        for row in stored.to_pylist():
            assert [given[row["song_id"] - 1][name] for name in shared] == pytest.approx([row[name] for name in shared])
    vectors = {at: vector for at, vector in enumerate(expected["lnsdb_vector"].to_pylist(), 1) if vector}
    assert vectors == dict(loaded.sql("from song_vectors").fetchall())
    tags = enumerate(expected["lnsdb_subjects"].to_pylist(), 1)
    tags = {(at, tag["subject"]): tag["score"] for at, each in tags for tag in each or ()}
    assert tags
    assert tags == pytest.approx({(at, subject): score for at, subject, score, _ in loaded.sql("from song_subjects")})


def test_partitions_and_order_leave_no_trace():
    rng = np.random.default_rng(0)
    songs = pa.table({"id": range(2100), "lyrics": [generated_lyric(rng, 30) for _ in range(2100)]})
    whole = analysed(songs, min_score=0)
    assert whole["lnsdb_vector"].null_count < 100
    assert analysed(songs.take(rng.permutation(len(songs))), 333, min_score=0).sort_by("id") == whole


@pytest.mark.parametrize("kind", [pa.large_string(), pa.string_view(), pa.dictionary(pa.int32(), pa.string())])
def test_any_kind_of_text_and_usual_headers(songs, expected, kind):
    own = pa.table(
        {
            "track_id": pa.array(range(len(songs)), pa.int16()),
            "Song Name": songs["title"].cast(kind),
            "plays": [[{"on": at}] for at in range(len(songs))],
            "Paroles": songs["lyrics"].cast(kind),
        }
    )
    result = analysed(own, 20)
    assert result.select(ADDED) == expected
    assert result.drop_columns(ADDED) == own


def test_other_headers_are_named_or_found_whatever_a_batch_holds(songs, expected):
    named = songs.rename_columns(["heading", "sung"])
    assert analysed(named, columns={"title": "heading", "lyrics": "sung"}).select(ADDED) == expected
    unusual = songs.rename_columns(["title", "lyric_all"]).slice(0, 6)
    assert analysed(unusual, 1).select(ADDED) == expected.slice(0, 6)


def test_rows_as_short_as_lines_stay_rows():
    lines = pa.table({"title": ["One"] * 9, "line": range(9), "lyrics": [f"we row {'la ' * at}" for at in range(9)]})
    assert [score["words"] for score in analysed(lines)["lnsdb_score"].to_pylist()] == list(range(2, 11))


def test_no_titles_no_rows_and_no_texts(songs):
    texts = songs.select(["lyrics"])
    assert analysed(texts).select(ADDED) == analysed(texts.append_column("title", pa.nulls(len(texts)))).select(ADDED)
    assert list(lnsdb.analyse_batches(iter([]))) == []
    [empty] = lnsdb.analyse_batches([pa.RecordBatch.from_pylist([], songs.schema)])
    assert (len(empty), empty.schema) == (0, lnsdb.analysed_schema(songs.schema))
    [gap] = analysed(pa.table({"lyrics": pa.nulls(1)})).to_pylist()
    assert (gap["lnsdb_score"]["status"], gap["lnsdb_vector"]) == ("empty", None)


def test_a_second_pass_replaces_the_first(songs):
    again = analysed(analysed(songs), prose=True)
    assert again == analysed(songs, prose=True) != analysed(songs)


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ({"title": ["a"], "sung": ["we row and row"]}, {}, "no lyrics column.*columns=.*sung"),
        ({"lyrics": ["la"]}, {"columns": {"title": "heading"}}, 'no column "heading"'),
        ({"lyrics": ["la"], "title": ["a"], "track_name": ["b"]}, {}, "title column could be any of"),
        ({"sung": ["la"]}, {"columns": {"line": "sung"}}, "whole song"),
        ({"lyrics": ["la " * 400_000]}, {}, "over the limit of 1 MB"),
        ({"lyrics": ["la"]}, {"min_score": 2}, "between 0 and 1"),
    ],
)
def test_mistakes_are_named(cells, options, message):
    with pytest.raises(LnsdbError, match=message):
        analysed(pa.table(cells), **options)


def test_only_batches_and_schemas_are_taken(songs):
    for wrong in songs, songs.to_batches()[0], [songs.to_pandas()]:
        with pytest.raises(TypeError, match="mapInArrow"):
            list(lnsdb.analyse_batches(wrong))
    with pytest.raises(TypeError, match="schema of a Spark frame"):
        lnsdb.analysed_schema(songs)


def test_an_executor_starts_no_process_and_leaves_no_file(tmp_path):
    executor = """
import pickle, psutil, pyarrow, sys
work = pickle.load(sys.stdin.buffer)
for _ in work([pyarrow.record_batch({"sung": ["we row the boat ashore\\n" * 200] * 1000})]):
    print(len(psutil.Process().children()))
"""
    work = pickle.dumps(partial(lnsdb.analyse_batches, columns={"lyrics": "sung"}))
    done = subprocess.run([sys.executable, "-c", executor], input=work, cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.split() == [b"0"]
    assert list(tmp_path.iterdir()) == []
