import pytest

from lnsdb.files.readers.song_batches import SONGS
from lnsdb.files.readers.songs import SongReader


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read():
    """Songs as dicts, or as tuples of the fields that are named. The reader is left in `read.reader`."""

    def read(source, fields="", **options):
        read.reader = SongReader(source if isinstance(source, list) else [source], **options)
        songs = []
        for batch in read.reader:
            assert batch.schema == SONGS
            assert max(batch["source"].to_pylist()) < len(read.reader.files)
            songs += [song | {"extra": dict(song["extra"])} for song in batch.to_pylist()]
        names = fields.split()
        if len(names) == 1:
            return [song[fields] for song in songs]
        return [tuple(song[name] for name in names) for song in songs] if names else songs

    return read
