import io
import os
import subprocess
import sys

import pytest

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.songs import SongReader


@pytest.mark.parametrize(
    ("name", "artist", "title"),
    [
        ("Moss.txt", None, "Moss"),
        ("Mr. Moss", None, "Mr. Moss"),
        ("S.O.S", None, "S.O.S"),
        ("...And Moss.txt", None, "...And Moss"),
        ("ada-moss.txt", None, "ada-moss"),
        ("Ada - Moss - Live [2].lrc", "Ada", "Moss - Live [2]"),
        ("Zoe\u0308 – Moss.TXT", "Zoë", "Moss"),
        ("Ada_Fen_-_Wet_Moss.txt", "Ada Fen", "Wet Moss"),
        ("03 - Moss.txt", None, "Moss"),
        ("1-03 Moss.txt", None, "Moss"),
        ("12. Ada - Moss.txt", "Ada", "Moss"),
        ("Ada - Fen - 03 - Moss.txt", "Ada", "Moss"),
        ("Ada - Moss.txt.txt", "Ada", "Moss"),
        ("40 Herons - 1979.txt", "40 Herons", "1979"),
        ("Moss - Remastered 2011.txt", None, "Moss - Remastered 2011"),
    ],
)
def test_names_from_a_file_name(name, artist, title, save, read):
    assert read(save(name, "la").parent, "artist title") == [(artist, title)]


def test_tags_beat_the_file_name_and_a_pattern_beats_both(save, read):
    path = save("Cy/Bo - Fen.lrc", "[ar: Ada ]\r\n[ti:Moss [Live]][al:]\r\n[00:01.00]la")
    assert read(path, "artist title album") == [("Ada", "Moss [Live]", None)]
    assert read(path, "artist title", pattern="{artist}/*") == [("Cy", "Moss [Live]")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding, save, read):
    assert read(save("a.txt", "it’s a café\r\n".encode(encoding)), "lyrics") == ["it’s a café\r\n"]


def test_a_folder_is_an_artist_only_by_a_pattern(tmp_path, save, read):
    save("A/Ada/1999 Fen/Moss", "la")
    save("stray.txt", "la")
    assert read(tmp_path, "artist") == [None, None]
    assert "pattern" in read.reader.notes[0]
    assert read(tmp_path, "artist year album title extra", pattern="{letter}/{artist}/{year} {album}/{title}.txt") == [
        (None, None, None, "stray", {}),
        ("Ada", 1999, "Fen", "Moss", {"letter": "A"}),
    ]
    assert "do not match" in read.reader.notes[0]
    assert read(tmp_path, "album", pattern="{album}/{title}") == [None, "1999 Fen"]
    assert read(tmp_path / "A/Ada/1999 Fen", "artist", pattern="{artist}/{}/{title}") == ["Ada"]
    for pattern in ("{artist} by {title}", "artist/title", "{artist/{title}"):
        with pytest.raises(LnsdbError, match="pattern"):
            read(tmp_path, pattern=pattern)


def test_a_pattern_fills_what_a_table_lacks(save, read):
    path = save("Ada.csv", "title,lyrics\nMoss,la\n")
    assert read(path, "artist title", pattern="{artist}.csv") == [("Ada", "Moss")]


def test_every_file_is_read_or_passed_over(tmp_path, save, read):
    others = {
        ".DS_Store": "x",
        "README.md": "x",
        "LICENSE": "x",
        "cover.jpg": "x",
        "program": bytes(range(256)),
        "Thumbs.db": "x" * 200,
        "chart.csv": "rank,artist\n1,Ada\n",
        "package.json": '{"name": "x", "scripts": {"a": "b"}}',
        "links.json": '["https://example.org/a", "https://example.org/b"]',
    }
    songs = {"a.txt": "", "b.csv": "lyrics\nla\n", "c.csv": "lyrics\nlo\n", "d/License to Hum.txt": "Name, date"}
    for name, content in (others | songs).items():
        save(name, content)
    (tmp_path / "d/loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "pipe")
    found = read([tmp_path, tmp_path / "a.txt"], "source position lyrics")
    assert found == [(0, 1, ""), (1, 1, "la"), (2, 1, "lo"), (3, 1, "Name, date")]
    assert [file.path for file in read.reader.files] == [str(tmp_path / name) for name in songs]
    passed_over = {path for path, _ in read.reader.passed_over}
    assert passed_over == {str(tmp_path / name) for name in [*others, "gone.txt", "pipe"]}


@pytest.mark.parametrize(("extension", "content"), [("txt", "la"), ("json", '{"lyrics": "la"}')])
def test_small_files_share_a_batch(extension, content, tmp_path, save):
    for number in range(30):
        save(f"{number}.{extension}", content)
    assert [batch.num_rows for batch in SongReader([tmp_path])] == [30]


def test_standard_input_is_one_lyric_and_imports_little():
    script = """
import sys
from lnsdb.files import SongReader
[batch] = reader = SongReader(["-"])
slow = {"sqlglot", "pyarrow.parquet"} & set(sys.modules)
print(batch["lyrics"][0], batch["title"][0], reader.files[0].path, slow)
"""
    result = subprocess.run([sys.executable, "-c", script], input="la, lo", text=True, capture_output=True)
    assert result.stdout == "la, lo None - set()\n"


def test_a_table_on_standard_input_is_not_scored_as_one_lyric(read, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"artist,lyrics\nAda,la\n")))
    with pytest.raises(LnsdbError, match="standard input: a table"):
        read("-")
    monkeypatch.setattr(sys, "stdin", None)
    assert read("-", "lyrics") == [""]


def test_a_number_that_may_be_a_band_is_noted(save, read):
    path = save("417 - Moss.txt", "la")
    assert read(path, "artist title") == [(None, "Moss")]
    assert "'{artist} - {title}'" in read.reader.notes[0]
    assert read(path, "artist title", pattern="{artist} - {title}") == [("417", "Moss")]
    assert not read.reader.notes


def test_a_file_is_read_once_by_whichever_links_it_is_reached(tmp_path, save, read):
    path = save("songs/Moss.txt", "la")
    (tmp_path / "songs/Favourite.txt").symlink_to(path)
    (tmp_path / "again").symlink_to(path.parent)
    assert read([path.parent, tmp_path / "again/Moss.txt"], "title") == ["Moss"]
    assert len(read.reader.passed_over) == 2


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.xml", "<songs><song>la</song></songs>", "does not read"),
        ("train.txt", "# words\n%la,lo\nTRZZZZZ000A000A000,17,1:6,2:4\n", "does not read"),
        ("a.csv", "version https://git-lfs.github.com/spec/v1\nsize 12\n", "git lfs pull"),
    ],
)
def test_what_is_neither_a_lyric_nor_a_table_is_refused(name, text, cause, save, read):
    with pytest.raises(LnsdbError, match=cause):
        read(save(name, text))


@pytest.mark.parametrize(
    ("names", "artist"),
    [(["311 - Fen", "311 - Moss"], "311"), (["311 - Fen", "417 - Moss"], None), (["1999 - Fen", "1999 - Moss"], None)],
)
def test_a_number_that_several_titles_share_is_their_artist(names, artist, tmp_path, save, read):
    for name in names:
        save(f"{name}.txt", "la")
    assert read(tmp_path, "artist title") == [(artist, "Fen"), (artist, "Moss")]


def test_one_songs_files_do_not_share_a_number_with_each_other(tmp_path, save, read):
    for name in "311 - Moss.txt", "311 - Moss.en.txt":
        save(name, "la")
    assert read(tmp_path, "artist") == [None, None]
