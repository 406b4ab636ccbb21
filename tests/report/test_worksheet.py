import re

import pytest

from lnsdb.errors import LnsdbError

LYRIC = """[Verse 1]
My mother walks beside the river
A gossamer morning, cold and blue

We carry bread to the station, Johnny
My mother sings of gossamer (x2)
And <b>children</b> wave from every window & door
12Embed"""
HOSTILE = "<script>alert(1)</script>/../x"


@pytest.fixture
def class_db(db):
    rude = "Shit, my brother has a red car and a small dog\nHe can run and swim every day"
    songs = {"River": LYRIC, "Rude": rude, HOSTILE: f"{LYRIC[10:-8]} <img src=x home", "Blank": ""}
    db.load_lyrics(
        [{"artist": "<i>Us", "title": title, "lyrics": lyrics} for title, lyrics in songs.items()], prose=True
    )
    return db


def test_a_sheet_has_the_sung_lines_and_the_words_above_the_level(class_db):
    made = class_db.worksheet(title="river", level="b1")
    [sheet] = made.sheets
    assert [(line.number, line.starts_stanza) for line in sheet.lines] == [(n, n == 3) for n in range(1, 6)]
    assert [(hard.word, hard.level, hard.lines) for hard in sheet.hard_words] == [("gossamer", "C2", [2, 4])]
    assert re.findall("<mark>(.*?)</mark>", made.html) == ["gossamer"] * 2
    assert not re.search("Verse|Embed|x2", made.html.partition("<body>")[2])
    assert class_db.worksheet(title="River", level="B1", word_list=["gossamer"]).sheets[0].hard_words == []


def test_the_gaps_are_seeded_and_the_key_comes_last_and_fills_them(class_db):
    def answers(**options):
        return class_db.worksheet(song_id=1, gaps=3, **options).sheets[0].answers

    assert answers() == answers() and len({tuple(answers(seed=seed)) for seed in range(4)}) > 1
    made = class_db.worksheet(song_id=[1, 3], gaps=3)
    sheet = made.sheets[0]
    gapped = {(piece.gap, piece.text.lower()) for line in sheet.lines for piece in line.pieces if piece.gap}
    assert gapped == set(enumerate(sheet.answers, 1)) and len(gapped) == 3
    lyric = re.search('<ol class="lyric.*?</ol>', made.html, re.DOTALL)[0]
    assert not any(answer in lyric for answer in sheet.answers)
    assert re.findall('<section class="(.*?)"', made.html) == [*["gap-fill", "reading"] * 2, "key"]


@pytest.mark.parametrize("joint", [" ", ""])
def test_a_lyric_without_line_breaks_is_cut_at_its_capitals(db, joint):
    lines = ["We carry bread to the station at dawn", "And children wave from every window there"] * 2
    db.load_lyrics([{"lyrics": joint.join(lines)}])
    shown = db.worksheet(song_id=1).sheets[0].lines
    assert [" ".join(piece.text for piece in line.pieces) for line in shown] == lines


@pytest.mark.parametrize("end", ["home259Embed", "home6.7KEmbed", "home\n12Embed", "home 3Embed"])
def test_a_count_of_readers_is_not_printed(db, end):
    db.load_lyrics([{"lyrics": f"We carry bread to the station at dawn\nAnd 12 children walk {end}"}])
    last = db.worksheet(song_id=1).sheets[0].lines[-1]
    assert [piece.text + piece.after for piece in last.pieces] == ["And", "12", "children", "walk", "home"]


def test_a_gap_is_a_word_that_stands_alone_and_is_spelled_one_way(db):
    lines = ["My mother's in", "A mother is", "The river is", "A river-boat is", "We are walkin'", "I eat bread"]
    db.load_lyrics([{"lyrics": "\n".join(lines)}])
    assert db.worksheet(song_id=1, level="B2").sheets[0].answers == ["bread"]


def test_an_explicit_song_needs_leave(class_db):
    with pytest.raises(LnsdbError, match=r"is explicit.*allow_explicit"):
        class_db.worksheet(title="Rude")
    assert "Shit" in class_db.worksheet(title="Rude", allow_explicit=True).html
    for pick in ({"artist": "<i>Us"}, {"query": "brother"}):
        assert "Rude" not in [sheet.title for sheet in class_db.worksheet(**pick).sheets]


def test_files_hold_text_as_text_and_replace_nothing_unasked(class_db, tmp_path):
    files = class_db.worksheet(tmp_path / "Unit 4.1", song_id=[1, 3]).files
    assert [file.name for file in files] == ["1-river.html", "3-script-alert-1-script-x.html"]
    page = files[1].read_text("utf-8")
    assert "&lt;script&gt;" in page and not re.search("<script|<img|<i>", page)
    with pytest.raises(LnsdbError, match="already exists"):
        class_db.worksheet(files[0], song_id=3)
    assert class_db.worksheet(files[0], song_id=3, overwrite=True).html == files[0].read_text("utf-8") == page


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Choose songs with"),
        ({"title": "Blank"}, "no words to teach"),
        ({"title": "River", "year": 1990}, "named already"),
        ({"level": "B1", "year": 1990}, "no song to make"),
        ({"level": "B1", "limit": 201}, "at most 200"),
        ({"title": "River", "path": "sheet.pdf"}, "end the name with .html"),
    ],
)
def test_mistakes_are_named(class_db, options, message):
    with pytest.raises(LnsdbError, match=message):
        class_db.worksheet(**options)
