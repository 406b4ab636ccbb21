import json

import pytest

from lnsdb.errors import LnsdbError
from lnsdb.files.readers import decoding

MOSS = {"title": "Moss", "lyrics": "la\nla"}
NOTES = {"description": {"plain": "a\nb"}, "annotation": {"range": {"content": "Ada"}}}


@pytest.mark.parametrize(
    ("document", "artist", "album"),
    [
        (MOSS, None, None),
        ([[MOSS]], None, None),
        ({"Moss": "la\nla"}, None, None),
        ({"17": MOSS}, None, None),
        ({"Body": MOSS}, None, None),
        ({"Album": MOSS}, None, None),
        ({"name": "Moss", "plainLyrics": "la\nla", "syncedLyrics": "[0:01]la\n[0:02]la"}, None, None),
        ({"title": "Moss", "lines": [{"time": 1, "text": "la"}, {"time": 2, "text": "la"}]}, None, None),
        ({"lyrics": [MOSS]}, None, None),
        ({"response": {"hits": [MOSS], "page": 1}}, None, None),
        ({"Ada": [MOSS]}, None, None),
        ({"artist": "Ada", "songs": [MOSS]}, "Ada", None),
        ({"artists": [{"name": "Ada", "albums": [{"title": "Fen", "songs": [MOSS]}]}]}, "Ada", "Fen"),
        ([{"track": {"name": "Moss", "artists": [{"name": "Ada"}]}, "lyrics": ["la", "la"]}], "Ada", None),
        ({"title": "Moss", "lyrics": [{"time": 1, "text": "la"}, {"time": 2, "text": "la"}]}, None, None),
        # LyricsGenius: a song, an artist and an album.
        (MOSS | NOTES | {"primary_artist": {"name": "Ada"}, "album": {"name": "Fen"}}, "Ada", "Fen"),
        (NOTES | {"api_path": "/artists/1", "name": "Ada", "songs": [MOSS]}, "Ada", None),
        (
            NOTES
            | {
                "api_path": "/albums/1",
                "name": "Fen",
                "artist": {"name": "Ada"},
                "tracks": [{"number": 1, "song": MOSS}],
            },
            "Ada",
            "Fen",
        ),
    ],
)
def test_shapes(document, artist, album, save, read):
    songs = read(save("a.json", json.dumps(document, indent=1)), "artist album title lyrics")
    assert songs == [(artist, album, "Moss", "la\nla")]


@pytest.mark.parametrize("wrap", [list, lambda songs: {"songs": songs}, lambda songs: dict(enumerate(songs))])
def test_a_song_without_lyrics_is_a_record(wrap, save, read):
    assert read(save("a.json", json.dumps(wrap([{"title": "Fen"}, MOSS]))), "title") == ["Fen", "Moss"]


def test_a_title_may_look_like_a_header(save, read):
    titles = ["Body", "Name", "Moss"]
    assert read(save("a.json", json.dumps(dict.fromkeys(titles, "la\nla"))), "title") == titles


def test_a_field_inside_an_object_can_be_named(save, read):
    path = save("a.json", '[{"page": {"sung": "la"}}]')
    assert read(path, "lyrics", columns={"lyrics": "page.sung"}) == ["la"]


