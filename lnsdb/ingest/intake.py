"""One load's rows into the database: each becomes a new song, or corrects the one that it is."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.files import NumberStyle
from lnsdb.ingest.collections import Collections
from lnsdb.ingest.identity import Identities
from lnsdb.ingest.ledger import next_load_id, record_load
from lnsdb.ingest.results import Loaded
from lnsdb.ingest.withdrawal import settle, songs_that_would_go
from lnsdb.store import Rows, append, delete_from, fetch, run, value
from lnsdb.wording import counted

_TWINS = pa.schema({"song_id": pa.int64(), "survivor": pa.int64()})
_PAIRS = pa.schema(dict.fromkeys(("row_id", "song_id", "record_id"), pa.int64()))


@dataclass(frozen=True)
class Plan:
    """What a load will do.

    `placed` has each wanted row's song and record, `taken` the songs that are new or change, `records` those that
    are new or have moved, and `gone` those to withdraw. `losses` tells of collections that would lose most songs.
    """

    collections: Collections
    placed: pa.Table
    taken: pa.Table
    records: pa.Table
    twins: pa.Table
    gone: pa.Table
    losses: list[str]

    @property
    def changes_anything(self) -> bool:
        return any(map(len, (self.taken, self.records, self.twins, self.gone)))

    @property
    def added(self) -> pa.Table:
        return self.taken.filter(pc.field("is_new")).select(["song_id"])

    @property
    def changed(self) -> pa.Table:
        return self.taken.filter(~pc.field("is_new")).select(["song_id"])


class Intake:
    """Give it rows and their texts, then make a `plan`, and then `store` that. Row ids count on from `last_song_id`."""

    def __init__(self, connection: DuckDBPyConnection, kind: Literal["lyrics", "sync", "release"]) -> None:
        self._connection = connection
        self._kind = kind
        self._load_id = next_load_id(connection)
        self.last_song_id: int = value(connection, "select last_song_id from issued_ids")
        self._styles: dict[tuple[int, str], NumberStyle] = defaultdict(NumberStyle)
        self._run("start")

    def learn_decimal_marks(self, rows: pa.RecordBatch) -> None:
        """Give it every row that is read, wanted or not."""
        if pc.any(pc.match_substring_regex(rows["extra"].items, r"[.,]\d")).as_py():
            read_rows = pa.table(rows.select(["source", "extra"]))
            for source, name, style, count in run(self._connection, "ingest/intake/number_styles", read_rows=read_rows):
                self._styles[source, name].counts[style] += count

    def add_rows(self, rows: pa.Table | pa.RecordBatch) -> None:
        """A row whose not_a_lyric is NULL takes its lyric from a stored song with the same text and title."""
        append(self._connection, "incoming", rows)

    def add_texts(self, rows: pa.RecordBatch) -> None:
        append(self._connection, "song_texts", rows.select(["row_id", "lyrics"]).rename_columns(["song_id", "lyrics"]))

    def plan(self, collections: Collections) -> Plan:
        files, reading, is_sync = collections.files(), self._reading(collections), self._kind == "sync"
        pairs, twins, losses = _PAIRS.empty_table(), _TWINS.empty_table(), []
        gone = pairs.select(["record_id"])
        self._settle_decimal_marks()
        if is_compared := self._may_meet_known_songs(files):
            pairs, gone, twins, known = self._identify(collections, files)
        placed = self._fetch("place", pairs=pairs, twins=twins)
        if is_compared and len(shared := self._fetch("shared_rows", placed=placed)):
            self._run("fill_shared_rows", shared=shared)
        if is_compared and is_sync:
            known = collections.without_unread(self._connection, known)
            gone = self._fetch("gone_records", known=known, placed=placed)
            lost = self._fetch("losses", known=known, placed=placed, twins=twins, files=files)
            losses = [
                f"{collections.label(row['home'])} has lost {row['lost']:,} of its {row['songs']:,} songs."
                for row in lost.to_pylist()
            ]
        taken = self._fetch("taken", placed=placed, last_song_id=self.last_song_id)
        records = self._fetch("new_records", placed=placed, files=files, **reading)
        return Plan(collections, placed, taken, records, twins, gone, losses)

    def store(
        self, plan: Plan, options: Mapping[str, object], notes: list[str], *, has_new_options: bool = False
    ) -> Loaded:
        """Carry the plan out and, if it or its options change anything, enter them in the ledger."""
        connection, added, changed = self._connection, plan.added, plan.changed
        self._write_songs(plan)
        if len(plan.twins):
            self._run("merge_twins", twins=plan.twins, gone=plan.gone, placed=plan.placed)
        delete_from(connection, "records", plan.records.select(["record_id"]))
        files, reading = plan.collections.files(), self._reading(plan.collections)
        self._run("write_records", new_records=plan.records, files=files, **reading)

        removed = songs_that_would_go(connection, plan.gone)
        changes = None
        if self._kind == "sync":
            changes = Rows(self._fetch("changes", added=added, changed=changed, removed=removed, twins=plan.twins))
            [(held, holder)] = run(connection, "ingest/intake/held_elsewhere", placed=plan.placed, gone=plan.gone)
            if held:
                notes = [*notes, f"Songs that no sync removes while another collection has them: {held:,} ({holder})."]
        if attached := run(connection, "ingest/attached_to", doomed=removed):
            notes = [*notes, f"Labels or interpretations from {counted(len(attached), 'load')} go with removed songs."]
        if ruled := run(connection, "ingest/ruled_songs", doomed=removed)[0][0]:
            notes = [*notes, f"Rulings go with {counted(ruled, 'removed song')}. If they come back, load those again."]
        load_id = None
        if has_new_options or plan.changes_anything:
            counts = {"records": len(added), "changed": len(changed), "removed": len(removed)}
            sources = plan.collections.ledger_entries()
            load_id = record_load(connection, self._kind, sources=sources, options=options, **counts)
            self._run("supply", placed=plan.placed, load_id=load_id)
            notes = [*notes, *settle(connection, plan.gone, removed)]
        else:
            self._run("update_borrowed", placed=plan.placed)
        connection.execute("drop table incoming")
        statuses = dict(run(connection, "ingest/status_counts", first_song_id=self.last_song_id + 1))
        return Loaded(
            load_id, len(added), len(plan.placed) - len(added), len(changed), statuses, notes, len(removed), changes
        )

    def _identify(self, collections: Collections, files: pa.Table) -> tuple[pa.Table, pa.Table, pa.Table, pa.Table]:
        """The pairs, the parted records, the twins and the known records. The rows' evidence is too large to keep."""
        self._run("take_stored_lyrics")
        collections.follow_links(self._connection)
        homes, is_sync = collections.homes(self._connection, files), self._kind == "sync"
        about = {"files": files, "homes": homes, "not_ids": collections.other_headers(), **self._reading(collections)}
        rows, known = (self._fetch("evidence", of=side, is_sync=is_sync, **about) for side in ("rows", "records"))
        identities = Identities(self._connection, rows, known)
        twins = identities.twins() if is_sync else _TWINS.empty_table()
        return identities.pairs, identities.parted.select(["record_id"]), twins, known

    def _reading(self, collections: Collections) -> dict[str, object]:
        return {"name": collections.name, "is_release": self._kind == "release"}

    def _settle_decimal_marks(self) -> None:
        """Each file decides for its own songs, which keep the decision whatever is loaded or removed later."""
        comma_columns = [
            {"source": source, "name": name}
            for (source, name), style in self._styles.items()
            if style.has_decimal_comma
        ]
        if comma_columns:
            self._run("mark_decimal_commas", comma_columns=pa.Table.from_pylist(comma_columns))

    def _write_songs(self, plan: Plan) -> None:
        taken = plan.taken
        if self.last_song_id and pc.any(taken["takes_text"]).as_py():
            self._run("set_texts_aside", taken=taken)
        if len(changed := plan.changed):
            self._run("keep_versions", changed=changed, load_id=self._load_id)
            delete_from(self._connection, "songs", changed)
        self._run("drop_texts", taken=taken, last_song_id=self.last_song_id)
        self._run("move_texts", taken=taken)
        self._run("write_songs", taken=taken, load_id=self._load_id)
        self._run("finish")

    def _may_meet_known_songs(self, files: pa.Table) -> bool:
        """A first load need only be compared with itself, and only if ids could join its collections."""
        if value(self._connection, "select exists (from songs)"):
            return True
        has_ids = value(self._connection, "select count(external_id) from incoming")
        return bool(has_ids) and len(files["collection"].unique()) > 1

    def _run(self, query: str, **arguments: object) -> None:
        run(self._connection, f"ingest/intake/{query}", **arguments)

    def _fetch(self, query: str, **arguments: object) -> pa.Table:
        return fetch(self._connection, f"ingest/intake/{query}", **arguments)
