"""Songs that come as a table of song, word and count, in any order of rows."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.files import NotSongs, ReadOptions, Request, SongReader, Sources, numbers, open_songs
from lnsdb.ingest.lyric_writer import LyricWriter
from lnsdb.messages import Parameter, Part
from lnsdb.novelty import Bags, Frequencies, Vocabulary, prepare_bags
from lnsdb.numbering import Numbering, hashes_of
from lnsdb.progress import Progress
from lnsdb.store import append, fetch, run
from lnsdb.text import ENGLISH, clean_token
from lnsdb.wording import quoted_names

MOST_WORDS = 1_000_000

_WORD_HEADERS = ("word", "term", "token")
_COUNT_HEADERS = ("count", "counts|n|tf|cnt|occurrences|term frequency", "freq|frequency", "word count")
_NAMES = ("artist", "title", "album", "year", "genre")
_SONGS_AT_ONCE = 4096


class CountedRows:
    """A table's rows, read as if each were a song whose lyric is one word. The count is among its extras."""

    def __init__(self, reader: SongReader, count_header: str | None) -> None:
        self.reader = reader
        self._request = Request({"count": _COUNT_HEADERS}, (), {"count": count_header} if count_header else {})
        self._rest = filter(len, reader)
        self._first = next(self._rest, None)

    @property
    def is_counted(self) -> bool:
        if self._first is None:
            return self.reader.filtered_out > 0
        return self._count_header(self._first) is not None

    def __iter__(self) -> Iterator[tuple[pa.RecordBatch, str, NDArray[np.int64]]]:
        """Each batch, with the header of its counts and the counts."""
        for batch in chain([] if self._first is None else [self._first], self._rest):
            header = self._count_header(batch) or ""
            if batch["lyrics"].null_count:  # A row of nulls counts nothing.
                known = pc.coalesce(batch["lyrics"], batch["external_id"], batch["title"])
                if not len(batch := batch.filter(known.is_valid())):
                    continue
            cells = pc.map_lookup(batch["extra"], header, "first")
            uncounted = pc.and_(cells.is_null(), pc.not_equal(batch["lyrics"], ""))
            self._refuse(batch, uncounted, "has no count. Fill it in, or load lyrics apart from tables of counts")
            path = self.reader.files[batch["source"][0].as_py()].path
            counts = numbers(pa.table({"count": cells, "position": batch["position"]}), "count", path, whole=True)
            unfit = pc.or_(pc.less(counts, 0), pc.greater(counts, MOST_WORDS))
            self._refuse(batch, unfit, f"has a count that is not from 0 to {MOST_WORDS:,}. Correct it")
            nameless = pc.and_(batch["external_id"].is_null(), batch["title"].is_null())
            self._refuse(
                batch,
                nameless,
                "names no song. Fill that in, or name its column with ",
                Parameter("columns", {"id": "HEADER"}),
            )
            yield batch, header, counts.fill_null(0).to_numpy()

    def _count_header(self, batch: pa.RecordBatch) -> str | None:
        headers = [header for header in batch["extra"].keys.unique().to_pylist() if self._request.ranks([header])]
        return min(headers, key=lambda header: self._request.ranks([header])["count"], default=None)

    def _refuse(self, batch: pa.RecordBatch, faulty: pa.Array, *fault: Part) -> None:
        if (row := pc.index(faulty, True).as_py()) >= 0:
            path = self.reader.files[batch["source"][row].as_py()].path
            raise LnsdbError(f"{path}, record {batch['position'][row]}: ", *fault, ".")


def open_word_counts(sources: Sources, options: ReadOptions) -> CountedRows | None:
    """The sources' rows, if their headers show them to be word counts."""
    columns = dict(options.get("columns") or {})
    if "lyrics" in columns:
        return None
    word_header, count_header = columns.pop("word", None), columns.pop("count", None)
    for header in [word_header] if word_header else _WORD_HEADERS:
        with suppress(NotSongs):
            reader = open_songs(sources, options | {"columns": columns | {"lyrics": header, "line": ""}})
            rows = CountedRows(reader, count_header)
            if rows.is_counted:
                return rows
    return None


