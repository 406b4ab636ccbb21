"""The Mann-Whitney test as SQL functions. They live on a connection, never in the file."""

import duckdb
import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from duckdb.func import FunctionNullHandling, PythonUDFType

from lnsdb.array_types import Floats
from lnsdb.compare.mann_whitney import mann_whitney, resampled_z

_TEST = pa.struct([("u", pa.float64()), ("z", pa.float64()), ("p", pa.float64())])


def register_mann_whitney(connection: DuckDBPyConnection) -> None:
    """Add two functions of two lists of numbers. They skip NULLs and NaNs, and give NULL for an empty list.

    mann_whitney(first, second) is one test, as a struct of u, z and p.
    mann_whitney_draws(first, second, size, tests, seed) is the list of the Zs of resampled tests.
    """
    for name, function, parameters, result in (
        ("mann_whitney", _once, ["double[]"] * 2, "struct(u double, z double, p double)"),
        ("mann_whitney_draws", _resampled, ["double[]"] * 2 + ["bigint"] * 3, "double[]"),
    ):
        connection.create_function(
            name,
            function,
            [duckdb.sqltype(parameter) for parameter in parameters],
            duckdb.sqltype(result),
            type=PythonUDFType.ARROW,
            null_handling=FunctionNullHandling.SPECIAL,
            # Otherwise DuckDB may work a call out twice, once while planning.
            side_effects=True,
        )


def _once(first: pa.Array, second: pa.Array) -> pa.Array:
    pairs = zip(map(_numbers, first), map(_numbers, second), strict=True)
    return pa.array([mann_whitney(a, b) if len(a) and len(b) else None for a, b in pairs], _TEST)


def _resampled(first: pa.Array, second: pa.Array, size: pa.Array, tests: pa.Array, seed: pa.Array) -> pa.Array:
    settings = (column.to_pylist() for column in (size, tests, seed))
    rows = zip(map(_numbers, first), map(_numbers, second), *settings, strict=True)
    return pa.array([_z_values(*row) for row in rows], pa.list_(pa.float64()))


def _z_values(first: Floats, second: Floats, size: int | None, tests: int | None, seed: int | None) -> Floats | None:
    if not len(first) or not len(second) or size is None or tests is None or seed is None:
        return None
    return resampled_z(first, second, size=size, tests=tests, rng=np.random.default_rng(seed))


def _numbers(cell: pa.ListScalar) -> Floats:
    values = cell.values.to_numpy(zero_copy_only=False) if cell.is_valid else np.empty(0)
    return values[~np.isnan(values)]
