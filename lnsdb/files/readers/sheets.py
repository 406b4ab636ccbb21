"""Files that hold several tables: workbooks and SQLite databases."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.cells import strings, table_of_rows, text_of
from lnsdb.files.readers.decoding import decode
from lnsdb.files.readers.headers import HEADER_SEARCH_ROWS, Request, distinct
from lnsdb.files.readers.kinds import NotSongs
from lnsdb.files.readers.samples import SAMPLE_ROWS, rows_as_sample
from lnsdb.messages import Message, Parameter
from lnsdb.store import text
from lnsdb.wording import quoted_names

_ROWS_AT_ONCE = 2048


def read_workbook(name: str, request: Request) -> Iterator[tuple[pa.Table, float]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with Path(name).open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        sheets = {
            sheet.name: _rows_of(workbook.get_sheet_by_name(sheet.name, load_merged_cells=True))
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and (sheet.visible == SheetVisibleEnum.Visible or request.table)
        }
    except CalamineError as error:
        raise LnsdbError(f"{name}: not a readable workbook ({error}). Save it again as .xlsx.") from None

    headers = {}
    for sheet, rows in sheets.items():
        leading = [[text_of(cell) for cell in row] for row in rows[:HEADER_SEARCH_ROWS]]
        start, headers[sheet] = request.find_header(leading)
        sheets[sheet] = rows[start:]
    chosen = _choose(name, headers, {sheet: rows for sheet, rows in sheets.items() if rows}, request)
    # Songs are often kept a sheet to an artist. Two charts or frequency tables are not one.
    if len(chosen) > 1 and "lyrics" not in request.required:
        raise _ambiguous(name, chosen, request)
    for number, sheet in enumerate(chosen, 1):
        rows = sheets.pop(sheet)
        table = table_of_rows(headers[sheet], [row[: len(headers[sheet])] for row in rows])
        if len(chosen) > 1:
            table = table.append_column("sheet", strings([sheet if any(row) else None for row in rows]))
        yield table, number / len(chosen)


def _rows_of(sheet: Any) -> list[list[Any]]:
    """A sheet's rows. A cell merged down over several, as an artist often is, counts in each."""
    rows = sheet.to_python()
    for (top, left), (bottom, _) in (sheet.merged_cell_ranges or ()) if rows else ():
        top, left, bottom = top - sheet.start[0], left - sheet.start[1], bottom - sheet.start[0]
        if top >= 0 and 0 <= left < sheet.width:
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def read_sqlite(name: str, request: Request) -> Iterator[tuple[pa.Table, float]]:
    try:
        with closing(sqlite3.connect(f"{Path(name).absolute().as_uri()}?mode=ro", uri=True)) as connection:
            # A read-only connection could still write elsewhere, by ATTACH or VACUUM INTO.
            connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
            connection.text_factory = decode
            request.applied.add("query")
            cursor = connection.execute(
                request.query
                or _lrclib_query(connection, request)
                or _select_all(_find_table(name, connection, request))
            )
            headers = distinct(column[0] for column in cursor.description or ())
            size, read = Path(name).stat().st_size, 0
            # SQLite takes the missing end of a page for zeros.
            if size % connection.execute("pragma page_size").fetchone()[0]:
                raise OSError("it ends inside a page")
            while True:
                table = table_of_rows(headers, cursor.fetchmany(_ROWS_AT_ONCE))
                read += table.nbytes
                yield table, min(read / (size or 1), 1)
                if table.num_rows < _ROWS_AT_ONCE:
                    break
    except sqlite3.Error as error:
        if "not a database" in str(error):
            raise NotSongs(name, "not a SQLite database", "Export its songs as CSV or Parquet.") from None
        advice = ("Check ", Parameter("query")) if request.query else ("Close programs that use it, or copy it again",)
        raise LnsdbError(f"{name}: SQLite says: {error}. ", *advice, ".") from None


def _lrclib_query(connection: sqlite3.Connection, request: Request) -> str | None:
    """LRCLIB keeps names in one table, and every revision of a lyric in another."""
    if request.table or "lyrics" not in request.required:
        return None
    query = text("files/lrclib")
    try:
        connection.execute(f"explain {query}")
    except sqlite3.OperationalError:
        return None
    return query


def _select_all(table: str) -> str:
    return 'select * from "' + table.replace('"', '""') + '"'


def _find_table(name: str, connection: sqlite3.Connection, request: Request) -> str:
    headers, filled = {}, {}
    for table, kind in connection.execute(text("files/sqlite_tables")).fetchall():
        if kind == "table" or table.lower() == (request.table or "").lower():
            cursor = connection.execute(_select_all(table) + f" limit {SAMPLE_ROWS}")
            headers[table] = [column[0] for column in cursor.description]
            if rows := cursor.fetchall():
                filled[table] = rows
    if any(len(headers[table]) > 1 and request.fits(headers[table]) for table in filled):
        filled = {table: filled[table] for table in filled if len(headers[table]) > 1}  # musiXmatch lists words apart.
    chosen = _choose(name, headers, filled, request)
    if len(chosen) > 1:
        raise _ambiguous(name, chosen, request)
    return chosen[0]


def _choose(
    name: str, headers: Mapping[str, Sequence[str]], filled: Mapping[str, list[Any]], request: Request
) -> list[str]:
    """The table that the user named, or else those that have rows and the best of the required headers."""
    if request.table:
        named = [table for table in headers if table.strip().lower() == request.table.strip().lower()]
        if not named:
            absent = f'{name}: no "{request.table}" among {quoted_names(headers)}. '
            raise LnsdbError(absent, "Correct ", Parameter("table"), ".")
        request.applied.add("table")
        return named[:1]
    if not headers:
        raise NotSongs(name, "no tables", "Check that it is the right file.")

    def merit(table: str) -> tuple[bool, bool, int]:
        misfit = request.misfit(headers[table])
        return misfit is not None, table in filled, -(misfit or 0)

    best = max(headers, key=merit)
    if not request.fits(headers[best]):
        best = max(headers, key=lambda table: len(request.ranks(headers[table])))
        sample = rows_as_sample(headers[best], filled.get(best, ()))
        request.pick(f"{name}, {quoted_names([best])}" if len(headers) > 1 else name, headers[best], sample)
    chosen = [table for table in headers if merit(table) == merit(best)] if best in filled else [best]
    if len(headers) > 1:
        read = f"{name}: read {quoted_names(chosen)} of {quoted_names(headers)}. "
        request.note(Message(read, Parameter("table"), " chooses."))
    return chosen


def _ambiguous(name: str, tables: Sequence[str], request: Request) -> LnsdbError:
    advice = Message("Choose with ", Parameter("table", tables[0]), ".")
    if "table" not in request.offers:
        advice = Message("Save one as a file of its own.")
    return LnsdbError(f"{name}: any of {quoted_names(tables)} would do. ", advice)
