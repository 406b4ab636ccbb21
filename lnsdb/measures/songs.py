"""Songs' measures: once for each text those that need its word order, and once for each bag the rest."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.measures.measurer import Measurer
from lnsdb.novelty import Frequencies, WordCounter, over_lyrics
from lnsdb.parallel import map_ahead
from lnsdb.progress import Progress
from lnsdb.store import MEMORY_TO_STREAM, fetch, fetch_for, memory_limited, next_id, run
from lnsdb.text import ENGLISH, Bags, WordOrder, Workers


def measure_songs(
    connection: DuckDBPyConnection, measurer: Measurer, pending: pa.Table, kept: pa.Table, progress: Progress
) -> None:
    """Store the measures of the `pending` songs. `kept` has those of word order for some that have no text."""
    texts = fetch(connection, "measures/pending_texts", pending=pending)
    firsts = texts.filter(pc.field("song_id") == pc.field("first_song_id"))
    lyrics = fetch(connection, "measures/pending_lyrics", pending=pending)
    with memory_limited(connection, MEMORY_TO_STREAM):
        by_text = chain(
            _from_orders(connection, measurer, firsts.drop_null()),
            _from_texts(connection, measurer, firsts.filter(pc.field("order_row").is_null())),
        )
        ordered = [kept, *_reported(by_text, progress, "Measuring word order", len(firsts))]
        # One is added to the total, so that the bar stays until the measures are stored.
        by_lyric = list(
            _reported(_from_bags(connection, measurer, lyrics), progress, "Measuring bags", len(lyrics) + 1)
        )
    measured = {"ordered": pa.concat_tables(ordered), "by_lyric": pa.concat_tables(by_lyric)}
    run(connection, "measures/store_measures", pending=pending, texts=texts, **measured)


def _reported(batches: Iterable[pa.Table], progress: Progress, step: str, total: int) -> Iterator[pa.Table]:
    done = 0
    for batch in batches:
        progress(step, done := done + len(batch), total)
        yield batch


def _with_key(batch: pa.RecordBatch, key: str, measures: pa.Table) -> pa.Table:
    # A column that DuckDB exported keeps its whole batch alive, texts and all.
    return measures.add_column(0, key, pa.array(batch[key].to_numpy().copy()))


def _from_orders(connection: DuckDBPyConnection, measurer: Measurer, songs: pa.Table) -> Iterator[pa.Table]:
    def measured(batch: pa.RecordBatch) -> pa.Table:
        return _with_key(batch, "song_id", measurer.of_order(WordOrder.unpacked(batch["packed"])))

    return map_ahead(measured, fetch_for(connection, "measures/word_orders", songs, "order_row"))


def _from_texts(connection: DuckDBPyConnection, measurer: Measurer, songs: pa.Table) -> Iterator[pa.Table]:
    """For texts whose order was not kept, such as those that were cleaned on a cluster."""

    def measured(counter: WordCounter, batch: pa.RecordBatch) -> pa.Table:
        order, _ = WordOrder.with_bags(counter.unjudged(batch))
        return _with_key(batch, "song_id", measurer.of_order(order))

    if len(songs):
        batches = fetch_for(connection, "measures/texts", songs, "song_id")
        with Workers() as workers:
            yield from (
                rows for _, rows in over_lyrics(measured, ENGLISH.trusting, Frequencies({}, 0), batches, workers)
            )


def _from_bags(connection: DuckDBPyConnection, measurer: Measurer, lyrics: pa.Table) -> Iterator[pa.Table]:
    ranked = fetch(connection, "measures/stored_ranks")
    ranks = np.zeros(next_id(connection, "words", "word_id"), np.int32)
    ranks[ranked["word_id"].to_numpy()] = ranked["rank"].to_numpy()

    def measured(batch: pa.RecordBatch) -> pa.Table:
        return _with_key(
            batch, "lyric_id", measurer.of_bags(Bags.from_lists(batch["word_ids"], batch["counts"]), ranks)
        )

    nothing = pa.array([[]], pa.list_(pa.int32()))
    # A song without words, such as a page that is no song, stands under lyric 0.
    yield measured(pa.record_batch({"lyric_id": [0], "word_ids": nothing, "counts": nothing}))
    yield from map_ahead(measured, fetch_for(connection, "measures/bags", lyrics, "lyric_id"))
