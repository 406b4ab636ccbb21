"""What each section is written from."""

from dataclasses import dataclass, field
from functools import cached_property

from lnsdb.catalogue import public_rows
from lnsdb.compare import Analysis
from lnsdb.store import Store, run


@dataclass(frozen=True)
class Draft:
    """The database, to call verbs on; the measure's values; and what the data could not bear so far, with why."""

    store: Store
    analysis: Analysis
    left_out: dict[str, str] = field(default_factory=dict)

    @cached_property
    def public_genres(self) -> set[str]:
        """Whole cells are filtered, since a piece of a path or a lyric no longer looks like one."""
        connection = self.analysis.connection
        cells = public_rows(connection.sql("select cell as genre from genre_cells").to_arrow_table())
        return {genre for (genre,) in run(connection, "report/public_genres", public_cells=cells)}

    def leave_out(self, what: str, why: str) -> None:
        """The page says so, so `why` must hold nothing private. Other remarks go to the analysis' notes."""
        self.left_out[what] = why