@pytest.mark.parametrize("block", [100, 1 << 20])
def test_arrays_and_lines_agree_whatever_the_block(block, save, read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", block)
    songs = [{"id": 10**20 + n, "lyrics": "é\n" * n, "x": [n, {"y": None}] if n % 2 else True} for n in range(9)]
    songs += [{"id": "k", "late": 1.5}, {"lyrics": "half \ud83d"}]
    from_lines = read(save("a.jsonl", "\r\n\n".join(map(json.dumps, songs))))
    assert from_lines == read(save("a.json", json.dumps(songs, indent=1)))
    assert [song["external_id"] for song in from_lines[-3:]] == [str(10**20 + 8), "k", None]
    assert from_lines[1]["extra"] == {"x": '[1,{"y":null}]'}


@pytest.mark.parametrize("block", [100, 1 << 20])
@pytest.mark.parametrize(
    "text",
    [
        '{"lyrics": "la"}\n' * 30 + '{"lyrics": la}\n{"lyrics": "la"}\n',
        '{"lyrics": "la"}\n' * 30 + '{"lyrics": "la',
        '{"lyrics": "la"}\n' * 30 + "12\n",
        "[" + '{"lyrics": "la"},\n' * 30 + '{"lyrics": "la"}',
        "[" + '{"lyrics": "la"},\n' * 30 + '{"lyrics": "la"} {}]',
    ],
)
def test_faults_are_named_by_line(text, block, save, read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", block)
    with pytest.raises(LnsdbError, match=r"a\.json, line 31: "):
        read(save("a.json", text))


def test_endless_nesting_and_endless_keys_are_refused(save, read):
    with pytest.raises(LnsdbError, match=r"a\.json"):
        read(save("a.json", "[" * 100_000))
    with pytest.raises(LnsdbError, match="over 2,000 columns"):
        read(save("b.jsonl", "".join(f'{{"lyrics": "la", "k{n}": 1}}\n' for n in range(5000))))


def test_a_key_that_comes_late_is_a_column(save, read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 64)
    path = save("a.jsonl", '{"title": "Fen"}\n' * 20 + '{"title": "Moss", "lyrics": "la", "style": "pop"}\n')
    assert read(path, "lyrics genre", columns={"genre": "style"}) == [(None, None)] * 20 + [("la", "pop")]
    path = save("b.jsonl", '{"lyrics": "la"}\n' * 20 + '{"lyrics": "lo", "views": 5}\n')
    assert read(path, "lyrics", where="views > 1") == ["lo"]
    with pytest.raises(LnsdbError, match='no column "veiws"'):
        read(path, where="veiws > 1")


def test_lyrics_under_another_key(save, read):
    songs = [{"plainLyrics": None, "syncedLyrics": "[0:01]la"}, {"plainLyrics": "lo"}, {"text": "li"}]
    assert read(save("a.json", json.dumps(songs)), "lyrics") == ["[0:01]la", "lo", None]
    assert "columns={'lyrics': 'text'}" in read.reader.notes[0]


def test_musixmatchs_timed_lines_are_one_song(save, read):
    sung = ["we row the boat", "we sail to the fen", "", "we swim back home"]
    lines = [{"text": line, "time": {"minutes": 0, "seconds": at, "total": at + 0.5}} for at, line in enumerate(sung)]
    assert read(save("Ada - Moss.json", json.dumps(lines)), "artist title lyrics") == [("Ada", "Moss", "\n".join(sung))]


TITLES = ["Down by the Fen", "Paper Boats at Night", "The Last Ferry Home"]


@pytest.mark.parametrize("listed", [TITLES, {"Low Tide": TITLES}, {"Track list": [title.lower() for title in TITLES]}])
def test_a_list_of_titles_is_no_song(listed, tmp_path, save, read):
    save("titles.json", json.dumps(listed))
    save("Moss.txt", "la")
    assert read(tmp_path, "title") == ["Moss"]


@pytest.mark.parametrize(
    ("key", "lines"),
    [
        ("Moss", ["WE ROW THE BOAT", "WE SAIL TO THE FEN", "WE SWIM BACK HOME"]),
        ("Moss", ["우리는 배를 젓는다", "우리는 늪으로 간다", "우리는 집에 온다"]),
        ("Subtitles", ["we row the boat", "we sail to the fen", "we swim back home"]),
    ],
)
def test_short_lines_that_are_not_in_title_case_are_a_song(key, lines, save, read):
    assert read(save("a.json", json.dumps({key: lines})), "lyrics") == ["\n".join(lines)]


@pytest.mark.parametrize(
    "document",
    [
        {"artist": "Ada", "album": "Fen", "text": "A folk singer from the north", "songs": [MOSS]},
        {"artist": "Ada", "content": "All her songs", "albums": [{"title": "Fen", "tracks": [MOSS]}]},
        {"Artist": "Ada", "Album": "Fen", "Songs": [MOSS]},
        {"artist_name": "Ada", "album name": "Fen", "date": "2026-05-01", "songs": [MOSS]},
        {"artist": "Ada", "album": "Fen", "songs": [MOSS | {"artist": None}]},
        {"Artist": "Ada", "albums": [{"name": "Fen", "album_artist": "Various Artists", "tracks": [MOSS]}]},
        {"artists": [{"name": "Ada", "singer": "Jo", "Album": "Fen", "songs": [MOSS | {"Album": None}]}]},
        [
            {
                "artist": "Ada",
                "album": "Fen",
                "title": "Moss",
                "text": "la\nla",
                "albums": [{"name": "LP", "text": "Good"}],
            }
        ],
        {"artist": "Bo", "songs": [MOSS | {"artist": "Ada", "album": "Fen"}]},
    ],
)
def test_songs_take_their_parents_names_and_no_more(document, read, save):
    songs = read(save("a.json", json.dumps(document)), "artist album title year lyrics")
    assert songs == [("Ada", "Fen", "Moss", None, "la\nla")]


@pytest.mark.parametrize(
    "lyrics",
    [
        [{"name": "Verse 1", "text": "we row\nwe rest"}, {"name": "Chorus", "lines": ["la", "lo"]}],
        [{"name": "Verse 1", "content": "we row\nwe rest\nla\nlo"}],
        [["we row", "we rest"], ["la", "lo"]],
    ],
)
def test_a_lyric_in_sections_is_one_song(lyrics, read, save):
    file = save("a.json", json.dumps([{"title": "Moss", "lyrics": lyrics}]))
    assert read(file, "title lyrics") == [("Moss", "we row\nwe rest\nla\nlo")]


def test_an_album_may_open_with_an_intro(read, save):
    document = {"title": "Fen", "lyrics": [MOSS | {"title": title} for title in ("Intro", "Moss", "Outro")]}
    assert read(save("a.json", json.dumps(document)), "title") == ["Intro", "Moss", "Outro"]


@pytest.mark.parametrize(("index", "extra"), [(["Moss"], {"key": "Moss"}), ([0], {})])
def test_a_split_frame_keeps_an_index_of_its_own(index, extra, read, save):
    document = {"columns": ["lyrics"], "index": index, "data": [["la"]]}
    assert read(save("a.json", json.dumps(document)), "extra") == [extra]
