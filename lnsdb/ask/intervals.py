"""How sure an artist's score is."""

from collections.abc import Sequence

import pyarrow as pa

from lnsdb.ask.bootstrap import trimean_interval
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter


def artist_interval(scores: Sequence[float], seed: int) -> tuple[float, float] | tuple[None, None]:
    if seed < 0:
        raise LnsdbError(Parameter("seed", seed), ": give a whole number of 0 or more.")
    return trimean_interval(scores, seed=seed)


def with_intervals(artists: pa.Table, seed: int) -> pa.Table:
    """Replace the column `scores`, a list for each artist, with low_lns and high_lns."""
    intervals = [artist_interval(scores, seed) for scores in artists["scores"].to_pylist()]
    return (
        artists.drop_columns("scores")
        .append_column("low_lns", pa.array([low for low, _ in intervals], pa.float64()))
        .append_column("high_lns", pa.array([high for _, high in intervals], pa.float64()))
    )
