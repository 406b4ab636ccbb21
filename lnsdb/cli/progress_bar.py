"""A progress bar on standard error, for work that turns out to be long."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import TYPE_CHECKING

from lnsdb.cli.output import note
from lnsdb.progress import COMPILING, Progress, compiling_reported_to, silent

if TYPE_CHECKING:
    import rich.progress

_SECONDS_BEFORE_SHOWING = 0.4


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    started = time.monotonic()
    bar: rich.progress.Progress | None = None
    lock = threading.Lock()

    def show(step: str, done: float, total: float | None) -> None:
        nonlocal bar
        with lock:
            if bar is None:
                if step != COMPILING and time.monotonic() - started < _SECONDS_BEFORE_SHOWING:
                    return
                bar = shown.enter_context(_new_bar())
            if not bar.tasks or bar.tasks[0].description != step:
                for task_id in bar.task_ids:
                    bar.remove_task(task_id)
                bar.add_task(step, total=total)
            bar.update(bar.task_ids[0], completed=done, total=total)

    with ExitStack() as shown, compiling_reported_to(show):
        yield show


@contextmanager
def compiling_noted() -> Iterator[None]:
    """One line in place of a bar, which would be drawn among the rows of a command that prints as it goes."""
    notices = count()

    def say(step: str, done: float, total: float | None) -> None:
        if not next(notices) and sys.stderr.isatty():
            note(f"{step}.")

    with compiling_reported_to(say):
        yield


def _new_bar() -> "rich.progress.Progress":
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )
