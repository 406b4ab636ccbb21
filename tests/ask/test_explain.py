import json
import os
import re
import subprocess
from dataclasses import asdict, replace

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from corpus import SAMPLE, cli_rows, command, generated_lyric, generated_songs, run_cli

import lnsdb
from lnsdb import LnsdbError
from lnsdb.ask.explain import explain
from lnsdb.ask.song_explanation import Change, Removal, Word
from lnsdb.release.export import export
from lnsdb.release.load_release import load_release

LYRIC = """[Chorus]
I'm runnin' to the theatre in 1999, blorptastic, blorptastic
We polish a sextant by the kettle
And never mind what the gulls may say"""


def titled(*names):
    rng = np.random.default_rng(0)
    return pa.Table.from_pylist(
        [{"artist": artist, "title": title, "lyrics": generated_lyric(rng, 60)} for artist, title in names]
    )


def test_a_lyric_is_explained_by_the_words_that_scored_it():
    found = explain(None, lyric=LYRIC, limit=None)
    assert asdict(lnsdb.score(LYRIC)).items() <= asdict(found).items()
    assert f"{found.lns:.2f}" in found.reading == found.sentence
    assert [word for line in found.lines for token in line for word in token.words] == lnsdb.clean(LYRIC)
    assert [word.word for word in found.rarest_words[:3]] == ["sextant", "gulls", "kettle"]
    assert np.quantile([word.idf for word in found.rarest_words], [0.25, 0.5, 0.75]) == pytest.approx(
        [found.idf_q1, found.idf_median, found.idf_q3]
    )
    assert found.words_without_idf == [Word("blorptastic", 2, None)]
    assert found.changed == [Change("i'm", "i am", 1), Change("runnin'", "running", 1), Change("theatre", "theater", 1)]
    assert found.dropped == [Removal("label", "[Chorus]", 1), Removal("not a word", "1999", 1)]


def test_a_stored_song_is_explained_as_its_text_is(sample_db):
    sample_db.load_lyrics(pa.table({"lyrics": [LYRIC]}))
    assert replace(explain(sample_db, song_id=42), song_id=None) == explain(sample_db, lyric=LYRIC)
    assert replace(explain(sample_db, external_id="s22"), song_id=None) == explain(None, SAMPLE, title="FERRY")


@pytest.mark.parametrize(
    ("lyric", "reason"),
    [
        ("", "no words"),
        ("rain on the roof", "it has 4"),
        ("ich gehe heute nicht nach hause weil dort niemand wartet und alles dunkel bleibt", "80%"),
    ],
)
def test_an_unscored_song_is_told_why(db, lyric, reason):
    db.load_lyrics(pa.table({"title": ["It"], "lyrics": [lyric]}))
    assert reason in explain(db, title="it").sentence
    assert reason in " ".join(run_cli("explain", "-", stdin=lyric).stdout.split())


def test_a_long_lyric_says_that_it_was_sampled():
    assert "samples of 275" in explain(None, lyric=generated_lyric(np.random.default_rng(0), 2000)).sentence


def test_without_a_text_or_its_rules_the_words_remain(sample_db, db, tmp_path):
    whole = explain(sample_db, title="Ferry")
    export(sample_db, tmp_path / "release")
    load_release(db, tmp_path / "release")
    with duckdb.connect(sample_db.path) as connection:
        connection.execute("update cleaning_rules set rules_version = 0")
    for database, note in ((db, "bag of words"), (sample_db, "reclean")):
        found = explain(database, title="Ferry")
        assert found == replace(whole, lines=None, changed=None, dropped=None, notes=found.notes)
        assert note in found.notes[0]


def test_each_front_words_the_sentence_in_its_own_way(sample_db):
    [(lyric,)] = sample_db.sql("select lyrics from song_texts where song_id = 22")
    words = sorted(set(re.findall("[a-z]+", lyric.lower())))
    sample_db.load_frequencies(pa.table({"word": words, "documents": [5] * len(words)}), documents=100)
    assert explain(sample_db, title="Ferry").reading.endswith("Run calibrate().")
    arguments = ("explain", "--title", "Ferry", "--db", sample_db.path)
    assert "Run `lnsdb calibrate`." in " ".join(run_cli(*arguments).stdout.split())
    assert cli_rows(*arguments)[0]["sentence"].endswith("Run `lnsdb calibrate`.")


