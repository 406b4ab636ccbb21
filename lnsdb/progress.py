"""How long work reports its progress without knowing who watches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Called with the step's name, the work done so far, and the total if it is known.
Progress = Callable[[str, float, float | None], None]

COMPILING = "Compiling, which only the first run needs"

# Any thread may start a compilation, far from the call that was given a Progress.
_told_of_compiling: list[Progress] = []


def silent(step: str, done: float, total: float | None) -> None:
    """Report to nobody."""


@contextmanager
def compiling_reported_to(progress: Progress) -> Iterator[None]:
    _told_of_compiling.append(progress)
    try:
        yield
    finally:
        _told_of_compiling.remove(progress)


def report_compiling() -> None:
    for progress in _told_of_compiling.copy():
        progress(COMPILING, 0, None)
