"""The words that mark one group of songs against another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import row_limit
from lnsdb.catalogue import name_words, require_scores
from lnsdb.compare.groups import THE_REST
from lnsdb.compare.log_odds import Songs, marks
from lnsdb.errors import LnsdbError
from lnsdb.ingest import UNSPELLED
from lnsdb.query import songs_where
from lnsdb.store import Rows, Store, as_table, fetch, next_id, text
from lnsdb.text import Bags
from lnsdb.wording import counted, percent, quoted_names

# Songs are sampled at a length that all but this share of either group's reach.
_SHORTER_THAN_THE_SAMPLE = 0.05
_SONGS_IN_A_BATCH = 4096
_WORDS_IN_THE_READING = 5


@dataclass(frozen=True, repr=False)
class MarkedWords(Rows):
    """The rows, with the two groups' `labels` and their `sizes` in songs."""

    labels: Sequence[str] = ()
    sizes: Sequence[int] = ()


def words(
    store: Store,
    group: str,
    against: str | None = None,
    *,
    where: str | None = None,
    limit: int | None = defaults.TOP_ROWS,
) -> MarkedWords:
    """The words that mark a group against another, or against the rest, strongest first.

    A group is a chart's name or an SQL condition, and `where` holds both to the same songs. `z` is the difference in
    log-odds over its standard error (Monroe, Colaresi and Quinn 2008), without the artist who favours the word most.
    The other columns count the distinct songs that have the word.
    """
    limit = row_limit(limit)
    labels = [" ".join(label.split()) for label in (group, against or THE_REST)]
    with store.reading() as connection:
        require_scores(connection)
        first, second = _distinct_songs(connection, group, against, where)
        for label, other, songs in zip(labels, reversed(labels), (first, second), strict=True):
            if not len(songs):
                raise LnsdbError(f"{label}: no scored song is left in this group to set against {other}.")
        sample = min(np.quantile(songs["words"], _SHORTER_THAN_THE_SAMPLE) for songs in (first, second))
        found = marks(
            _by_whole_sources(connection, first),
            map(_as_songs, _bags(connection, second)),
            vocabulary=next_id(connection, "words", "word_id"),
            sample=int(sample),
        )
        rows = fetch(
            connection,
            "compare/words/spelled",
            marks=pa.table(vars(found)),
            first=len(first),
            second=len(second),
            unspelled=UNSPELLED,
            own_name=list(name_words(first["sole_artist"][0].as_py() or "")),
        )
    groups = f"{labels[0]} ({counted(len(first), 'song')}) against {labels[1]} ({counted(len(second), 'song')})"
    groups += f", within {' '.join(where.split())}" if where else ""
    return MarkedWords(rows.slice(0, limit), _notes(first), _reading(rows, groups), labels, (len(first), len(second)))


def _distinct_songs(
    connection: DuckDBPyConnection, group: str, against: str | None, where: str | None
) -> tuple[pa.Table, pa.Table]:
    sides = [songs_where(connection, condition) for condition in (group, against)]
    chosen = pa.concat_tables(
        songs.append_column("is_first", pa.repeat(is_first, len(songs)))
        for songs, is_first in zip(sides, (True, False), strict=True)
    )
    if where is not None:
        chosen = chosen.join(songs_where(connection, where), "song_id", join_type="left semi")
    songs = fetch(connection, "compare/words/sources", members=fetch(connection, "compare/words/songs", chosen=chosen))
    return songs.filter(pc.field("is_first")), songs.filter(~pc.field("is_first"))


def _bags(connection: DuckDBPyConnection, songs: pa.Table, *, by_source: bool = False) -> Iterator[pa.RecordBatch]:
    with as_table(connection, "members", songs):
        bags = connection.sql(text("compare/words/bags"))
        yield from (bags.order("source") if by_source else bags).to_arrow_reader(_SONGS_IN_A_BATCH)


def _by_whole_sources(connection: DuckDBPyConnection, songs: pa.Table) -> Iterator[Songs]:
    """The last source of a batch may go on in the next, so it waits for that."""
    waiting: list[pa.RecordBatch] = []
    for batch in _bags(connection, songs, by_source=True):
        last_source_at = pc.index(batch["source"], batch["source"][-1]).as_py()
        if last_source_at:
            yield _as_songs(pa.concat_batches([*waiting, batch[:last_source_at]]))
            waiting = []
        waiting.append(batch[last_source_at:])
    yield _as_songs(pa.concat_batches(waiting))


def _as_songs(batch: pa.RecordBatch) -> Songs:
    bags = Bags.from_lists(batch["word_ids"], batch["counts"])
    return Songs(bags, batch["source"].to_numpy(), batch["source_songs"].to_numpy())


def _reading(rows: pa.Table, groups: str) -> str:
    if not len(rows):
        return f"No word clearly marks {groups}."
    [best, *_] = strongest = rows.slice(0, _WORDS_IN_THE_READING).to_pylist()
    return (
        f"The words that most mark {groups}: {quoted_names(row['word'] for row in strongest)}. "
        f'"{best["word"]}" is in {percent(best["first_share"])} of these songs, '
        f"and in {percent(best['second_share'])} of the others."
    )


def _notes(first: pa.Table) -> list[str]:
    kind = first["kind"][0].as_py()
    notes = [f"Each word is judged without the {kind} that favours it most."]
    if kind != "song" and (unnamed := pc.sum(first["is_unnamed"]).as_py()):
        notes.append(f"Songs that name no {kind}, and so stand each for itself: {unnamed:,}.")
    if artist := first["sole_artist"][0].as_py():
        notes.append(f"The words of the name {quoted_names([artist])} are left out.")
    return notes
