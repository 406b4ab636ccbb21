"""Clean a database's lyrics again, by this version's rules."""

from collections.abc import Iterator

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import refresh_catalogue
from lnsdb.errors import LnsdbError
from lnsdb.ingest.ledger import record_load
from lnsdb.ingest.lyric_writer import LyricWriter
from lnsdb.ingest.restoring import restore_pages
from lnsdb.messages import Verb
from lnsdb.novelty import (
    Bags,
    Frequencies,
    Vocabulary,
    activate_calibration,
    install_calibration,
    prepare_bags,
    usable_calibrations,
)
from lnsdb.progress import Progress, silent
from lnsdb.store import (
    MEMORY_TO_STREAM,
    Store,
    delete_everywhere,
    fetch,
    in_ranges,
    memory_limited,
    next_id,
    run,
    value,
)
from lnsdb.text import ENGLISH, RULES_VERSION, Workers

_IDS_AT_ONCE = 16_384
_SONGS_IN_A_BATCH = 8192


def reclean(store: Store, *, progress: Progress = silent) -> int:
    """Rebuild every bag and score from the stored text, and return the number of songs.

    Calibrations made under other rules no longer apply; today's reference takes their place.
    """
    with store.writing() as connection, Workers() as workers:
        if textless := run(connection, "ingest/textless_load")[0][0]:
            raise LnsdbError(
                f"Load {textless} holds bags of words with no text to clean again. Take it out with ",
                Verb("remove", textless),
                ", or use another database.",
            )
        counted_words = _set_counts_aside(connection)
        lyrics = connection.sql("select lyric_id from lyric_bags").to_arrow_table()
        delete_everywhere(connection, lyrics, keep=["songs"])
        connection.execute("delete from words; delete from names; delete from word_orders")
        connection.execute("update cleaning_rules set rules_version = ?", [RULES_VERSION])
        install_calibration(connection)
        if value(connection, "select calibration_id from calibrations where active") not in usable_calibrations(
            connection
        ):
            activate_calibration(connection)

        recleaned = []
        writer = LyricWriter(connection)
        done, total = 0, value(connection, "select count(*) from songs")
        with memory_limited(connection, MEMORY_TO_STREAM):
            for batch in writer.write_texts(ENGLISH, _texts(connection), workers):
                # A column that DuckDB exported keeps its whole batch alive, texts and all.
                song_ids = pa.array(batch["song_id"].to_numpy().copy())
                recleaned.append(batch.select(["not_a_lyric", "lyric_id"]).append_column("song_id", song_ids))
                done += len(batch)
                progress("Cleaning", done, total)
        recleaned += _stored_again(connection, writer, counted_words)
        writer.finish()
        if recleaned:
            run(connection, "ingest/take_recleaned", recleaned=pa.Table.from_batches(recleaned))
        restore_pages(connection)
        refresh_catalogue(connection)
        record_load(connection, "reclean", records=total, sources=[])
    return total


def _set_counts_aside(connection: DuckDBPyConnection) -> list[str]:
    """A table of counts has no lines to drop and no page to judge, so its bags stay. Returns their words, by id."""
    run(connection, "ingest/set_counts_aside")
    used = connection.sql(
        "select word_id, word from words where word_id in (select unnest(word_ids) from counted_bags)"
    )
    words = dict(used.fetchall())
    return [words.get(word_id, "") for word_id in range(max(words, default=-1) + 1)]


def _stored_again(connection: DuckDBPyConnection, writer: LyricWriter, words: list[str]) -> Iterator[pa.RecordBatch]:
    vocabulary = Vocabulary(ENGLISH, words, Frequencies.of(connection))
    for songs in in_ranges(connection, "counted_bags", "song_id"):
        lyric_ids = writer.write(prepare_bags(Bags.from_lists(songs["word_ids"], songs["counts"]), vocabulary))
        yield songs.append_column("lyric_id", lyric_ids).select(["not_a_lyric", "lyric_id", "song_id"])


def _texts(connection: DuckDBPyConnection) -> Iterator[pa.RecordBatch]:
    """No query stays open, so the caller may write in between."""
    for first in range(0, next_id(connection, "songs", "song_id"), _IDS_AT_ONCE):
        songs = fetch(connection, "ingest/texts_to_reclean", first=first, stop=first + _IDS_AT_ONCE)
        yield from songs.to_batches(_SONGS_IN_A_BATCH)
