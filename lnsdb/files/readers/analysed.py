"""The columns that `lnsdb.analyse_batches` adds. They are never a user's own."""

from collections.abc import Iterable

import pyarrow as pa

# A database works these out from the words, by its own frequencies and settings.
FIGURES = {part: f"lnsdb_{part}" for part in ("score", "measures", "subjects", "vector")}
# The words, which spare a load the cleaning. lnsdb/ingest/sealed_bags.py has the format.
SEALED_BAG = "lnsdb_bag"


def without_figures(headers: Iterable[str]) -> list[int]:
    """The places of the other headers."""
    return [at for at, header in enumerate(headers) if header not in FIGURES.values()]


def split_sealed_bags(cells: pa.Table) -> tuple[pa.Table, pa.Array | pa.ChunkedArray]:
    """The other cells, and each record's bag or null."""
    if SEALED_BAG not in cells.column_names:
        return cells, pa.nulls(len(cells), pa.string())
    return cells.drop_columns(SEALED_BAG), cells[SEALED_BAG]
