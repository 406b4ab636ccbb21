"""What a load works out beside the bags, against the refresh that would work it out afterwards."""

import pyarrow as pa
import pytest
from corpus import generated_songs

from lnsdb.audience import stored as audience
from lnsdb.meaning import stored as vectors

SEA = "The ferry leans against the pier, its rusty windows full of gulls, and I am far away from home"
ODD = [
    {"artist": "Ada", "title": "Sh*t Weather", "lyrics": SEA},
    {"artist": "Bo", "title": None, "lyrics": SEA + " with a f**king oar"},
    {"artist": None, "title": "Mar", "lyrics": "La barca vieja duerme junto al muelle mientras gaviotas cantan lejos"},
    {"artist": "Cy", "title": "Nothing", "lyrics": None},
]


def stored(db):
    with db.reading() as connection:
        tables = "stored_vectors", "stored_audience"
        return [connection.sql(f"from {table} order by song_id").fetchall() for table in tables]


def worked_out_again(db):
    with db.writing() as connection:
        connection.execute("delete from stored_vectors; delete from stored_audience")
    return stored(db)


def test_a_load_leaves_the_refresh_nothing_to_do(db, monkeypatch):
    songs = [*generated_songs().select(["artist", "title", "lyrics"]).slice(0, 60).to_pylist(), *ODD]
    with monkeypatch.context() as patch:
        patch.setattr(vectors, "_stored_rows", lambda *_: pytest.fail("a vector was made twice"))
        patch.setattr(audience, "_judged", lambda *_: pytest.fail("a song was judged twice"))
        db.load_lyrics(pa.Table.from_pylist(songs))
    loaded = stored(db)
    assert list(map(len, loaded)) == [62, 63]
    assert [row[-1] for row in loaded[1][-3:]] == [True, True, False]
    assert loaded == worked_out_again(db)


def test_a_row_that_corrects_a_song_leaves_nothing_under_its_own_id(db):
    songs = [song | {"id": str(number)} for number, song in enumerate(ODD)]
    db.load_lyrics(songs, name="mine")
    db.sync([song | {"lyrics": f"{SEA} on day {'x' * int(song['id'])}"} for song in songs], name="mine")
    synced = stored(db)
    assert [[row[0] for row in rows] for rows in synced] == [[1, 2, 3, 4]] * 2
    assert synced == worked_out_again(db)
