"""A visitor's SQL, in a process of its own.

DuckDB's memory limit does not count long strings and lists, and it cannot be interrupted inside a function. A process
can always be ended, and its crash takes no other request with it.
"""

import atexit
import faulthandler
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import duckdb
import psutil
import pyarrow as pa
import pyarrow.compute as pc
from werkzeug.exceptions import TooManyRequests

from lnsdb.errors import LnsdbError
from lnsdb.files import MAX_LYRIC_BYTES, csv_chunks, is_number, json_chunks, text_cells
from lnsdb.parallel import cores
from lnsdb.web.reader import Reader

SECONDS = 15
MEMORY = 1500 << 20
ROWS_ON_A_PAGE = 500
ROWS_IN_A_FILE = 100_000
_CHARACTERS_IN_A_CELL = 2000
_CELLS_ON_A_PAGE = 20_000
_BYTES_ON_A_PAGE = 4 << 20
_BYTES_IN_A_FILE = 32 << 20
_LONGEST_MESSAGE = 1000
_SECONDS_BETWEEN_LOOKS = 0.01
_START = "import sys; sys.path[:] = sys.argv[1:]; from lnsdb.web.limited_query import main; main()"
_NEEDS_LESS = "Ask for fewer rows or columns, or narrow the query with WHERE."
_OUT_OF_MEMORY = f"The query needs more than the {MEMORY >> 20:,} MB of memory that it may have. {_NEEDS_LESS}"

_running = threading.BoundedSemaphore(2)


@dataclass(frozen=True)
class Answer:
    """A `file`, or for a page the `cells` as text. A query runs only once each of its `parameters` has a value."""

    parameters: list[str]
    file: bytes | None = None
    cells: pa.Table | None = None
    numeric: tuple[bool, ...] = ()
    is_cut: bool = False


class _Confined(Reader):
    """With half the cores, and nowhere to spill to."""

    settings: ClassVar = {"memory_limit": "1000MB", "temp_directory": "", "threads": max(cores() // 2, 1)}


def run_limited(path: Path, query: str, values: Mapping[str, str], file_format: str | None) -> Answer:
    if not _running.acquire(blocking=False):
        raise TooManyRequests("Two queries are running already. Try again when one has ended.", retry_after=SECONDS)
    try:
        output = _watched(pickle.dumps((path, query, values, file_format, SECONDS)))
    finally:
        _running.release()
    answer = pickle.loads(output)
    if isinstance(answer, LnsdbError):
        raise answer
    return answer


def _watched(job: bytes) -> bytes:
    """The process's output, unless it had to be ended."""
    command, pipe = [sys.executable, "-c", _START, *sys.path], subprocess.PIPE
    deadline, reasons = time.monotonic() + SECONDS, list[str]()

    def watch(process: psutil.Popen) -> None:
        with suppress(psutil.Error):
            while process.returncode is None and not reasons:
                if process.memory_info().rss > MEMORY:
                    reasons.append(_OUT_OF_MEMORY)
                elif time.monotonic() > deadline:
                    reasons.append(f"The query was stopped after {SECONDS} seconds. {_NEEDS_LESS}")
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            if reasons:
                process.kill()

    with psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        threading.Thread(target=watch, args=[process], daemon=True).start()
        atexit.register(process.kill)
        output, _ = process.communicate(job)
        atexit.unregister(process.kill)
    if process.returncode:
        raise LnsdbError(next(iter(reasons), f"The query could not be finished. {_NEEDS_LESS}"))
    return output


def main() -> None:
    """What the process does."""
    *job, seconds = pickle.load(sys.stdin.buffer)
    # In case the explorer has gone, and nobody watches.
    faulthandler.dump_traceback_later(seconds + 1, exit=True)
    answer: Answer | LnsdbError
    try:
        answer = _answer(*job)
    except LnsdbError as error:
        is_memory = isinstance(error.__cause__, duckdb.OutOfMemoryException) or "Out of Memory" in str(error)
        is_long = len(str(error)) > _LONGEST_MESSAGE
        answer = (
            LnsdbError(_OUT_OF_MEMORY) if is_memory else LnsdbError(str(error)[:_LONGEST_MESSAGE]) if is_long else error
        )
    pickle.dump(answer, sys.stdout.buffer)


def _answer(path: Path, query: str, values: Mapping[str, str], file_format: str | None) -> Answer:
    names = _parameters(query)
    if not values.keys() >= set(names):
        return Answer(names)
    most = ROWS_IN_A_FILE if file_format else ROWS_ON_A_PAGE
    with _Confined(path).sql_batches(query, {name: values[name] for name in names} or None) as stream:
        batches: list[pa.RecordBatch] = []
        for batch in stream:
            batches.append(batch)
            if sum(map(len, batches)) > most:
                break
        rows = pa.Table.from_batches(batches, stream.schema)
    return _file(names, rows, file_format) if file_format else _page(names, rows)


def _parameters(query: str) -> list[str]:
    """A query that does not parse has none. Running it says what is wrong."""
    with suppress(duckdb.Error), duckdb.connect(config={"enable_external_access": False}) as parser:
        return sorted({name for each in parser.extract_statements(query) for name in each.named_parameters})
    return []


def _page(names: list[str], rows: pa.Table) -> Answer:
    shown = rows.slice(0, min(ROWS_ON_A_PAGE, _CELLS_ON_A_PAGE // max(rows.num_columns, 1)))
    texts = [text_cells(column.combine_chunks()) for column in shown.columns]
    cut = [pc.utf8_replace_slice(each, _CHARACTERS_IN_A_CELL, 2**31, "…") for each in texts]
    cells = [
        pc.if_else(pc.greater(pc.utf8_length(a), _CHARACTERS_IN_A_CELL), b, a) for a, b in zip(texts, cut, strict=True)
    ]
    table = pa.Table.from_arrays(cells, shown.column_names)
    if table.nbytes + sum(map(len, table.column_names)) > _BYTES_ON_A_PAGE:
        raise LnsdbError(f"The result is over the {_BYTES_ON_A_PAGE >> 20} MB that a page may have. {_NEEDS_LESS}")
    return Answer(names, None, table, tuple(is_number(kind) for kind in rows.schema.types), len(shown) < len(rows))


def _file(names: list[str], rows: pa.Table, file_format: str) -> Answer:
    """Whole or refused, since a file cannot say that it was cut."""
    if len(rows) > ROWS_IN_A_FILE:
        raise LnsdbError(f"The result has over {ROWS_IN_A_FILE:,} rows, the most that a file may have. Add a LIMIT.")
    sizes = (pc.max(pc.binary_length(text_cells(each.combine_chunks()))).as_py() or 0 for each in rows.columns)
    if max(sizes, default=0) > MAX_LYRIC_BYTES:
        raise LnsdbError(f"A cell is over the limit of {MAX_LYRIC_BYTES >> 20} MB. Select a part of it.")
    batches = rows.to_batches()
    chunks = (
        csv_chunks(rows.column_names, batches)
        if file_format == "csv"
        else (b'{"rows": ', *json_chunks(batches), b"}\n")
    )
    if len(file := b"".join(chunks)) > _BYTES_IN_A_FILE:
        raise LnsdbError(f"The result is over the {_BYTES_IN_A_FILE >> 20} MB that a file may have. {_NEEDS_LESS}")
    return Answer(names, file)
