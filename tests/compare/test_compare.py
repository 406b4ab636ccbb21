import numpy as np
import pyarrow as pa
import pytest
from corpus import cli_rows, generated_lyric, generated_songs, run_cli
from scipy import stats

from lnsdb.compare.compare import compare
from lnsdb.compare.correlate import correlate
from lnsdb.compare.load_chart import load_chart
from lnsdb.compare.trend import trend
from lnsdb.errors import LnsdbError
from lnsdb.measures.measure import measure

SHARES = {"share_p05": 0.05, "share_p01": 0.01, "share_p001": 1e-3, "share_p0001": 1e-4, "share_p00001": 1e-5}
PLAIN = [number for number in range(240) if number % 24 < 4]


def hits():
    """Forty songs by the four plainest acts."""
    return generated_songs().take(PLAIN).select(["artist", "title"]).append_column("rank", [range(1, 41)])


def column(db, query):
    return np.array([cell for (cell,) in db.sql(query)])


def test_a_planted_effect_is_found_and_stored(generated_db):
    load_chart(generated_db, "hits", hits())
    [row] = cli_rows("compare", "hits", "--db", generated_db.path)
    assert list(row)[:11] == ["name", "level", "n", "median_z", *SHARES, "rank_r", "rank_p"]
    assert (row["name"], row["level"], row["n"], row["second_items"]) == ("hits", "song", 40, 680)
    assert row["share_p01"] > 0.95
    assert row["effect_low"] < row["effect_size"] < row["effect_high"] < 0

    z = column(generated_db, "select z from comparison_tests where name = 'hits'")
    assert len(z) == 10_000
    assert row["median_z"] == np.median(z) < -3
    for share, p in SHARES.items():
        assert row[share] == np.mean(2 * stats.norm.sf(abs(z)) < p)
    scores = column(generated_db, "select lns from song_scores order by external_id[2:]::int")
    assert (row["first_median"], row["second_median"]) == pytest.approx(
        (np.median(scores[PLAIN]), np.median(np.delete(scores, PLAIN)))
    )
    assert (row["rank_r"], row["rank_p"]) == pytest.approx(tuple(stats.pearsonr(range(40), scores[PLAIN])))
    assert '"hits" are lower in LNS than the rest' in run_cli("compare", "hits", "--db", generated_db.path).stdout
    assert generated_db.sql("select count(*) from comparisons").fetchall() == [(1,)]


def test_the_seed_alone_decides_whatever_the_load_order(generated_db, db):
    load_chart(db, "hits", hits()[::-1])
    with pytest.raises(LnsdbError, match="has no songs"):
        compare(db, "hits")
    db.load_lyrics(generated_songs()[400:])
    db.load_lyrics(generated_songs()[:400][::-1])
    load_chart(generated_db, "hits", hits())
    result = compare(db, "hits", seed=5).dicts()
    assert result == compare(generated_db, "hits", seed=5).dicts()
    assert result[0]["median_z"] != compare(db, "hits", seed=6).dicts()[0]["median_z"]


def test_a_listed_song_counts_once_and_none_of_its_versions_is_in_the_rest(generated_db):
    first, unlisted = generated_songs().select(["artist", "title", "lyrics"]).take([0, 696]).to_pylist()
    versions = [
        first | {"title": "Song 0 (Live)", "lyrics": generated_lyric(np.random.default_rng(1), 200)},
        {"artist": "Cover Band", "title": "Renamed", "lyrics": first["lyrics"] + " zebra"},
        unlisted | {"title": "Again"},
    ]
    generated_db.load_lyrics(pa.Table.from_pylist(versions))
    load_chart(generated_db, "hits", pa.concat_tables([hits(), hits()[:3]]))
    result = compare(generated_db, "hits", tests=10)
    assert [(row["first_items"], row["second_items"]) for row in result.dicts()] == [(40, 680)]
    assert "43 entries" in result.notes[0]


def test_artists_are_compared_by_their_artist_scores(generated_db):
    load_chart(generated_db, "acts", pa.table({"artist": [f"act {number:02}" for number in range(16, 24)]}))
    result = compare(generated_db, "acts")
    [row] = result.dicts()
    scores = column(generated_db, "select lns from artist_scores order by artist")
    assert (row["level"], row["n"], row["rank_r"]) == ("artist", 8, None)
    assert (row["first_median"], row["second_median"]) == pytest.approx(
        (np.median(scores[16:]), np.median(scores[:16]))
    )
    assert "are higher" in result.reading
    [same] = compare(generated_db, "genre = 'metal'", level="artist").dicts()
    assert same == row | {"name": "genre = 'metal'"}
    with pytest.raises(LnsdbError, match="lists artists"):
        compare(generated_db, "acts", level="song")


def test_two_conditions_draw_100_or_all_of_the_smaller(generated_db):
    [row] = cli_rows("compare", "genre = 'POP'", "genre = 'metal' and views >= 0", "--db", generated_db.path)
    assert (row["n"], row["first_items"], row["second_items"]) == (100, 240, 240)
    assert row["share_p00001"] == 1
    assert row["median_z"] < 0

    [row] = compare(generated_db, "artist = 'Act 11'", "year = 1990", tests=5).dicts()
    groups = (column(generated_db, f"select lns from song_scores where year = {year}") for year in (1992, 1990))
    assert row["n"] == 30
    assert 2 * stats.norm.sf(abs(row["median_z"])) == pytest.approx(stats.mannwhitneyu(*groups).pvalue)


