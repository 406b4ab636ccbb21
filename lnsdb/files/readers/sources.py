"""How every verb that takes lyrics opens them, and what it says afterwards."""

from typing import Any

from lnsdb.files.readers.lists import as_sources
from lnsdb.files.readers.songs import ReadOptions, SongReader
from lnsdb.messages import Message, Parameter

# A path or "-", a data frame or Arrow table, a list of those, or a list of lyrics or of dicts.
Sources = Any


def open_songs(sources: Sources, options: ReadOptions) -> SongReader:
    return SongReader(as_sources(sources, options.get("columns") or {}), **options)


def reading_notes(reader: SongReader) -> list[str]:
    """What the user should hear about a finished reading."""
    notes = list(reader.notes)
    if reader.filtered_out:
        unread = f" Filled cells among them that were no number: {reader.not_numbers:,}." if reader.not_numbers else ""
        notes.append(Message(Parameter("where"), f" left out {reader.filtered_out:,} records.{unread}"))
    by_reason: dict[str, list[str]] = {}
    for path, reason in reader.passed_over:
        by_reason.setdefault(reason, []).append(str(path))
    for reason, paths in by_reason.items():
        named = ", ".join(paths[:3]) + (", ..." if len(paths) > 3 else "")
        notes.append(f"Passed over {len(paths):,} {'file' if len(paths) == 1 else 'files'} ({reason}): {named}")
    return notes
