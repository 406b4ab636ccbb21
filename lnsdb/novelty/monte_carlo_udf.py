"""The Monte Carlo as a SQL function. It lives on a connection, never in the file, so other clients can open that."""

import duckdb
import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from duckdb.func import PythonUDFType

from lnsdb.novelty.limits import LONGEST, SHORTEST
from lnsdb.progress import Progress, silent
from lnsdb.text import Bags


def register_monte_carlo(connection: DuckDBPyConnection, progress: Progress = silent) -> None:
    """Add monte_carlo(word_ids, counts, document_counts, documents, draws, seed).

    The first two hold a list for each lyric, as in lyric_bags; document_counts has an entry for each word
    id from 0. It returns a list of (unique_words, millionths): each length's 9,999 percentiles.
    """

    def monte_carlo(
        word_ids: pa.Array,
        counts: pa.Array,
        document_counts: pa.Array,
        documents: pa.Array,
        draws: pa.Array,
        seed: pa.Array,
    ) -> pa.ChunkedArray:
        rows = zip(word_ids, counts, document_counts, documents, draws, seed, strict=True)
        return pa.chunked_array([_curves(row, progress) for row in rows])

    connection.create_function(
        "monte_carlo",
        monte_carlo,
        [duckdb.sqltype(name) for name in ("integer[][]", "integer[][]", "integer[]", "bigint", "bigint", "bigint")],
        duckdb.sqltype("struct(unique_words integer, millionths integer[])[]"),
        type=PythonUDFType.ARROW,
        # Otherwise DuckDB may work a call out twice, once while planning.
        side_effects=True,
    )


def _curves(row: tuple[pa.Scalar, ...], progress: Progress) -> pa.Array:
    from lnsdb.novelty.monte_carlo import simulate

    word_ids, counts, document_counts, documents, draws, seed = row
    if not word_ids.values.offsets.equals(counts.values.offsets):
        raise ValueError("each lyric needs as many counts as word ids")
    percentiles = simulate(
        Bags.from_lists(word_ids.values, counts.values),
        document_counts.values.to_numpy(),
        documents.as_py(),
        draws=draws.as_py(),
        seed=seed.as_py(),
        progress=progress,
    )
    millionths = np.round(percentiles * 1e6).astype(np.int32)
    lengths = np.arange(SHORTEST, LONGEST + 1, dtype=np.int32)
    by_length = pa.array(list(millionths))
    curves = pa.StructArray.from_arrays([lengths, by_length], names=["unique_words", "millionths"])
    return pa.ListArray.from_arrays([0, len(curves)], curves)
