"""Plain loops, which run as they are until they have had enough work to repay importing Numba."""

from collections.abc import Callable, Sized
from functools import cache, wraps
from typing import Any, TypeVar

Result = TypeVar("Result")

# Python takes about as long over this many items as Numba takes to start.
_ITEMS_WORTH_COMPILING = 2_000_000
_items_so_far = 0


def loop(function: Callable[..., Result]) -> Callable[..., Result]:
    """The function's first argument holds the items that it goes over. All loops share one count of them."""

    @wraps(function)
    def run(items: Sized, *arguments: object) -> Result:
        global _items_so_far
        _items_so_far += len(items)
        return (compiled(function) if are_worth_compiling() else function)(items, *arguments)

    return run


def are_worth_compiling() -> bool:
    """Whether the loops have had enough work, so that Numba is started in any case."""
    return _items_so_far > _ITEMS_WORTH_COMPILING


@cache
def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    from lnsdb.compiled import kernel

    return kernel(function)
