"""Whole processes, timed from outside, with the memory of all their children."""

import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

_SECONDS_BETWEEN_LOOKS = 0.05
# Listing the children reads every process of the machine, which would slow what is timed.
_LOOKS_BETWEEN_LISTINGS = 5


class Run(NamedTuple):
    seconds: float
    megabytes: float


def run(arguments: Sequence[object], *, stdin: str = "", cwd: Path | None = None) -> tuple[Run, str]:
    """A program's wall time and peak resident memory, and the last line that it wrote to standard error."""
    peak, finished = 0, threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        family, looks = [process], count()
        while not finished.wait(_SECONDS_BETWEEN_LOOKS):
            with suppress(psutil.Error):
                if next(looks) % _LOOKS_BETWEEN_LISTINGS == 0:
                    family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family if each.is_running()))

    with tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, arguments)), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors, cwd=cwd
        )
        threading.Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        process.communicate(stdin.encode())
        seconds = time.perf_counter() - started
        finished.set()
        errors.seek(0)
        last_line = ["", *errors.read().splitlines()][-1]
    if process.returncode:
        raise RuntimeError(f"{' '.join(map(str, arguments))} failed: {last_line}")
    return Run(seconds, peak / 1e6), last_line


def run_lnsdb(*arguments: object, cwd: Path | None = None) -> Run:
    return run([Path(sys.executable).with_name("lnsdb"), *arguments], cwd=cwd)[0]


def run_python(setup: str, statement: str, cwd: Path | None = None) -> Run:
    """The time of `statement` alone, in a new process that has run `setup`."""
    timed = f"import sys, time\n{setup}\nstarted = time.perf_counter()\n{statement}\n"
    whole, seconds = run(
        [sys.executable, "-c", timed + "print('\\n', time.perf_counter() - started, file=sys.stderr)"], cwd=cwd
    )
    return Run(float(seconds), whole.megabytes)
