"""10,000 resampled tests against a loop over SciPy: python benchmarks/mann_whitney.py

Both test 100 scores against 100 drawn from 270,582, the paper's sizes. Ours goes through SQL, as `compare`
does. Exits with 1 if it is less than 15 times faster.
"""

import sys
import time

import duckdb
import numpy as np
import pyarrow as pa
from scipy.stats import mannwhitneyu

from lnsdb.compare.mann_whitney_udf import register_mann_whitney
from lnsdb.store.queries import fetch, lent

TESTS, LISTED, REST = 10_000, 100, 270_582
TARGET = 15


def seconds() -> tuple[float, float]:
    """The processor time of lnsdb's tests, and of the SciPy loop."""
    rng = np.random.default_rng(0)
    listed, rest = (np.round(100 * rng.random(size), 2) for size in (LISTED, REST))
    connection = duckdb.connect()
    register_mann_whitney(connection)
    with lent(connection, "groups", pa.table({"first_values": [listed], "second_values": [rest]})):
        started = time.process_time()
        fetch(connection, "compare/z_values", size=LISTED, tests=TESTS, seed=0)
        ours = time.process_time() - started

    started = time.process_time()
    for _ in range(TESTS):
        mannwhitneyu(listed, rng.choice(rest, LISTED, replace=False), method="asymptotic")
    return ours, time.process_time() - started


def main() -> None:
    ours, loop = seconds()
    print(f"lnsdb {ours:.3f} s, SciPy loop {loop:.2f} s: {loop / ours:.0f} times faster (target {TARGET})")
    sys.exit(0 if loop / ours >= TARGET else 1)


if __name__ == "__main__":
    main()
