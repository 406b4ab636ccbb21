"""Invented catalogues under given names."""

from functools import cache

import numpy as np
import pyarrow as pa
from corpus import generated_lyric


@cache
def lyric(number, words=120):
    return generated_lyric(np.random.default_rng(number), words)


def songs(artist, numbers, *, words=120, **cells):
    """The same number is the same song."""
    plain = {"artist": artist, "album": None, "year": None, "genre": None}
    return [plain | {"title": f"Song {number}", "lyrics": lyric(number, words)} | cells for number in numbers]


def frame(*catalogues):
    return pa.Table.from_pylist([song for catalogue in catalogues for song in catalogue])


def shown(db, column="artist"):
    """The name that each spelling is shown under."""
    return dict(db.sql(f"select songs.{column}, song_scores.{column} from songs join song_scores using (song_id)"))


def group_scores(db):
    return [list(db.sql(f"from {view} order by all")) for view in ("artist_catalogues", "album_scores")]
