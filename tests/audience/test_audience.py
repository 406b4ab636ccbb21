"""Levels and the explicit flag, from words to the view and the filters."""

import duckdb
import pyarrow as pa
import pytest

import lnsdb
from lnsdb.audience import LEVELS, UNGRADED, are_explicit, base_forms, word_levels
from lnsdb.errors import LnsdbError

EASY = "My mother and father walk to the school\nWe like the blue water and the big green tree\nA cat is in my house"
HARD = (
    "Obsidian vespers languish in the sepulchre\nA gossamer reliquary festers\nThe alabaster seraph laments its penury"
)
SPANISH = "Quiero caminar contigo por las calles\nCuando llegue la noche cantaremos juntos\nNunca olvidaré tus ojos"


def load(db, **lyrics):
    db.load_lyrics([{"id": name, "title": name, "artist": name, "lyrics": text} for name, text in lyrics.items()])


def audience(db):
    rows = db.sql("select external_id, level, explicit from song_audience join song_scores using (song_id)")
    return {name: (level, explicit) for name, level, explicit in rows}


def titles(rows):
    return sorted(rows.table["title"].to_pylist())


@pytest.mark.parametrize(
    "text",
    [
        *["Motherfuckin' rain", "such BULLSHIT", "fuuuck", "you son of a bitch", "kiss my ass"],
        *["f**k it", "sh*t", "what the f***", "you **** me", "****ing cold", "**** you, ****", "b!tch", "f--k", "a$$"],
        *["the n-word", "the F word", "oh [bleep] it", "(Censored)", "f ck", "Moby Dick is a dick"],
        *["god damn", "God-dammit", "a blow job", "chickenshit", "half-assed", "f...ing cold", "all f'ed up"],
        *["**** you and your ****", "***Shit***", "kick his assThen run", "you stupid ho", "jerking off", "so horny"],
    ],
)
def test_strong_words_and_masks_are_explicit(text):
    assert are_explicit(pa.array([text]))[0]


@pytest.mark.parametrize(
    "text",
    [
        *["class", "cocktail", "Dickens and Dickinson", "assume the bass passes", "peacock", "grapes", "therapist"],
        *["niggardly", "shiitake", "cucumber", "shoes", "title", "Moby Dick", "the cock crows", "pussy cat", "J.F.K."],
        *["bon appétit", "a long row to hoe", "damn this hell", "*sigh*", "a line\n*****\na line", "*** Chorus ***"],
        *["home\n******* This Lyrics is NOT for Commercial use *******", "A$AP", "N*Sync", "beep beep", None],
        *["Alan Cumming", "hoochie coochie man", "gangbangers", "the cock'rel", "a heave and a ho", "a ho-ho-ho"],
        *["fed up", "ASSUME", "a home", "my hotel", "hand jobless men a coin", "*laughs*You too", "the Godfather"],
        *["The New Pornographers", "my Ho Chi Minh"],
    ],
)
def test_look_alikes_are_not(text):
    assert not are_explicit(pa.array([text], pa.string()))[0]


def test_an_inflection_has_its_base_form_s_level_and_names_and_vocables_have_none():
    def levels(words):
        return word_levels(words.split()).tolist()

    assert levels("go went gone child children hello") == [1] * 6
    assert levels("means remains fixed") == levels("mean remain fix")
    assert levels("sepulcher") == [len(LEVELS)]
    assert set(levels("johnny memphis tennessee ooh whoa la shalala zorblat")) == {UNGRADED}


def test_the_mean_level_is_that_of_the_distinct_words(sample_db):
    rows = sample_db.sql(
        "select lyrics, mean_level from song_texts join song_audience using (song_id) where level is not null"
    )
    assert len(rows) > 30
    for text, mean in rows:
        levels = [level for level in word_levels(list(set(lnsdb.clean(text)))).tolist() if level]
        assert mean == pytest.approx(sum(levels) / len(levels))


def test_each_song_with_words_has_a_row(db):
    names = f"{EASY}\nOoh la la, whoa, Johnny, Tennessee, Memphis, Mississippi, na na"
    load(db, easy=EASY, hard=HARD, names=names, spanish=SPANISH, short="my cat", empty="")
    clean = {"easy": "A1", "hard": "C2", "names": "A1", "spanish": None, "short": "A1"}
    assert audience(db) == {name: (level, False) for name, level in clean.items()}