def named_word_counts(sources: Sources, options: ReadOptions) -> CountedRows | None:
    """The sources' rows, if the user has named a column of words or of counts."""
    columns = options.get("columns") or {}
    if "word" not in columns and "count" not in columns:
        return None
    if (rows := open_word_counts(sources, options)) is None:
        headers = quoted_names(columns.get(role, role) for role in ("word", "count"))
        raise LnsdbError(
            Parameter("columns"), f": found no table of word counts under the headers {headers}. Check them."
        )
    return rows


class CountWriter:
    """Cleans the words of a table of counts, and stores each song's bag."""

    def __init__(self, connection: DuckDBPyConnection, rows: CountedRows) -> None:
        self._connection = connection
        self._rows = rows
        self._words: list[str] = []
        self._word_ids: dict[str, int] = {}
        self._cleaned: dict[str, list[int]] = {}
        self._vocabulary = Vocabulary(ENGLISH, self._words, Frequencies.of(connection))

    def songs(self, writer: LyricWriter, progress: Progress) -> Iterator[pa.RecordBatch]:
        """One row per song, with the lyric_id under which its bag was stored."""
        songs = self._gather(progress)
        for first in range(0, songs, _SONGS_AT_ONCE):
            table = fetch(self._connection, "ingest/word_counts/songs", first=first, stop=first + _SONGS_AT_ONCE)
            for batch in table.to_batches():
                bags = Bags.from_lists(batch["word_ids"], batch["counts"])
                lyric_ids = writer.write(prepare_bags(bags, self._vocabulary))
                batch = batch.drop_columns(["word_ids", "counts"]).append_column("lyric_id", lyric_ids)
                yield batch.append_column("not_a_lyric", pa.repeat(False, len(batch)))

    def _gather(self, progress: Progress) -> int:
        """Group the rows by song in DuckDB, which can spill to disk. Returns the number of songs."""
        connection, rows, numbering = self._connection, self._rows, Numbering()
        run(connection, "ingest/word_counts/start")
        for batch, count_header, counts in rows:
            songs, firsts = numbering.number(_song_keys(batch))
            numbered = batch.drop_columns("lyrics").append_column("song", pa.array(songs))
            if len(firsts):
                append(connection, "counted_songs", numbered.drop_columns("extra").take(firsts))
            if len(batch["extra"].keys.unique()) > 1:
                run(connection, "ingest/word_counts/add_cells", numbered=numbered, count_header=count_header)
            word_ids = self._clean(batch["lyrics"].fill_null(""))
            owners = pc.list_parent_indices(word_ids).to_numpy()
            entries = pa.table({"song": songs[owners], "word_id": word_ids.flatten(), "count": counts[owners]})
            append(connection, "counted_entries", entries.filter(counts[owners] > 0))
            progress("Reading", rows.reader.fraction_read, 1)
        run(connection, "ingest/word_counts/gather")
        for source, position, words in run(connection, "ingest/word_counts/longest", most_words=MOST_WORDS):
            raise LnsdbError(
                f"{rows.reader.files[source].path}, record {position}: the counts add up to {words:,}, "
                f"and a lyric has at most {MOST_WORDS:,} words. Check the count and song columns."
            )
        return numbering.next_id

    def _clean(self, cells: pa.Array) -> pa.Array:
        """The ids of the words that each cell stands for: none, one or several."""
        encoded = cells.dictionary_encode()
        distinct = encoded.dictionary.to_pylist()
        for cell in distinct:
            if cell not in self._cleaned:
                self._cleaned[cell] = [
                    self._word_id(word) for token in cell.split() for word in clean_token(ENGLISH, token)
                ]
        return pa.array([self._cleaned[cell] for cell in distinct], pa.list_(pa.int32())).take(encoded.indices)

    def _word_id(self, word: str) -> int:
        if word not in self._word_ids:
            self._word_ids[word] = len(self._words)
            self._words.append(word)
        return self._word_ids[word]


def _song_keys(batch: pa.RecordBatch) -> NDArray[np.uint64]:
    """Rows of one file are one song if they share an id or, having none, all their names."""
    names = [batch[name].cast(pa.string()) for name in _NAMES]
    song = pc.coalesce(batch["external_id"], pc.binary_join_element_wise(*names, "\x1f", null_handling="replace"))
    encoded = pc.binary_join_element_wise(batch["source"].cast(pa.string()), song, " ").dictionary_encode()
    distinct = encoded.dictionary.cast(pa.binary()).to_pylist()
    return hashes_of(distinct).take(encoded.indices.to_numpy())
