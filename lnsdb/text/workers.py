"""Other processes for the Python loops of cleaning, which on threads would queue for the interpreter's lock.

These are plain child processes on pipes. multiprocessing would run the user's script again in each of them, and
loky leaves processes of its own in the user's program.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Self

from lnsdb.errors import LnsdbError
from lnsdb.parallel import cores

_MOST_WORKERS = 3
# Less text than this is cleaned before a process could start.
_BYTES_WORTH_SHARING = 3_000_000
_START = "import sys; sys.path[:] = sys.argv[1:]; from lnsdb.text.workers import serve; serve()"


class Workers:
    """Runs functions for any number of threads: here, until it is told of enough text to be worth processes."""

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._expected = 0
        self._lock = threading.Lock()

    def __call__(self, function: Callable[..., Any], *arguments: object) -> Any:
        if not self._processes:
            return function(*arguments)
        process = self._idle.get()
        assert process.stdin and process.stdout
        try:
            pickle.dump((function, *arguments), process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise LnsdbError("A worker process stopped, perhaps for lack of memory. Nothing was changed.") from error
        finally:
            self._idle.put(process)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def expect(self, text_bytes: int) -> None:
        """Take note of text to come."""
        with self._lock:
            self._expected += text_bytes
            is_worthwhile = cores() > 1 and self._expected >= _BYTES_WORTH_SHARING
            while is_worthwhile and len(self._processes) < min(cores(), _MOST_WORKERS):
                # In a session of its own it does not hear Ctrl-C; it ends when its input does.
                process = subprocess.Popen(
                    [sys.executable, "-c", _START, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                    env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Or NumPy starts threads that spin.
                )
                self._processes.append(process)
                self._idle.put(process)

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
            with suppress(OSError):
                process.__exit__(None, None, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()


def serve() -> None:
    """A worker's life: answer each call that comes on standard input."""
    # The rules make no cycles, and each collection would go over all the word lists.
    gc.disable()
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while True:
            function, *arguments = pickle.load(requests)
            try:
                answer = function(*arguments)
            except Exception as error:
                answer = error
            pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
    os._exit(0)
