"""A page that the user rules to be a song."""

import tomllib
from pathlib import Path

import pyarrow as pa
import pytest

import lnsdb

NEWS = tomllib.loads((Path(__file__).parents[1] / "text" / "pages.toml").read_text("utf-8"))["pages"]["news"]
TITLES = "paper boats,low tide,ferry song,harbor lights,winter coat,long way home,rusty windows,morning gulls,salt rain"
TRACKS = "Tracklist\n" + "\n".join(f"{at}. {title.title()}" for at, title in enumerate(TITLES.split(","), 1))
SCORES = "select status, unique_words, lns from song_scores order by song_id"


def pages(text, album=None):
    return pa.table({"id": ["a", "b"], "title": ["Page"] * 2, "album": [album] * 2, "lyrics": [text] * 2})


@pytest.mark.parametrize("text", [NEWS, TRACKS], ids=["by the classifier", "by a rule"])
def test_a_restored_page_is_scored_until_the_ruling_is_removed(db, tmp_path, text):
    db.load_lyrics(pages(text), name="pages")
    aside = list(db.sql(SCORES))
    assert [status for status, *_ in aside] == ["not_a_lyric"] * 2
    ruling = db.load_corrections(pa.table({"action": ["restore"], "id": ["a"]}))
    restored = list(db.sql(SCORES))
    assert [status for status, *_ in restored] == ["scored", "not_a_lyric"]
    assert db.explain(song_id=1).lines
    db.measure()
    assert db.sql("select words from song_measures where song_id = 1").fetchone() == (db.explain(song_id=1).words,)

    assert db.sync(pages(text), name="pages").load_id is None
    for change in (lambda: db.sync(pages(text, "Tides"), name="pages"), db.reclean):
        change()
        assert list(db.sql(SCORES)) == restored
    db.export(tmp_path / "release", include="text")
    back = lnsdb.connect(tmp_path / "back.duckdb")
    back.load_release(tmp_path / "release")
    back.reclean()
    assert list(back.sql(SCORES)) == restored

    db.remove(ruling.load_id)
    assert (list(db.sql(SCORES)), len(db.sql("from lyric_bags"))) == (aside, 0)


def test_a_page_without_words_cannot_be_restored(db):
    db.load_lyrics(pages("[Instrumental]"))
    loaded = db.load_corrections(pa.table({"action": ["restore", "exclude"], "id": ["a", "b"]}))
    assert [(row[0], row[-1]) for row in loaded.unmatched] == [
        (1, "the database has no text of it with words to score")
    ]


def test_check_offers_to_exclude_a_page_that_has_a_score(db):
    db.load_lyrics(pages(NEWS).slice(0, 1), prose=True)
    assert not len(db.check())
    # As in a database that was cleaned before there was a classifier.
    with db.writing() as connection:
        connection.execute("update songs set prose = false")
    assert [row[:4] for row in db.check()] == [("doubtful page", "exclude", "song", "Page")]
    db.load_corrections(db.check())
    assert (db.explain(song_id=1).status, len(db.check())) == ("excluded", 0)
