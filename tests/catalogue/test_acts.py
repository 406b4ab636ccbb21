"""One artist for one act, and one album for its editions."""

import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from catalogues import frame, group_scores, shown, songs

import lnsdb

# Two names, how many of their twelve lyrics each they share, and the one name shown, if they are one act.
PAIRS = [
    ("Mora Quill", "Quill, Mora", 0, "Mora Quill"),
    ("van dellen, piet", "Piet van Dellen", 0, "Piet van Dellen"),
    ("Tessa Varn", "varn tessa", 3, "Tessa Varn"),
    ("Oda Brill", "Brill Oda", 0, None),
    ("Denny Roe", "Denny Roel", 3, "Denny Roel"),
    ("Kip Lowe", "Kip Lower", 0, None),
    ("Gus Harte", "Gus Hartel", 1, None),
    ("Marbleback", "marbelback", 4, "Marbleback"),
    ("Selancé", "Selance Knoll", 5, "Selancé"),
    ("Ivo", "Ivo Stern", 1, None),
    ("Wren Dale", "Copper Lanterns", 12, None),
    ("Hal Winters", "Hal Winters Jr.", 6, None),
    ("Rufus Bell", "Rufus Bell II", 6, None),
    ("Lena Fox", "Lena Fox & Otto", 6, None),
    ("Star Search UK", "Star Search US", 6, None),
    ("Top Az", "Topaz", 0, None),
    ("The-Drift", "D:Rift", 0, None),
    ("Sun Dial", "Sundial", 1, "Sun Dial"),
    ("Moss Garden", "mossgarden", 0, "Moss Garden"),
    ("Gang Plank", "GangPlank", 0, "Gang Plank"),
    ("Ko-Yo", "Koyo", 0, "Ko-Yo"),
    ("The Gulls", "Gulls", 0, "Gulls"),
]


def paired_songs():
    rows = []
    for at, (name, other, shared, _) in enumerate(PAIRS):
        first = 100 * at
        rows += songs(name, range(first, first + 12)) + songs(other, range(first + 12 - shared, first + 24 - shared))
    return rows + songs("The Marvel", range(9000, 9012), words=30) + songs("Marvel", range(9100, 9112), words=600)


@pytest.fixture(scope="module")
def acts(tmp_path_factory):
    db = lnsdb.connect(tmp_path_factory.mktemp("acts") / "acts.duckdb")
    db.load_lyrics(frame(paired_songs()))
    return db


def test_names_are_joined_by_likeness_and_lyrics_together(acts):
    expected = {name: one or name for *names, _, one in PAIRS for name in names}
    assert shown(acts) == expected | {"The Marvel": "The Marvel", "Marvel": "Marvel"}


def test_an_act_keeps_the_lyrics_that_its_names_share(acts):
    assert dict(acts.sql("select artist, lyrics from artist_scores"))["Denny Roel"] == 21


@pytest.mark.parametrize(
    ("typed", "artist"),
    [
        ("denny roe", "Denny Roel"),
        ("Roel, Denny", "Denny Roel"),
        ("top az", "Top Az"),
        ("TOPAZ feat. Bo", "Topaz"),
        ("marvel, the", "The Marvel"),
        ("marvel", "Marvel"),
    ],
)
def test_a_typed_name_follows_joins_and_partings(acts, typed, artist):
    assert set(acts.top("songs", artist=typed).table["artist"].to_pylist()) == {artist}


def test_charts_and_labels_follow_joins_and_partings(db):
    db.load_lyrics(frame(paired_songs()))
    listed = pa.table({"artist": ["Denny Roe", "Topaz", "Topaz"], "title": ["Song 420", "Song 1512", "Song 1500"]})
    db.load_chart("songs", listed)
    assert db.chart("songs").table["status"].to_pylist() == ["scored", "scored", "unmatched"]
    db.load_chart("artists", pa.table({"artist": ["Selance Knoll", "Top Az", "Topaz"]}))
    scores = dict(db.sql("select artist, lns from artist_scores"))
    assert db.chart("artists").table["lns"].to_pylist() == [scores["Selancé"], scores["Top Az"], scores["Topaz"]]
    assert db.load_subjects(listed.append_column("subject", [["sea"] * 3])).songs == 2


