import wave

import pytest
from typer.testing import CliRunner

from lnsdb.cli.main import app
from lnsdb.errors import LnsdbError

LYRIC = "The ferry leans against the pier, its rusty windows full of gulls, and I am far away"
OTHER = "My mother and father walk to the school, and we like the blue water and the big green tree"


@pytest.fixture
def music(db, tmp_path, monkeypatch):
    """Song 1 has a sidecar beside its audio, loaded by a relative path. Song 2 has no audio."""
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "music").mkdir()
    with wave.open(str(folder / "#1 é.wav"), "wb") as audio:
        audio.setparams((1, 2, 8000, 0, "NONE", ""))
        audio.writeframes(bytes(800))
    (folder / "#1 é.lrc").write_text(f"[ti:Ferry]\n[ar:Herons]\n[00:01.00]{LYRIC}", "utf-8")
    db.load_lyrics("music")
    db.load_lyrics([{"title": "School", "lyrics": OTHER}])
    return folder / "#1 é.wav"


def test_a_playlist_names_the_audio_and_counts_the_songs_without(db, music):
    made = db.playlist(db.top("songs"))
    assert made.text == f"#EXTM3U\n#EXTINF:-1,Herons - Ferry\n{music}\n"
    assert made.notes == ["Left out of the playlist: 1 song with no audio file."]
    with pytest.raises(LnsdbError, match="None of these songs"):
        db.playlist([2])
    with pytest.raises(LnsdbError, match="no song_id column"):
        db.playlist(db.sql("select 1"))


def test_no_title_or_path_adds_a_line(db, tmp_path):
    table = tmp_path / "library.jsonl"
    table.write_text(
        f'{{"title": "A\\r\\nother.mp3\\u2028#EXT", "path": "x\\ny.mp3", "lyrics": "{LYRIC}"}}\n'
        f'{{"title": "B", "path": "#b.mp3", "lyrics": "{OTHER}"}}'
    )
    db.load_lyrics(table)
    lines = db.playlist([2, 1]).text.splitlines()
    assert lines[2::2] == [str(tmp_path / "#b.mp3"), (tmp_path / "x\ny.mp3").as_uri()] and len(lines) == 5


@pytest.mark.parametrize(
    "command", [["top", "songs"], ["search", "boats"], ["similar", "--song-id", "2"], ["sql", "from song_scores"]]
)
def test_each_list_of_songs_can_be_saved(db, music, tmp_path, command):
    arguments = [*command, "--playlist", "list.m3u", "--db", str(db.path)]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    assert (tmp_path / "list.m3u").read_text("utf-8").splitlines()[2:] == [str(music)]
    assert "already exists" in str(CliRunner().invoke(app, arguments).exception)
