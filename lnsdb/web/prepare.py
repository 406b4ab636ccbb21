"""The steps that a database lacks, done before the explorer listens."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

from lnsdb import connect
from lnsdb.database import Database
from lnsdb.errors import LnsdbError
from lnsdb.files import ReadOptions, Sources
from lnsdb.ingest import Loaded
from lnsdb.messages import Message, Verb
from lnsdb.progress import Progress, silent
from lnsdb.store import run
from lnsdb.web.choices import choices
from lnsdb.web.pages.home import overview
from lnsdb.web.reader import Reader


@dataclass(frozen=True)
class Prepared:
    loaded: Loaded | None
    notes: list[str]


@contextmanager
def database_for(sources: "Sources | None", db: "Database | str | os.PathLike[str] | None") -> Iterator[Database]:
    """Looking at some files must not add them to the usual database, so unless one is named they get their own."""
    if sources is None or db is not None:
        yield db if isinstance(db, Database) else connect(db)
    else:
        with TemporaryDirectory(prefix="lnsdb-") as folder:
            yield connect(Path(folder, "songs.duckdb"))


def prepare(
    database: Database, sources: "Sources | None" = None, *, progress: Progress = silent, **options: Unpack[ReadOptions]
) -> Prepared:
    """Load the sources, then measure and tag whatever is not yet. A step that cannot be done gets a note."""
    loaded, notes = None, list[str]()
    is_read_only = database.path.exists() and not database.is_writable
    if sources is not None and is_read_only:
        notes.append("The files were not loaded, because the database is read-only.")
    elif sources is not None:
        loaded = database.load_lyrics(sources, progress=progress, **options)
        notes += loaded.notes

    with database.reading() as connection:
        [(unmeasured, untagged, needs_encoder)] = run(connection, "web/missing_steps")
    if untagged and needs_encoder:
        why = "Songs without tags were not tagged, because the trained model's encoder is slow. "
        notes.append(Message(why, Verb("tag_subjects"), " does it."))
    steps = {
        "measured": unmeasured and database.measure,
        "tagged": untagged and not needs_encoder and database.tag_subjects,
    }
    for done, step in steps.items():
        if step and is_read_only:
            notes.append(f"Some songs are not {done}, because the database is read-only.")
        elif step:
            try:
                step(progress=progress)
            except LnsdbError as error:
                notes.append(Message(f"Some songs are not {done}. ", error.message))

    progress("Drawing the home page", 0, None)
    with database.reading():
        overview(reader := Reader(database.path))
        choices(reader)
    return Prepared(loaded, notes)
