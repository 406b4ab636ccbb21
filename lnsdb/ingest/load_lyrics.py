"""Add songs to a database and score them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import refresh_names, refresh_user_columns
from lnsdb.files import NotSongs, ReadOptions, SongReader, Sources, open_songs, reading_notes
from lnsdb.ingest.known_records import KnownRecords
from lnsdb.ingest.ledger import next_load_id, record_load
from lnsdb.ingest.lyric_writer import LyricWriter
from lnsdb.ingest.word_counts import CountedRows, CountWriter, named_word_counts, open_word_counts
from lnsdb.novelty import install_reference, require_current_rules
from lnsdb.progress import Progress, silent
from lnsdb.store import MEMORY_TO_STREAM, Store, append, next_id, run
from lnsdb.text import ENGLISH, Workers


@dataclass(frozen=True)
class Loaded:
    """What a load did. `load_id` is None if it added nothing; `statuses` counts the songs added."""

    load_id: int | None
    added: int
    already_loaded: int
    renamed: int
    statuses: dict[str, int]
    notes: Sequence[str]


def load_lyrics(
    store: Store, sources: Sources, *, progress: Progress = silent, **options: Unpack[ReadOptions]
) -> Loaded:
    """Add the songs of files, folders or data frames, all or none of them. They are scored on return.

    Records that an earlier load of the same file holds are not added again. Tables that have no lyrics but a
    song, a word and a count in each row are loaded as bags of words.
    """
    with Workers() as workers:
        if (counted := named_word_counts(sources, options)) is None:
            try:
                reader = open_songs(sources, options)
                # They start while the database is being made.
                workers.expect(reader.bytes_named)
                return _load(store, reader, None, options, workers, progress)
            except NotSongs:
                if (counted := open_word_counts(sources, options)) is None:
                    raise
        return _load(store, counted.reader, counted, options, workers, progress)


def _load(
    store: Store,
    reader: SongReader,
    counted: CountedRows | None,
    options: ReadOptions,
    workers: Workers,
    progress: Progress,
) -> Loaded:
    naming = {name: options.get(name) for name in ("columns", "pattern") if options.get(name)}
    naming_text = json.dumps(naming, sort_keys=True, default=dict) if naming else ""
    with store.writing(create=install_reference, memory=MEMORY_TO_STREAM) as connection:
        require_current_rules(connection)
        load_id = next_load_id(connection)
        first_song_id = song_id = next_id(connection, "songs", "song_id")
        known = KnownRecords(connection, reader.files, naming_text)
        writer = LyricWriter(connection)
        written: Iterator[pa.RecordBatch]
        if counted:
            counts = CountWriter(connection, counted)
            written = (counts.write(songs, writer) for songs in known.new_in(counts.songs(progress)))
        else:
            written = writer.write_texts(ENGLISH, known.new_in(reader), workers)
        for batch in written:
            _store_songs(connection, batch, load_id, song_id)
            song_id += len(batch)
            progress("Loading", reader.fraction_read, 1)

        added = song_id - first_song_id
        if added:
            progress("Scoring", 0, None)
            writer.finish()
            files = [
                {
                    "path": file.path,
                    "bytes": file.size,
                    "sha256": file.sha256,
                    "first_record": known.first_records.get(at),
                }
                for at, file in enumerate(reader.files)
            ]
            chosen = {name: options.get(name) for name in ("where", "query", "table", "encoding") if options.get(name)}
            record_load(connection, "lyrics", records=added, sources=files, options={"naming": naming_text, **chosen})
        notes = reading_notes(reader)
        if added or known.renamed:
            refresh_names(connection)
            notes += [note for note in refresh_user_columns(connection) if note not in notes]
        statuses = dict(run(connection, "ingest/status_counts", first_song_id=first_song_id))
    return Loaded(load_id if added else None, added, known.skipped, known.renamed, statuses, notes)


def _store_songs(connection: DuckDBPyConnection, songs: pa.RecordBatch, load_id: int, first_song_id: int) -> None:
    songs = songs.append_column("song_id", pa.array(np.arange(first_song_id, first_song_id + len(songs))))
    if "lyrics" in songs.column_names:
        append(connection, "song_texts", songs.select(["song_id", "lyrics"]))
        songs = songs.drop_columns("lyrics")
    append(connection, "songs", songs.append_column("load_id", pa.repeat(load_id, len(songs))))
