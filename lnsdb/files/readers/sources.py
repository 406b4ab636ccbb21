"""The reading options that every verb which takes lyrics shares."""

from collections.abc import Mapping
from types import GeneratorType
from typing import Any, TypedDict

from lnsdb.files.readers.songs import SongReader
from lnsdb.messages import Message, Parameter

# A path or "-", a data frame or Arrow table, or a list of those.
Sources = Any


class ReadOptions(TypedDict, total=False):
    """columns: role to header. pattern: such as "{artist}/{title}". where: an SQL condition on the
    records. query: a SQLite query. table: a sheet or SQLite table. encoding: a code page, such as "cp1251"."""

    columns: Mapping[str, str] | None
    pattern: str | None
    where: str | None
    query: str | None
    table: str | None
    encoding: str | None


def open_songs(sources: Sources, options: ReadOptions) -> SongReader:
    if unknown := options.keys() - ReadOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return SongReader(
        list(sources) if isinstance(sources, list | tuple | GeneratorType | map) else [sources], **options
    )


def reading_notes(reader: SongReader) -> list[str]:
    """What the user should hear about a finished reading."""
    notes = list(reader.notes)
    if reader.filtered_out:
        notes.append(Message(Parameter("where"), f" left out {reader.filtered_out:,} records."))
    by_reason: dict[str, list[str]] = {}
    for path, reason in reader.passed_over:
        by_reason.setdefault(reason, []).append(str(path))
    for reason, paths in by_reason.items():
        named = ", ".join(paths[:3]) + (", ..." if len(paths) > 3 else "")
        notes.append(f"Passed over {len(paths):,} {'file' if len(paths) == 1 else 'files'} ({reason}): {named}")
    return notes
