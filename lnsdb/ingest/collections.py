"""Which collection each file of a load is in, and which stored files those collections hold."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.files import SourceFile, split_name
from lnsdb.store import fetch, run

_FILES = pa.schema(
    {
        "source": pa.int32(),
        "collection": pa.int64(),
        "home": pa.int64(),
        "file": pa.string(),
        "path": pa.string(),
        "sha256": pa.string(),
        "first_record": pa.uint64(),
        "is_whole_file": pa.bool_(),
        "id_header": pa.string(),
    }
)


@dataclass(frozen=True)
class Collections:
    """The collections of one load: all its sources under one `name`, or else each path that was given.

    `part` is the sheet, table or query that was read. Without a name, a frame is in no collection that lasts.
    """

    roots: Sequence[str]
    sources: Sequence[SourceFile]
    first_records: Mapping[int, int]
    name: str | None = None
    part: str | None = None
    passed_over: Collection[str] = ()

    def label(self, home: int) -> str:
        return self.roots[home] if self.name is None else f'The collection "{self.name}"'

    def ledger_entries(self) -> list[dict[str, object]]:
        return [
            {"path": file.path, "bytes": file.size, "sha256": file.sha256, "first_record": self.first_records.get(at)}
            for at, file in enumerate(self.sources)
        ]

    def files(self) -> pa.Table:
        """One row per source. Rows of one `collection` stand together; its `home` is NULL if it does not last."""
        rows = []
        for number, source in enumerate(self.sources):
            collection = source.root if self.name is None else 0
            home = collection if self.name is not None or os.path.isabs(source.path) else None  # noqa: PTH117
            place = number, collection, home, self._file(source), source.path
            content = _edition(source), self.first_records.get(number), source.is_one_lyric, source.id_header
            rows.append(dict(zip(_FILES.names, (*place, *content), strict=True)))
        return pa.Table.from_pylist(rows, _FILES)

    def other_headers(self) -> list[str]:
        """The columns that were read as anything but ids."""
        headers = {header for source in self.sources for header in source.headers}
        return sorted(headers - {source.id_header for source in self.sources})

    def follow_links(self, connection: DuckDBPyConnection) -> None:
        """Stored files that this load reaches by another path, as through a link, take that path."""
        given = {root if root.is_dir() else root.parent for root in map(Path, self.roots) if root.is_absolute()}
        by_target = {folder.resolve(): folder for folder in given}
        moves = []
        for (stored,) in run(connection, "ingest/stored_folders") if self.name is None else ():
            folder = Path(stored)
            if folder.is_absolute() and given.isdisjoint([folder, *folder.parents]):
                target = folder.resolve()
                if top := next((each for each in (target, *target.parents) if each in by_target), None):
                    moves.append({"old": stored, "new": str(by_target[top] / target.relative_to(top))})
        if moves:
            run(connection, "ingest/move_folders", moves=pa.Table.from_pylist(moves))

    def homes(self, connection: DuckDBPyConnection, files: pa.Table) -> pa.Table:
        """The `home` of each stored `file` that was read now, or has gone from a folder that was.

        A file that is still there but was passed over, as one that needs other options is, has none.
        """
        read = files.select(["file", "home"]).drop_null()
        if self.name is not None:
            return read.slice(0, 0)
        # A lyric that was a song of its own is the same song once audio stands beside it.
        if sidecars := [{"file": path, "home": source.root} for source in self.sources for path in source.sidecars]:
            beside = pa.Table.from_pylist(list({row["file"]: row for row in sidecars}.values()), read.schema)
            read = pa.concat_tables([read, beside])
        folders = [(home, root.rstrip(os.sep) + os.sep) for home, root in enumerate(self.roots) if _holds_files(root)]
        if not folders:
            return read
        prefixes = pa.table(list(zip(*folders, strict=True)), names=["home", "folder"])
        unread = fetch(connection, "ingest/unread_files", files=read, folders=prefixes)
        is_gone = pa.array(list(map(self._is_gone, unread["path"].to_pylist())), pa.bool_())
        return pa.concat_tables([read, unread.filter(is_gone).select(["file", "home"])])

    def without_unread(self, connection: DuckDBPyConnection, records: pa.Table) -> pa.Table:
        """The records but those of files that were passed over. A name's records have its home wherever they lie."""
        if self.name is None or not self.passed_over:
            return records
        unread = fetch(
            connection, "ingest/passed_over_records", name=self.name, paths=list(self.passed_over), sep=os.sep
        )
        return records.filter(pc.invert(pc.is_in(records["record_id"], unread["record_id"])))

    def _is_gone(self, path: str) -> bool:
        """A member of an archive never exists, so only being passed over shows that it is still there."""
        if os.path.exists(path):  # noqa: PTH110
            return False
        archives = (str(parent) for parent in Path(path).parents if split_name(parent.name)[1] == "archive")
        return not any(archive in self.passed_over or path in self.passed_over for archive in archives)

    def _file(self, source: SourceFile) -> str:
        return source.path if source.is_one_lyric or not self.part else f"{source.path}#{self.part}"


def _holds_files(root: str) -> bool:
    return os.path.isdir(root) or split_name(root)[1] == "archive"  # noqa: PTH112


def _edition(source: SourceFile) -> str | None:
    """A database with a log can change while its own bytes stay the same."""
    has_log = not source.is_one_lyric and any(Path(source.path + ending).exists() for ending in ("-wal", ".wal"))
    return None if has_log else source.sha256
