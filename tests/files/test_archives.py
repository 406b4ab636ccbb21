import io
import tarfile
import tempfile
import zipfile

import pytest

from lnsdb.errors import LnsdbError

SONGS = {"Ada/Moss.txt": "we row", "Ada/Fen.lrc": "[00:01.00]we sail", "Bo/all.csv": "title,lyrics\nReed,we swim\n"}


def pack(path, members):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in members.items():
                archive.writestr(name, text)
        return path
    with tarfile.open(path, "w:" + {".tar": "", ".tgz": "gz"}.get(path.suffix, path.suffix[1:])) as archive:
        for name, text in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return path


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.tgz", "a.tar.gz", "a.tar.bz2", "a.tar.xz"])
def test_an_archive_reads_as_a_folder(name, tmp_path, read):
    others = {
        "__MACOSX/Ada/Moss.txt": "x",
        "Ada/Icon\r": "",
        "README.md": "x",
        "cover.jpg": "x",
        "inner.zip": "x",
        "ranks.csv": "a,b\n1,2",
    }
    path = pack(tmp_path / name, SONGS | others)
    assert read(path, "artist title", pattern="{artist}/*") == [("Ada", "Fen"), ("Ada", "Moss"), ("Bo", "Reed")]
    assert [file.path for file in read.reader.files] == [f"{path}/{member}" for member in sorted(SONGS)]
    assert len(read.reader.passed_over) == len(others)


@pytest.mark.parametrize("name", ["a.zip", "a.tar"])
def test_nothing_is_written_outside_a_temporary_folder(name, tmp_path, read, monkeypatch):
    (temporary := tmp_path / "deep/temporary").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    path = pack(tmp_path / name, {"../../Moss.txt": "la", f"{tmp_path}/Fen.txt": "lo"})
    assert sorted(read(path, "title")) == ["Fen", "Moss"]
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]


def test_a_link_in_an_archive_is_not_followed(tmp_path, save, read):
    link = tarfile.TarInfo("Moss.txt")
    link.type, link.linkname = tarfile.SYMTYPE, str(save("other.txt", "la"))
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.addfile(link)
    assert read(tmp_path / "a.tar") == []


@pytest.mark.parametrize("name", ["a.zip", "a.tgz"])
def test_a_bomb_is_refused(name, tmp_path, read):
    with pytest.raises(LnsdbError, match="times its size"):
        read(pack(tmp_path / name, {"a.csv": "lyrics\n" + "a\n" * (9 << 20)}))


@pytest.mark.parametrize(("name", "length"), [("a.zip", 200), ("a.tgz", 100), ("a.tar", 1024), ("a.tar.xz", 100)])
def test_a_cut_archive_is_refused(name, length, tmp_path, save, read):
    with pytest.raises(LnsdbError, match="damaged or cut short"):
        read(save(name, pack(tmp_path / name, SONGS).read_bytes()[:length]))


def test_a_fault_names_the_member(tmp_path, read):
    with pytest.raises(LnsdbError, match=r"a\.zip/my songs\.csv, line 3"):
        read(pack(tmp_path / "a.zip", {"my songs.csv": "title,lyrics\nMoss,la\nFen,la,lo\nReed,lu\n"}))


def test_an_archive_beside_its_unpacked_files_is_not_read_twice(tmp_path, save, read):
    pack(tmp_path / "songs.zip", {"Moss.txt": "la", "Fen.txt": "lo"})
    save("songs/Moss.txt", "la")
    assert sorted(read(tmp_path, "title")) == ["Fen", "Moss"]


@pytest.mark.parametrize("source", ["", "a.zip"])
def test_members_sync(source, db, tmp_path):
    (folder := tmp_path / "songs").mkdir()
    pack(folder / "a.zip", SONGS | {"Peat.txt": "we dig"})
    db.sync(folder / source)
    assert db.sync(folder / source).load_id is None
    pack(folder / "a.zip", {"New.txt": "we hum"} | SONGS | {"Ada/Moss.txt": "we row on"})
    done = db.sync(folder / source)
    assert (done.added, done.changed, done.removed) == (1, 1, 1)
    pack(folder / "a.zip", {"New.txt": "we hum"} | SONGS | {"Bo/all.csv": "a,b\n1,2\n"})
    assert db.sync(folder / source).removed == 0


@pytest.mark.parametrize(("name", "collection"), [("a.zip", None), ("a.tgz", None), ("a.zip", "Mine")])
def test_a_damaged_archive_in_a_folder_is_passed_over_and_keeps_its_songs(name, collection, db, tmp_path, save):
    save("music/Peat.txt", "we dig")
    archive = pack(tmp_path / "music" / name, SONGS)
    db.sync(archive.parent, name=collection)
    archive.write_bytes(archive.read_bytes()[:100])
    save("music/Sedge.txt", "we hum")
    done = db.sync(archive.parent, name=collection)
    assert (done.added, done.removed) == (1, 0) and "damaged or cut short" in " ".join(done.notes)
    archive.unlink()
    assert db.sync(archive.parent, name=collection, force=True).removed == len(SONGS)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_member_that_a_later_one_replaces_is_counted(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "songs.zip", "w") as archive:
        for lyric in ("we row", "we rest"):
            archive.writestr("Moss.txt", lyric)
    assert read(tmp_path / "songs.zip", "lyrics") == ["we rest"]
    assert [reason for _, reason in read.reader.passed_over] == ["replaced by a later member of the same name"]
