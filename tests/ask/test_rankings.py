from collections import defaultdict

import numpy as np
import pytest
from corpus import generated_songs, give_tags, run_cli
from scipy.stats import binomtest

import lnsdb
from lnsdb.ask.bootstrap import trimean_interval

KINDS = ["songs", "artists", "albums", "genres", "years", "subjects"]


@pytest.fixture(scope="module")
def ranked_db(tmp_path_factory):
    """Every third song is about war, every second about rain, and the last twenty were never tagged."""
    db = lnsdb.connect(tmp_path_factory.mktemp("rankings") / "test.duckdb")
    songs = generated_songs(120, 6).to_pylist()
    db.load_lyrics([song | {"year": 2000 - 5 * int(song["album"][-1]) - at % 2} for at, song in enumerate(songs)])
    tags = "select song_id, ['war' for _ in [1] if song_id % 3 = 0] || ['rain' for _ in [1] if song_id % 2 = 0] as tags"
    give_tags(db, f"select *, [song_id / 128 for _ in tags] from ({tags} from songs where song_id <= 100)")
    return db


def trimean(values):
    return np.quantile(values, [0.25, 0.5, 0.5, 0.75]).mean()


@pytest.mark.parametrize("measure", ["lns", "unique_words"])
@pytest.mark.parametrize("what", KINDS[1:])
def test_groups_are_scored_on_their_songs_that_pass(ranked_db, what, measure):
    names = ["album", "artist"] if what == "albums" else [what[:-1]]
    tagged = "join song_subjects using (song_id)" if what == "subjects" else ""
    songs = f"from song_scores join song_columns using (song_id) {tagged} where views > 500 and year >= 1994"
    groups = defaultdict(list)
    for song in ranked_db.sql(songs).dicts():
        groups[tuple(song[name] for name in names)].append(song[measure])
    found = ranked_db.top(what, measure=measure, where="views > 500", year="1994-", min_lyrics=4, limit=None)
    expected = {key: trimean(values) for key, values in groups.items() if len(values) >= 4}
    assert len(expected) == found.total > 1
    assert found.table[measure].to_pylist() == pytest.approx(sorted(expected.values(), reverse=True))
    for row in found.dicts():
        key = tuple(row[name] for name in names)
        assert row[measure] == pytest.approx(expected[key])
        if what in ("artists", "albums"):
            assert (row[f"low_{measure}"], row[f"high_{measure}"]) == trimean_interval(groups[key], seed=0)


@pytest.mark.parametrize("what", ["albums", "genres", "years"])
def test_without_filters_the_scores_are_those_of_the_views(ranked_db, what):
    view = ranked_db.sql(f"from {what[:-1]}_scores order by lns desc")
    assert [row[: len(view.columns)] for row in ranked_db.top(what, limit=None)] == view.fetchall()


