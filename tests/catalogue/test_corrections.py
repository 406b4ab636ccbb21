"""Doubts, and the user's rulings on them."""

import csv
import io
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from catalogues import frame, group_scores, shown, songs
from corpus import run_cli

import lnsdb
from lnsdb import LnsdbError
from lnsdb.query import songs_where


def collection():
    return frame(
        songs("Ada Finch", range(12), album="Tides", genre="Rap", year=1990),
        songs("Ada Finch & The Reeds", range(8, 12), album="Ebb", genre="Hip-Hop;Folk"),
        songs("Big Wire", range(20, 32), album="Tides", genre="hip hop"),
        songs("Wire Again", range(32, 34), album="Ebb"),
        songs("Copper Lanterns", range(40, 46), year=1991),
        songs("Wren Dale", range(40, 46), year=1991),
        songs("Denny Roel", range(50, 54), album="Ferry"),
        songs("denny roe", range(50, 53), album="Ferry (Deluxe)"),
        songs("+Nine", [60]),
        songs("nine", [61, 62]),
        *(songs("Otto", [number], title=str(number)) for number in range(70, 73)),
    )


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    db = lnsdb.connect(tmp_path_factory.mktemp("doubts") / "doubts.duckdb")
    db.load_lyrics(collection(), name="all")
    return db


@pytest.fixture
def db(template, tmp_path):
    return lnsdb.connect(shutil.copy(template.path, tmp_path))


def rulings(*rows):
    columns = ("action", "kind", "name", "other", "artist", "song_id")
    return pa.Table.from_pylist([dict.fromkeys(columns) | dict(zip(columns, row, strict=False)) for row in rows])


def statuses(db, status):
    return [title for (title,) in db.sql(f"select title from song_scores where status = '{status}' order by song_id")]


def test_check_proposes_a_change_only_where_the_evidence_favours_it(template):
    assert [row[:6] for row in template.check()] == [
        ("twin artists", "keep", "artist", "Copper Lanterns", "Wren Dale", None),
        ("twin artists", "join", "artist", "Ada Finch & The Reeds", "Ada Finch", None),
        ("folded artists", "part", "artist", "+Nine", "nine", None),
        ("numbered titles", "keep", "titles", None, None, "Otto"),
        ("one artist's year", "keep", "year", "1990", None, "Ada Finch"),
    ]


