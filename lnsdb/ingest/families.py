"""Group near-identical lyrics into families, which count once in group scores."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.novelty import WORD_BITS, families
from lnsdb.store import fetch, run


def regroup_families(connection: DuckDBPyConnection, changed_bands: pa.Table) -> None:
    """Bring the families up to date, given each `band` that gained or lost a lyric."""
    run(connection, "ingest/link_lyrics", changed_bands=changed_bands)
    connection.execute("delete from lyric_families")
    links = connection.execute("select distinct lyric_id, leader_id from lyric_links").fetchnumpy()
    if not len(links["lyric_id"]):
        return
    lyrics = fetch(connection, "ingest/linked_sketches")
    lyric_ids = lyrics["lyric_id"].to_numpy()
    by_id = lyric_ids.argsort()
    left, right = (by_id[lyric_ids[by_id].searchsorted(np.asarray(ends))] for ends in links.values())
    sketches = lyrics["word_bits"].cast(pa.binary(WORD_BITS // 8)).combine_chunks()
    word_bits = np.frombuffer(sketches.buffers()[1], np.uint64).reshape(len(lyrics), -1)
    heads = pa.table({"lyric_id": lyric_ids, "head": families(word_bits, left, right)})
    run(connection, "ingest/store_families", heads=heads)
