"""Every verb gives a page the same verdict, however the database came by it."""

import csv
import tomllib
from pathlib import Path

import pyarrow as pa
import pytest
from corpus import run_cli

import lnsdb

TEXTS = tomllib.loads((Path(__file__).parents[1] / "text" / "pages.toml").read_text("utf-8"))
NEWS, BALLAD = TEXTS["pages"]["news"], TEXTS["songs"]["ballad"]
VERSE = "Je regarde la mer avec toi ce soir"
# A song by one title, and a page by another.
DOUBTFUL = "paper boats low tide the ferry song harbor lights rust and rain winter coat the long way home gulls 2019"
SCORES = "select title, status, unique_words, lns from song_scores order by song_id"


def save(path, *songs):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "title", "lyrics"), *((n, *song) for n, song in enumerate(songs))])
    return path


@pytest.fixture
def songs(tmp_path):
    return save(tmp_path / "songs.csv", ("News", NEWS), ("Ferry", BALLAD + VERSE), ("Set list", DOUBTFUL))


def statuses(db):
    return [status for _, status, _, _ in db.sql(SCORES)]


@pytest.mark.parametrize("prose", [False, True])
def test_load_score_explain_reclean_and_release_agree(db, songs, tmp_path, prose):
    db.load_lyrics(songs, prose=prose)
    loaded, page = db.sql(SCORES).fetchall(), "scored" if prose else "not_a_lyric"
    assert statuses(db) == [page, "scored", page]
    assert loaded[1][3] == lnsdb.score(BALLAD).lns
    scored = lnsdb.score_songs(songs, prose=prose).dicts()
    assert [(row["title"], row["status"], row["unique_words"], row["lns"]) for row in scored] == loaded
    for (title, status, _, lns), text in zip(loaded, (NEWS, BALLAD + VERSE, DOUBTFUL), strict=True):
        score = lnsdb.score(text, title=title, prose=prose)
        explained = db.explain(title=title), db.explain(songs, title=title, prose=prose)
        for each in (*explained, lnsdb.explain(text, title=title, prose=prose)):
            assert (each.status, each.lns, bool(each.lines)) == (status, lns, status == "scored")
        assert (score.status, score.lns) == (status, lns)
    db.reclean()
    assert db.sql(SCORES).fetchall() == loaded
    db.measure()
    words = "select coalesce(words, 0) from {} right join songs using ({}) order by song_id"
    assert db.sql(words.format("song_measures", "song_id")).fetchall() == (
        db.sql(words.format("lyric_scores", "lyric_id")).fetchall()
    )

    for include in ([], ["text"]):
        copy = lnsdb.connect(tmp_path / f"copy{len(include)}.duckdb")
        copy.load_release(db.export(tmp_path / f"release{len(include)}", include=include).folder)
        assert copy.sql(SCORES).fetchall() == loaded
    copy.reclean()
    assert copy.sql(SCORES).fetchall() == loaded


@pytest.mark.parametrize("verb", ["load_lyrics", "sync"])
def test_the_last_choice_holds_and_removing_its_load_undoes_it(db, songs, verb):
    load = getattr(db, verb)
    load(songs, prose=True)
    kept = db.sql(SCORES).fetchall()
    assert load(songs, prose=True).load_id is None
    judging = db.sync(songs, force=True) if verb == "sync" else load(songs)
    assert statuses(db) == ["not_a_lyric", "scored", "not_a_lyric"]
    assert load(songs).load_id is None
    db.remove(judging.load_id)
    assert db.sql(SCORES).fetchall() == kept
    db.reclean()
    assert db.sql(SCORES).fetchall() == kept


def test_a_row_with_no_words_leaves_a_shared_song_its_choice(db):
    names = {"id": ["a"], "title": ["News"]}
    db.load_lyrics(pa.table({**names, "lyrics": [NEWS]}), name="essays", prose=True)
    db.load_lyrics(pa.table({**names, "year": [2001], "lyrics": [""]}), name="years")
    db.reclean()
    assert db.sql("select year, status from song_scores").fetchall() == [(2001, "scored")]


def test_a_title_that_is_no_text_is_refused_by_name():
    for verb in (lnsdb.score, lnsdb.explain):
        assert verb(BALLAD, title="Caf\udce9").status == "scored"
        with pytest.raises(TypeError, match="a title is a str or None, not float"):
            verb(BALLAD, title=float("nan"))


def test_a_known_text_is_judged_again_under_another_title(db, tmp_path):
    path = tmp_path / "songs.csv"
    for title, status in [("Gulls", "scored"), ("Set list", "not_a_lyric"), ("Gulls", "scored")]:
        last = db.sync(save(path, (title, DOUBTFUL)))
        assert statuses(db) == [status]
    db.remove(last.load_id)
    assert statuses(db) == ["not_a_lyric"]
    db.load_lyrics(pa.table({"title": ["Boats", "Set list"], "id": ["a", "b"], "lyrics": [DOUBTFUL] * 2}))
    assert statuses(db) == ["not_a_lyric", "scored", "not_a_lyric"]
    assert db.sql("select distinct lyrics from songs left join song_texts using (song_id)").fetchall() == [(DOUBTFUL,)]


def test_a_table_of_counts_is_not_judged(db):
    words = lnsdb.clean(NEWS)
    db.load_lyrics(pa.table({"title": ["Interview"] * len(words), "word": words, "count": [1] * len(words)}))
    assert statuses(db) == ["scored"]


def test_the_command_line_says_why_and_takes_prose(db, songs):
    told = " ".join(run_cli("explain", songs, "--title", "News").stdout.split())
    assert "not a lyric: it has the words of prose" in told and "--prose" in told
    assert f'other language "{VERSE}"' in run_cli("explain", songs, "--title", "Ferry").stdout
    assert "out of 100" in run_cli("explain", songs, "--title", "News", "--prose").stdout
    assert "not_a_lyric" not in run_cli("score", songs, "--prose").stdout
    for command in (["load", "lyrics"], ["sync"]):
        run_cli(*command, songs, "--prose", "--db", db.path)
        assert statuses(db) == ["scored"] * 3
    with pytest.raises(lnsdb.LnsdbError, match="Load the song again"):
        db.explain(title="News", prose=True)
