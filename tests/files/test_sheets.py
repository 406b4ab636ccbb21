import sqlite3
from contextlib import closing

import openpyxl
import pytest

from lnsdb.errors import LnsdbError


def database(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


def test_a_beets_library(tmp_path, read):
    path = database(
        tmp_path / "library.blb",
        """create table albums (id, album); insert into albums values (1, 'Fen');
        create table items (id, path, title, track, artist, artists, albumartist, year, lyrics);
        insert into items values (1, cast('/a.mp3' as blob), 'Moss', 3, 'Ada', '', 'Various', 0, 'la');""",
    )
    [(artist, title, year, extra)] = read(path, "artist title year extra")
    assert (artist, title, year, extra["path"]) == ("Ada", "Moss", None, "/a.mp3")
    assert '"items"' in read.reader.notes[0]


def test_a_query_joins_tables_and_writes_nothing(tmp_path, read):
    path = database(
        tmp_path / "dump.sqlite3",
        """create table tracks (id, name, artist_name); insert into tracks values (1, 'Moss', 'Ada');
        create table lyrics (track_id, plain_lyrics, synced_lyrics);
        insert into lyrics values (1, 'la', 'x');""",
    )
    before = path.read_bytes()
    query = "select * from tracks join lyrics on track_id = id"
    assert read(path, "artist title lyrics", query=query) == [("Ada", "Moss", "la")]
    for query in ("delete from tracks", f"vacuum into '{tmp_path / 'copy'}'", "selec"):
        with pytest.raises(LnsdbError, match="Check query"):
            read(path, query=query)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_two_tables_of_lyrics_are_ambiguous(tmp_path, read):
    path = database(tmp_path / "a.db", "create table a as select 'x' lyrics; create table b as select 'y' lyrics;")
    with pytest.raises(LnsdbError, match=r'"a", "b".*table'):
        read(path)
    assert read(path, "lyrics", table="B") == ["y"]
    with pytest.raises(LnsdbError, match='no "c" among "a", "b"'):
        read(path, table="c")


def test_every_sheet_of_songs_is_read(tmp_path, read):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Collected in spring"])
    for name, rows in {
        "One": [["Lyrics"], [], ["Artist", "Title", "Lyrics"], ["Ada", 1979, "la"], [None, "Moss", "la_x000D_\nlo"]],
        "Two": [["title", "lyrics"], [], ["Fen", "lo"]],
    }.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook["One"].merge_cells("A4:A5")
    workbook.save(path := tmp_path / "a.xlsx")
    assert read(path, "position artist title lyrics extra") == [
        (1, "Ada", "1979", "la", {"sheet": "One"}),
        (2, "Ada", "Moss", "la\r\nlo", {"sheet": "One"}),
        (3, None, "Fen", "lo", {"sheet": "Two"}),
    ]
    assert read(path, "title", table="two") == ["Fen"]


def test_a_sheet_is_chosen_for_explaining_and_for_frequencies(db, tmp_path):
    book = openpyxl.Workbook()
    for name, count in [("first", 5), ("second", 9)]:
        sheet = book.create_sheet(name)
        sheet.append(["title", "lyrics", "word", "documents"])
        sheet.append([name, "rain", "rain", count])
    book.save(path := tmp_path / "two.xlsx")
    assert db.load_frequencies(path, table="second").documents == 9
    assert db.explain(path, table="second").title == "second"


def test_a_search_index_is_read_only_if_there_is_no_other_table(read, tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "songs.db", isolation_level=None)) as database:
        database.executescript(
            "create virtual table found using fts5(title, lyrics); insert into found values ('Moss', 'la')"
        )
        assert read(path, "title lyrics") == [("Moss", "la")]
        database.execute("create table songs as select 'Fen' as title, ? as lyrics", ["we row".encode("utf-16")])
        assert read(path, "title lyrics") == [("Fen", "we row")]
