"""What `trend` and `compare` return."""

from dataclasses import dataclass, field
from typing import Any

from lnsdb.store import Rows


@dataclass(frozen=True, repr=False)
class Finding(Rows):
    """Rows, and the Trend or Comparison behind them, from which their figure is drawn."""

    basis: object = field(default=None, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        """The basis holds a closed connection, which cannot be pickled."""
        return super().__getstate__() | {"basis": None}
