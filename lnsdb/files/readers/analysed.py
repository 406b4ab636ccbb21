"""The columns that `lnsdb.analyse_batches` adds. They are never a user's own."""

from collections.abc import Iterable

import pyarrow as pa

# A database works these out from the words, by its own frequencies and settings.
FIGURES = {part: f"lnsdb_{part}" for part in ("score", "measures", "subjects", "vector")}
# The words, which spare a load the cleaning. lnsdb/ingest/sealed_bags.py has the format.
SEALED_BAG = "lnsdb_bag"


def without_figures(headers: Iterable[str]) -> list[int]:
    """The places of the other headers."""
    return [at for at, header in enumerate(headers) if _as_added(header) not in FIGURES.values()]


def with_sealed_bags_only(cells: pa.Table) -> pa.Table:
    """Without the figures, and with any bags under SEALED_BAG."""
    kept = [cells.column_names[at] for at in without_figures(cells.column_names)]
    return pa.table({SEALED_BAG if _as_added(header) == SEALED_BAG else header: cells[header] for header in kept})


def split_sealed_bags(cells: pa.Table) -> tuple[pa.Table, pa.Array | pa.ChunkedArray]:
    """The other cells, and each record's bag or null."""
    if SEALED_BAG not in cells.column_names:
        return cells, pa.nulls(len(cells), pa.string())
    return cells.drop_columns(SEALED_BAG), cells[SEALED_BAG]


def _as_added(header: str) -> str:
    """A warehouse may have put it in capitals, or the row inside an object: "song.LNSDB_BAG"."""
    return header.rpartition(".")[2].lower()