def test_what_cleaning_drops_and_a_title_count_and_a_change_shows_at_once(db):
    load(db, mask=f"{EASY} you **** me", heading=f"[Chorus: oh shit]\n{EASY}", Bullshit=EASY, easy=EASY)
    assert db.sql("select count(distinct lyric_id) from songs").fetchall() == [(2,)]
    assert [name for name, (_, explicit) in audience(db).items() if not explicit] == ["easy"]
    load(db, heading=f"[Chorus]\n{EASY}", easy=f"[bleep]\n{EASY}")
    assert [name for name, (_, explicit) in audience(db).items() if not explicit] == ["heading"]


def test_other_lists_judge_the_songs_again(db):
    load(db, easy=EASY)
    with duckdb.connect(db.path) as connection:
        connection.execute("update audience_settings set fingerprint = ''; update stored_audience set explicit = true")
    assert audience(db) == {"easy": ("A1", False)}


def test_a_release_without_texts_keeps_levels_and_flags(db, tmp_path):
    load(db, mask=f"{EASY} you **** me", hard=HARD, coined=f"{HARD} muthafuckaz")
    db.export(tmp_path / "release")
    other = lnsdb.connect(tmp_path / "other.duckdb")
    other.load_release(tmp_path / "release")
    assert audience(other) == audience(db) == {"mask": ("A1", True), "hard": ("C2", False), "coined": ("C2", True)}
    with pytest.raises(LnsdbError, match="no texts"):
        other.worksheet(title="hard")


def test_picks_for_a_class_leave_explicit_songs_out_and_say_so(db):
    load(db, easy=EASY, hard=HARD, rude="Shit, my brother has a red car and a small dog\nHe can run and swim every day")
    for verb in (lambda **filters: db.top("songs", **filters), lambda **filters: db.search("my family", **filters)):
        assert titles(verb()) == ["easy", "hard", "rude"]
        assert titles(verb(clean=True)) == titles(verb(level="c2")) == ["easy", "hard"]
        for pick in ({"level": "b1"}, {"commonest": 3000, "coverage": 90}, {"word_list": [EASY], "coverage": 10}):
            assert "rude" not in titles(picked := verb(**pick)) and "easy" in titles(picked)
            assert "Left out 1 explicit song. allow_explicit=True keeps explicit songs in." in picked.notes
            assert "rude" in titles(verb(**pick, allow_explicit=True))
    with pytest.raises(LnsdbError, match="choose from A1"):
        db.top("songs", level="B3")
    with pytest.raises(LnsdbError, match="either"):
        db.top("songs", clean=True, allow_explicit=True)


def test_only_the_explicit_songs_that_would_show_count_as_left_out(db):
    rude = "Shit, my brother has a red car and a small dog\nHe can run and swim every day"
    songs = [("Dog", rude), ("Dog", rude), ("Dog (Live)", f"{rude} again"), ("Oath", "shit"), ("School", EASY)]
    db.load_lyrics([{"id": n, "artist": "Us", "title": title, "lyrics": text} for n, (title, text) in enumerate(songs)])
    picked, all_songs = db.top("songs", level="C2"), db.top("songs", level="C2", allow_explicit=True)
    assert f"Left out {all_songs.total - picked.total} explicit song" in picked.notes[0]
    assert db.top("artists", level="C2", min_lyrics=1).notes[0] == picked.notes[0]
    assert "Left out" not in str(db.search("School", by="name", level="C2").notes)
    found = db.search("Dog", by="name", clean=True)
    assert not len(found) and found.notes[-1] == "Left out 1 explicit song."


@pytest.mark.parametrize(
    ("word", "base", "is_form"),
    [
        *[(*pair.split(), True) for pair in ("remains remain", "fixed fix", "ending end", "longed long")],
        *[(*pair.split(), False) for pair in ("news new", "stared star", "caress cares", "seed see", "sting st")],
    ],
)
def test_base_forms(word, base, is_form):
    assert (base in base_forms(word)) == is_form


def test_inflections_names_and_vocables_are_not_new_words(db):
    load(db, song=f"{EASY}\nOoh, Johnny walked, trees burning, lanterns")
    rows = db.top("songs", word_list=[EASY, "burn"], coverage=50)
    assert rows.table["new_words"].to_pylist() == ["lanterns"]
