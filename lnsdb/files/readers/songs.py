"""Songs from files, folders, standard input and frames, in batches of one schema."""

import hashlib
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict, Unpack

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.cells import BATCH_BYTES, BATCH_ROWS, small_slices, strings, trimmed
from lnsdb.files.readers.formats import Records, faults_named, is_path, name_of, read_records
from lnsdb.files.readers.headers import SONG_ROLES, Request
from lnsdb.files.readers.inputs import Input, checksum, list_inputs, root_of
from lnsdb.files.readers.kinds import NotSongs, split_name
from lnsdb.files.readers.limits import MAX_LYRIC_BYTES, lyric_too_long
from lnsdb.files.readers.names import NamePattern, names_in_file_name, names_in_partitions, names_in_tags
from lnsdb.files.readers.song_batches import SONGS, as_map, standard_columns
from lnsdb.files.readers.text_files import lyric_in
from lnsdb.messages import Message, Parameter
from lnsdb.wording import quoted_names

_Batch = tuple[pa.Table, pa.Table, bool]  # Songs, the records that they came from, and whether more columns may come.
_FOLDER_ARTIST = (
    "Files in sub-folders that have no artist",
    Message("If the folders name one, say so with ", Parameter("pattern", "{artist}/{title}"), " or the like."),
)
_NUMBER_ARTIST = (
    "File names whose number, as in '311 - Title', was taken for a track",
    Message("If it is the artist, say so with ", Parameter("pattern", "{artist} - {title}"), "."),
)


class ReadOptions(TypedDict, total=False):
    """columns: role to header. pattern: such as "{artist}/{title}". where: an SQL condition on the
    records. query: a SQLite query. table: a sheet or SQLite table. encoding: a code page, such as "cp1251"."""

    columns: Mapping[str, str] | None
    pattern: str | None
    where: str | None
    query: str | None
    table: str | None
    encoding: str | None


@dataclass(slots=True)
class SourceFile:
    path: str
    size: int | None
    sha256: str | None
    root: int  # Which of the reader's `roots` it is, or lies under.
    is_one_lyric: bool = False


@dataclass
class _Pending:
    """Records with the same headers, gathered so that many small files share a batch."""

    picked: dict[str, str] = field(default_factory=dict)
    tables: list[pa.Table] = field(default_factory=list)
    texts: list[dict[str, str]] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    size: int = 0
    may_gain_columns: bool = False


