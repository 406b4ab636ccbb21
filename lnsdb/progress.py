"""How long work reports its progress without knowing who watches."""

from collections.abc import Callable

# Called with the step's name, the work done so far, and the total if it is known.
Progress = Callable[[str, float, float | None], None]


def silent(step: str, done: float, total: float | None) -> None:
    """Report to nobody."""
