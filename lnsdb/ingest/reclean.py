"""Clean a database's lyrics again, by this version's rules."""

from lnsdb.catalogue import refresh_names
from lnsdb.errors import LnsdbError
from lnsdb.ingest.ledger import record_load
from lnsdb.ingest.lyric_writer import LyricWriter
from lnsdb.ingest.remove import delete_rows_of
from lnsdb.novelty import activate_calibration, install_calibration, usable_calibrations
from lnsdb.progress import Progress, silent
from lnsdb.store import MEMORY_TO_STREAM, Store, append, in_ranges, value
from lnsdb.text import RULES_VERSION, Workers


def reclean(store: Store, *, progress: Progress = silent) -> int:
    """Rebuild every bag and score from the stored text, and return the number of songs.

    Calibrations made under other rules no longer apply; today's reference takes their place.
    """
    with store.writing(memory=MEMORY_TO_STREAM) as connection, Workers() as workers:
        if textless := value(connection, "select min(load_id) from songs anti join song_texts using (song_id)"):
            raise LnsdbError(
                f"Load {textless} holds bags of words with no text to clean again. "
                f"Take it out with `lnsdb remove {textless}`, or use another database."
            )
        connection.execute("create temp table removed as select lyric_id from lyric_bags")
        delete_rows_of(connection, "lyric_id", keep=("songs",))
        connection.execute("delete from words; delete from names")
        connection.execute("update cleaning_rules set rules_version = ?", [RULES_VERSION])
        install_calibration(connection)
        if value(connection, "select calibration_id from calibrations where active") not in usable_calibrations(
            connection
        ):
            activate_calibration(connection)

        connection.execute("create temp table recleaned as select song_id, not_a_lyric, lyric_id from songs limit 0")
        writer = LyricWriter(connection)
        done, total = 0, value(connection, "select count(*) from songs")
        for batch in writer.write_texts(in_ranges(connection, "song_texts", "song_id"), workers):
            append(connection, "recleaned", batch.drop_columns("lyrics"))
            done += len(batch)
            progress("Cleaning", done, total)
        writer.finish()
        connection.execute(
            "update songs set not_a_lyric = recleaned.not_a_lyric, lyric_id = recleaned.lyric_id "
            "from recleaned where songs.song_id = recleaned.song_id"
        )
        refresh_names(connection)
        record_load(connection, "reclean", records=total, sources=[])
    return total
