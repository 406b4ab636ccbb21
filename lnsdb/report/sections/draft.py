"""What each section is written from."""

from dataclasses import dataclass, field

from lnsdb.compare import Analysis
from lnsdb.store import Store


@dataclass(frozen=True)
class Draft:
    """The database, to call verbs on; the measure's values; and what the data could not bear so far, with why."""

    store: Store
    analysis: Analysis
    left_out: dict[str, str] = field(default_factory=dict)

    def leave_out(self, what: str, why: str) -> None:
        """The page says so, so `why` must hold nothing private. Other remarks go to the analysis' notes."""
        self.left_out[what] = why
