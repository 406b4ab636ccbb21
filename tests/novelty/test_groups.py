import numpy as np
import pyarrow as pa
import pytest
from corpus import generated_lyric, plain_words
from literal import trimean


def lyrics(count, seed=0):
    rng = np.random.default_rng(seed)
    return [generated_lyric(rng, 250, rng.random()) for _ in range(count)]


def retake(lyric, number=0):
    """Another transcription: a few words lost and a few gained."""
    return " ".join([*lyric.split()[6:], *plain_words()[3000 + 3 * number : 3003 + 3 * number]])


def load(db, rows):
    return db.load_lyrics(pa.Table.from_pylist([dict(zip(("artist", "lyrics"), row, strict=True)) for row in rows]))


@pytest.mark.parametrize("group", ["artist", "genre", "year"])
def test_a_group_scores_the_trimean_of_its_lyrics(generated_template, group):
    songs = dict(generated_template.sql(f"select {group}, list(lns) from song_scores group by 1"))
    groups = generated_template.sql(f"select {group}, lyrics, lns from {group}_scores").fetchall()
    assert len(groups) == len(songs)
    for name, count, lns in groups:
        assert (count, lns) == (len(songs[name]), pytest.approx(trimean(songs[name])))


def test_an_album_belongs_to_its_artist(generated_template):
    assert generated_template.sql("select count(*), count(distinct album) from album_scores").fetchone() == (72, 3)


def test_a_planted_order_of_artists_is_recovered(generated_template):
    scores = [lns for (lns,) in generated_template.sql("select lns from artist_scores order by artist")]
    assert np.corrcoef(scores, range(24))[0, 1] > 0.9


def test_covers_and_small_catalogues_are_left_out(db):
    texts = lyrics(22)
    covers = [("B", texts[0]), ("B", retake(texts[1])), (None, texts[2])]
    load(db, [("A", text) for text in texts[:13]] + [("B", text) for text in texts[13:]] + covers)
    assert db.sql("select artist, lyrics from artist_scores").fetchall() == [("A", 11)]
    assert {row["artist"]: row["lyrics"] for row in db.top("artists", min_lyrics=1).dicts()} == {"A": 11, "B": 9}


def test_spellings_and_guests_do_not_split_an_artist(db):
    spellings = ["the-tin-herons", "TIN HERONS", "The Tin Herons", "The Tin Herons feat. Junie", "tin herons"]
    texts = lyrics(10)
    load(db, [*zip(spellings * 2, texts, strict=True), ("Tin Herons ft. Bo", texts[0])])
    assert db.sql("select artist, lyrics from artist_scores").fetchall() == [("The Tin Herons", 10)]
    assert db.sql("select count(distinct artist), count(distinct artist_credit) from song_scores").fetchone() == (1, 6)


@pytest.mark.parametrize("seed", range(2))
def test_near_identical_lyrics_count_once_in_any_order(db, seed):
    texts = lyrics(30)
    rows = [("A", text) for text in texts] + [("A", retake(text, take)) for text in texts for take in range(3)]
    rows = [rows[at] for at in np.random.default_rng(seed).permutation(len(rows))]
    for start in range(0, 120, 40):
        load(db, rows[start : start + 40])
    assert db.sql("select count(*) from lyric_scores").fetchone() == (120,)
    assert db.sql("select lyrics from artist_scores").fetchall() == [(30,)]


def test_lyrics_that_share_half_their_words_stay_apart(db):
    words = plain_words()
    load(db, [("A", " ".join([*words[:60], *words[100 + 30 * at : 130 + 30 * at]])) for at in range(150)])
    assert db.sql("select lyrics from artist_scores").fetchall() == [(150,)]


def test_removing_a_cover_gives_the_song_back(db):
    texts = lyrics(10)
    load(db, [("A", text) for text in texts])
    before = db.sql("from artist_scores").fetchall()
    cover = load(db, [("B", retake(texts[0]))])
    assert db.sql("from artist_scores").fetchall() == []
    db.remove(cover.load_id)
    assert db.sql("from artist_scores").fetchall() == before != []
