import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from corpus import generated_songs

import lnsdb
from lnsdb.query import songs_where

CELLS = {
    "60s;pop": {"60s", "pop"},
    "Rock; Pop": {"rock", "pop"},
    "pop rock": {"poprock"},
    "pop/rock": {"poprock"},
    "pop;rock;POP": {"pop", "rock"},
    "['Hip-Hop', 'R&B']": {"hiphop", "rb"},
    '["hip hop"]': {"hiphop"},
    "Hip Hop/Rap": {"hiphop", "rap"},
    "RnB\\␀Soul": {"rb", "soul"},
    "R&amp;B | urban": {"rb", "urban"},
    "Singer/Songwriter": {"singersongwriter"},
    "Folk, World, & Country": {"folk", "world", "country"},
    "{rock'n'roll,\"Rock and Roll\"}": {"rockroll"},
    'c("urban", "southern hiphop")': {"urban", "southernhiphop"},
    "演歌、Électro": {"演歌", "electro"},
    "Unknown": set(),
    "N/A": set(),
    None: set(),
}


def songs_of(cells):
    return generated_songs()[: len(cells)].select(["id", "lyrics"]).append_column("genre", [list(cells)])


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    database = lnsdb.connect(tmp_path_factory.mktemp("genres") / "genres.duckdb")
    database.load_lyrics(songs_of(CELLS))
    return database


def test_cells_are_parted_and_folded(listed):
    expected = [(at, key) for at, keys in enumerate(CELLS.values(), 1) for key in sorted(keys)]
    assert listed.sql("select song_id, genre_key from song_genres order by all").fetchall() == expected
    shown = listed.sql("select genre from song_scores where song_id in (3, 5, 16) order by song_id").fetchall()
    assert shown == [("pop rock",), ("Pop;Rock",), (None,)]
    counts = {row["genre"]: row["lyrics"] for row in listed.top("genres", min_lyrics=3).dicts()}
    assert counts == {"Pop": 3, "RnB": 3, "Hip Hop": 3}


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("genre = 'pop'", lambda keys: "pop" in keys),
        ("'HIP-HOP' = Genre", lambda keys: "hiphop" in keys),
        ("lower(trim(\"genre\")) == 'r and b'", lambda keys: "rb" in keys),
        ("genre = 'rock, pop'", lambda keys: keys >= {"rock", "pop"}),
        ("genre = ''", lambda keys: False),
        ("genre <> 'pop'", lambda keys: keys and "pop" not in keys),
        ("not genre = 'pop'", lambda keys: keys and "pop" not in keys),
        ("coalesce(genre, '') != 'pop'", lambda keys: "pop" not in keys),
        ("genre is distinct from 'pop'", lambda keys: "pop" not in keys),
        ("genre is not distinct from 'pop'", lambda keys: "pop" in keys),
        ("genre is null", lambda keys: not keys),
        ("genre is not null", lambda keys: keys),
        ("genre in ('rap', 'soul')", lambda keys: keys & {"rap", "soul"}),
        ("genre in ['rap', 'soul']", lambda keys: keys & {"rap", "soul"}),
        ("genre = any(['rap', 'soul'])", lambda keys: keys & {"rap", "soul"}),
        ("genre in (select 'rap' union select 'soul')", lambda keys: keys & {"rap", "soul"}),
        ("genre not in ('rap', 'pop')", lambda keys: keys and not keys & {"rap", "pop"}),
        ("genre <> all(['rap', 'pop'])", lambda keys: keys and not keys & {"rap", "pop"}),
        ("genre <> any(['jazz', 'ska']) and genre is not null", lambda keys: keys),
        ("genre = all(['rap', 'pop'])", lambda keys: False),
        ("genre not in (select 'pop' where false)", lambda keys: keys),
        ("genre <> null", lambda keys: False),
        ("genre like 'po%'", lambda keys: keys & {"pop", "poprock"}),
        ("genre like 'p_p'", lambda keys: "pop" in keys),
        ("genre ilike '%hip hop%'", lambda keys: keys & {"hiphop", "southernhiphop"}),
        ("genre like '%r&b%'", lambda keys: "rb" in keys),
        ("genre like '%hip-hop/rap%'", lambda keys: "rap" in keys),
        ("genre not like '%rock%'", lambda keys: keys and not keys & {"rock", "poprock", "rockroll"}),
        ("genre not ilike 'POP'", lambda keys: keys and "pop" not in keys),
        ("genre = 'pop' and genre <> 'rock' or genre = 'electro'", lambda keys: keys & {"60s", "electro"}),
    ],
)
def test_a_condition_means_the_same_on_a_file_and_on_the_database(listed, condition, holds):
    expected = [at for at, keys in enumerate(CELLS.values(), 1) if holds(keys)]
    with listed.reading() as connection:
        assert sorted(songs_where(connection, condition)["song_id"].to_pylist()) == expected
    numbered = pa.table({"genre": list(CELLS), "lyrics": ["la " * at for at in range(1, len(CELLS) + 1)]})
    kept = lnsdb.clean_songs(numbered, where=condition)
    assert [len(lyric.split()) for lyric in kept] == expected


