"""What several pages say of songs."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.ask import Explanation
from lnsdb.store import fetch
from lnsdb.web.reader import Reader, remembered
from lnsdb.web.view import table_of

SIMILAR_ROWS = 8
_BANDS = 20
_SCORE = ("status", "lns", "words", "unique_words", "idf_q1", "idf_median", "idf_q3", "idf_trimean")


def with_details(reader: Reader, songs: pa.Table) -> pa.Table:
    """The songs, each with its `level`, `explicit` and `subjects`."""
    details = _all_details(reader)
    details = details.take(np.searchsorted(details["song_id"].to_numpy(), songs["song_id"].to_numpy()))
    for name in details.column_names:
        if name not in songs.column_names:
            songs = songs.append_column(name, details[name])
    return songs


def score_facts(reader: Reader, explained: Explanation) -> dict[str, Any]:
    """`share_plainer` is the share of the database's scored songs whose score is lower."""
    scores = _all_scores(reader)
    is_placed = explained.lns is not None and len(scores) > 0
    share = float(np.searchsorted(scores, explained.lns or 0) / len(scores)) if is_placed else None
    return {name: getattr(explained, name) for name in _SCORE} | {"share_plainer": share}


def score_bands(reader: Reader) -> list[int]:
    """How many scored songs lie in each band of scores, from 0 up."""
    return np.histogram(_all_scores(reader), _BANDS, (0, 100))[0].tolist()


def word_tables(explained: Explanation) -> dict[str, pa.Table]:
    text, count = pa.string(), pa.int64()
    words = [*explained.rarest_words, *explained.words_without_idf]
    return {
        "vocabulary": table_of(words, word=text, count=count, idf=pa.float64()),
        "dropped": table_of(explained.dropped or [], kind=text, text=text, count=count),
        "changed": table_of(explained.changed or [], typed=text, cleaned=text, count=count),
    }


@remembered
def _all_details(reader: Reader) -> pa.Table:
    """Checking that tags still hold costs nearly as much for twenty scattered songs as for all."""
    with reader.reading() as connection:
        return fetch(connection, "web/song_details").combine_chunks()


@remembered
def _all_scores(reader: Reader) -> NDArray[np.float64]:
    with reader.reading() as connection:
        return np.sort(connection.sql("select lns from scored_songs").to_arrow_table()["lns"].to_numpy())
