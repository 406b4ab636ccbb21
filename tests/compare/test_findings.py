"""Planted cases, from lyrics to the reading."""

import shutil

import numpy as np
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf
from corpus import cli_rows, generated_lyric, give_tags

import lnsdb
from lnsdb.errors import LnsdbError
from lnsdb.wording import percent

LYRICS = 960
RAW = ("per_decade", "per_decade_low", "per_decade_high", "r_p")
ADJUSTED = ("adjusted_per_decade", "adjusted_low", "adjusted_high", "adjusted_p")


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """Neither genre changes, but the wordier one takes over. Hits are older, and otherwise like any song."""
    rng, songs = np.random.default_rng(0), []
    for artist in range(LYRICS // 8):
        debut = int(rng.integers(1970, 2015))
        is_rap = rng.random() < (debut - 1975) / 30
        rarity = 0.15 + 0.6 * is_rap + rng.normal(0, 0.05)
        for _ in range(8):
            songs.append(
                {
                    "artist": f"Act {artist}",
                    "title": f"Song {len(songs)}",
                    "year": (year := debut + int(rng.integers(5))),
                    "genre": "rap" if is_rap else "pop",
                    "plays": int(rng.integers(10_000)),
                    "label": f"Label {rng.integers(3)}",
                    "hit": int(rng.random() < 0.5 * (year < 1985)),
                    "lyrics": generated_lyric(rng, int(rng.integers(80, 200)), rarity),
                }
            )
    db = lnsdb.connect(tmp_path_factory.mktemp("findings") / "planted.duckdb")
    db.load_lyrics(songs)
    db.load_chart("hits", pa.Table.from_pylist([song for song in songs if song["hit"]]).select(["artist", "title"]))
    return db


@pytest.fixture
def planted(template, tmp_path):
    return lnsdb.connect(shutil.copy(template.path, tmp_path))


def statsmodels(db, formula, where="true"):
    songs = "song_scores join song_columns using (song_id) join lyric_statistics using (lyric_id)"
    frame = (
        db.sql(f"select *, year / 10 as decades from {songs} where {where}")
        .df()
        .astype({"plays": float, "words": float})
    )
    fit = smf.ols(formula, frame).fit(cov_type="cluster", cov_kwds={"groups": frame.artist.factorize()[0]}, use_t=True)
    term = formula.split()[2]
    return pytest.approx([fit.params[term], *fit.conf_int().loc[term], fit.pvalues[term]], rel=1e-6, abs=0)


def cells(row, names):
    return [row[name] for name in names]


def copy_of(db, song, **changes):
    query = f"select artist, title, year, genre, lyrics from songs join song_texts using (song_id) where {song} limit 1"
    return db.sql(query).dicts()[0] | changes


def test_a_changing_mix_of_genres_is_no_trend(template):
    found = template.trend()
    [row] = found.dicts()
    assert cells(row, RAW) == statsmodels(template, "lns ~ decades")
    assert cells(row, ADJUSTED) == statsmodels(template, "lns ~ decades + genre")
    assert row["adjusted_low"] < 0 < row["adjusted_high"] < row["per_decade_low"]
    assert "but within genres it shows no clear trend" in found.reading
    assert "The two disagree: the overall rise comes from the changing mix of genres." in found.reading


def test_any_controls_equal_statsmodels(template):
    controls = [part for name in ("Artist", "length", "plays", "label") for part in ("--control", name)]
    [row] = cli_rows("trend", *controls, "--db", template.path)
    assert cells(row, ADJUSTED) == statsmodels(template, "lns ~ decades + artist + np.log(words) + plays + label")


def test_a_correlations_p_is_clustered(template):
    [row] = template.correlate("year").dicts()
    for name, formula in (("r_p", "lns ~ decades"), ("rho_p", "lns.rank() ~ decades.rank()")):
        assert row[name] == pytest.approx(statsmodels(template, formula).expected[3], rel=1e-6, abs=0)


def test_each_group_is_what_its_condition_gives(planted):
    rng = np.random.default_rng(1)
    planted.load_lyrics(
        [{"year": 1999, "genre": genre, "lyrics": generated_lyric(rng, 99)} for genre in ("Pop;Rap", "ska")]
    )
    found = planted.trend(by="genre")
    assert sum(row["n"] for row in found.dicts()) == LYRICS + 2
    for row in found.dicts():
        genre = row.pop("genre")
        assert [row] == planted.trend(where=f"genre = '{genre}'").dicts()
    assert found.reading.startswith("By genre, allowing for 2 tests, LNS shows no clear trend in Rap and Pop.")
    assert "without an artist: 2" in found.notes[0] and "1 group with fewer" in found.notes[1]
    course = planted.trend(by="label", by_year=True).df()
    assert (course.label.nunique(), course.lyrics.sum()) == (3, LYRICS)


def test_copies_and_covers_count_once_and_undated_songs_are_counted_out(planted):
    [before] = planted.trend().dicts()
    undated = {"artist": "New", "title": "New", "year": None, "lyrics": generated_lyric(np.random.default_rng(2), 99)}
    planted.load_lyrics([undated, copy_of(planted, "song_id = 1", artist="A Cover Band", year=2030, genre="ska")])
    found = planted.trend()
    assert found.dicts() == [before | {"undated": 1}]
    assert found.reading.endswith("1 lyric (0.1%) has no year and is left out.")


def test_songs_without_a_genre_are_not_a_genre(planted):
    rng = np.random.default_rng(3)
    [before] = planted.trend().dicts()
    planted.load_lyrics([{"year": 1900 + at, "lyrics": generated_lyric(rng, 99, 1 - at / 90)} for at in range(60)])
    found = planted.trend()
    assert cells(found.dicts()[0], ADJUSTED) == cells(before, ADJUSTED)
    assert "960 lyrics with a known genre" in found.reading
    assert "is not a line" in found.reading
    assert planted.trend(where="genre is null").dicts()[0]["adjusted_per_decade"] is None


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"control": "year"}, "the year never varies"),
        ({"where": "artist in ('Act 1', 'Act 2')"}, "2 artists, too few"),
        ({"where": "artist = 'Act 1'"}, "that career alone"),
    ],
)
def test_a_trend_says_what_it_cannot_tell(template, options, said):
    assert said in template.trend(**options).reading


