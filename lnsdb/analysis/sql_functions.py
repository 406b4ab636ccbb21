"""An Analyser's parts as SQL functions. They live on a connection, never in the file."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection
from duckdb.func import FunctionNullHandling, PythonUDFType

from lnsdb.analysis.analyser import Analyser, analyser_for
from lnsdb.analysis.parts import TYPES, Part
from lnsdb.analysis.texts import holds_texts, songs_of
from lnsdb.errors import LnsdbError
from lnsdb.store import Store

_PARTS: tuple[Part, ...] = ("score", "measures", "subjects", "vector")


@dataclass(frozen=True)
class TextFunction:
    """Adds text_<part>(text [, title [, prose]]). Those of one name are equal, so that readers share the first."""

    part: Part
    analyser: Analyser = field(compare=False)

    def __call__(self, connection: DuckDBPyConnection) -> None:
        name = f"text_{self.part}"
        [returned] = connection.from_arrow(pa.schema({name: TYPES[self.part]}).empty_table()).types

        def function(*columns: pa.ChunkedArray) -> pa.ChunkedArray:
            songs = _songs(name, columns)
            # Null rows, through `take`, for null texts.
            has_text = songs["lyrics"].is_valid()
            places = pc.if_else(has_text, pa.array(range(len(songs))), None)
            return self.analyser.analyse(songs)[self.part].take(places)

        connection.create_function(
            name, function, None, returned, type=PythonUDFType.ARROW, null_handling=FunctionNullHandling.SPECIAL
        )


def text_functions(store: Store | None, query: str | None = None) -> list[TextFunction]:
    """All, or those that a query names."""
    parts = [part for part in _PARTS if query is None or f"text_{part}" in query.lower()]
    return [TextFunction(part, analyser_for(store, part)) for part in parts]


def register_functions(store: Store | None, connection: DuckDBPyConnection) -> None:
    """Like `lnsdb.register_functions`, with this database's frequencies, calibration, settings and own subjects.

    They are read now, so call this before the connection attaches the database's file.
    """
    for register in text_functions(store):
        with suppress(duckdb.InvalidInputException):  # There was none to replace.
            connection.remove_function(f"text_{register.part}")
        register(connection)


def _songs(name: str, columns: tuple[pa.ChunkedArray, ...]) -> pa.Table:
    """A function can have optional arguments only if it takes any, so DuckDB has not checked them."""
    wanted = (pa.large_string(), pa.large_string(), pa.bool_())
    if len(columns) > len(wanted) or not all(map(holds_texts, columns[:2])) or not all(map(_holds_flags, columns[2:])):
        raise LnsdbError(
            f"Call {name}(text), {name}(text, title) or {name}(text, title, prose): varchars and a boolean."
        )
    texts, titles, prose = (
        column.cast(kind) if column is not None else None for column, kind in zip_longest(columns, wanted)
    )
    return songs_of(texts, titles, False if prose is None else prose.fill_null(False))


def _holds_flags(column: pa.ChunkedArray) -> bool:
    return column.type == pa.bool_() or column.null_count == len(column)
