"""A damaged database file, which DuckDB reports without its name, at whichever query first reads the place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lnsdb.errors import LnsdbError

_START_AGAIN = "Restore it from a copy, or load its sources into a new database."


@contextmanager
def damage_named(path: Path, *, has_attached: bool = False) -> Iterator[None]:
    """It goes by the text, since such errors have no class of their own, and Arrow and verbs wrap them in theirs."""
    try:
        yield
    except Exception as error:
        message, file = str(error), path.resolve()
        if "Corrupt database file: computed checksum" in message:
            if has_attached:
                advice = "Query each alone to see which, and restore that one from a copy."
                raise LnsdbError(f"An attached database, or else {path}, has a damaged block. {advice}") from error
            raise LnsdbError(f"{path}: the file is damaged: a block fails its checksum. {_START_AGAIN}") from error
        if f'Could not read enough bytes from file "{file}"' in message:
            raise LnsdbError(f"{path}: the file is damaged: it is cut short. {_START_AGAIN}") from error
        if re.search("Corrupt WAL file|Failure while replaying WAL", message):
            advice = "Restore both from a copy, or move the log away and repeat those changes."
            raise LnsdbError(f"{path}: the log of its last changes, {file}.wal, is damaged. {advice}") from error
        raise
