"""Any file or frame as numbered records of text, under their own headers."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.analysed import SEALED_BAG, with_sealed_bags_only, without_figures
from lnsdb.files.readers.cells import BATCH_BYTES, BATCH_ROWS, as_text, strings
from lnsdb.files.readers.decoding import TextStream
from lnsdb.files.readers.delimited import read_delimited
from lnsdb.files.readers.headers import Request, distinct
from lnsdb.files.readers.json_files import fields_of, read_json
from lnsdb.files.readers.kinds import NotSongs, is_binary, kind_by_content, looks_like_json, split_name
from lnsdb.files.readers.samples import SAMPLE_ROWS
from lnsdb.files.readers.sheets import read_sqlite, read_workbook
from lnsdb.messages import Parameter
from lnsdb.wording import quoted_names

# Also the end mark of DOS, and the fence that a table keeps when it is copied from Markdown.
_BLANK = r"^(?:[\s\xa0]*|\x1a|```)$"
_TOTAL = re.compile(r"(?i)\s*(?:grand |sub-?)?(?:totals?|sum)[ :]*(?:\n[\W\d]*)?")
_HEAD_BYTES = 1 << 16
_FRAME_ROWS = 2000  # So many of the longest lyrics still fit in one Arrow array.


class Records(NamedTuple):
    cells: pa.Table
    picked: dict[str, str]  # The header of each role.
    positions: Sequence[int]  # From 1. Lines that were joined have that of the first.
    fraction_read: float
    may_gain_columns: bool  # A JSON key may first appear in any record.
    is_whole_file: bool = False  # Its rows were the lines of one song, which they do not name.


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def name_of(source: Any) -> str:
    return os.fspath(source) if is_path(source) else f"<{type(source).__name__}>"


def collected(frame: Any) -> Any:
    """The rows of a Spark frame or of a lazy Polars one. Any other is returned as it is."""
    if hasattr(type(frame), "toArrow"):
        return frame.toArrow()
    return frame.collect() if hasattr(type(frame), "collect") else frame


@contextmanager
def faults_named(name: str, encoding: str | None = None) -> Iterator[None]:
    """Turn what the system or a library says of a bad file into a message for the user."""
    try:
        yield
    except FileNotFoundError as error:
        raise LnsdbError(f"{error.filename or name}: no such file or folder. Check the path.") from None
    except (OSError, UnicodeError, RecursionError, pa.ArrowException) as error:
        if isinstance(error, OSError) and error.filename:
            raise LnsdbError(f"{error.filename}: {error.strerror}. Check the path and its permissions.") from None
        if isinstance(error, UnicodeError) and encoding:
            raise LnsdbError(f"{name}: not text in {encoding}. Correct ", Parameter("encoding"), ".") from None
        cause = " ".join(str(error).split()).rstrip(".")[:200]
        raise LnsdbError(f"{name}: damaged or cut short ({cause}). Save or fetch it again.") from None


def read_records(source: Any, request: Request) -> Iterator[Records]:
    """A source's records in small batches."""
    name = name_of(source)
    position = 1
    first_cells: dict[str, pa.ChunkedArray] = {}  # So that every batch is read by the same sample.
    with faults_named(name, request.encoding):
        kind = _kind_of(name, request.encoding) if is_path(source) else "frame"
        for table, fraction in _read_frame(source) if kind == "frame" else _read_file(name, kind, request):
            table = table.select(without_figures(table.column_names))
            for part in table.to_batches(BATCH_ROWS) or [table]:
                columns = [as_text(column) if part.num_rows else strings([]) for column in part.columns]
                cells = _unwrapped(name, pa.table(columns, names=distinct(part.column_names)), request)
                cells = with_sealed_bags_only(cells)
                # With no rows to open, the wanted field may yet be inside a wrapper.
                if not cells.num_rows and any(map(request.opens, cells.column_names)):
                    continue
                first_cells = dict(zip(cells.column_names, cells.columns, strict=True)) | first_cells
                headers = [header for header in cells.column_names if header != SEALED_BAG]
                picked = request.pick(name, headers, partial(_sample, first_cells))
                # Elsewhere a row of nulls is a song, so that results line up with the user's table.
                if kind in ("csv", "workbook") or "lyrics" not in request.required:
                    cells = _without_repeated_header(name, _without_empty_rows(cells), picked)
                    cells = _without_totals(cells, picked["lyrics"]) if "lyrics" in request.required else cells
                if cells.num_rows:
                    yield Records(cells, picked, range(position, position + cells.num_rows), fraction, kind == "json")
                    position += cells.num_rows