def test_the_list_is_loaded_as_a_spreadsheet_saves_it(db, tmp_path):
    before = shown(db), group_scores(db)
    rows = list(csv.reader(io.StringIO(run_cli("check", "--db", db.path, "--format", "csv").stdout)))
    assert "'+Nine" in rows[3]
    rows[1][1], rows[4][1] = "Join ", "exclude"
    with (tmp_path / "rulings.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([*rows, [""] * len(rows[0])])
    assert "Applied 5 rulings as load 2" in run_cli("load", "corrections", file.name, "--db", db.path).stderr
    changed = {"Copper Lanterns": "Wren Dale", "Ada Finch & The Reeds": "Ada Finch", "+Nine": "+Nine", "nine": "nine"}
    assert shown(db) == before[0] | changed
    assert statuses(db, "excluded") == ["70", "71", "72"]
    assert [row[3] for row in db.check()] == ["1991"]
    assert db.load_corrections(file.name).load_id is None
    db.remove(2)
    assert (shown(db), group_scores(db), statuses(db, "excluded")) == (*before, [])


def test_a_later_ruling_outranks_an_earlier_one_and_the_rules(db):
    db.load_corrections(
        rulings(("part", "artist", "Denny Roe", "Denny Roel"), ("join", None, "big wire", "Wire Again"))
    )
    assert [shown(db)[name] for name in ("denny roe", "Big Wire")] == ["denny roe", "Wire Again"]
    later = db.load_corrections(rulings(("part", "artist", "Wire Again", "Big Wire")))
    assert shown(db)["Big Wire"] == "Big Wire"
    db.remove(later.load_id)
    assert shown(db)["Big Wire"] == "Wire Again"


ON_NAMES = (
    ("join", "artist", "Wire Again", "Big Wire"),
    ("join", "album", "Ebb", "Tides", "wire again"),
    ("part", "album", "Ferry", "Ferry (Deluxe)"),
    ("join", "genre", "rap", "Hip-Hop"),
    ("part", "genre", "hip hop", "Hip-Hop"),
)


def test_albums_and_genres_are_joined_and_parted(db):
    assert db.load_corrections(rulings(*ON_NAMES)).applied == 5
    albums = db.sql("select artist, album, count(*) from song_scores where album is not null group by all")
    assert set(albums) == {
        ("Ada Finch", "Tides", 12),
        ("Ada Finch & The Reeds", "Ebb", 4),
        ("Big Wire", "Tides", 14),
        ("Denny Roel", "Ferry", 4),
        ("Denny Roel", "Ferry (Deluxe)", 3),
    }
    assert dict(db.sql("select genre, count(*) from song_genres group by 1")) == {
        "Hip-Hop": 16,
        "hip hop": 12,
        "Folk": 4,
    }
    assert [len(db.top("songs", genre=genre, limit=None)) for genre in ("rap", "hip hop")] == [12, 12]


@pytest.mark.parametrize(
    ("condition", "count"),
    [
        ("artist = 'denny roe'", 7),
        ("'Roel, Denny' = Artist", 7),
        ("artist <> 'wire again' and album = 'tides'", 12),
        ("artist in ('Wire Again', 'Otto', 'Nobody')", 17),
        ("artist in ['Wire Again']", 14),
        ("genre = 'rap'", 16 + 12),
        ("genre not in ('rap')", 0),
        ("song_id in (select song_id from songs where artist = 'denny roe')", 3),
    ],
)
def test_a_condition_finds_a_name_that_was_joined_to_another(db, condition, count):
    db.load_corrections(rulings(ON_NAMES[0], ON_NAMES[3]))
    with db.reading() as connection:
        assert len(songs_where(connection, condition)) == count


def test_a_joined_name_is_refused_where_it_could_mean_too_much(db, tmp_path):
    with pytest.raises(LnsdbError, match='"denny roe" is part of "Denny Roel"') as refusal:
        db.remove(where="artist = 'denny roe'")
    assert db.remove(where=str(refusal.value).partition("alone: ")[2]) == 3
    assert db.remove(where="artist = 'OTTO'") == 3
    db.load_corrections(rulings(ON_NAMES[0], ON_NAMES[1]))
    with pytest.raises(LnsdbError, match='"tides!" is part of "Tides"'):
        db.export(tmp_path / "release", where="album <> 'tides!'")


def test_an_excluded_song_counts_as_if_it_were_not_there(db, tmp_path):
    db.measure()
    db.compare("year = 1990", "artist = 'Big Wire'")
    db.load_corrections(rulings(("exclude", "song", "song 0", None, "ada finch"), ("exclude", *[None] * 4, 13)))
    without = lnsdb.connect(tmp_path / "without.duckdb")
    without.load_lyrics(collection().take([at for at in range(len(collection())) if at not in (0, 12)]))
    without.measure()
    assert group_scores(db) == group_scores(without)
    for query in (
        "from year_scores order by all",
        "from genre_scores order by all",
        "from calibration_inputs",
        "select count(*) from song_measures",
        "select count(*) from distinct_songs",
        "select stage, count from funnel where stage not in ('records', 'excluded')",
    ):
        assert list(db.sql(query)) == list(without.sql(query))
    assert not len(db.sql("from current_comparisons"))
    assert dict(db.sql("select stage, count from funnel"))["excluded"] == 2
    assert (db.explain(song_id=1).status, db.explain(song_id=1).lns) == ("excluded", None)
    db.load_corrections(rulings(("restore", *[None] * 4, 1)))
    assert statuses(db, "excluded") == ["Song 8"]


def test_rulings_survive_sync_and_reclean(db):
    db.load_corrections(rulings(*ON_NAMES, ("exclude", *[None] * 4, 2)))
    before = group_scores(db)
    rows = collection().to_pylist()[::-1]
    rows[-2]["title"] = "Renamed"
    db.sync(frame(rows), name="all")
    db.reclean()
    assert (statuses(db, "excluded"), group_scores(db)) == (["Renamed"], before)


def test_what_matches_nothing_is_reported(db):
    loaded = db.load_corrections(
        rulings(
            ("join", "artist", "Nobody Yet", "Otto"),
            ("exclude", "song", "Song 21", None, "Big Wire", 1),
            ("exclude", "song", "Song 99", None, "Ada Finch", 1),
            ("exclude", *[None] * 4, 999),
            (None, "artist", "Otto", "nine"),
        )
    )
    assert (loaded.applied, [row[0] for row in loaded.unmatched]) == (1, [1, 3, 4])
    assert statuses(db, "excluded") == ["Song 21"]
    db.load_lyrics(frame(songs("Nobody Yet", [80])))
    assert shown(db)["Nobody Yet"] == "Otto"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("merge", "artist", "Otto", "nine"), 'record 1: "merge" is no action'),
        (("join", "band", "Otto", "nine"), '"band" is no kind'),
        (("join", "artist", "Otto"), "takes two names"),
        (("exclude", "song", "Song 1"), "takes a song"),
        (("exclude", None, None, None, "Otto"), "takes a song"),
        (("join", "artist", "Otto", "Nobody"), "no ruling matches"),
    ],
)
def test_a_wrong_file_changes_nothing(db, row, message):
    with pytest.raises(LnsdbError, match=message):
        db.load_corrections(rulings(row))
    assert not len(db.sql("from corrections"))


