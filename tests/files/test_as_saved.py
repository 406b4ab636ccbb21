"""Invented songs in the layouts that people really save. The expected results are model-labelled."""

import json
from pathlib import Path

import pytest

from lnsdb.errors import LnsdbError

FOLDER = Path(__file__).parent / "as_saved"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_layout_gives_its_songs_names_and_words(case, db):
    if case.get("may_be_refused"):
        with pytest.raises(LnsdbError, match=f"{case['kind']}, which lnsdb does not read"):
            db.load_lyrics(FOLDER / case["file"])
        return
    assert db.load_lyrics(FOLDER / case["file"]).added == case["songs"]
    artists, titles, statuses = zip(
        *db.sql("select artist, title, status from song_scores order by song_id"), strict=True
    )
    assert list(artists) == case.get("artists", list(artists))
    assert list(titles) == case.get("titles", list(titles))
    assert set(statuses) == {case.get("status", "scored")}
    words = {word for (word,) in db.sql("select word from lyric_words")}
    assert words >= set(case.get("must", ()))
    assert not words & set(case.get("must_not", ()))


@pytest.mark.parametrize("stamp", ["[00:{:02}.50]", "[00:{0:02}.50]<00:{0:02}.50>"])
def test_time_stamps_do_not_make_a_song_a_page(stamp, db, save):
    text = (FOLDER / "saved_artist_lyrics.txt").read_text("utf-8")
    lines = [line for line in text.splitlines() if line[:1].isalpha()]
    plain = save("plain.txt", "\n".join(lines))
    db.load_lyrics([plain, save("timed.lrc", "\n".join(stamp.format(at) + line for at, line in enumerate(lines)))])
    assert db.sql("select distinct status from song_scores").fetchall() == [("scored",)]