def test_a_reading_names_the_songs_that_it_tells_of(template):
    scope = "Among songs where genre = 'rap', "
    assert template.trend(where="genre =  'rap'").reading.startswith(scope + "from ")
    assert template.correlate("plays", where="genre = 'rap'").reading.startswith(scope + "over ")
    by_label = template.trend(where="genre = 'rap'", by="label").reading
    assert by_label.startswith(scope + "by label") and "all songs" not in by_label
    assert "pass the filters" in template.top("songs", where="hits").reading


def test_the_rest_is_said_to_hold_songs_that_may_meet_the_condition(planted):
    assert "blank" not in planted.compare("genre = 'rap'", tests=1).reading
    [(pop,)] = planted.sql("select count(*) from songs where genre = 'pop'")
    rng = np.random.default_rng(4)
    unknown = [{"lyrics": generated_lyric(rng, 99)} for _ in range(40)]
    planted.load_lyrics([*unknown, copy_of(planted, "genre = 'pop'", artist="A Cover Band", genre=None)])
    found = planted.compare("genre = 'rap'", tests=1)
    assert f"For {percent(40 / (pop + 40))} of the rest, what the condition asks about is blank" in found.reading
    known = planted.compare("genre = 'rap'", found.notes[0].partition(": ")[2], tests=1)
    assert known.dicts()[0]["second_items"] == pop and "blank" not in known.reading


def test_matching_gets_no_credit_for_what_the_undated_songs_did(planted):
    rng = np.random.default_rng(5)
    ornate = {"label": "Label 0", "genre": "rap"}
    planted.load_lyrics([ornate | {"artist": f"New {n}", "lyrics": generated_lyric(rng, 150, 0.9)} for n in range(250)])
    reading = planted.compare("label = 'Label 0'", tests=1).reading
    assert "are higher in LNS" in reading and "Matching" not in reading
    assert "depends on which songs have a known year: even unmatched, those show no clear difference" in reading


def test_a_stray_year_does_not_stretch_the_span(planted):
    stray = {"artist": "Old", "genre": "pop", "year": 1907, "lyrics": generated_lyric(np.random.default_rng(5), 150)}
    planted.load_lyrics([stray])
    found = planted.trend(where="genre = 'pop'")
    assert found.dicts()[0]["first_year"] == 1907 and "from 197" in found.reading