@pytest.mark.parametrize(
    ("cell", "genres"),
    [
        ("['pop' 'rock']", ["pop", "rock"]),
        ("[\"children's music\" 'pop'\n 'rock']", ["children's music", "pop", "rock"]),
        ("Rockin' 'n' Rollin", ["Rockin' 'n' Rollin"]),
        ("Pop\r\nRock", ["Pop", "Rock"]),
        ("Folk/Pop/Rock", ["Folk", "Pop", "Rock"]),
        ("J-Pop/Rock", ["J-Pop", "Rock"]),
        ("Alternative Pop/Rock, Singer/Songwriter", ["Alternative Pop/Rock", "Singer/Songwriter"]),
        ("Folk/Singer/Songwriter", ["Folk", "Singer-Songwriter"]),
        ("Alt. Rock/Indie", ["Alt. Rock", "Indie"]),
        ("www.example.com/rock", ["www.example.com/rock"]),
    ],
)
def test_each_way_of_writing_a_list_is_parted(listed, cell, genres):
    assert listed.sql("select genres_in(?)", [cell]).fetchone() == (genres,)


def test_plain_sql_stays_plain_and_a_split_cell_still_works(listed):
    assert len(listed.sql("from song_scores where genre = 'Pop'")) == 0
    with listed.reading() as connection:
        assert len(songs_where(connection, "'pop' in string_split(lower(genre), ';')")) == 3
        assert len(songs_where(connection, "song_id in (select song_id from song_genres where genre = 'pop')")) == 3


def test_genres_follow_a_removal_and_travel_in_a_release(db, tmp_path):
    db.load_lyrics(songs_of(["pop;Rock", "rock", "folk, pop", "folk"]))
    db.export(tmp_path / "release", where="genre = 'pop'")
    released = pq.read_table(tmp_path / "release" / "song_genres.parquet").to_pydict()
    assert released == {"song_id": [1, 1, 3, 3], "genre": ["Rock", "pop", "folk", "pop"]}
    db.remove(where="genre = 'pop'")
    assert db.sql("select song_id, genre from song_genres order by all").fetchall() == [(2, "rock"), (4, "folk")]


def test_no_piece_of_a_private_cell_gets_out(db, tmp_path):
    db.load_lyrics(songs_of(["/home/ann/rock, quillfeather/a.txt", "one line\nthen, quillfeather\nand more", "pop"]))
    db.report(tmp_path / "report.html")
    db.export(tmp_path / "release", format="csv")
    for path in (tmp_path / "report.html", tmp_path / "release" / "song_genres.csv"):
        assert "pop" in path.read_text("utf-8") and "quillfeather" not in path.read_text("utf-8")


def test_a_database_without_parted_genres_gains_them_when_opened(db):
    db.load_lyrics(songs_of(["pop;rock"]))
    db.sql("delete from genre_cells; drop table lnsdb_build", write=True)
    assert db.sql("select genre from genre_scores order by all").fetchall() == [("pop",), ("rock",)]
