"""The frequencies and the calibration in use, and the scores that follow from them."""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.novelty.curves import PERCENTILES, file_in_cells
from lnsdb.store import append, fetch, run


def replace_frequencies(connection: DuckDBPyConnection, table: pa.Table, *, name: str, documents: int) -> None:
    connection.execute("delete from frequencies; delete from frequency_table")
    append(connection, "frequencies", table)
    run(connection, "novelty/describe_frequencies", name=name, documents=documents)


def usable_calibrations(connection: DuckDBPyConnection) -> dict[int, str]:
    """The name of each calibration that fits the frequencies and cleaning rules in use, by id, newest first."""
    return dict(run(connection, "novelty/usable_calibrations"))


def activate_calibration(connection: DuckDBPyConnection, calibration_id: int | None = None) -> None:
    """Score every lyric against this calibration or else the newest usable one. With none, no lyric has an LNS."""
    calibration_id = calibration_id or next(iter(usable_calibrations(connection)), None)
    connection.execute("update calibrations set active = calibration_id is not distinct from ?", [calibration_id])
    connection.execute("delete from calibration_cells; delete from lyric_percentiles")
    if calibration_id is not None:
        add_cells(connection, *active_curves(connection))
        look_up_scores(connection)


def active_curves(connection: DuckDBPyConnection) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The lengths of the calibration in use, and a row of percentiles for each. Both are empty if there is none."""
    stored = fetch(connection, "novelty/active_curves")
    millionths = stored["millionths"].combine_chunks().flatten().to_numpy()
    return stored["unique_words"].to_numpy(), millionths.reshape(-1, len(PERCENTILES))


def add_cells(connection: DuckDBPyConnection, lengths: NDArray[np.int32], curves: NDArray[np.int32]) -> None:
    append(connection, "calibration_cells", file_in_cells(lengths, curves))


def look_up_scores(connection: DuckDBPyConnection, first_lyric_id: int = 0) -> None:
    run(connection, "novelty/look_up_scores", first_lyric_id=first_lyric_id)
