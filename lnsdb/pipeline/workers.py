"""Work on batches of lyrics in other processes, since much of cleaning holds the interpreter's lock.

These are plain child processes on pipes. multiprocessing would run the user's script again in each of them,
and would leave them waiting for ever after a kill.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain, cycle, islice
from typing import Any, TypeVar

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.pipeline.parallel import cores
from lnsdb.startup import lighten_process

Result = TypeVar("Result")

# Past this many the one process that reads and writes cannot keep up, and each has its own caches.
_MOST_WORKERS = 4
_BATCHES_TOO_FEW_TO_SHARE = 3
_BATCHES_AHEAD = 12
_START = "import sys; sys.path[:] = sys.argv[1:]; from lnsdb.pipeline.workers import serve; serve()"


def over_lyrics(
    work: Callable[[pa.Array], Result], batches: Iterable[pa.RecordBatch]
) -> Iterator[tuple[pa.RecordBatch, Result]]:
    """Each batch, in order, with the result of working on its `lyrics`.

    Each process gets its own pickled copy of `work`, which may keep state between batches.
    """
    batches = iter(batches)
    first = list(islice(batches, _BATCHES_TOO_FEW_TO_SHARE + 1))
    if len(first) <= _BATCHES_TOO_FEW_TO_SHARE or cores() == 1:
        yield from ((batch, work(batch["lyrics"])) for batch in chain(first, batches))
        return
    with ExitStack() as running:
        workers = [running.enter_context(_Worker(work)) for _ in range(min(cores(), _MOST_WORKERS))]
        waiting: deque[tuple[pa.RecordBatch, Future[Result]]] = deque()
        for worker, batch in zip(cycle(workers), chain(first, batches)):
            # A slice would be pickled with all that it was cut from.
            waiting.append((batch, worker.submit(pa.concat_arrays([batch["lyrics"]]))))
            while len(waiting) > _BATCHES_AHEAD or (waiting and waiting[0][1].done()):
                batch, result = waiting.popleft()
                yield batch, result.result()
        yield from ((batch, result.result()) for batch, result in waiting)


class _Worker:
    def __init__(self, work: Callable[[pa.Array], Any]) -> None:
        # In a session of its own it does not hear Ctrl-C; it ends when its input does.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=2**20,
            start_new_session=True,
        )
        self._courier = ThreadPoolExecutor(1)
        self._ready = self._courier.submit(self._exchange, work)

    def submit(self, lyrics: pa.Array) -> Future[Any]:
        return self._courier.submit(lambda: self._ready.result() or self._exchange(lyrics))

    def _exchange(self, message: object) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(message, self._process.stdin, pickle.HIGHEST_PROTOCOL)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise LnsdbError("A worker process stopped, perhaps for lack of memory. Nothing was changed.") from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def __enter__(self) -> "_Worker":
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self._courier.shutdown(cancel_futures=True)
        with suppress(OSError):
            self._process.__exit__(None, None, None)


def serve() -> None:
    """A worker's life: the first message is the work, and it answers each later one."""
    lighten_process()
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    work = None
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while True:
            message = pickle.load(requests)
            try:
                work, answer = (work, work(message)) if work else (message, None)
            except Exception as error:
                answer = error
            pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
    os._exit(0)
