"""Arrow batches of songs to the same with all that rests on each song alone, for Spark and its like."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa

from lnsdb.analysis.analyser import analyser_for
from lnsdb.analysis.parts import TYPES
from lnsdb.files import FIGURES, SEALED_BAG, lyrics_and_titles

_HEADERS = FIGURES | {"bag": SEALED_BAG}
_ADDED = pa.schema({_HEADERS[part]: kind for part, kind in TYPES.items()})


def analyse_batches(
    batches: Iterable[pa.RecordBatch],
    *,
    columns: Mapping[str, str] | None,
    prose: bool,
    min_score: float | None,
    top: int | None,
) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        if not isinstance(batch, pa.RecordBatch):
            raise TypeError(
                f"expected Arrow record batches, not {type(batch).__name__}: "
                "use Spark's mapInArrow, a table's to_batches(), or a list of batches"
            )
        own = batch.select(_own_places(batch.schema.names))
        songs = lyrics_and_titles(own, columns or {})
        songs = songs.append_column("prose", pa.repeat(bool(prose), len(songs)))
        analysed = analyser_for(None, *TYPES).analyse(songs, min_score=min_score, top=top)
        added = [analysed[part].combine_chunks().cast(kind) for part, kind in TYPES.items()]
        yield pa.record_batch([*own.columns, *added], analysed_schema(own.schema))


def analysed_schema(schema: Any) -> Any:
    if isinstance(schema, pa.Schema):
        return pa.schema([*(schema[at] for at in _own_places(schema.names)), *_ADDED], schema.metadata)
    if type(schema).__name__ != "StructType":
        raise TypeError(f"expected the schema of a Spark frame or of Arrow batches, not {type(schema).__name__}")
    from pyspark.sql.pandas.types import from_arrow_schema

    return type(schema)([*(schema[at] for at in _own_places(schema.names)), *from_arrow_schema(_ADDED)])


def _own_places(headers: list[str]) -> list[int]:
    """The columns of an earlier pass are replaced."""
    return [at for at, header in enumerate(headers) if header.lower() not in _ADDED.names]
