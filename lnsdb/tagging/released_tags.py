"""Tags that came with a release. Their model did not, so no other song can be tagged as they were."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.messages import Verb
from lnsdb.store import fetch
from lnsdb.wording import quoted_names


class ReleasedTags:
    """Those that still hold."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._tags = fetch(connection, "tagging/released")

    def __len__(self) -> int:
        return len(self._tags)

    def cover(self, songs: pa.Table) -> bool:
        return not len(songs.join(self._tags.select(["song_id"]), "song_id", join_type="left anti"))

    def require_among(self, subjects: Collection[str]) -> None:
        """Tagging anew with these subjects must not take others away unasked."""
        if lost := set(pc.unique(pc.list_flatten(self._tags["subjects"])).to_pylist()).difference(subjects):
            raise LnsdbError(
                "The tags came with a release and their model did not, so for other songs or settings all must be ",
                f"tagged anew. That would drop {quoted_names(sorted(lost))}. Describe or train these, or do without: ",
                Verb("tag_subjects", described=True),
                ".",
            )

    def give_way(self, *, needs_texts: bool) -> str:
        """Shares of subjects mean nothing if two models made the tags. Returns a note."""
        if needs_texts:
            return "The release's tags are replaced, but for songs without a text, which this model cannot read."
        self._connection.execute("delete from tags where is_released")
        return "The release's tags are replaced, so that one model makes them all."
