import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from corpus import generated_songs, run_cli

import lnsdb
from lnsdb import LnsdbError

LONG_ID = 10**40 + 7
YEARS = [1980, 2000, 2010]


@pytest.fixture(scope="module")
def lyrics():
    return generated_songs()["lyrics"].to_pylist()[30:33]


@pytest.fixture(scope="module")
def scores(lyrics):
    return [lnsdb.score(lyric).lns for lyric in lyrics]


@pytest.mark.parametrize(
    "kind", [list, iter, np.array, pd.Series, pl.Series, lambda texts: [{"text": t} for t in texts]]
)
def test_lyrics_in_a_list(lyrics, scores, kind):
    assert lnsdb.score_songs(kind(lyrics)).table["lns"].to_pylist() == scores


def test_short_lines_and_gaps_keep_their_places():
    lines = ["the ferry leans against the pier", None, "", "N/A", float("nan"), "rain / sun..."]
    assert list(lnsdb.clean_songs(lines)) == list(lnsdb.clean_songs(pd.DataFrame({"lyrics": lines})))


@pytest.mark.parametrize(
    "path",
    [
        "songs.cvs",
        "lyircs",
        "my songs",
        "all of the songs that we sang.txt",
        "all of the songs that we sang.txt\n",
        "music/all of the songs that we sang",
        "/all of the songs that we sang",
        "The Rise and Fall of the Ferry and the Gulls from Here",
        "all of the old snogs we sang",
    ],
)
def test_a_mistyped_path_is_no_lyric(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "all of the old songs we sang").mkdir()
    for given in ([path], pd.Series([path])):
        with pytest.raises(LnsdbError, match=r"no such file|not a path|no lyrics column"):
            list(lnsdb.clean_songs(given))


@pytest.mark.parametrize(
    ("source", "message"), [("songs that i like a lot", "no such file"), ({"lyrics": ["la", "na"]}, "cannot be read")]
)
def test_one_string_or_dict_is_no_list(source, message):
    with pytest.raises(LnsdbError, match=message):
        lnsdb.score_songs(source)


def test_paths_among_lyrics_are_refused(lyrics):
    with pytest.raises(LnsdbError, match="looks like a path"):
        lnsdb.score_songs([*lyrics, "songs.csv"])
    with pytest.raises(LnsdbError, match="Item 2 of the list is a str"):
        lnsdb.score_songs([{"lyrics": "la"}, "songs.csv"])


def test_the_command_line_takes_only_paths():
    assert "no such file" in run_cli("clean", "the ferry leans against the pier", check=False).stderr


def test_lists_are_loaded_and_synced(db, lyrics):
    assert db.load_lyrics(lyrics, name="mine").added == 3
    songs = [{"lyrics": lyrics[0]}, {"lyrics": lyrics[1], "id": LONG_ID}]
    assert db.sync(songs, name="mine").removed == 1
    assert db.sql("select external_id from songs order by song_id").fetchall() == [(None,), (str(LONG_ID),)]


@pytest.mark.parametrize(
    ("ids", "index"),
    [
        (pd.array([7, 8, 9], "int32"), pd.Index([30, 10, 10])),
        (pd.array([7, None, 2**62 + 1], "Int64"), pd.Index(["a", "b", "c"], name="key")),
        (pd.Categorical(["x", "y", "z"]), pd.MultiIndex.from_tuples([(1, "a"), (1, "b"), (2, "a")])),
        ([LONG_ID, "b", 3], pd.date_range("2020", periods=3)),
    ],
)
def test_pandas_keeps_its_index_and_ids(lyrics, scores, ids, index):
    frame = pd.DataFrame({"id": ids, "year": YEARS, "lyrics": lyrics}).set_axis(index)
    for where, first in [(None, 0), ("year > 1990", 1), ("year > 2020", 3)]:
        scored = pickle.loads(pickle.dumps(lnsdb.score_songs(frame, where=where))).df()
        pd.testing.assert_series_equal(scored["external_id"], frame["id"][first:], check_names=False, check_freq=False)
        assert scored["lns"].tolist() == scores[first:]


def test_ids_in_an_index_and_in_several_frames(lyrics):
    series = pd.Series(lyrics, pd.Index([9, 8, 7], name="track_id"))
    frame = series.to_frame("lyrics")
    for given in (series, [frame[:1], frame[1:]]):
        scored = lnsdb.score_songs(given).df()
        assert scored.index.tolist() == scored["external_id"].tolist() == [9, 8, 7]


@pytest.mark.parametrize("kind", [pa.table, pa.Table.to_reader, pl.DataFrame, pl.LazyFrame, pa.Table.to_pylist])
def test_other_tables_keep_their_ids(lyrics, kind):
    table = pa.table({"key": [7, None, 2**62 + 1], "year": YEARS, "lyrics": lyrics})
    scored = lnsdb.score_songs(kind(table), where="year > 1990", columns={"id": "key"})
    assert scored.arrow()["external_id"].equals(table["key"][1:])
    assert scored.pl()["external_id"].dtype == pl.Int64
    assert scored.df()["external_id"].to_dict() == {1: None, 2: 2**62 + 1}


@pytest.mark.parametrize(
    "ids", [pl.Series(["a", "b"]), pl.Series(["a", "b"], dtype=pl.Categorical), [Decimal(10**30), None]]
)
def test_ids_of_other_types(ids):
    scored = lnsdb.score_songs(pl.DataFrame({"id": ids, "lyrics": ["la", "la"]}))
    assert scored.df()["external_id"].tolist() == scored.pl()["external_id"].to_list() == list(ids)


@pytest.mark.parametrize(
    ("where", "rows"),
    [(f"id = {LONG_ID}", [0]), (f"id in (5, {LONG_ID + 1})", [1, 3]), (f"id = {10**30}", [2]), ("id > 5", [0, 1, 2])],
)
def test_conditions_on_long_ids(where, rows):
    songs = [{"id": number, "lyrics": "la"} for number in (LONG_ID, LONG_ID + 1, 10**30, 5, None)]
    assert lnsdb.score_songs(songs, where=where).df().index.tolist() == rows
