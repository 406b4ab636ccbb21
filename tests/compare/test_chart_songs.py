import shutil

import numpy as np
import pyarrow as pa
import pytest
from corpus import generated_lyric

import lnsdb
from lnsdb.errors import LnsdbError
from lnsdb.query import songs_where

HITS = """\
Chart date,Rank,Artist,Title
1999-12-25,1,Ana,One
2000-12-30,40,Ana,One
2000-12-30,2,Bo,Three
2000-12-30,3,Cy,Five
"""


def songs(*names):
    rng = np.random.default_rng([ord(letter) for letter in str(names)])
    rows = [
        {"artist": artist, "title": title, "year": 2015, "plays": len(title), "lyrics": generated_lyric(rng, 150)}
        for artist, title in names
    ]
    return pa.Table.from_pylist(rows)


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("charts")
    database = lnsdb.connect(folder / "charts.duckdb")
    (folder / "hits.csv").write_text(HITS)
    database.load_chart("hits", folder / "hits.csv")
    database.load_lyrics(songs(("Ana", "One"), ("Ana", "Two"), ("Bo", "Three"), ("Bo", "Four")))
    database.load_chart('Ana\'s "top" acts', pa.table({"artist": ["ana", "Cy"]}))
    database.load_chart("plays", pa.table({"artist": ["Bo"]}))
    return database


@pytest.fixture
def charted(template, tmp_path):
    return lnsdb.connect(shutil.copy(template.path, tmp_path))


def listed(db, chart):
    query = "select title, rank, chart_year from chart_songs join songs using (song_id) where chart like $chart"
    return db.sql(f"{query} order by all", {"chart": chart}).fetchall()


def titles_where(db, condition):
    with db.reading() as connection:
        titles = dict(connection.sql("select song_id, title from songs").fetchall())
        return sorted(titles[song_id] for song_id in songs_where(connection, condition)["song_id"].to_pylist())


def test_the_view_follows_songs_and_names(charted):
    assert listed(charted, "hits") == [("One", 1, 1999), ("One", 40, 2000), ("Three", 2, 2000)]
    charted.load_lyrics(songs(("Cyril", "Five")))
    charted.remove(where="title = 'One'")
    assert listed(charted, "hits") == [("Three", 2, 2000)]
    charted.load_lyrics(songs(("Cy", "Five"), ("Cy", "Six")))
    assert listed(charted, "hits") == [("Five", 3, 2000), ("Three", 2, 2000)]
    assert [title for title, _, _ in listed(charted, "Ana%")] == ["Five", "Six", "Two"]


@pytest.mark.parametrize(
    ("condition", "titles"),
    [
        (" HITS ", ["One", "Three"]),
        ("not hits", ["Four", "Two"]),
        ("hits and artist = 'bo' and genre is null", ["Three"]),
        ('ana\'s "top" acts', ["One", "Two"]),
        ('hits and "Ana\'s ""top"" acts"', ["One"]),
        ("hits and chart_year = 2000", ["One", "Three"]),
        ("hits and chart_year = 2000 and chart_rank <= 10", ["Three"]),
        ("hits and chart_rank <= 100 and year = 2015", ["One", "Three"]),
        ("not hits or chart_rank = 1", ["Four", "One", "Two"]),
        ("song_id in (select song_id from chart_songs where chart_year = 1999)", ["One"]),
        ("title = 'hits' or title = 'chart_rank'", []),
        ("plays", ["Four", "Three"]),
        ("plays > 4", ["Three"]),
    ],
)
def test_a_chart_in_a_condition(template, condition, titles):
    assert titles_where(template, condition) == titles


@pytest.mark.parametrize(
    ("condition", "message"),
    [("hitz", 'The charts are "hits"'), ("top 100 acts", 'The charts are "hits"'), ("chart_rank < 3", "one chart")],
)
def test_a_chart_that_is_not_named_right(template, condition, message):
    with pytest.raises(LnsdbError, match=message):
        titles_where(template, condition)


@pytest.mark.parametrize(("omit", "year"), [((), 2000), ("year", None)])
def test_a_release_keeps_the_years_unless_they_are_omitted(template, db, tmp_path, omit, year):
    template.export(tmp_path / "release", where="hits and artist = 'Bo'", omit=omit)
    db.load_release(tmp_path / "release")
    assert listed(db, "hits") == [("Three", 2, year)]


