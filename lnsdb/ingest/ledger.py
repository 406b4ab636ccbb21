"""The record of what was loaded or removed, from where, and by which version."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import __version__
from lnsdb.files import checksum
from lnsdb.store import append, next_id, run

_SOURCES = pa.schema(
    [("path", pa.string()), ("bytes", pa.int64()), ("sha256", pa.string()), ("first_record", pa.uint64())]
)


def next_load_id(connection: DuckDBPyConnection) -> int:
    return next_id(connection, "loads", "load_id")


def source_of(source: object) -> dict[str, object]:
    """What `record_load` keeps of a file or a data frame."""
    if isinstance(source, str | os.PathLike) and (path := Path(source).absolute()).is_file():
        return {"path": str(path), "bytes": path.stat().st_size, "sha256": checksum(path)}
    return {"path": source if isinstance(source, str) else f"<{type(source).__name__}>"}


def record_load(
    connection: DuckDBPyConnection,
    kind: str,
    *,
    records: int,
    changed: int = 0,
    removed: int = 0,
    sources: Sequence[Mapping[str, object]],
    options: Mapping[str, object] | None = None,
) -> int:
    """Add a row to `loads`, and one to `sources` for each file (path, bytes, sha256). Returns the load_id."""
    load_id = next_load_id(connection)
    run(
        connection,
        "ingest/record_load",
        load_id=load_id,
        kind=kind,
        lnsdb_version=__version__,
        options=json.dumps(options or {}, sort_keys=True, default=dict),
        records=records,
        changed=changed,
        removed=removed,
    )
    files = pa.Table.from_pylist(list(sources), _SOURCES)
    files = files.append_column("load_id", pa.repeat(load_id, len(files)))
    append(connection, "sources", files.append_column("source", pa.array(range(len(files)), pa.int32())))
    return load_id