def test_no_difference_is_called_none(generated_db):
    halves = (f"external_id[2:]::int {side} 360" for side in ("<", ">="))
    assert "do not clearly differ" in compare(generated_db, *halves).reading


def test_three_a_side_are_called_too_few(generated_db):
    assert "too few" in compare(generated_db, "song_id < 4", tests=5).reading.lower()
    assert "only 3 a side" in compare(generated_db, "genre = 'pop'", size=3, tests=5).notes[0]


def test_an_item_in_both_groups_counts_in_the_smaller(generated_db):
    def sizes(*groups):
        [row] = compare(generated_db, *groups, tests=1).dicts()
        return row["first_items"], row["second_items"]

    assert sizes("year = 1970", "genre = 'pop'") == (30, 210)
    assert sizes("genre = 'pop'", "year = 1970") == (210, 30)
    assert sizes("year in (1970, 1972)", "year in (1972, 1974)") == (30, 30)
    assert "both groups: 30" in compare(generated_db, "year = 1970", "genre = 'pop'", tests=1).notes[0]


def test_other_measures(generated_db):
    with pytest.raises(LnsdbError, match=r"Run measure\(\)"):
        compare(generated_db, "genre = 'pop'", measure="mtld")
    measure(generated_db)
    [row] = compare(generated_db, "genre = 'pop'", measure="MATTR", tests=5).dicts()
    values = column(
        generated_db,
        "select mattr from song_measures join song_scores using (song_id) where genre = 'pop' and mattr > 0",
    )
    assert (row["first_items"], row["first_median"]) == (len(values), pytest.approx(np.median(values)))
    assert len(values) < 240


@pytest.mark.parametrize(
    ("group", "options", "message"),
    [
        ("hitz", {}, "no chart"),
        ("year", {}, "no chart"),
        ("genre = pop", {}, "single quotes"),
        ("genre = 'polka'", {}, "no scored song"),
        ("year > 0", {}, "leave no songs"),
        ("year < 1980", {"measure": "song_id"}, 'Choose from "lns"'),
        ("year < 1980", {"tests": 10**9}, "tests must"),
    ],
)
def test_mistakes_are_explained(generated_template, group, options, message):
    with pytest.raises(LnsdbError, match=message):
        compare(generated_template, group, **options)


def test_a_condition_cannot_read_or_write(generated_db, tmp_path):
    (years := tmp_path / "years.csv").write_text("year\n1970\n")
    before = generated_db.path.read_bytes()
    for condition in (
        f"year in (from read_csv('{years}'))",
        f"year = 1970; copy songs to '{tmp_path / 'out.csv'}'",
        "year = 1970); delete from songs; select (1",
    ):
        with pytest.raises(LnsdbError):
            compare(generated_db, condition)
        with pytest.raises(LnsdbError):
            correlate(generated_db, f"({condition})::int")
    assert generated_db.path.read_bytes() == before
    assert not (tmp_path / "out.csv").exists()


def test_trend_equals_a_regression_on_the_songs(generated_db):
    years, scores = np.array(generated_db.sql("select year, lns from song_scores").fetchall()).T
    [row] = cli_rows("trend", "--db", generated_db.path)
    assert row["per_decade"] == pytest.approx(10 * stats.linregress(years, scores).slope)
    assert row["per_decade_low"] > 0
    # Each year is one artist's, so five go together.
    first = trend(generated_db, by_year=True).dicts()[0]
    [(trimean,)] = generated_db.sql("select trimean(lns) from song_scores where year < 1980")
    assert (first["first_year"], first["year"], first["last_year"]) == (1970, 1974, 1978)
    assert (first["lyrics"], first["artists"], first["lns"]) == (150, 5, pytest.approx(trimean))


def test_correlation_with_the_users_own_column(generated_db):
    pairs = generated_db.sql("select views, lns from song_scores join song_columns using (song_id)").fetchall()
    [row] = cli_rows("correlate", "Views", "--db", generated_db.path)
    assert row["n"] == 720
    assert (row["rho"], row["r"]) == pytest.approx((stats.spearmanr(pairs)[0], np.corrcoef(np.array(pairs).T)[0, 1]))
    logged = correlate(generated_db, "ln(views)")
    assert logged.dicts()[0]["rho"] == pytest.approx(row["rho"])
    assert "falls" in logged.reading
    with pytest.raises(LnsdbError, match="not numbers"):
        correlate(generated_db, "genre")
    with pytest.raises(LnsdbError, match=r"30 scored lyrics .* do not differ"):
        trend(generated_db, where="year = 1970")