def _sample(cells: dict[str, pa.ChunkedArray], header: str) -> list[str | None]:
    return cells[header][:SAMPLE_ROWS].to_pylist()


def _kind_of(name: str, encoding: str | None) -> str:
    with Path(name).open("rb") as file:
        if not file.seekable():
            raise LnsdbError(f"{name}: a table cannot be read from a pipe. Save it to a file first.")
        head = file.read(64)
    if not head:
        raise NotSongs(name, "the file is empty", "Save or fetch it again.")
    if head.startswith(b"version https://git-lfs"):
        raise LnsdbError(f"{name}: a Git LFS pointer, and not the file itself. Run `git lfs pull`.")
    kind = "workbook" if head.startswith(b"PK\3\4") else kind_by_content(head) or split_name(name)[1]
    if kind in ("parquet", "arrow", "workbook", "sqlite"):
        return kind
    start = next(iter(TextStream(name, encoding, _HEAD_BYTES)), "")
    if is_binary(start):
        raise NotSongs(name, "not plain text", "Save it as CSV or JSON in UTF-8.")
    return "json" if kind == "json" or looks_like_json(start) else "csv"


def _read_file(name: str, kind: str, request: Request) -> Iterator[tuple[pa.Table, float]]:
    if kind in ("parquet", "arrow"):
        yield from (_read_parquet if kind == "parquet" else _read_arrow)(name)
    elif kind in ("workbook", "sqlite"):
        yield from (read_workbook if kind == "workbook" else read_sqlite)(name, request)
    else:
        stream = TextStream(name, request.encoding)
        for table in (read_json if kind == "json" else read_delimited)(name, stream, request):
            yield table, stream.fraction_read


def _read_arrow(name: str) -> Iterator[tuple[pa.Table, float]]:
    """Feather, or the stream that Hugging Face's datasets saves under the same extension."""
    with Path(name).open("rb") as file:
        if kind_by_content(file.peek(8)):
            reader = pa.ipc.open_file(file)
            batches = map(reader.get_batch, range(reader.num_record_batches))
        else:
            batches = pa.ipc.open_stream(file)
        for batch in batches:
            yield pa.table(batch), file.tell() / Path(name).stat().st_size


def _read_parquet(name: str) -> Iterator[tuple[pa.Table, float]]:
    import pyarrow.parquet as pq

    with pa.OSFile(os.fsencode(name)) as file:
        parquet = pq.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
        rows = parquet.metadata.num_rows
        size = sum(parquet.metadata.row_group(group).total_byte_size for group in range(parquet.num_row_groups))
        if not rows:
            yield parquet.schema_arrow.empty_table(), 0
        read = 0
        batch_rows = min(max(int(0.8 * BATCH_BYTES * rows / (size or 1)), 1), BATCH_ROWS)
        names = parquet.schema_arrow.names
        wanted = [names[at] for at in without_figures(names)]
        for batch in parquet.iter_batches(batch_rows, columns=None if wanted == names else wanted, use_threads=False):
            read += batch.num_rows
            yield pa.table(batch), read / rows


