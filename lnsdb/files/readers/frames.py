"""What a caller's frames have that their records, as text, do not: types, and an index."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.formats import collected, is_path, name_of
from lnsdb.files.readers.headers import SONG_ROLES, Request, distinct
from lnsdb.files.readers.lists import column_of, is_list, table_of_dicts


def is_pandas(frame: Any) -> bool:
    return hasattr(type(frame), "iloc")


def typed_table(frame: Any) -> pa.Table:
    """A frame, a Series or a list of dicts, whole. The named levels of an index are columns."""
    if is_list(frame):
        return table_of_dicts(list(frame))
    if is_pandas(frame):
        columns = _pandas_columns(frame)
        return pa.table([column_of(column) for column in columns.values()], names=list(columns))
    frame = _as_frame(frame)
    try:
        return pa.RecordBatchReader.from_stream(frame).read_all()
    except (TypeError, pa.ArrowInvalid):
        raise LnsdbError(
            f"{name_of(frame)} is no frame. Pass a data frame, an Arrow table or a list of dicts."
        ) from None


def replayable(source: Any) -> Any:
    """The source, so that its ids can be looked up after it is read. A query is run only once."""
    source = collected(source)
    if is_path(source) or _is_in_memory(source):
        return source
    with suppress(TypeError, pa.ArrowInvalid):
        return pa.RecordBatchReader.from_stream(source)
    return source


def own_ids(frame: Any, rows: NDArray[np.int64], texts: pa.ChunkedArray, columns: Mapping[str, str]) -> Any:
    """The ids of these rows as the frame has them, in a Series or in Arrow. `texts` are the ids as they were read."""
    if is_pandas(frame):
        cells = _pandas_columns(frame)
    else:
        table = typed_table(frame) if _is_in_memory(frame) else frame.schema.empty_table()
        cells = dict(zip(distinct(table.column_names), table.columns, strict=True))
    # An id inside a nested field is not among these headers, and stays text.
    named = {role: header for role, header in columns.items() if role == "id" or (header in cells and role != "line")}
    try:
        ids = cells[Request(SONG_ROLES, (), named).pick("", list(cells), lambda _: ())["id"]]
    except (KeyError, LnsdbError):
        return texts
    if is_pandas(frame):
        return ids.iloc[rows]
    with suppress(pa.ArrowException):
        if not pa.types.is_nested(ids.type):
            return ids.take(rows) if _is_in_memory(frame) else texts.cast(ids.type)
    return texts


def _is_in_memory(frame: Any) -> bool:
    return any(hasattr(type(frame), name) for name in ("iloc", "to_frame", "height", "num_rows", "dicts"))


def _as_frame(frame: Any) -> Any:
    return frame.to_frame() if hasattr(type(frame), "to_frame") else collected(frame)


def _pandas_columns(frame: Any) -> dict[str, Any]:
    frame = frame.to_frame() if frame.ndim == 1 else frame
    levels = [level for level in frame.index.names if level is not None and level not in frame.columns]
    columns = [(level, frame.index.get_level_values(level).to_series()) for level in levels] + list(frame.items())
    return dict(zip(distinct(str(name) for name, _ in columns), (column for _, column in columns), strict=True))