def test_hits_that_are_only_older_do_not_differ(planted):
    found = planted.compare("hits", tests=50)
    [row] = found.dicts()
    assert row["effect_high"] < row["matched_low"] < 0 < row["matched_high"]
    assert found.reading.startswith("No clear difference among songs of the same year.")
    assert "Matching removes the difference" in found.reading
    assert planted.sql(f"select {', '.join(row)} from current_comparisons").dicts() == [row]


def test_a_real_difference_survives_matching_and_its_cause_removes_it(planted):
    found = planted.compare("genre = 'rap'", tests=1, match=["year", "length"])
    assert found.reading.startswith("A large difference: songs where genre = 'rap' are higher")
    assert "Among songs of the same year and similar length there is a large difference" in found.reading
    apart = "year < 1990", "year >= 1990"
    unmatched = planted.compare(*apart, tests=1)
    assert unmatched.dicts()[0]["matched_effect_size"] is None and "cannot be matched" in unmatched.reading
    [row] = cli_rows("compare", *apart, "--match", "genre", "--tests", 1, "--db", planted.path)
    assert row["effect_high"] < row["matched_low"] < 0 < row["matched_high"]


def test_where_holds_both_groups(planted):
    planted.load_lyrics([copy_of(planted, "extra['hit'] = '1'", artist="A Cover Band", year=1980, genre="ska")])
    [row] = planted.compare("hits", where="year < 1980", tests=9).dicts()
    [same] = planted.compare("hit = 1 and year < 1980", "hit = 0 and year < 1980", size=row["n"], tests=9).dicts()
    assert row == same | {"name": "hits where year < 1980"}
    # The cover of a hit is not one of the rest.
    [row] = planted.compare(
        "hits", where="song_id <> (select min(song_id) from song_columns where hit = 1)", tests=1
    ).dicts()
    assert row["first_items"] + row["second_items"] == LYRICS - 1
    with pytest.raises(LnsdbError, match="no scored song of this group meets"):
        planted.compare("hits", where="year > 2000")


def test_one_artist_against_the_rest_tells_of_that_artist(planted):
    assert "all one artist's" in planted.compare("artist = 'Act 3'", tests=1).reading


def test_a_subjects_share_leaves_out_songs_that_were_never_tagged(planted):
    with pytest.raises(LnsdbError, match="tag_subjects"):
        planted.trend(measure="subject:love")
    about = "song_id % 10 < if(year < 1995, 8, 2)"
    tags = f"select song_id, if({about}, ['love'], []), if({about}, [1], []) from songs where song_id % 3 = "
    give_tags(planted, tags + "0")
    shares = planted.sql(
        f"select avg(({about})::int), count(*) from songs where song_id % 3 = 0 group by year >= 1995 order by 1 desc"
    )
    (early, first), (late, second) = shares
    found = planted.compare("year < 1995", measure="Subject:Love", tests=1)
    names = ("first_mean", "second_mean", "effect_size", "first_items", "second_items")
    assert cells(found.dicts()[0], names) == pytest.approx([early, late, early - late, first, second])
    assert "percentage points" in found.reading
    course = planted.trend(measure="subject:love", by_year=True)
    assert "the share of songs about love" in course.reading
    assert course.table["subject:love"] == course.table["mean"]
    assert len(planted.sql("from current_comparisons")) == 1
    give_tags(planted, tags + "1")
    assert len(planted.sql("from current_comparisons")) == 0


def test_a_comparison_rests_on_its_condition_and_on_what_it_matches(planted):
    planted.compare("genre = 'rap'", name="plain", tests=1)
    planted.compare("genre = 'rap'", name="held", where="plays > 5", tests=1)
    planted.compare("genre = 'rap'", name="matched", match="label", tests=1)
    for column, left in (("plays", ["matched", "plain"]), ("label", ["plain"])):
        with planted.writing() as connection:
            connection.execute(
                "update songs set extra = map_concat(extra, map([?], ['1'])) where song_id = 1", [column]
            )
        assert [name for (name,) in planted.sql("select name from current_comparisons order by 1")] == left
