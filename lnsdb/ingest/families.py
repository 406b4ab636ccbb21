"""Group near-identical lyrics into families, which count once in group scores."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.novelty import WORD_BITS, families
from lnsdb.store import fetch, run


def regroup_families(connection: DuckDBPyConnection, changed_bands: pa.Table) -> None:
    """Bring the families up to date, given each `band` that gained or lost a lyric."""
    shared_bands = changed_bands.filter(pc.is_in(changed_bands["band"], _shared_bands(connection)))
    run(connection, "ingest/link_lyrics", changed_bands=changed_bands, shared_bands=shared_bands)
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


def _shared_bands(connection: DuckDBPyConnection) -> pa.Array:
    """Few bands have two lyrics, and sorting finds them in a small part of the time and memory that grouping takes."""
    bands = np.sort(connection.sql("select unnest(bands) as band from lyric_sketches").fetchnumpy()["band"])
    return pa.array(bands[1:][bands[1:] == bands[:-1]])
