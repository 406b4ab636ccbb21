"""What a load of songs reports."""

from collections.abc import Sequence
from dataclasses import dataclass

from lnsdb.store import Rows


@dataclass(frozen=True)
class Loaded:
    """What a load did. `load_id` is None if it changed nothing; `statuses` counts the songs added.

    `already_loaded` counts the songs that the database had, and `changed` those of them that were corrected.
    Only a sync removes songs, and lists in `changes` each that it added, changed, removed or merged with a twin.
    """

    load_id: int | None
    added: int
    already_loaded: int
    changed: int
    statuses: dict[str, int]
    notes: Sequence[str]
    removed: int = 0
    changes: Rows | None = None