@pytest.mark.parametrize("format", ["parquet", "csv"])
def test_rulings_travel_in_a_release(db, tmp_path, format):
    db.load_corrections(rulings(*ON_NAMES, ("part", "artist", "+Nine", "nine"), ("exclude", *[None] * 4, 2)))
    db.export(tmp_path / "release", format=format)
    back = lnsdb.connect(tmp_path / "back.duckdb")
    assert not back.load_release(tmp_path / "release").notes
    for view in ("song_scores", "album_scores", "genre_scores", "funnel"):
        query = f"select columns(lambda name: name <> 'lyric_id') from {view} order by all"
        assert list(back.sql(query)) == list(db.sql(query))
    back.load_corrections(rulings(("restore", *[None] * 4, 2)))
    assert back.explain(song_id=2).status == "scored"


def test_a_release_has_no_ruling_on_what_it_withholds(db, tmp_path):
    path = "/home/ada/music/otto.mp3"
    db.load_lyrics(frame(songs(path, [90])))
    private = ("join", "artist", path, "Otto"), ("exclude", *[None] * 4, 1)
    db.load_corrections(rulings(*private, ("join", "artist", "Wire Again", "Big Wire"), ON_NAMES[2]))
    db.export(tmp_path / "release", where="song_id > 1", omit="album")
    released = pq.read_table(tmp_path / "release" / "corrections.parquet").to_pylist()
    assert [tuple(row.values()) for row in released] == [("join", "artist", "Wire Again", "Big Wire", None, None)]


def test_a_song_may_be_named_by_an_artist_that_the_same_file_joins(db):
    [(title,)] = db.sql("select min(title) from song_scores where artist = 'Wire Again'").fetchall()
    loaded = db.load_corrections(
        rulings(("exclude", "song", title, None, "Big Wire"), ("join", "artist", "Wire Again", "Big Wire"))
    )
    assert (loaded.applied, statuses(db, "excluded")) == (2, [title])


def test_what_was_kept_is_not_doubted_again_in_a_release_nor_named_by_a_subset(db, tmp_path):
    kept = [row for row in db.check().dicts() if row["action"] == "keep"]
    kept.append({"action": "keep", "kind": "year", "name": "1990", "artist": "Ada Finch"})
    db.load_corrections(pa.Table.from_pylist(kept))
    copy = lnsdb.connect(tmp_path / "copy.duckdb")
    copy.load_release(db.export(tmp_path / "all").folder)
    assert copy.check().fetchall() == db.check().fetchall()
    assert len(copy.sql("from corrections where action = 'keep'")) == len(kept)
    part = db.export(tmp_path / "part", where="artist <> 'Wren Dale'", omit="year").folder
    released = pq.read_table(part / "corrections.parquet").to_pylist()
    assert [(row["kind"], row["artist"]) for row in released] == [("titles", "Otto")]


def test_a_sync_tells_of_the_rulings_that_go_with_its_songs(db):
    db.load_corrections(rulings(("exclude", *[None] * 4, 1)))
    rows = collection().to_pylist()
    assert not db.sync(frame(rows[:-1]), name="all").notes
    assert "Rulings go with 1 removed song." in db.sync(frame(rows[1:-1]), name="all").notes[0]
