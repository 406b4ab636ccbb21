"""10,000 resampled tests against a loop over SciPy: python benchmarks/mann_whitney.py

Both test 100 scores against 100 drawn from 270,582, the paper's sizes. Ours is the function that `compare`
calls. Exits with 1 if it is less than 15 times faster.
"""

import sys
import time

import numpy as np
from scipy.stats import mannwhitneyu

from lnsdb.compare.mann_whitney import resampled_z

TESTS, LISTED, REST = 10_000, 100, 270_582
TARGET = 15


def seconds() -> tuple[float, float]:
    """The processor time of lnsdb's tests, and of the SciPy loop."""
    rng = np.random.default_rng(0)
    listed, rest = (np.round(100 * rng.random(size), 2) for size in (LISTED, REST))
    started = time.process_time()
    resampled_z(listed, rest, size=LISTED, tests=TESTS, rng=rng)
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
