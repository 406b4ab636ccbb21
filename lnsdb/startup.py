"""Settings for the processes that are lnsdb's own. A program that imports lnsdb is left as it is."""

import atexit
import gc
import os
import sys
from typing import NoReturn


class _WithoutPandas:
    """Arrow imports pandas wherever it is installed, which takes longer than scoring a lyric."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def lighten_process() -> None:
    sys.meta_path.insert(0, _WithoutPandas())
    # lnsdb makes many objects and few cycles, so hunting for cycles mostly wastes time.
    gc.set_threshold(1_000_000)
    # Threads that spend their time in NumPy and DuckDB need the interpreter often, but only for a moment.
    sys.setswitchinterval(0.001)
    # Left alone, NumPy's idle BLAS threads spin through the first tenth of a second.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")


def leave_at_once(status: int) -> NoReturn:
    """Exit without unloading every module, which takes a tenth of a quick command. All files are closed by now."""
    atexit._run_exitfuncs()
    sys.stderr.flush()
    os._exit(status)
