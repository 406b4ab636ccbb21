"""What follows when records, or the loads that supplied them, go."""

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import refresh_catalogue, refresh_user_columns
from lnsdb.errors import LnsdbError
from lnsdb.ingest.families import regroup_families
from lnsdb.ingest.lyric_writer import LyricWriter
from lnsdb.ingest.restoring import restore_pages
from lnsdb.novelty import require_current_rules
from lnsdb.store import append, delete_everywhere, fetch, in_ranges, run, value
from lnsdb.text import ENGLISH, Workers
from lnsdb.wording import counted


def songs_that_would_go(connection: DuckDBPyConnection, records: pa.Table) -> pa.Table:
    """Each song_id that has no record but these."""
    return fetch(connection, "ingest/withdrawal/unheld_songs", withdrawn=records)


def settle(
    connection: DuckDBPyConnection, records: pa.Table, songs: pa.Table, *, undoes_a_load: bool = False
) -> list[str]:
    """Delete these records and songs, and bring all that rests on the remaining songs up to date. Returns notes."""
    [(outlive_a_record,)] = run(connection, "ingest/withdrawal/any_kept", withdrawn=records, doomed=songs)
    for keys in filter(len, (records, songs)):
        delete_everywhere(connection, keys)
    if undoes_a_load or outlive_a_record:
        _restore_versions(connection, all_or_none=undoes_a_load)
        run(connection, "ingest/withdrawal/prune_versions")
        run(connection, "ingest/withdrawal/prune_texts")
    restore_pages(connection)
    run(connection, "ingest/withdrawal/prune_word_orders")
    if len(orphans := fetch(connection, "ingest/withdrawal/orphaned_lyrics")):
        delete_everywhere(connection, orphans.select(["lyric_id"]))
        regroup_families(connection, pa.table({"band": pc.list_flatten(orphans["bands"])}))
        run(connection, "ingest/withdrawal/prune_words")
    refresh_catalogue(connection)
    return refresh_user_columns(connection)


def _restore_versions(connection: DuckDBPyConnection, *, all_or_none: bool) -> None:
    """A song that nothing supplies as it now is goes back to what its latest remaining load said."""
    run(connection, "ingest/withdrawal/return_borrowed")
    run(connection, "ingest/withdrawal/versions_to_restore")
    lost = run(connection, "ingest/withdrawal/drop_lost_bags")
    if lost and all_or_none:
        raise LnsdbError(
            f"This load replaced the bags of words of {counted(len(lost), 'song')}, and they cannot be brought back. "
            f"Load the earlier ones again, or first remove load {min(lost)[0]}."
        )
    if value(connection, "select exists (from restored)"):
        run(connection, "ingest/withdrawal/restore_songs")
        if value(connection, "select exists (from restored_texts)"):
            _clean_restored(connection)
    connection.execute("drop table returned; drop table restored; drop table if exists restored_texts")


def _clean_restored(connection: DuckDBPyConnection) -> None:
    require_current_rules(connection)
    writer = LyricWriter(connection)
    with Workers() as workers:
        for batch in writer.write_texts(ENGLISH, in_ranges(connection, "restored_texts", "song_id"), workers):
            append(connection, "song_texts", batch.select(["song_id", "lyrics"]))
            run(connection, "ingest/take_recleaned", recleaned=batch.drop_columns("lyrics"))
    writer.finish()
