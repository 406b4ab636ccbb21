"""Songs from files, folders, standard input and frames, in batches of one schema."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict, Unpack

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.analysed import SEALED_BAG, split_sealed_bags
from lnsdb.files.readers.audio import read_audio
from lnsdb.files.readers.cells import BATCH_BYTES, BATCH_ROWS, small_slices, strings, trimmed
from lnsdb.files.readers.formats import Records, faults_named, is_path, name_of, read_records
from lnsdb.files.readers.headers import SONG_ROLES, Request
from lnsdb.files.readers.inputs import Input, checksum, list_inputs, name_by_pattern, root_of
from lnsdb.files.readers.kinds import NotSongs
from lnsdb.files.readers.limits import MAX_LYRIC_BYTES, lyric_too_long
from lnsdb.files.readers.line_rows import with_lines_joined
from lnsdb.files.readers.lyric_formats.recognition import Song
from lnsdb.files.readers.names import NamePattern, names_in_partitions, with_stated_names
from lnsdb.files.readers.neighbours import with_neighbours
from lnsdb.files.readers.song_batches import SONGS, as_map, standard_columns, with_sung_text
from lnsdb.files.readers.text_files import names_of_file, read_text
from lnsdb.messages import Message, Parameter
from lnsdb.wording import quoted_names

_Batch = tuple[pa.Table, pa.Table, bool]  # Songs, the records that they came from, and whether more columns may come.
NAME_COLUMNS = ("external_id", "artist", "title", "album", "year", "genre")

_FOLDER_ARTIST = (
    "Files in sub-folders that have no artist",
    Message("If the folders name one, say so with ", Parameter("pattern", "{artist}/{title}"), " or the like."),
)
_NUMBER_ARTIST = (
    "File names whose number, as in '311 - Title', was taken for a track",
    Message("If it is the artist, say so with ", Parameter("pattern", "{artist} - {title}"), "."),
)
_ONE_SONG = (
    "Text files that are named as one song is, but were split",
    Message("If their headings are parts of one song, put them in square brackets."),
)
_MANY_SONGS = (
    "Text files that were read as one lyric, but may hold several",
    Message("If they do, put a line <|endoftext|> between the songs."),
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
    sidecars: Sequence[str] = ()  # The paths of the files beside an audio file that are the same song.
    headers: Sequence[str] = ()
    id_header: str | None = None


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
        columns = dict(options.get("columns") or {})
        line = columns.pop("line", None)
        self._are_lines = None if line is None else bool(line)
        columns |= {"lyrics": line} if line else {}
        chosen = columns, options.get("table"), options.get("query"), options.get("encoding")
        self._request = Request(SONG_ROLES, ["lyrics"], *chosen, note=self.notes.append)
        self._pattern = NamePattern(pattern) if (pattern := options.get("pattern")) else None
        self._filter = None
        if where := options.get("where"):
            from lnsdb.files.readers.where import RowFilter  # sqlglot is slow to import.

            self._filter = RowFilter(where, lambda source: self.files[source].path)
        self._pending = _Pending()
        self._matched = False  # Whether any file has matched the pattern.
        self._unmatched: list[str] = []
        self._read_apart: set[str] = set()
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
                yield wanted.drop_columns([SEALED_BAG, "is_wanted"])

    def marked(self) -> Iterator[pa.RecordBatch]:
        """Every record, with its SEALED_BAG, and `is_wanted` for whether it meets the condition."""
        unfiltered = (songs.append_column("is_wanted", pa.repeat(True, len(songs))) for songs, _, _ in self._batches())
        for songs in self._filter.marked(self._batches()) if self._filter else unfiltered:
            for part in small_slices(songs):
                yield from part.to_batches()
        self.notes += self._filter.notes if self._filter else []

    def _batches(self) -> Iterator[_Batch]:
        inputs = with_neighbours(list_inputs(self._sources, self._pattern, self.passed_over))
        yield from self._read_all(inputs, 0, 1)
        if self._pattern and self._unmatched:
            if not self._matched:
                raise self._pattern.matches_nothing(self._unmatched[0])
            missed = f"{len(self._unmatched):,} files do not match "
            self.notes.insert(0, Message(missed, Parameter("pattern"), ", and keep their names."))
        self._request.check_applied()
        self.fraction_read = 1.0
        yield from self._flush(last=True)
        self.notes += [Message(f"{doubt}: {count:,}. ", advice) for (doubt, advice), count in self._doubts.items()]

    def _read_all(self, inputs: Sequence[Input], start: float, share: float) -> Iterator[_Batch]:
        """Read inputs that together take `fraction_read` from `start` on by `share`."""
        share_of_a_byte = share / (sum(item.size or 1 for item in inputs) or 1)
        for item in inputs:
            share = (item.size or 1) * share_of_a_byte
            if self._pattern and item.kind != "archive":
                self._matched |= bool(item.path_names)
                self._unmatched += [] if item.path_names else [item.in_folder or item.path]
            try:
                with faults_named(item.source if isinstance(item.source, str) else item.path, self._request.encoding):
                    yield from self._read(item, start, share)
            except NotSongs as other:
                if item.in_folder is None or (self.files and self.files[-1].path == item.path):
                    raise
                self.passed_over.append((item.path, other.reason))
            self.fraction_read = start = min(start + share, 1)

    def _read(self, item: Input, start: float, share: float) -> Iterator[_Batch]:
        if item.kind == "archive":
            yield from self._read_archive(item, start, share)
        elif item.kind == "audio":
            song, sidecars, others = read_audio(item, self._request)
            if song is not None:
                # Without a checksum, which would mean reading a whole music library at every sync.
                self.files.append(SourceFile(item.path, item.size, None, item.root, True, sidecars))
                yield from self._add_song(item, self._named(item, song), 1)
            # Two audio files may have the same neighbour.
            others = [other for other in others if other.path not in self._read_apart]
            self._read_apart.update(other.path for other in others)
            yield from self._read_all(others, start, share)
        elif text := read_text(item, self._request):
            self.files.append(SourceFile(item.path, text.size, text.sha256, item.root, text.is_one_lyric))
            if text.may_be_many:
                self._doubts[_MANY_SONGS] += 1
            elif not text.is_one_lyric and "artist" in names_of_file(item):
                self._doubts[_ONE_SONG] += 1
            for position, song in enumerate(text.songs, 1):
                yield from self._add_song(item, self._named(item, song, is_alone=text.is_one_lyric), position)
        else:
            for records in self._read_table(item):
                self.fraction_read = start + records.fraction_read * share
                yield from self._add_records(item, records)

    def _read_archive(self, archive: Input, start: float, share: float) -> Iterator[_Batch]:
        from lnsdb.files.readers.archives import under_own_names, unpacked

        with unpacked(archive, self.passed_over) as members:
            if self._pattern:
                name_by_pattern(members, self._pattern)
            notes_before = len(self.notes)
            try:
                yield from self._read_all(with_neighbours(members), start, share)
            except LnsdbError as error:
                raise LnsdbError(under_own_names(error.message, members)) from None
            self.notes[notes_before:] = [under_own_names(note, members) for note in self.notes[notes_before:]]

    def _read_table(self, item: Input) -> Iterator[Records]:
        file = SourceFile(item.path, item.size, None, item.root)
        count = len(self.files)
        batches = read_records(item.source, self._request)
        for records in with_lines_joined(name_of(item.source), batches, self._request, self._are_lines):
            self.files[count:] = [file]
            file.is_one_lyric = records.is_whole_file and isinstance(item.source, str)
            file.headers, file.id_header = records.cells.column_names, records.picked.get("id")
            yield records
        self.files[count:] = [file]
        if isinstance(item.source, str):
            file.sha256 = checksum(item.source)

    def _named(self, item: Input, song: Song, *, is_alone: bool = True) -> Song:
        """A pattern beats the names that a file states, and those beat its name. Many songs keep their own."""
        names = names_of_file(item)
        if not is_alone:
            return {
                key: name for key, name in (names | item.path_names).items() if key not in ("title", "track")
            } | song
        song = with_stated_names(names, song) | item.path_names | {"lyrics": song["lyrics"]}
        if "artist" not in song and not self._pattern:
            if re.fullmatch(r"[1-9]\d{2,}", song.get("track", "")):
                self._doubts[_NUMBER_ARTIST] += 1
            elif os.sep in (item.in_folder or ""):
                self._doubts[_FOLDER_ARTIST] += 1
        return song

    def _add_song(self, item: Input, song: Song, position: int) -> Iterator[_Batch]:
        text = song["lyrics"]
        if len(text) > MAX_LYRIC_BYTES // 4 and len(text.encode(errors="replace")) > MAX_LYRIC_BYTES:
            raise lyric_too_long(f"{item.path}, song {position}")
        if self._pending.tables or self._is_full(1, len(text)):
            yield from self._flush()
        self._pending.texts.append(song)
        self._pending.may_gain_columns = True
        self._count([position], len(text))

    def _add_records(self, item: Input, records: Records) -> Iterator[_Batch]:
        cells, picked = records.cells, records.picked
        lengths = pc.binary_length(cells[picked["lyrics"]])
        if (row := pc.index(pc.greater(lengths, MAX_LYRIC_BYTES), True).as_py()) >= 0:
            raise lyric_too_long(f"{name_of(item.source)}, record {records.positions[row]}")
        cells = with_sung_text(cells, picked["lyrics"])
        names = names_of_file(item) if self.files[-1].is_one_lyric else names_in_partitions(item.in_folder or "")
        for header, value in (names | item.path_names).items():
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
        self._count(records.positions, cells.nbytes)

    def _is_full(self, rows: int, size: int) -> bool:
        return len(self._pending.sources) + rows > BATCH_ROWS or self._pending.size + size > BATCH_BYTES

    def _count(self, positions: Sequence[int], size: int) -> None:
        self._pending.sources += [len(self.files) - 1] * len(positions)
        self._pending.positions += positions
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
        cells, sealed_bags = split_sealed_bags(cells)
        standard, others = standard_columns(cells, picked)
        self._count_other_lyrics(standard["lyrics"], others)
        columns = {"source": pending.sources, "position": pending.positions}
        songs = pa.table(columns | standard | {"extra": as_map(others, cells.num_rows)}, schema=SONGS)
        songs = songs.append_column(SEALED_BAG, sealed_bags)
        own = {header: cells[header] for header in cells.column_names if header.lower() not in standard}
        yield songs, pa.table(own | standard), not last and (pending.may_gain_columns or len(self._sources) > 1)
