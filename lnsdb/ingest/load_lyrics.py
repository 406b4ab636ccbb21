"""Add songs to a database and correct those that it has; or sync, which also removes those that have gone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.files import SEALED_BAG, NotSongs, ReadOptions, SongReader, Sources, open_songs, reading_notes
from lnsdb.ingest.collections import Collections
from lnsdb.ingest.earlier_options import EarlierOptions
from lnsdb.ingest.incoming import IncomingRows
from lnsdb.ingest.intake import Intake, Plan
from lnsdb.ingest.lyric_writer import LyricWriter
from lnsdb.ingest.results import Loaded
from lnsdb.ingest.word_counts import CountedRows, CountWriter, named_word_counts, open_word_counts
from lnsdb.messages import Message, Parameter
from lnsdb.novelty import install_reference, require_current_rules, with_prose
from lnsdb.progress import Progress, compiling_reported_to, silent
from lnsdb.store import Store, memory_limited
from lnsdb.text import ENGLISH, Workers

# The evidence on millions of songs is in Python's memory meanwhile.
_MEMORY_TO_PLAN = "1400MB"


@dataclass(frozen=True)
class _Job:
    name: str | None
    prose: bool
    options: ReadOptions
    progress: Progress
    is_sync: bool = False
    dry_run: bool = False
    force: bool = False


class _DryRun(Exception):
    """Undoes the transaction, and carries out what it would have done."""


def load_lyrics(
    store: Store,
    sources: Sources,
    *,
    name: str | None = None,
    prose: bool = False,
    progress: Progress = silent,
    **options: Unpack[ReadOptions],
) -> Loaded:
    """Add the songs of files, folders or data frames, all or none of them. They are scored on return.

    A song that the database has takes its new lyric, names and cells, and keeps its song_id. Nothing is deleted.
    Each path is a collection, unless `name` makes all the sources one, as dated files and frames need.
    With `prose`, texts are scored though they read as no songs, until they are loaded without it.
    Tables that have no lyrics but a song, a word and a count in each row are loaded as bags of words.
    """
    return _run(store, sources, _Job(_checked(name), prose, options, progress))


def sync(
    store: Store,
    sources: Sources,
    *,
    name: str | None = None,
    prose: bool = False,
    dry_run: bool = False,
    force: bool = False,
    progress: Progress = silent,
    **options: Unpack[ReadOptions],
) -> Loaded:
    """Make a collection equal to its source: as `load_lyrics`, and then remove the songs that have gone from it.

    A song stays while another collection has it. Only `force` lets a collection lose more than half its songs,
    or be read without the `columns`, `pattern`, `prose` or `encoding` of its last load.
    `dry_run` tells what would change, and changes nothing.
    """
    try:
        return _run(store, sources, _Job(_checked(name), prose, options, progress, True, dry_run, force))
    except _DryRun as undone:
        return replace(undone.args[0], load_id=None)


def _checked(name: str | None) -> str | None:
    if name is not None and not name.strip():
        raise LnsdbError(Parameter("name"), " is blank. Give the collection a name, or leave it out.")
    return name and name.strip().lower()


def _run(store: Store, sources: Sources, job: _Job) -> Loaded:
    with Workers() as workers:
        if (counted_rows := named_word_counts(sources, job.options)) is None:
            try:
                reader = open_songs(sources, job.options)
                if not store.path.exists():  # They start while the database is being made.
                    workers.expect(reader.bytes_named)
                return _load(store, reader, None, job, workers)
            except NotSongs:
                if (counted_rows := open_word_counts(sources, job.options)) is None:
                    raise
        return _load(store, counted_rows.reader, counted_rows, job, workers)


def _load(store: Store, reader: SongReader, counted_rows: CountedRows | None, job: _Job, workers: Workers) -> Loaded:
    if job.is_sync and job.name is None and not all(Path(root).is_absolute() for root in reader.roots):
        raise LnsdbError("A frame has no path to know its collection by. Name it with ", Parameter("name"), ".")
    with (
        store.writing(create=install_reference) as connection,
        compiling_reported_to(job.progress),
    ):
        require_current_rules(connection)
        intake, writer = Intake(connection, "sync" if job.is_sync else "lyrics"), LyricWriter(connection)
        rows = IncomingRows(connection, intake)
        if counted_rows:
            rows.add_bags(CountWriter(connection, counted_rows).songs(writer, job.progress))
        else:
            rows.add_texts(ENGLISH, with_prose(_with_progress(reader, job.progress), job.prose), writer, workers)
        workers.stop()
        job.progress("Scoring", 0, None)
        writer.finish()

        part = job.options.get("table") or job.options.get("query")
        passed_over = {path for path, _ in reader.passed_over}
        collections = Collections(reader.roots, reader.files, rows.first_records, job.name, part, passed_over)
        with memory_limited(connection, _MEMORY_TO_PLAN):
            plan = intake.plan(collections)
        options = {
            name: given for name, given in {"name": job.name, "prose": job.prose, **job.options}.items() if given
        }
        notes = [*reading_notes(reader), *_cleaned_again(writer.broken_seals)]
        has_new_options = False
        if job.is_sync:
            earlier = EarlierOptions(connection, plan, options)
            forgotten = [] if job.force else list(earlier.refusals())
            notes += _refusals(plan, forgotten, job)
            has_new_options = earlier.differ and not forgotten
        done = intake.store(plan, options, notes, has_new_options=has_new_options)
        if job.dry_run:
            raise _DryRun(done)
    return done


def _with_progress(reader: SongReader, progress: Progress) -> Iterator[pa.RecordBatch]:
    for batch in reader.marked():
        yield batch
        progress("Loading", reader.fraction_read, 1)


def _cleaned_again(songs: int) -> Iterator[str]:
    if songs:
        yield Message(
            f"Songs that were cleaned again, since their {SEALED_BAG} is of another text, title, ",
            Parameter("prose"),
            f" or version of the rules: {songs:,}.",
        )


def _refusals(plan: Plan, forgotten: list[Message], job: _Job) -> list[Message]:
    """Raises them, unless it is a dry run. An unmounted disk or a cut-off file looks like a source that lost songs."""
    if job.force or not plan.changes_anything:
        return []
    advice = " Check that it is whole. If it is, sync with ", Parameter("force", True), "."
    refusals = [*forgotten, *(Message(loss, *advice) for loss in plan.losses)]
    if refusals and not job.dry_run:
        raise LnsdbError(*(Message(refusal, " ") for refusal in refusals), "Nothing was changed.")
    return refusals
