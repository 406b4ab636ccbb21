"""Find the songs that the rows of another file mean."""

from collections.abc import Callable

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue.keys import artist_key, title_key
from lnsdb.store import fetch


def match_songs(connection: DuckDBPyConnection, rows: pa.Table) -> pa.Table:
    """Pairs of `position` and `song_id` for rows of position, id, artist and title, any of which may be null.

    A row matches by the user's id, or else by folded artist and title. It may match several songs, or none.
    """
    keys = {"artist_key": key_column(artist_key, rows["artist"]), "title_key": key_column(title_key, rows["title"])}
    wanted = pa.table({"position": rows["position"], "id": rows["id"], **keys})
    # Folding a title costs microseconds in Python, so only the wanted artists' titles are folded.
    candidates = fetch(connection, "catalogue/match/candidates", wanted=wanted)
    candidates = candidates.append_column("title_key", key_column(title_key, candidates["title"]))
    return fetch(connection, "catalogue/match/songs", wanted=wanted, candidates=candidates)


def key_column(key: Callable[[str], str], names: pa.ChunkedArray) -> pa.Array:
    """Each name's key, or null if it has none."""
    return pa.array([key(name or "") or None for name in names.to_pylist()], pa.string())
