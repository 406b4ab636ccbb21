"""Swap the word frequencies that IDFs come from."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.files import Sources, name_of, numbers, read_table
from lnsdb.ingest.ledger import record_load, source_of
from lnsdb.messages import Parameter
from lnsdb.novelty import (
    Bags,
    WordFacts,
    activate_calibration,
    bag_statistics,
    install_frequencies,
    install_reference,
    replace_frequencies,
    statistics_table,
)
from lnsdb.parallel import map_ahead
from lnsdb.progress import Progress, silent
from lnsdb.store import Store, append, fetch, in_ranges, run, value
from lnsdb.text import ENGLISH

_ROLES = {
    "word": ("word", "spelling", "term", "token", "words"),
    "document_count": ("document_count", "CDcount", "df", "document frequency", "doc freq", "documents", "docs", "CD"),
    "word_count": ("word_count", "FREQcount", "frequency", "freq", "count"),
}
_MOST_DOCUMENTS = 2**31 - 1


@dataclass(frozen=True)
class LoadedFrequencies:
    """`calibration` names the calibration that fits the new table, if the database has one."""

    words: int
    documents: int
    calibration: str | None


def load_frequencies(
    store: Store,
    source: Sources | None,
    *,
    documents: int | None = None,
    columns: Mapping[str, str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> LoadedFrequencies:
    """Take IDFs from a SUBTLEX-style table of words and document counts; None goes back to SUBTLEX-US.

    `documents` is the size of the table's corpus, by default its largest count. Songs are `uncalibrated`
    until there is a calibration made with this table.
    """
    own = None if source is None else _read(source, columns, documents, table, encoding)
    with store.writing(create=install_reference) as connection:
        if own is None:
            install_frequencies(connection)
        else:
            counts, documents = own
            folded = fetch(
                connection,
                "ingest/fold_frequencies",
                incoming=counts,
                respellings=_respellings(),
                stubs=sorted(ENGLISH.contraction_stubs),
            )
            name = Path(source).name if isinstance(source, str | os.PathLike) else "data frame"
            replace_frequencies(connection, folded, name=name, documents=documents)
        _recompute_statistics(connection, progress)
        activate_calibration(connection)
        [(_, words, documents, _)] = run(connection, "novelty/frequencies")
        record_load(
            connection,
            "frequencies",
            records=words,
            sources=[source_of(ENGLISH.frequencies_file if own is None else source)],
        )
        return LoadedFrequencies(words, documents, value(connection, "select name from calibrations where active"))


def _read(
    source: Sources, columns: Mapping[str, str] | None, documents: int | None, table: str | None, encoding: str | None
) -> tuple[pa.Table, int]:
    name = name_of(source)
    rows = read_table(
        source, _ROLES, required=("word", "document_count"), columns=columns, table=table, encoding=encoding
    )
    rows = rows.filter(rows["word"].is_valid())
    counts = numbers(rows, "document_count", source, whole=True).fill_null(-1).to_numpy()
    unfit = (counts < 0) | (counts > _MOST_DOCUMENTS)
    if unfit.any():
        row = rows.slice(int(unfit.argmax()), 1).to_pylist()[0]
        raise LnsdbError(
            f"{name}, record {row['position']}: {row['document_count'] or ''!r} is not a number of documents "
            f"for {row['word']!r}. Name the column of counts with ",
            Parameter("columns", {"document_count": "HEADER"}),
            ".",
        )
    largest = int(counts.max(initial=0))
    if largest < 2:
        raise LnsdbError(f"{name}: no word is in more than one document. Check its column of counts.")
    if documents is not None and not largest <= documents <= _MOST_DOCUMENTS:
        raise LnsdbError(
            Parameter("documents"), f" must be from {largest:,}, the largest count in {name}, to {_MOST_DOCUMENTS:,}."
        )
    table = pa.table(
        {"word": rows["word"], "document_count": counts, "word_count": numbers(rows, "word_count", source)}
    )
    return table, documents or largest


def _respellings() -> pa.Table:
    roles = {"written": ("written",), "meant": ("meant",)}
    return pa.concat_tables(
        read_table(ENGLISH.lexicon / f"{name}.tsv", roles, required=list(roles)) for name in ("accents", "british")
    )


def _recompute_statistics(connection: DuckDBPyConnection, progress: Progress) -> None:
    facts, documents = WordFacts.of(connection), value(connection, "select documents from frequency_table")

    def compute(batch: pa.RecordBatch) -> pa.Table:
        _, statistics = bag_statistics(Bags.from_lists(batch["word_ids"], batch["counts"]), facts, documents)
        return statistics_table(batch["lyric_id"].to_numpy(), statistics, slice(None))

    connection.execute("delete from lyric_statistics")
    done, total = 0, value(connection, "select count(*) from lyric_bags")
    for statistics in map_ahead(compute, in_ranges(connection, "lyric_bags", "lyric_id")):
        append(connection, "lyric_statistics", statistics)
        done += len(statistics)
        progress("Scoring", done, total)
