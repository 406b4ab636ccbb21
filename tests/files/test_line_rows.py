import json
import random

import pandas as pd
import pyarrow as pa
import pytest

import lnsdb
from lnsdb.errors import LnsdbError

LINES = ["we row the boat", "over the grey water", "and home by night", "under a thin moon"]
LYRIC = "\n".join(LINES)


def rows_of(titles, lines=LINES):
    return [{"title": t, "line_number": n, "text": line} for t in titles for n, line in enumerate(lines, 1)]


def test_shuffled_lines_across_batches_make_the_songs_that_a_loop_makes(read):
    rows = [{"title": f"Moss {n % 997}", "line_number": n // 997, "text": f"we row {n}"} for n in range(30_000)]
    random.Random(1).shuffle(rows)
    songs = {row["title"]: [] for row in rows}
    for row in sorted(rows, key=lambda row: row["line_number"]):
        songs[row["title"]].append(row["text"])
    assert read(pa.Table.from_pylist(rows), "title lyrics") == [
        (title, "\n".join(each)) for title, each in songs.items()
    ]


def test_a_song_keeps_its_own_id_and_the_cells_that_its_lines_share(save, read):
    rows = [
        {"id": at, "song_id": row["title"][0], "singer": "AB"[at % 2], "plays": 7, "mood": at % 3} | row
        for at, row in enumerate(rows_of(["Moss", "Fen"]))
    ]
    found = read(save("a.json", json.dumps(rows)), "external_id artist title lyrics extra")
    assert found == [("M", "A", "Moss", LYRIC, {"plays": "7"}), ("F", "A", "Fen", LYRIC, {"plays": "7"})]


def test_numbers_that_start_again_in_each_verse_leave_the_order_alone(read):
    rows = [row | {"line_number": at % 2} for at, row in enumerate(rows_of(["Moss"]))]
    assert read(pa.Table.from_pylist(rows), "lyrics") == [LYRIC]


@pytest.mark.parametrize(
    "document",
    [
        {"Moss": LINES},
        {"Moss": [{"lyric": line} for line in [*LINES, None]]},
        [{"start": f"{at}e1", "text": line} for at, line in enumerate(LINES)],
        {"Moss": [{"line": line, "at": at} for at, line in enumerate(LINES)]},
        {"title": "Moss", "lyrics": [{"line": line, "time": at} for at, line in enumerate(LINES)]},
        [{"song": "Moss", "lyric": line} for line in LINES],
        [{"start": f"0:0{at}.5", "text": line} for at, line in enumerate(LINES)],
    ],
)
def test_an_item_for_each_line(document, save, read):
    assert read(save("Moss.json", json.dumps(document)), "title lyrics") == [("Moss", LYRIC)]


def test_short_songs_stay_songs(read):
    table = pa.table({"artist": list("ABCD"), "title": ["Moss"] * 4, "lyrics": LINES})
    assert read(table, "lyrics") == LINES
    assert not read.reader.notes


@pytest.mark.parametrize(
    "columns",
    [
        {"title": ["Moss"] * 4, "time": ["3:01", "2:40", "4:00", "4:10"]},
        {"title": ["Moss"] * 4, "timestamp": [1, 2, 3, 4]},
        {"title": ["Moss"] * 4, "section": ["Morning", "Evening", "Advent", "Easter"]},
        {"title": ["Moss"] * 4, "singer": list("ABCD"), "section": [1, 2, 3, 4]},
        {"title": ["Moss"] * 4, "year": [1990, 2000, 2010, 2020], "section": [1, 2, 3, 4]},
        {"title": ["", "", None, "Moss"], "section": [1, 2, 3, 4]},
    ],
)
def test_whole_songs_of_one_title_stay_apart(columns, read):
    lyrics = [f"{line}\n{LYRIC}" for line in LINES]
    assert read(pa.table(columns | {"lyrics": lyrics}), "lyrics") == lyrics


def test_names_may_stand_beside_the_first_line_alone(save, read):
    rows = [f"{',' if at else names},{line}" for names in ("Ada,Moss", "Bo,Fen") for at, line in enumerate(LINES)]
    path = save("a.csv", "\n".join(["artist,title,lyrics", *rows]))
    assert read(path, "artist title lyrics") == [("Ada", "Moss", LYRIC), ("Bo", "Fen", LYRIC)]


def test_verses_are_joined(read):
    table = pa.table({"title": ["Moss"] * 3, "section": ["Verse 1", "Chorus", "Verse 2"]})
    assert len(read(table.append_column("lyrics", [[f"{line}\n{LYRIC}" for line in LINES[:3]]]))) == 1


@pytest.mark.parametrize("header", ["artist", "singer"])
def test_a_duet_is_one_song_and_a_cover_another(header, read):
    duet = [row | {header: "AB"[at % 2]} for at, row in enumerate(rows_of(["Moss"]))]
    assert read(pa.Table.from_pylist(duet), "lyrics") == [LYRIC]
    covers = [row | {header: name} for row in rows_of(["Moss"]) for name in "AB"]
    assert read(pa.Table.from_pylist(covers), "artist lyrics") == [("A", LYRIC), ("B", LYRIC)]


def test_a_doubt_is_told_and_the_user_settles_it(read):
    table = pa.table({"title": ["Moss", "Moss", "Fen", "Fen"], "lyrics": LINES})
    assert len(read(table)) == 4
    assert "{'line': 'lyrics'}" in read.reader.notes[0]
    assert read(table, "title", columns={"line": "lyrics"}) == ["Moss", "Fen"]
    assert len(read(pa.Table.from_pylist(rows_of(["Moss"])), columns={"line": ""})) == 4


def test_joined_lines_have_the_limit_of_a_lyric(read):
    with pytest.raises(LnsdbError, match="over the limit"):
        read(pa.Table.from_pylist(rows_of(["Moss"], [f"we row the boat {n}" for n in range(80_000)])))


def test_an_edited_or_appended_line_corrects_its_song(db, save):
    rows = rows_of(["Moss", "Fen", "Reed"])
    db.sync(save("a.json", json.dumps(rows)))
    rows[5]["text"] = "over the green water"
    done = db.sync(save("a.json", json.dumps([*rows, {"title": "Moss", "line_number": 5, "text": "a last line"}])))
    assert (done.added, done.changed, done.removed) == (0, 2, 0)
    assert db.sql("select lyrics from song_texts where song_id = 1").fetchall() == [(f"{LYRIC}\na last line",)]


def test_a_score_has_the_index_of_its_songs_first_line():
    frame = pd.DataFrame(rows_of(["Moss", "Fen"]), index=list("abcdefgh"))
    assert lnsdb.score_songs(frame).df()["title"].to_dict() == {"a": "Moss", "e": "Fen"}
