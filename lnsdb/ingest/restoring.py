"""Pages that were set aside, and that the user has ruled to be songs."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.ingest.lyric_writer import LyricWriter
from lnsdb.novelty import require_current_rules
from lnsdb.store import fetch, run, value
from lnsdb.text import ENGLISH, RULES_VERSION, Language, Workers


def restore_pages(connection: DuckDBPyConnection) -> None:
    """Give its words to each restored song that cleaning has set aside."""
    pages = fetch(connection, "ingest/corrections/pages")
    if len(pages):
        require_current_rules(connection)
        _clean(connection, ENGLISH.trusting, pages)


def judge_again(connection: DuckDBPyConnection, songs: pa.Table) -> None:
    """Clean these songs as if they had never been restored. Under other rules, no page was."""
    if len(songs) and value(connection, "select rules_version from cleaning_rules") == RULES_VERSION:
        _clean(connection, ENGLISH, songs)


def _clean(connection: DuckDBPyConnection, language: Language, songs: pa.Table) -> None:
    writer = LyricWriter(connection)
    with Workers() as workers:
        for batch in writer.write_texts(language, songs.to_batches(8192), workers):
            run(connection, "ingest/take_recleaned", recleaned=batch.drop_columns("lyrics"))
    writer.finish()