@pytest.mark.parametrize("lowest", [False, True])
@pytest.mark.parametrize("what", KINDS)
def test_pages_make_up_the_whole_and_ties_share_a_rank(ranked_db, what, lowest):
    options = {"measure": "unique_words", "lowest": lowest}
    whole = ranked_db.top(what, limit=None, **options)
    values = whole.table["unique_words"].to_numpy() * (-1 if lowest else 1)
    assert whole.table["rank"].to_pylist() == [1 + (values > value).sum() for value in values]
    assert what != "songs" or len(set(values)) < len(values)
    for offset, limit in [(1, 1), (len(whole) // 2, 40), (len(whole), 5), (0, 0)]:
        page = ranked_db.top(what, offset=offset, limit=limit, **options)
        assert (page.dicts(), page.total, page.notes) == (whole.dicts()[offset:][:limit], len(whole), [])


def test_albums_by_year_keep_their_ranks(ranked_db):
    ranked = ranked_db.top("albums", artist="Act 02").dicts()
    by_year = ranked_db.top("albums", artist="Act 02", by_year=True).dicts()
    assert by_year == sorted(ranked, key=lambda album: album["year"])
    assert [album["year"] for album in by_year] == [1990, 1995, 2000]


def test_subjects_are_shares_of_the_songs_that_the_tagger_saw(ranked_db):
    assert [row[:3] for row in ranked_db.top("subjects")] == [("rain", 50, 0.5), ("war", 33, 0.33)]
    assert [row[:3] for row in ranked_db.top("subjects", subject="war")] == [("war", 33, 1), ("rain", 16, 16 / 33)]


def test_groups_by_the_share_of_a_subject(ranked_db):
    rows = ranked_db.top("albums", measure="Subject:War", min_lyrics=1).dicts()
    assert {row["subject:war"] for row in rows} == {0, 1}
    rows += ranked_db.top("artists", measure="subject:war", where="song_id < 100").dicts()
    for row in rows:
        interval = binomtest(round(row["subject:war"] * row["lyrics"]), row["lyrics"]).proportion_ci(method="wilson")
        assert (row["low_subject:war"], row["high_subject:war"]) == pytest.approx(interval)
    [folk] = ranked_db.top("genres", measure="subject:war", genre="folk").dicts()
    assert (folk["lyrics"], folk["subject:war"]) == (34, 0.5)
    with pytest.raises(lnsdb.LnsdbError, match="subject='war'"):
        ranked_db.top("songs", measure="subject:war")


def test_a_subjects_songs_come_surest_first_unless_an_order_is_asked_for(ranked_db):
    assert ranked_db.top("songs", subject="war", limit=3).table["song_id"].to_pylist() == [99, 96, 93]
    by_lns = ranked_db.top("songs", subject="war", measure="lns", limit=None).table["lns"].to_pylist()
    assert by_lns == sorted(by_lns, reverse=True)
    assert ranked_db.top("songs", subject="war", lowest=True, limit=None).table["lns"].to_pylist() == by_lns[::-1]


def test_a_cover_stays_left_out_when_the_other_recording_does_not_pass(db):
    songs = generated_songs(12, 1).to_pylist()
    db.load_lyrics([*songs, songs[0] | {"id": "cover", "artist": "Tribute", "genre": None}, songs[1] | {"id": "copy"}])
    ranking = db.top("artists", genre="pop", min_lyrics=1)
    assert [row[:2] for row in ranking] == [("Act 00", 11)]
    assert ranking.notes == ["Songs without a genre do not count: 1 of 14."]


def test_the_most_repetitive_hits(sample_db):
    sample_db.measure()
    songs = sample_db.sql(
        "select artist, title from song_scores join song_measures using (song_id) order by compressibility desc"
    )
    sample_db.load_chart("hits", songs.table.take([20, 1, 30]))
    hits = sample_db.top("songs", where="hits", measure="compressibility")
    assert (hits.total, hits.dicts()[0]["title"]) == (3, songs.dicts()[1]["title"])


def test_a_companion_measure_leaves_out_songs_that_lack_it(sample_db):
    sample_db.measure(mattr_window=28)
    expected = sample_db.sql("select song_id, mattr from song_measures where mattr is not null")
    found = sample_db.top("songs", measure="MATTR", limit=None).table
    assert 0 < len(expected) < 41
    assert set(zip(found["song_id"].to_pylist(), found["mattr"].to_pylist(), strict=True)) == set(expected)
    assert sum(row["lyrics"] for row in sample_db.top("genres", measure="mattr", min_lyrics=1).dicts()) == len(expected)
    assert "No song has a value" in sample_db.top("artists", measure="vocabulary_custom").notes[0]


def test_the_table_leads_with_the_rank_and_ends_with_the_rule(ranked_db):
    done = run_cli("top", "albums", "--min-lyrics", 7, "--offset", 2, "-n", 1, "--db", ranked_db.path)
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["rank", "----", "3"]
    assert done.stderr == "12 albums ranked by LNS. Each has 7 or more lyrics. That leaves out 6 albums with fewer.\n"