def test_no_name_bridges_two_acts(db):
    hanks = songs("Hank", range(10)), songs("Hank Sleet", range(6)), songs("Hank Willow", range(6, 10))
    duet = songs("drum fable", range(20, 24)), songs("Drum", range(20, 22)), songs("Fable", range(22, 24))
    db.load_lyrics(frame(*hanks, *duet))
    assert set(shown(db).values()) == {"Hank", "Hank Willow", "drum fable", "Drum", "Fable"}


def test_names_depend_on_the_songs_alone(db, acts):
    rows = paired_songs()
    random.Random(0).shuffle(rows)
    bridges = songs("Topaz", [1500]) + songs("Kip Lower", range(500, 506))
    db.load_lyrics(frame(rows[:200]), name="first")
    extra = db.load_lyrics(frame(bridges), name="extra")
    db.load_lyrics(frame(rows[300:], bridges), name="second")
    assert shown(db)["Kip Lowe"] == shown(db)["Kip Lower"]
    db.sync(frame(rows[200:]), name="second")
    db.remove(extra.load_id)
    assert (shown(db), group_scores(db)) == (shown(acts), group_scores(acts))


ALBUMS = {
    "Harbour (Deluxe Edition)": (range(3), "Harbour"),
    "Harbour": (range(3, 6), "Harbour"),
    "Harbour [Disc 2] (2009 Remaster)": ([6], "Harbour"),
    "Harbour: 10th Anniversary Edition": ([7], "Harbour"),
    "Harbour (1999)": ([8], "Harbour"),
    "Harbour (Live)": (range(3, 6), "Harbour (Live)"),
    "Harbour II": (range(3, 6), "Harbour II"),
    "Lanterns Out": (range(10, 14), "Lanterns Out"),
    "lantrens out": (range(10, 13), "Lanterns Out"),
    "Lanterns Out (Japan Version)": (range(10, 14), "Lanterns Out"),
    "Lantern Out": ([15], "Lantern Out"),
    "Ana (1977)": (range(20, 23), "Ana (1977)"),
    "Ana (1980)": (range(23, 26), "Ana (1980)"),
    "Deluxe": ([30], "Deluxe"),
}


def album_songs():
    return [song for album, (numbers, _) in ALBUMS.items() for song in songs("Ana", numbers, album=album)]


def test_an_albums_editions_and_spellings_are_one(db):
    db.load_lyrics(frame(album_songs(), songs("Bo", [40], album="lantrens out")))
    by_artist = (
        "select songs.album, named.album from songs join song_scores named using (song_id) where songs.artist = "
    )
    assert dict(db.sql(by_artist + "'Ana'")) == {album: name for album, (_, name) in ALBUMS.items()}
    assert dict(db.sql(by_artist + "'Bo'")) == {"lantrens out": "lantrens out"}


@pytest.mark.parametrize("where", [None, "song_id % 3 = 0", "song_id % 12 > 5"])
def test_a_release_keeps_its_acts_without_the_lyrics_that_showed_them(db, tmp_path, where):
    db.load_lyrics(frame(paired_songs(), album_songs()))
    db.export(tmp_path / "release", where=where)
    back = lnsdb.connect(tmp_path / "back.duckdb")
    back.load_release(tmp_path / "release")
    for name, columns in ("artist_scores", "artist, lns"), ("album_scores", "artist, album, lns"):
        released = pq.read_table(tmp_path / "release" / f"{name}.parquet", columns=columns.split(", "))
        assert set(back.sql(f"select {columns} from {name}")) == {tuple(row.values()) for row in released.to_pylist()}
    groups = "select list(song_id order by song_id) from song_scores where {} group by artist, album order by 1"
    assert list(back.sql(groups.format("true"))) == list(db.sql(groups.format(where or "true")))
