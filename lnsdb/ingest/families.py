"""Group near-identical lyrics into families, which count once in group scores."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.novelty import families
from lnsdb.store import append, run


def regroup_families(connection: DuckDBPyConnection, changed_bands: pa.Table) -> None:
    """Bring the families up to date, given each `band` that gained or lost a lyric."""
    run(connection, "ingest/link_lyrics", changed_bands=changed_bands)
    links = connection.execute("select lyric_id, leader_id from lyric_links").fetchnumpy()
    lyric_ids, family_ids = families(np.asarray(links["lyric_id"]), np.asarray(links["leader_id"]))
    connection.execute("delete from lyric_families")
    append(connection, "lyric_families", pa.table({"lyric_id": lyric_ids, "family_id": family_ids}))
