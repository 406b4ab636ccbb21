"""What writing and reading a release agree on: its version, its checksums and its description of tables."""

import re
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.files import checksum
from lnsdb.messages import Verb
from lnsdb.parallel import map_ahead
from lnsdb.resources import SQL
from lnsdb.store import column_description, first_sentence

# Raise this when an older lnsdb would misread a release. A new table or column needs no new version.
FORMAT_VERSION = 2
FORMATS = {"parquet": "application/vnd.apache.parquet", "csv": "text/csv"}
CHECKSUMS = "SHA256SUMS"
DESCRIPTOR = "datapackage.json"
PROFILES = "https://datapackage.org/profiles/2.0"

# The types of Frictionless' Table Schema.
FIELD_TYPES = {
    "integer": pa.int64(),
    "number": pa.float64(),
    "boolean": pa.bool_(),
    "string": pa.string(),
    "array": pa.list_(pa.int32()),
}
_PRIMARY_KEYS = {"song_scores": "song_id", "lyric_scores": "lyric_id", "artist_scores": "artist_id", "words": "word_id"}
_FOREIGN_KEYS = {"song_id": "song_scores", "word_id": "words"}
_CHECKSUM_LINE = re.compile(r"([0-9a-f]{64}) [ *](.+)")


def describe_table(path: Path, schema: pa.Schema, rows: int, with_nulls: set[str]) -> dict[str, Any]:
    """A written table as a Frictionless data resource."""
    name, file_format = path.stem, path.suffix.removeprefix(".")
    table_schema: dict[str, Any] = {"fields": [_describe_field(name, field, with_nulls) for field in schema]}
    if name in _PRIMARY_KEYS:
        table_schema["primaryKey"] = [_PRIMARY_KEYS[name]]
    if foreign_keys := [
        {"fields": [key], "reference": {"resource": owner, "fields": [key]}}
        for key, owner in _FOREIGN_KEYS.items()
        if key in schema.names and owner != name
    ]:
        table_schema["foreignKeys"] = foreign_keys
    # Stated, or a validator guesses them from the first lines.
    text = {"encoding": "utf-8", "dialect": {"delimiter": ",", "doubleQuote": True, "skipInitialSpace": False}}
    return {
        "$schema": f"{PROFILES}/dataresource.json",
        "name": name,
        "type": "table",
        "description": first_sentence(SQL / "queries" / "release" / "export" / f"{name}.sql"),
        "path": path.name,
        "format": file_format,
        "mediatype": FORMATS[file_format],
        **(text if file_format == "csv" else {}),
        "bytes": path.stat().st_size,
        "hash": f"sha256:{checksum(path)}",
        "rows": rows,
        "schema": table_schema,
    }


def write_checksums(folder: Path, resources: list[dict[str, Any]]) -> None:
    """List every file for `sha256sum -c`. The tables have been summed already."""
    known = {resource["path"]: resource["hash"].removeprefix("sha256:") for resource in resources}
    lines = [f"{known.get(name) or checksum(folder / name)}  {name}\n" for name in files_in(folder)]
    (folder / CHECKSUMS).write_bytes("".join(lines).encode())


def verified_files(folder: Path) -> set[str]:
    """The files that a release's checksums vouch for, once each has been checked."""
    listing = folder / CHECKSUMS
    if not listing.is_file():
        raise LnsdbError(f"{folder}: no {CHECKSUMS} here. Name a folder that ", Verb("export"), " made.")
    listed = []
    for number, line in enumerate(listing.read_bytes().decode(errors="replace").split("\n"), 1):
        if not (line := line.removesuffix("\r")):
            continue
        if not (entry := _CHECKSUM_LINE.fullmatch(line)):
            raise LnsdbError(f"{listing}, line {number}: not a checksum and a name. Fetch the release again.")
        name = PurePosixPath(entry[2])
        if name.is_absolute() or ".." in name.parts or re.search(r"[\\:\0]", entry[2]):
            raise LnsdbError(f"{listing}, line {number}: {name} is outside the release. Do not trust this copy.")
        if not (folder / name).is_file():
            raise LnsdbError(f"{folder / name}: missing, though {CHECKSUMS} lists it. Fetch the release again.")
        listed.append((str(name), entry[1]))
    found = map_ahead(checksum, (folder / name for name, _ in listed))
    if changed := [name for (name, sha256), actual in zip(listed, found, strict=True) if actual != sha256]:
        others = f" (nor do {', '.join(changed[1:6])})" if changed[1:] else ""
        raise LnsdbError(
            f"{folder / changed[0]}: does not match its checksum in {CHECKSUMS}{others}. Fetch the release again."
        )
    return {name for name, _ in listed}


def files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _describe_field(table: str, field: pa.Field, with_nulls: set[str]) -> dict[str, Any]:
    stored = pa.int64() if pa.types.is_integer(field.type) else field.type
    kind = "array" if pa.types.is_list(stored) else next(name for name, known in FIELD_TYPES.items() if known == stored)
    required = {"required": field.name not in with_nulls and kind != "string"}
    description = column_description(table, field.name) or ""
    return {"name": field.name, "type": kind, "description": description, "constraints": required}