def test_findings_date_songs_by_the_chart(db):
    """Lyrics grow rarer by the decade. Hits are older, no plainer than their peers, and loaded as reissues."""
    rng, rows, entries = np.random.default_rng(0), [], []
    for number in range(240):
        decade = number % 4
        year, is_hit = 1970 + 10 * decade, number // 4 < (45, 30, 10, 5)[decade]
        names = {"artist": f"Act {number}", "title": f"Song {number}"}
        rows.append(names | {"year": 2020 if is_hit else year, "lyrics": generated_lyric(rng, 200, decade / 3)})
        entries += [names | {"year": year}, names | {"year": year + 1}] * is_hit
    db.load_lyrics(pa.Table.from_pylist(rows), prose=True)
    db.load_chart("hits", pa.Table.from_pylist(entries))

    for group in ("hits", "hits and lns is not null"):
        [row] = db.compare(group, tests=10).dicts()
        assert row["effect_high"] < 0
        assert row["matched_low"] < 0 < row["matched_high"]
        assert row["matched_first_items"] == 90
    [row] = db.trend(where="hits").dicts()
    assert (row["n"], row["first_year"], row["last_year"]) == (90, 1970, 2000)
    assert row["per_decade_low"] > 0
    [row] = db.trend(where="hits and chart_year > 1970").dicts()
    assert (row["n"], row["first_year"]) == (90, 1971)
    assert not db.trend(where="not hits").notes

    db.load_chart("Year-end hits", pa.Table.from_pylist(entries))
    both = db.trend(by="Year-end hits")
    assert "rises in the rest and Year-end hits" in both.reading
    for row, where in zip(both.dicts(), ("not hits", "hits"), strict=True):
        del row["Year-end hits"]
        assert [row] == db.trend(where=where).dicts()
    decades = db.trend(where="hits", by="decade").dicts()
    assert [(row["decade"], row["n"]) for row in decades] == [("1970s", 45), ("1980s", 30), ("1990s", 10)]
    years = db.top("years", where="hits", by_year=True, min_lyrics=1).dicts()
    assert [(row["year"], row["lyrics"]) for row in years] == [(1970, 45), (1980, 30), (1990, 10), (2000, 5)]
    assert db.correlate("year", where="hits").dicts()[0]["r"] == pytest.approx(row["r"])


def test_a_charts_rank_can_be_correlated(charted):
    charted.load_lyrics(songs(("Cy", "Five")))
    scores = dict(charted.sql("select title, lns from song_scores").fetchall())
    for where, rank_of_one in (("hits", 20.5), ("hits and chart_year = 2000", 40)):
        [row] = charted.correlate("chart_rank", where=where).dicts()
        expected = np.corrcoef([rank_of_one, 2, 3], [scores[title] for title in ("One", "Three", "Five")])[0, 1]
        assert (row["n"], row["r"]) == (3, pytest.approx(expected))
    with pytest.raises(LnsdbError, match="name the one chart"):
        charted.correlate("chart_rank")


def test_an_entry_counts_once_however_many_remixes_it_has(db):
    titles = ["One", "One (Remix)", "One (Live)", "Two", "Three"]
    db.load_lyrics(songs(*zip(["Ana"] * 3 + ["Bo", "Cy"], titles, strict=True), ("Di", "Four"), ("Ed", "Five")))
    entries = {"artist": ["Ana", "Bo", "Cy"], "title": ["One", "Two", "Three"], "year": [1980, 1990, 2000]}
    db.load_chart("hits", pa.table(entries | {"rank": [3, 1, 2]}))
    scores = [lns for (lns,) in db.sql("select lns from song_scores order by song_id")]
    expected = [np.median(scores[:3]), *scores[3:5]]

    years = db.top("years", where="hits", by_year=True, min_lyrics=1).dicts()
    assert [(row["lyrics"], row["lns"]) for row in years] == [(1, pytest.approx(lns)) for lns in expected]
    [row] = db.trend(where="hits").dicts()
    assert (row["n"], row["per_decade"]) == (3, pytest.approx(np.polyfit([0, 1, 2], expected, 1)[0]))
    [row] = db.correlate("chart_rank", where="hits").dicts()
    assert (row["n"], row["r"]) == (3, pytest.approx(np.corrcoef([3, 1, 2], expected)[0, 1]))
    assert db.trend(where="hits or year = 2015").dicts()[0]["n"] == 5


def test_an_entry_of_a_chart_without_years_counts_in_its_earliest(db):
    db.load_lyrics(songs(("Ana", "One"), ("Ana", "One (Live)")).set_column(2, "year", [[1990, 2010]]))
    db.load_chart("best", pa.table({"artist": ["Ana"], "title": ["One"]}))
    assert [row["year"] for row in db.top("years", where="best", min_lyrics=1).dicts()] == [1990]
