"""Group near-identical lyrics into families, which count once in group scores."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.novelty import families
from lnsdb.store import append, run


def regroup_families(connection: DuckDBPyConnection) -> None:
    """Bring the families up to date, given a table changed_bands of the bands that gained or lost a lyric."""
    connection.execute("delete from lyric_links where band in (from changed_bands)")
    run(connection, "ingest/link_lyrics")
    links = connection.execute("select lyric_id, leader_id from lyric_links").fetchnumpy()
    lyric_ids, family_ids = families(np.asarray(links["lyric_id"]), np.asarray(links["leader_id"]))
    connection.execute("delete from lyric_families; drop table changed_bands")
    append(connection, "lyric_families", pa.table({"lyric_id": lyric_ids, "family_id": family_ids}))
