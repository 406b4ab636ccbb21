import pyarrow as pa
import pytest
from corpus import run_cli

from lnsdb import LnsdbError

VERSE = "the ferry leans against the pier, its rusty windows full of gulls, and I am far away"


def songs(db):
    with db.reading() as connection:
        return connection.sql("select artist, title, prose from songs order by title").fetchall()


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding)
    return path


@pytest.mark.parametrize("synced", ["music", "music/Ada", "link"])
def test_a_sync_without_the_loads_options_is_refused_and_names_them(db, tmp_path, synced):
    folder = write(tmp_path / "music/Ada/Ferry_Ada.txt", VERSE).parent.parent
    (tmp_path / "link").symlink_to(folder)
    db.load_lyrics(folder, pattern="{title}_{artist}", prose=True)
    with pytest.raises(LnsdbError, match=r"loaded with pattern='{title}_{artist}' and prose=True"):
        db.sync(tmp_path / synced)
    assert songs(db) == [("Ada", "Ferry", True)]
    assert db.sync(tmp_path / synced, pattern="{title}_{artist}", prose=True).changed == 0


def test_each_column_counts_and_force_drops_it_for_good(db):
    table = pa.table({"id": [1], "one": ["Ada"], "other": ["Bo"], "two": ["Ferry"], "lyrics": [VERSE]})
    db.load_lyrics(table, name="shelf", columns={"artist": "one", "title": "two"})
    db.sync(table, name="shelf", columns={"artist": "other", "title": "two"})
    assert (
        "columns={'artist': 'other'}" in db.sync(table, name="shelf", columns={"title": "two"}, dry_run=True).notes[0]
    )
    db.sync(table, name="shelf", columns={"title": "two"}, force=True)
    db.sync(table.set_column(3, "two", [["Gulls"]]), name="shelf", columns={"title": "two"})
    assert songs(db) == [(None, "Gulls", False)]


def test_another_collections_options_do_not_count(db, tmp_path):
    db.load_lyrics(write(tmp_path / "essays.csv", f'title,lyrics\nEssay,"{VERSE} again"\n'), prose=True)
    assert db.sync(write(tmp_path / "songs.csv", f'title,lyrics\nFerry,"{VERSE}"\n')).added == 1


def test_an_encoding_is_asked_for_until_the_file_is_utf8(db, tmp_path):
    text = f'artist,title,lyrics\nПаром,Ferry,"{VERSE}"\n'
    db.load_lyrics(file := write(tmp_path / "songs.csv", text, "cp1251"), encoding="cp1251")
    refused = run_cli("sync", file, "--db", db.path, check=False)
    assert refused.returncode == 1 and "last loaded with --encoding cp1251" in refused.stderr
    db.sync(write(file, text), encoding="utf8")
    db.sync(write(file, text.replace("Ferry", "Gulls")))
    assert songs(db) == [("Паром", "Gulls", False)]


def test_a_sync_that_changes_only_the_options_is_remembered(db, tmp_path):
    text = f'artist,title,lyrics\nAda,Ferry,"{VERSE}"\n'
    db.load_lyrics(file := write(tmp_path / "songs.csv", text), columns={"lyrics": "lyrics"})
    assert db.sync(file, force=True).changed == 0
    assert db.sync(file).load_id is None
    assert db.sync(write(file, text.replace("Ferry", "Gulls"))).changed == 1

    assert db.sync(file, encoding="iso8859-2").changed == 0
    assert db.sync(file).load_id is None
    with pytest.raises(LnsdbError, match="encoding='iso8859-2'"):
        db.sync(write(file, text.replace("Ada", "Łódź"), "iso8859-2"))


def test_every_reason_is_given_before_force_waives_them_all(db):
    table = pa.table({"id": [1, 2, 3], "lyrics": [f"{VERSE} {word}" for word in ("now", "again", "today")]})
    db.load_lyrics(table, name="shelf", prose=True)
    with pytest.raises(LnsdbError, match=r"prose=True.*has lost 2 of its 3 songs.*Nothing was changed"):
        db.sync(table[:1], name="shelf")


def test_parts_with_options_of_their_own_are_named(db, tmp_path):
    folder = write(tmp_path / "music/songs/Ferry.txt", VERSE).parent.parent
    essay = write(folder / "essays/Essay.txt", f"{VERSE} again")
    db.load_lyrics(folder)
    db.load_lyrics(essay.parent, prose=True)
    with pytest.raises(LnsdbError, match=r"Some songs, as in .*Essay.txt, were .* prose=True. Sync them apart"):
        db.sync(folder)
    assert db.sync(essay.parent, prose=True).changed == db.sync(folder / "songs").changed == 0
