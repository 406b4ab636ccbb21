"""Scores that line up with the frames that they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from lnsdb.files import SongReader, column_of, is_pandas, is_path, own_ids
from lnsdb.store import Rows

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, repr=False)
class AlignedRows(Rows):
    """`index` and `ids` have a piece for each frame: pandas' own, or else row numbers and Arrow's."""

    index: Sequence[Any] = ()
    ids: Sequence[Any] = ()

    def df(self) -> "pandas.DataFrame":
        """The rows as a pandas frame, with the index and the ids of the frames that were scored."""
        import pandas

        frame = super().df()
        if all(map(is_pandas, self.ids)):
            frame["external_id"] = pandas.concat(self.ids, ignore_index=True)
        elif pa.types.is_decimal(self.table["external_id"].type):  # DuckDB would round them.
            frame["external_id"] = self.table["external_id"].to_pandas()
        first, *rest = (piece if isinstance(piece, pandas.Index) else pandas.Index(piece) for piece in self.index)
        return frame.set_axis(first.append(rest) if rest else first)

    fetchdf = df


def aligned(
    scores: Rows, places: pa.Table, reader: SongReader, sources: Sequence[Any], columns: Mapping[str, str]
) -> Rows:
    """`places` has each score's `source` and `position`. Files have no index, and their ids are text."""
    if not reader.files or any(map(is_path, sources)):
        return scores
    index, ids, start = [], [], 0
    numbers, positions = places["source"].to_numpy(), places["position"].to_numpy()
    for number, file in enumerate(reader.files):
        frame, rows = sources[file.root], positions[numbers == number] - 1
        if is_pandas(frame):
            index.append(frame.index if len(rows) == len(frame) else frame.index[rows])
        else:
            index.append(rows if len(sources) == 1 else range(start, start + len(rows)))
        ids.append(own_ids(frame, rows, scores.table["external_id"].slice(start, len(rows)), columns))
        start += len(rows)
    table = scores.table
    arrays = [column_of(piece) if is_pandas(piece) else piece for piece in ids]
    if len({array.type for array in arrays}) == 1:
        typed = pa.concat_tables(pa.table({"id": array}) for array in arrays)["id"]
        table = table.set_column(table.column_names.index("external_id"), "external_id", typed)
    return AlignedRows(table, scores.notes, index=index, ids=ids)
