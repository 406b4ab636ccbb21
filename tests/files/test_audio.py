"""A music library that is encoded and tagged here, by other libraries than the one that reads it."""

import av
import mutagen
import numpy as np
import pytest
from mutagen import id3

from lnsdb.errors import LnsdbError

CODECS = {".mp3": "mp3", ".flac": "flac", ".m4a": "aac", ".ogg": "libopus"}
ATOMS = {"artist": "©ART", "title": "©nam", "album": "©alb", "date": "©day", "genre": "©gen", "lyrics": "©lyr"}
FRAMES = {
    "artist": id3.TPE1,
    "title": id3.TIT2,
    "album": id3.TALB,
    "date": id3.TDRC,
    "genre": id3.TCON,
    "lyrics": id3.USLT,
}


def record(path, **tags):
    """A moment of silence."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as container:
        stream = container.add_stream(CODECS[path.suffix], rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 9600), np.int16), format="s16", layout="mono")
        frame.sample_rate = 48_000
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return tag(path, **tags)


def tag(path, **tags):
    audio = mutagen.File(path)
    for name, value in tags.items():
        if path.suffix == ".mp3":
            audio.tags.add(FRAMES[name](encoding=3, text=value))
        else:
            audio[ATOMS[name] if path.suffix == ".m4a" else name] = value
    audio.save()
    return path


@pytest.fixture
def library(tmp_path):
    for number, extension in enumerate(CODECS, 1):
        names = {"artist": ["Zoë", "Bo"], "title": f"Moss {number}", "album": "Fen", "date": "2011-05-03"}
        record(
            tmp_path / f"music/0{number}{extension}", **names, genre=["Folk", "Pop"], lyrics=f"we row {'on ' * number}"
        )
    return tmp_path / "music"


def test_a_library_loads_with_its_names(library, read):
    assert read(library, "artist title album year genre lyrics") == [
        ("Zoë; Bo", f"Moss {number}", "Fen", 2011, "Folk; Pop", f"we row {'on ' * number}") for number in (1, 2, 3, 4)
    ]


def test_a_sidecar_is_the_same_song_however_it_is_named(library, save, read):
    sidecar = save("music/01.LRC", "[ti:Other]\n[00:01.00]we sail")
    save("music/01.txt", "we swim")
    song = ("Moss 1", "[ti:Other]\n[00:01.00]we sail")
    assert read(library, "title lyrics")[0] == song
    assert len(read(library)) == 4
    for sources in ([sidecar], [library / "01.mp3"], [sidecar, library / "01.mp3"]):
        assert read(sources, "title lyrics") == [song]
        assert [file.path for file in read.reader.files] == [str(library / "01.mp3")]


def test_a_sidecar_without_words_leaves_the_tag(library, save, read):
    save("music/01.lrc", "[ti:Moss]\n[00:00.00]\n")
    assert read(library, "lyrics")[0] == "we row on "


def test_a_sidecar_may_name_its_language(library, save, read):
    save("music/01.en-GB.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nwe sail\n")
    songs = read(library, "title lyrics")
    assert (len(songs), songs[0]) == (4, ("Moss 1", "we sail"))


def test_a_neighbour_that_is_not_one_lyric_is_read_by_itself(library, save, read):
    path = save("music/01.txt", "[Song 1: Reed]\nla\n[Song 2: Peat]\nlo")
    assert read(library, "title")[:3] == ["Moss 1", "Reed", "Peat"]
    assert read(path, "title") == ["Reed", "Peat"]


def test_audio_without_tags(tmp_path, save, read):
    assert read(record(tmp_path / "Ada - Moss.flac"), "artist title lyrics") == [("Ada", "Moss", "")]
    with pytest.raises(LnsdbError, match="tags cannot be read"):
        read(save("Fen.flac", "no audio at all, but long enough"))
    assert read(save("Fen.txt", "la"), "title lyrics") == [("Fen", "la")]


def test_edited_tags_and_sidecars_correct_the_same_songs(db, library, save):
    save("music/04.lrc", "[00:01.00]we sail")
    db.sync(library)
    assert db.sync(library).load_id is None
    tag(library / "01.mp3", title="Reed", lyrics="we dig")
    tag(library / "02.flac", artist="Cy")
    save("music/03.txt", "we hum")
    save("music/04.lrc", "[00:01.00]we sail home")
    done = db.sync(library)
    assert (done.added, done.changed, done.removed) == (0, 4, 0)

    (library / "01.mp3").rename(library / "05.mp3")
    (library / "02.flac").unlink()
    (library / "03.txt").unlink()
    done = db.sync(library)
    assert (done.added, done.changed, done.removed) == (0, 1, 1)
    songs = db.sql("select song_id, title, audio_path from song_scores join song_paths using (song_id) order by all")
    paths = {1: ("Reed", "05.mp3"), 3: ("Moss 3", "03.m4a"), 4: ("Moss 4", "04.ogg")}
    assert songs.fetchall() == [(song_id, title, str(library / name)) for song_id, (title, name) in paths.items()]


def test_a_lyric_stays_one_song_when_its_audio_comes_and_goes(db, save):
    sidecar = save("music/a.lrc", "[00:01.00]we sail")
    db.sync(sidecar.parent)
    audio = record(sidecar.with_suffix(".mp3"), title="Moss")
    db.sync(sidecar.parent)
    assert db.sql("select song_id, path, audio_path from song_paths").fetchall() == [(1, str(audio), str(audio))]
    audio.unlink()
    db.sync(sidecar.parent)
    assert db.sql("select song_id, path, audio_path from song_paths").fetchall() == [(1, str(sidecar), None)]


def test_paths_stay_out_of_a_release_and_a_report(sample_db, library, tmp_path):
    sample_db.load_lyrics(library)
    sample_db.export(tmp_path / "out", format="csv")
    sample_db.report(tmp_path / "out/report.html")
    assert not [path for path in (tmp_path / "out").rglob("*.*") if b"01.mp3" in path.read_bytes()]


@pytest.mark.parametrize(
    "note",
    ["Ripped with Finchrip\nBitrate: 320\nhttps://example.org/fen", "We made this one in a barn. Thanks to everyone."],
)
def test_a_note_beside_an_audio_file_leaves_the_tag(note, library, save, read):
    save("music/01.txt", note)
    save("music/02.txt", "We row on, on.")
    assert read(library, "lyrics") == ["we row on ", "We row on, on.", "we row on on on ", "we row on on on on "]


@pytest.mark.parametrize("between", [" ", ".\n"])
def test_a_few_words_in_a_tag_do_not_make_a_note_of_a_lyric(between, library, save, read):
    lines = [
        "Herons wade along the cold grey water",
        "Every lantern leans into a rising wind",
        "Nobody counts their paper boats tonight",
        "Moss has grown across my father's oar",
        "So let that ferry sleep until it thaws",
    ]
    save("music/01.txt", lyric := between.join(lines))
    assert read(library, "lyrics")[0] == lyric


WHOLE = """The ferry leans against the pier
Its rusty windows full of gulls
I mailed my keys away from here
And fell asleep among the hulls
So wake me when we reach some shore"""


@pytest.mark.parametrize(
    ("tags", "files"),
    [
        ({"lyrics": "Lyrics not found", "unsyncedlyrics": WHOLE}, {}),
        ({"lyrics": ["www.site.example", WHOLE]}, {}),
        ({"lyrics": WHOLE.splitlines()}, {}),
        ({"lyrics": WHOLE}, {"a.txt": "Lyrics not available"}),
        ({}, {"a.txt": WHOLE, "a.lrc": "[00:00.00]Lyrics not found"}),
    ],
)
def test_no_placeholder_beats_a_whole_lyric(tags, files, read, save, tmp_path):
    record(tmp_path / "music/a.flac", **tags)
    for name, text in files.items():
        save(f"music/{name}", text)
    assert read(tmp_path / "music", "lyrics") == [WHOLE]


@pytest.mark.parametrize("lyric", ["row on\nrow on\nrow home\n" * 5 + "row on", "我们划船\n" * 7 + "回家"])
@pytest.mark.parametrize("tag_has_it", [True, False])
def test_a_lyric_of_few_words_is_no_placeholder(lyric, tag_has_it, read, save, tmp_path):
    record(tmp_path / "music/a.flac", lyrics=lyric if tag_has_it else WHOLE)
    save("music/a.txt", "Lyrics not found" if tag_has_it else lyric)
    assert read(tmp_path / "music", "lyrics") == [lyric]