def test_numbers_as_people_type_them(db):
    songs = generated_songs()[:30]
    typed = ["n/a", *(f"{at}.{at:03},5" for at in range(1, 30))]
    plain = [None, *(1001 * at + 0.5 for at in range(1, 30))]
    songs = songs.append_column("Weekly sales", [typed]).append_column("plain", [plain])
    db.load_lyrics(songs.append_column("rough", [["1.2M", *map(str, range(29))]]))
    [row] = correlate(db, "weekly sales").dicts()
    assert row == correlate(db, "plain").dicts()[0] | {"column": "weekly sales", "n": 29}
    with pytest.raises(LnsdbError, match=r"1\.2M"):
        correlate(db, "rough")


def test_an_outdated_result_is_not_current(sample_db):
    def current():
        assert len(sample_db.sql("from comparison_tests")) == 10 * len(sample_db.sql("from current_comparisons"))
        return sorted(column(sample_db, "select measure from current_comparisons"))

    measure(sample_db)
    for name in ("lns", "mtld"):
        compare(sample_db, "genre = 'pop'", measure=name, tests=10)
    load_chart(sample_db, "hits", hits())
    assert current() == ["lns", "mtld"]
    measure(sample_db, mattr_window=9)
    assert current() == ["lns", "mtld"]
    measure(sample_db, mtld_threshold=0.9)
    assert current() == ["lns"]
    load_id = sample_db.load_lyrics(generated_songs()[:5]).load_id
    assert current() == []
    compare(sample_db, "genre = 'pop'", tests=10)
    sample_db.remove(load_id)
    assert current() == []


def test_a_comparison_is_outdated_by_what_it_reads_and_by_nothing_else(db):
    songs = generated_songs(24).to_pylist()

    def outdated_by(**cells):
        songs[0] |= cells
        db.load_lyrics(pa.Table.from_pylist(songs), name="songs")
        return outdated()

    def outdated():
        names = groups.keys() - set(column(db, "select name from current_comparisons"))
        for name in names:
            compare(db, *groups[name], name=name, tests=10)
        return names

    def chart(name, listed):
        load_chart(db, name, pa.Table.from_pylist(listed).select(["artist", "title"]))

    db.load_lyrics(pa.Table.from_pylist(songs), name="songs")
    chart("one", songs[:6])
    chart("two", songs[6:12])
    db.load_subjects(pa.table({"id": ["g1", "g2"], "subject": ["rain", "rain"]}))
    groups = {
        "genre": ["GENRE = 'pop'"],
        "cell": ["year < 1990", "views < 1500"],
        "charts": ["one", " Two"],
        "labels": ["song_id in (select song_id from subject_labels)"],
    }
    assert outdated() == groups.keys()
    assert outdated() == set()
    assert outdated_by(album="Other") == {"labels"}
    assert outdated_by(genre="folk") == {"genre", "labels"}
    assert outdated_by(views=7) == {"cell", "labels"}
    assert outdated_by(title="Other") == {"charts", "labels"}
    assert outdated_by(year=2000) == outdated_by(artist="Other") == groups.keys()
    assert outdated_by(lyrics=songs[1]["lyrics"]) == groups.keys()
    db.load_lyrics(pa.table({"lyrics": ["too short"]}))
    assert outdated() == {"labels"}
    chart("two", songs[12:18])
    assert outdated() == {"charts", "labels"}
    db.load_subjects(pa.table({"id": ["g3"], "subject": ["rain"]}))
    assert outdated() == {"labels"}


def test_a_join_that_matches_more_of_a_chart_outdates_it(db):
    songs = generated_songs(24, 4)
    db.load_lyrics(songs)
    db.load_lyrics([{"artist": "Alias", "lyrics": "too short"}])
    listed = [
        {"artist": song["artist"].replace("Act 00", "Alias"), "title": song["title"]} for song in songs.to_pylist()
    ]
    load_chart(db, "hits", pa.Table.from_pylist(listed[:8]))
    compare(db, "hits", tests=10)
    join = {"action": ["join"], "kind": ["artist"], "name": ["Alias"], "other": ["Act 00"]}
    load_id = db.load_corrections(pa.table(join)).load_id
    assert list(column(db, "select first_items from current_comparisons")) == []
    db.remove(load_id)
    assert list(column(db, "select first_items from current_comparisons")) == [6]


def test_lnsdbs_own_macros_leave_a_comparison_current(sample_db):
    compare(sample_db, "has_genre(genre, ['pop'])", tests=10)
    assert len(sample_db.sql("from current_comparisons")) == 1


@pytest.mark.parametrize("condition", ["song_id in (from liked)", "Is_Liked (song_id)"])
def test_a_comparison_that_reads_a_table_of_the_users_is_never_current(sample_db, condition):
    sample_db.sql("create table liked as select range as song_id from range(9)", write=True)
    sample_db.sql("create macro is_liked(song) as song in (from liked)", write=True)
    assert "liked" in compare(sample_db, condition, tests=10).notes[-1]
    assert (len(sample_db.sql("from comparisons")), len(sample_db.sql("from current_comparisons"))) == (1, 0)


def test_a_mistyped_column_gets_a_suggestion(sample_template):
    with pytest.raises(LnsdbError, match=r'No column "yaer"\. Did you mean "year"'):
        trend(sample_template, where="yaer > 2000")
