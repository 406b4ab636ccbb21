"""From the songs that were found to the rows that are shown: one for each work."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import ArrayLike

from lnsdb.ask.filters import NO_SONGS
from lnsdb.store import fetch


def hits(song_ids: ArrayLike, relevances: ArrayLike, places: ArrayLike = 0) -> pa.Table:
    """Songs that were found. Among equally relevant ones, the lowest `place` comes first."""
    song_ids = np.asarray(song_ids, np.int64)
    return pa.table(
        {
            "song_id": song_ids,
            "relevance": np.full(song_ids.shape, relevances, np.float64),
            "place": np.full(song_ids.shape, places, np.int64),
        }
    )


def best_works(
    connection: DuckDBPyConnection,
    found: pa.Table,
    limit: int | None,
    *,
    showable: pa.Table | None,
    shown: pa.Table = NO_SONGS,
) -> pa.Table:
    """The works of these `hits`, best first, each as its best named version among the `showable` songs (None is any).

    The works of the songs that are `shown` already are left out.
    """
    return fetch(
        connection,
        "ask/best_works",
        hits=found,
        showable=NO_SONGS if showable is None else showable.select(["song_id"]),
        any_song=showable is None,
        shown=shown.select(["song_id"]),
        limit=limit,
    )