class SongReader:
    """Iterate once for batches with the schema SONGS. docs/inputs.md describes what is read."""

    def __init__(self, sources: Sequence[Any], **options: Unpack[ReadOptions]) -> None:
        if unknown := options.keys() - ReadOptions.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self.files: list[SourceFile] = []
        self.passed_over: list[tuple[str, str]] = []
        self.notes: list[str] = []
        self.fraction_read = 0.0
        self.roots = list(map(root_of, sources))
        self._sources = sources
        chosen = options.get("columns") or {}, options.get("table"), options.get("query"), options.get("encoding")
        self._request = Request(SONG_ROLES, ["lyrics"], *chosen, note=self.notes.append)
        self._pattern = NamePattern(pattern) if (pattern := options.get("pattern")) else None
        self._filter = None
        if where := options.get("where"):
            from lnsdb.files.readers.where import RowFilter  # sqlglot is slow to import.

            self._filter = RowFilter(where, lambda source: self.files[source].path)
        self._pending = _Pending()
        self._doubts: Counter[tuple[str, Message]] = Counter()  # How often each doubt arose, with its advice.

    @property
    def bytes_named(self) -> int:
        """The size of the sources that are files, which is known before reading."""
        files = filter(os.path.isfile, filter(is_path, self._sources))
        return sum(map(os.path.getsize, files))

    @property
    def filtered_out(self) -> int:
        return self._filter.left_out if self._filter else 0

    @property
    def not_numbers(self) -> int:
        """The filled cells, among records filtered out, that the condition needed as numbers and were none."""
        return self._filter.not_numbers if self._filter else 0

    def __iter__(self) -> Iterator[pa.RecordBatch]:
        for songs in self.marked():
            wanted = songs.filter(songs["is_wanted"]) if songs["is_wanted"].false_count else songs
            if len(wanted):
                yield wanted.drop_columns("is_wanted")

    def marked(self) -> Iterator[pa.RecordBatch]:
        """Every record, with `is_wanted` for whether it meets the condition."""
        unfiltered = (songs.append_column("is_wanted", pa.repeat(True, len(songs))) for songs, _, _ in self._batches())
        for songs in self._filter.marked(self._batches()) if self._filter else unfiltered:
            for part in small_slices(songs):
                yield from part.to_batches()
        self.notes += self._filter.notes if self._filter else []

    def _batches(self) -> Iterator[_Batch]:
        inputs = list_inputs(self._sources, self._pattern, self.passed_over)
        if self._pattern and (missed := sum(not item.path_names for item in inputs)):
            self.notes.append(
                Message(f"{missed:,} files do not match ", Parameter("pattern"), ", and keep their names.")
            )
        total = sum(item.size or 1 for item in inputs)
        done = 0
        for item in inputs:
            try:
                with faults_named(item.source if isinstance(item.source, str) else item.path, self._request.encoding):
                    text = self._read_text(item) if isinstance(item.source, str) else None
                if text is not None:
                    yield from self._add_text(item, text)
                else:
                    for records in self._read_table(item):
                        self.fraction_read = (done + records.fraction_read * (item.size or 1)) / total
                        yield from self._add_records(item, records)
            except NotSongs as other:
                if item.in_folder is None or (self.files and self.files[-1].path == item.path):
                    raise
                self.passed_over.append((item.path, other.reason))
            done += item.size or 1
            self.fraction_read = done / total
        self._request.check_applied()
        self.fraction_read = 1.0
        yield from self._flush(last=True)
        self.notes += [Message(f"{doubt}: {count:,}. ", advice) for (doubt, advice), count in self._doubts.items()]

    def _read_text(self, item: Input) -> str | None:
        """The lyric of a file that is one, or None if it is a table."""
        if item.source == "-":
            data = sys.stdin.buffer.read(MAX_LYRIC_BYTES + 1) if sys.stdin else b""
            if (text := lyric_in("standard input", data, self._request)) is None:
                raise LnsdbError("standard input: a table, where one lyric should be. Name its file instead of -.")
        elif split_name(item.path)[1] in ("text", "other", None):
            with Path(item.source).open("rb") as file:
                data = file.read(MAX_LYRIC_BYTES + 1)
            text = lyric_in(item.source, data, self._request)
        else:
            return None
        if text is not None:
            self.files.append(SourceFile(item.path, len(data), hashlib.sha256(data).hexdigest(), item.root, True))
        return text

    def _read_table(self, item: Input) -> Iterator[Records]:
        file = SourceFile(item.path, item.size, None, item.root)
        count = len(self.files)
        for records in read_records(item.source, self._request):
            self.files[count:] = [file]
            yield records
        self.files[count:] = [file]
        if isinstance(item.source, str):
            with faults_named(item.source):
                file.sha256 = checksum(item.source)

    def _add_text(self, item: Input, text: str) -> Iterator[_Batch]:
        nameless = item.source == "-" or item.path.startswith(("/dev/fd/", "/dev/stdin"))
        song = {} if nameless else names_in_file_name(split_name(item.path.rpartition(os.sep)[2])[0])
        song |= names_in_tags(text) | item.path_names | {"lyrics": text}
        if "artist" not in song and not self._pattern:
            if re.fullmatch(r"[1-9]\d{2,}", song.get("track", "")):
                self._doubts[_NUMBER_ARTIST] += 1
            elif os.sep in (item.in_folder or ""):
                self._doubts[_FOLDER_ARTIST] += 1
        if self._pending.tables or self._is_full(1, len(text)):
            yield from self._flush()
        self._pending.texts.append(song)
        self._pending.may_gain_columns = True
        self._count(1, 1, len(text))

    def _add_records(self, item: Input, records: Records) -> Iterator[_Batch]:
        cells, picked = records.cells, records.picked
        lengths = pc.binary_length(cells[picked["lyrics"]])
        if (row := pc.index(pc.greater(lengths, MAX_LYRIC_BYTES), True).as_py()) >= 0:
            raise lyric_too_long(f"{name_of(item.source)}, record {records.first_position + row}")
        for header, value in (names_in_partitions(item.in_folder or "") | item.path_names).items():
            roles = [header] if header in SONG_ROLES else list(self._request.ranks([header]))[:1]
            if header not in picked and header not in cells.column_names:
                cells = cells.append_column(header, pa.repeat(value, cells.num_rows))
                picked = dict.fromkeys(roles, header) | picked
        pending = self._pending
        alike = pending.tables and pending.tables[0].column_names == cells.column_names
        if not alike or self._is_full(cells.num_rows, cells.nbytes):
            yield from self._flush()
        self._pending.picked = picked
        self._pending.may_gain_columns = records.may_gain_columns or item.in_folder is not None
        self._pending.tables.append(cells)
        self._count(records.first_position, cells.num_rows, cells.nbytes)

    def _is_full(self, rows: int, size: int) -> bool:
        return len(self._pending.sources) + rows > BATCH_ROWS or self._pending.size + size > BATCH_BYTES

    def _count(self, first_position: int, rows: int, size: int) -> None:
        self._pending.sources += [len(self.files) - 1] * rows
        self._pending.positions += range(first_position, first_position + rows)
        self._pending.size += size

    def _count_other_lyrics(self, lyrics: pa.Array, others: Mapping[str, pa.Array]) -> None:
        """Files that were merged may have their lyrics under two headers."""
        for header, column in others.items():
            if "lyrics" in self._request.ranks([header]) and (
                count := len(trimmed(column.filter(lyrics.is_null())).drop_null())
            ):
                advice = Message("If that is their lyric, use ", Parameter("columns", {"lyrics": header}), ".")
                self._doubts[f"Records with no lyrics, but with {quoted_names([header])}", advice] += count

    def _flush(self, *, last: bool = False) -> Iterator[_Batch]:
        pending, self._pending = self._pending, _Pending()
        if pending.texts:
            headers = dict.fromkeys(header for song in pending.texts for header in song)
            cells = pa.table({header: strings([song.get(header) for song in pending.texts]) for header in headers})
            picked = {role: role for role in SONG_ROLES if role in headers}
        elif pending.tables:
            cells, picked = pa.concat_tables(pending.tables), pending.picked
        else:
            return
        standard, others = standard_columns(cells, picked)
        self._count_other_lyrics(standard["lyrics"], others)
        columns = {"source": pending.sources, "position": pending.positions}
        songs = pa.table(columns | standard | {"extra": as_map(others, cells.num_rows)}, schema=SONGS)
        own = {header: cells[header] for header in cells.column_names if header.lower() not in standard}
        yield songs, pa.table(own | standard), not last and (pending.may_gain_columns or len(self._sources) > 1)
