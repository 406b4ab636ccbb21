"""When an incoming row is a song that the database already has. docs/database.md says this in words.

A rule names the evidence that must be equal; sql/queries/ingest/intake/evidence.sql defines each piece. Rules are
tried in order, and each pairs rows with songs one to one, so rows that stand together never replace each other.
"""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.store import fetch

Rule = tuple[str, ...]

# The same record, or the very same bytes read with other options.
_READ_AGAIN = [("file", "record"), ("file", "edition", "position")]

_WITHIN_A_COLLECTION = [
    ("home", "record"),
    ("home", "id", "lyric"),
    ("home", "id", "names"),
    ("file", "id"),
]

# Where the row, or else the song, has no id.
_WITHOUT_IDS = [
    ("file", "description", "text"),
    ("home", "description", "text"),
    ("file", "is_whole_file"),
    ("file", "names", "description"),
    ("file", "names"),
    ("home", "artist", "names", "album_or_none"),
    ("home", "names", "names_decide"),
    ("home", "lyric"),
    ("home", "edition", "position"),
]

_ACROSS_COLLECTIONS = [("id", "record"), ("id", "lyric"), ("id", "names")]

# The same data by another route: a copy of a file, a frame without a name, a release and its source.
_COPIES = [
    ("path", "record"),
    ("first_record", "record"),
    ("is_frame", "id_or_none", "names", "text"),
    ("into_release", "id_or_none", "description", "lyric_or_none"),
    ("from_release", "description", "lyric_or_none"),
    # A release shows albums and genres in their best spelling.
    ("into_release", "id_or_none", "names_or_none", "lyric_or_none"),
    ("from_release", "names_or_none", "lyric_or_none"),
    # A release may withhold names.
    ("from_release", "may_lack_title", "artist", "lyric"),
    ("from_release", "may_lack_artist", "title", "lyric"),
    ("from_release", "may_lack_title", "may_lack_artist", "lyric"),
]

_PAIRS = pa.schema(dict.fromkeys(("row_id", "collection", "song_id", "record_id"), pa.int64()))


class Identities:
    """`pairs` gives each row its song, and the record that it has in its collection already, if any.

    A new song has the id of the first row that brings it. `parted` lists the records that leave a shared song.
    """

    def __init__(self, connection: DuckDBPyConnection, rows: pa.Table, known: pa.Table) -> None:
        """`rows` and `known` have the evidence on the incoming rows, and on the stored records that they may be."""
        self._connection = connection
        self.known = known
        self._rows = self._waiting = rows
        self.pairs = _PAIRS.empty_table()

        self._pair(_READ_AGAIN)
        read_again = len(self.pairs)
        self._pair(_WITHIN_A_COLLECTION)
        self._waiting = self._fetch("doubt", waiting=self._waiting, rows=self._rows, known=self.known, pairs=self.pairs)
        self._pair([("home", "id", "id_decides")])
        for rule in _WITHOUT_IDS:
            self._pair([rule], lacking_id="row")
            self._pair([rule], lacking_id="song")
        self.parted = self._fetch("parted", rows=self._rows, known=self.known, pairs=self.pairs.slice(read_again))
        self.pairs = _without(self.pairs, self.parted)
        self._waiting = _without(self._rows, self.pairs)
        self._pair(_ACROSS_COLLECTIONS)
        self._pair(_COPIES, once_a_load=True)

        new = self._waiting.select(["row_id", "collection"]).append_column("song_id", self._waiting["row_id"])
        self.pairs = pa.concat_tables([self.pairs, new], promote_options="default")
        for rule in _ACROSS_COLLECTIONS if len(new) and len(self._rows["collection"].unique()) > 1 else ():
            self.pairs = self._fetch("join_new", rows=self._rows, pairs=self.pairs, evidence=rule)

    def twins(self) -> pa.Table:
        """Each `song_id` that is there twice, as older versions of lnsdb left corrected songs, and the `survivor`."""
        return self._fetch("twins", rows=self._rows, known=self.known, pairs=self.pairs)

    def _pair(self, rules: Sequence[Rule], *, lacking_id: str | None = None, once_a_load: bool = False) -> None:
        for rule in rules:
            if all(side[name].null_count < len(side) for side in (self._waiting, self.known) for name in rule):
                sides = {"waiting": self._waiting, "known": self.known, "pairs": self.pairs}
                found = self._fetch("pair", **sides, evidence=rule, lacking_id=lacking_id, once_a_load=once_a_load)
                self.pairs = pa.concat_tables([self.pairs, found])
                self._waiting = _without(self._waiting, found)

    def _fetch(self, query: str, **arguments: object) -> pa.Table:
        return fetch(self._connection, f"ingest/identity/{query}", **arguments)


def _without(rows: pa.Table, others: pa.Table) -> pa.Table:
    return rows.filter(pc.invert(pc.is_in(rows["row_id"], others["row_id"]))) if len(others) else rows
