"""Find the songs that the rows of another file mean."""

from functools import cache

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue.keys import title_key
from lnsdb.catalogue.spellings import artist_keys
from lnsdb.store import fetch


def match_songs(connection: DuckDBPyConnection, rows: pa.Table) -> pa.Table:
    """Pairs of `position` and `song_id` for rows of position, id, artist and title, any of which may be null.

    A row matches by the user's id, or else by folded artist and title. It may match several songs, or none.
    """
    keys = {"artist_key": artist_keys(connection, rows["artist"]), "title_key": _title_keys(rows["title"])}
    wanted = pa.table({"position": rows["position"], "id": rows["id"], **keys})
    # Folding a title costs microseconds in Python, so only the wanted artists' titles are folded.
    candidates = fetch(connection, "catalogue/match/candidates", wanted=wanted)
    candidates = candidates.append_column("title_key", _title_keys(candidates["title"]))
    return fetch(connection, "catalogue/match/songs", wanted=wanted, candidates=candidates)


def _title_keys(titles: pa.ChunkedArray) -> pa.Array:
    folded = cache(title_key)
    return pa.array([folded(title or "") or None for title in titles.to_pylist()], pa.string())