def test_titles_are_found_in_any_spelling(db):
    spellings = {
        "Don’t Wait (Live at Home)": "dont wait",
        "The Café & the Sea": "cafe and the sea",
        "Encyclopædia": "encyclopaedia",
        "Salt &amp; Rain": "Salt & Rain",
        "Caf&eacute; NoÃ«l": "cafe noel",
        "Ca$h": "cash",
        "Ночь": "ночь",
        "???": "???",
        "long-road-home": "Long Road Home",
    }
    db.load_lyrics(titled(*(("Ana", title) for title in spellings)))
    assert [explain(db, title=typed).title for typed in spellings.values()] == list(spellings)


def test_an_ambiguous_title_lists_its_songs(db):
    songs = titled(("Ana", "Home"), ("Bo", "home!"), ("Ana", "Home (Remix)"), ("Ana", "Home Again"))
    db.load_lyrics(songs.take([0, 1, 2, 3, 0]))
    with pytest.raises(LnsdbError, match=r'3 songs fit.* 1 is "Home" by Ana; 2 is "home!" by Bo; 3 is'):
        explain(db, title="Home")
    assert explain(db, title="home", artist="ana").song_id == 1
    assert explain(db, title="home (remix)", artist="ana").song_id == 3


def test_an_artist(sample_template):
    found = explain(sample_template, artist="porch lights", seed=2)
    assert (found.artist, found.lyrics, found.lns, found.low_lns, found.high_lns, found.rank) in sample_template.top(
        "artists", seed=2
    )
    songs = sample_template.top("songs", artist="porch lights").dicts()
    scores = [song["lns"] for song in songs]
    assert [found.min_lns, found.q1_lns, found.median_lns, found.q3_lns, found.max_lns] == pytest.approx(
        np.quantile(scores, [0, 0.25, 0.5, 0.75, 1])
    )
    assert found.histogram == [sum(lns // 10 == band for lns in scores) for band in range(10)]
    assert (found.most_novel[0].title, found.plainest[0].title) == (songs[0]["title"], songs[-1]["title"])


def test_an_artists_rank_career_and_covers(db):
    songs = [
        song | {"year": (1990, 1995, None)[at // 4 % 3]} for at, song in enumerate(generated_songs(72, 4).to_pylist())
    ]
    covers = [song | {"id": f"c{song['id']}", "artist": "Tribute"} for song in songs[1:9:4]]
    db.load_lyrics(songs + covers + [generated_songs()[100:101].to_pylist()[0] | {"artist": "Tribute"}])
    found = explain(db, artist="Act 01")
    [(above,)] = db.sql("select count(*) from artist_scores where lns > ?", [found.lns])
    assert (found.rank, found.ranked_artists, found.lyrics, found.covers, found.undated) == (above + 1, 4, 16, 2, 6)
    assert f"ranks {above + 1} of 4 artists with 10 or more" in found.standing
    for year in found.career:
        [row] = db.top("artists", artist="Act 01", year=year.year, min_lyrics=1)
        assert (year.lyrics, year.lns, year.low_lns, year.high_lns) == row[1:5]
    assert [year.year for year in found.career] == [1990, 1995]
    tribute = explain(db, artist="Tribute")
    assert (tribute.rank, tribute.ranked_artists, tribute.lyrics, tribute.covers) == (None, 4, 1, 2)
    printed = " ".join(run_cli("explain", "--artist", "Act 01", "--db", db.path).stdout.split())
    assert found.standing in printed and "By year, without 6 undated lyrics" in printed


def test_an_artist_is_explained_alike_in_any_order_of_loading(tmp_path):
    rng = np.random.default_rng(0)
    lyrics = [generated_lyric(rng, 300) for _ in range(4)]
    songs = [
        {"artist": "Ana", "title": f"Song {number}{version}", "lyrics": f"{lyric} {word}"}
        for number, lyric in enumerate(lyrics)
        for version, word in (("", "sextant"), (" (Live)", "gulls"))
    ]
    found = []
    for step in (1, -1):
        db = lnsdb.connect(tmp_path / f"{step}.duckdb")
        db.load_lyrics(songs[::step], prose=True)
        artist = db.explain(artist="Ana")
        found.append((artist.lyrics, [song.title for song in artist.most_novel], artist.signature_words))
    assert found[0] == found[1] and found[0][0] == 4


def test_a_planted_word_is_the_signature(db):
    songs = titled(*(("Ana", f"Song {number}") for number in range(12))).to_pylist()
    for song in songs[:6]:
        song["lyrics"] += " lantern"
    songs[7]["lyrics"] += " sextant" * 50
    db.load_lyrics(pa.Table.from_pylist(songs))
    words = explain(db, artist="Ana", limit=None).signature_words
    assert (words[0].word, words[0].lyrics) == ("lantern", 6)
    assert "sextant" not in [word.word for word in words]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Name what to explain"),
        ({"source": "Ferry"}, "no such file.*use title or artist"),
        ({"source": SAMPLE}, "several songs"),
        ({"source": SAMPLE, "title": "Barge"}, "no song fits"),
        ({"source": SAMPLE, "song_id": 1}, "not both"),
        ({"lyric": "la", "artist": "Tin Herons"}, "not both"),
        ({"title": "Ferry", "seed": 1}, "seed applies"),
        ({"title": "Ferry", "song_id": 1}, "No song has"),
        ({"title": "caf\udce9 (["}, "No song has"),
    ],
)
def test_mistakes(sample_template, options, message):
    with pytest.raises(LnsdbError, match=message):
        explain(sample_template, **options)


def test_piped_output_is_plain_narrow_and_marks_rarity(tmp_path):
    text = run_cli("explain", "-", stdin=f"{LYRIC}\n{'and the rain came down ' * 12}", cwd=tmp_path).stdout
    assert "We polish¹ a sextant³ by the kettle¹" in text
    assert "blorptastic°," in text
    assert "\x1b" not in text
    assert max(map(len, text.splitlines())) <= 80
    assert not list(tmp_path.iterdir())


def test_json_and_csv_say_the_same(generated_template):
    for name, typed in (("title", "Song 30"), ("artist", "Act 06")):
        arguments = ("explain", f"--{name}", typed, "--db", generated_template.path)
        expected = asdict(explain(generated_template, **{name: typed}))
        assert cli_rows(*arguments) == json.loads(json.dumps([expected]))
        first_word = (expected.get("rarest_words") or expected["signature_words"])[0]["word"]
        assert run_cli(*arguments, "--format", "csv").stdout.splitlines()[1].strip('"').startswith(first_word)


def on_a_terminal(*arguments, **environment):
    screen, program = pytest.importorskip("pty").openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "60", "NO_COLOR": ""} | environment
    subprocess.run(command(*arguments), stdout=program, env=environment, check=True, timeout=60)
    os.write(program, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 65536)
    os.close(screen)
    os.close(program)
    return shown[:-1].decode()


def test_a_terminal_gets_colour_but_none_of_the_users_codes(db):
    codes = "\x1b]0;title\x07 \x9b2J [red]"
    db.load_lyrics(pa.table({"artist": [f"Ana {codes}"], "title": [codes], "lyrics": [f"{LYRIC} {codes}"]}))
    for arguments in (("--song-id", 1), ("--artist", f"Ana {codes}")):
        coloured = on_a_terminal("explain", *arguments, "--db", db.path)
        plain = on_a_terminal("explain", *arguments, "--db", db.path, NO_COLOR="1")
        assert coloured != plain == re.sub(r"\x1b\[[\d;]+m", "", coloured)
        assert all(line.isprintable() and len(line) <= 60 for line in plain.splitlines())
        assert "[red]" in plain


def test_a_large_catalogues_signature_takes_more_than_two_lyrics(db):
    songs = titled(*(("Ana", f"Song {number}") for number in range(150))).to_pylist()
    for at, word in enumerate(["sextant"] * 2 + ["cutlass"] * 3):
        songs[at]["lyrics"] += f" {word}"
    db.load_lyrics(pa.Table.from_pylist(songs))
    words = {word.word for word in explain(db, artist="Ana", limit=None).signature_words}
    assert words & {"sextant", "cutlass"} == {"cutlass"}


def test_an_artists_song_is_listed_with_its_own_score(db):
    songs = titled(("Ana", "One"), ("Ana", "Two")).to_pylist()
    db.load_lyrics([*songs, *(song | {"title": "Its Encore", "lyrics": song["lyrics"] + " sextant"} for song in songs)])
    artist = explain(db, artist="Ana")
    assert artist.lyrics == 2
    for song in artist.most_novel + artist.plainest:
        assert song.lns == explain(db, song_id=song.song_id).lns
