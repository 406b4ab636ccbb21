"""Numba's compiler, for loops that threads run side by side."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core import event

from lnsdb.progress import report_compiling


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function at its first call, and keep the result on disk if any folder can take it."""
    try:
        return numba.njit(function, nogil=True, error_model="numpy", cache=True)
    except RuntimeError:
        return numba.njit(function, nogil=True, error_model="numpy")


class _Compilations(event.Listener):  # type: ignore[misc]
    """Numba calls this for each function that it compiles, and not for one that it finds on disk."""

    def on_start(self, compilation: event.Event) -> None:
        report_compiling()

    def on_end(self, compilation: event.Event) -> None:
        pass


event.register("numba:compile", _Compilations())