def _read_frame(frame: Any) -> Iterator[tuple[pa.Table, float]]:
    if hasattr(type(frame), "to_frame"):
        frame = frame.to_frame()
    if hasattr(type(frame), "iloc"):
        yield from _read_pandas(frame)
        return
    frame = collected(frame)
    try:
        reader = pa.RecordBatchReader.from_stream(frame)
    except (TypeError, pa.ArrowInvalid):
        raise LnsdbError(
            f"{name_of(frame)} cannot be read. Pass a path, a data frame, or an Arrow table or reader."
        ) from None
    counted = hasattr(type(frame), "num_rows") or hasattr(type(frame), "height")
    rows, read = len(frame) if counted else 0, 0
    if not rows:  # A stream cannot be read twice, so its headers are judged before any row is taken.
        yield reader.schema.empty_table(), 0
    for batch in reader:
        for start in range(0, batch.num_rows, _FRAME_ROWS):
            part = pa.table(batch.slice(start, _FRAME_ROWS))
            read += part.num_rows
            yield part, read / rows if rows else 0


def _read_pandas(frame: Any) -> Iterator[tuple[pa.Table, float]]:
    """Column by column, since one may mix text and numbers, which Arrow refuses."""
    for start in range(0, len(frame) or 1, _FRAME_ROWS):
        part = frame.iloc[start : start + _FRAME_ROWS]
        if named := [level for level in part.index.names if level is not None and level not in part.columns]:
            part = part.reset_index(named)
        columns = []
        for _, column in part.items():
            try:
                columns.append(pa.array(column.astype("string") if "period" in str(column.dtype) else column))
            except (pa.ArrowException, OverflowError, UnicodeError):
                columns.append(strings(column.astype(object).where(column.notna(), None).tolist()))
        yield pa.table(columns, names=list(map(str, part.columns))), (start + len(part)) / (len(frame) or 1)


def _unwrapped(name: str, cells: pa.Table, request: Request) -> pa.Table:
    """With the fields of an object such as "metadata" as columns such as "metadata.artist"."""
    for header in cells.column_names:
        is_wrapper = request.opens(header) and pc.all(pc.starts_with(cells[header], "{")).as_py()
        if is_wrapper and (fields := fields_of(name, cells[header])):
            columns = dict(zip(cells.column_names, cells.columns, strict=True))
            del columns[header]
            cells = pa.table(columns | {f"{header}.{key}": fields[key] for key in fields.column_names})
    return cells


def _without_empty_rows(cells: pa.Table) -> pa.Table:
    blanks = [pc.match_substring_regex(column, _BLANK).fill_null(True).to_numpy() for column in cells.columns]
    return cells.filter(~np.all(blanks, axis=0)) if blanks else cells


def _without_totals(cells: pa.Table, lyrics: str) -> pa.Table:
    """A spreadsheet's "Total" starts its row, and has only numbers beside it. A song of that name has an artist."""
    wordless = np.flatnonzero(pc.match_substring_regex(cells[lyrics], r"^\PL*$").fill_null(True).to_numpy())
    is_kept = np.ones(cells.num_rows, bool)
    for at, row in zip(wordless, cells.take(wordless).to_pylist(), strict=True):
        is_kept[at] = not _TOTAL.fullmatch("\n".join(filter(None, row.values())))
    return cells if is_kept.all() else cells.filter(is_kept)


def _without_repeated_header(name: str, cells: pa.Table, picked: dict[str, str]) -> pa.Table:
    """Files that were joined end to end have a header where each began, perhaps with a byte-order mark."""
    if len(picked) < 2:
        return cells
    headers = pa.array([header.lower() for header in cells.column_names])
    repeats, in_order = np.ones((2, cells.num_rows), bool)
    for header in sorted(picked.values(), key=lambda header: cells[header].nbytes):
        column = pc.utf8_lower(pc.utf8_trim(cells[header], '\ufeff" '))
        repeats &= pc.is_in(column, headers).to_numpy()
        if not repeats.any():
            return cells
        in_order &= pc.equal(column, header.lower()).fill_null(False).to_numpy()
    for row in cells.filter(repeats & ~in_order).to_pylist():
        if len({row[header].lower() for header in picked.values()}) == len(picked):
            raise LnsdbError(
                f"{name}: the header comes again in another order ({quoted_names(filter(None, row.values()))}). "
                "Load the files that were joined one by one."
            )
    return cells.filter(~(repeats & in_order))
