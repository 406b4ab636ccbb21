"""The rows of a ranking, and how many there are in all."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from lnsdb.ask.bootstrap import with_intervals
from lnsdb.ask.filters import NO_SONGS, Selection, in_both
from lnsdb.ask.new_words import new_words
from lnsdb.measures import artist_vocabularies, is_share
from lnsdb.query import chart_entries
from lnsdb.store import fetch

VOCABULARY = "vocabulary"
_FEW_SONGS = 10_000


@dataclass(frozen=True)
class Question:
    """`measure` names the column to rank by. `values` has each song's, if that is not one of the ranking's own."""

    what: str
    measure: str
    values: pa.Table | None
    selection: Selection
    scores: tuple[float, float]
    min_lyrics: int
    words: int
    seed: int
    chart_years: pa.Table
    where: str | None


@dataclass(frozen=True)
class Page:
    offset: int
    limit: int | None
    lowest: bool
    by_year: bool


class Ranked(NamedTuple):
    """A page of rows, the number ranked, and the number of groups that were too small."""

    rows: pa.Table
    total: int
    too_small: int = 0


def rank_songs(connection: DuckDBPyConnection, question: Question, page: Page) -> Ranked:
    selection, (min_lns, max_lns) = question.selection, question.scores
    limit = None if page.limit is None else max(page.offset + page.limit, 1)
    chosen = _chosen(connection, question)
    songs = fetch(
        connection, "ask/top/songs", limit=limit, lowest=page.lowest, min_lns=min_lns, max_lns=max_lns, **chosen
    )
    total = songs["total"][0].as_py() if len(songs) else 0
    songs = songs.slice(page.offset, page.limit)
    ranks, values = songs["rank"], songs["value"]
    songs = songs.drop_columns(["value", "rank", "total"])
    if selection.songs is not None:
        songs = in_both(songs, selection.songs)
    if question.measure not in songs.column_names:
        songs = songs.append_column(question.measure, values)
    if selection.known_words is not None:
        songs = songs.append_column("new_words", new_words(connection, songs["song_id"], selection.known_words))
    return Ranked(songs.append_column("rank", ranks), total)


def rank_groups(connection: DuckDBPyConnection, question: Question, page: Page) -> Ranked:
    measure, (min_lns, max_lns) = question.measure, question.scores
    chosen, songs = _chosen(connection, question), question.selection.songs
    if question.what == "years":
        chosen |= {"chart_years": question.chart_years, "entries": chart_entries(connection, question.where)}
    elif question.what == "subjects":
        chosen["few_songs"] = songs["song_id"].to_pylist() if songs is not None and len(songs) <= _FEW_SONGS else None
    groups = fetch(connection, f"ask/top/{question.what}", is_share=is_share(measure), **chosen)
    of_any_size = len(groups)
    if measure == VOCABULARY:
        found = artist_vocabularies(connection, songs, words=question.words, seed=question.seed)
        groups = fetch(connection, "ask/top/vocabularies", vocabularies=found, artists=groups)
    elif question.values is None:
        groups = groups.drop_columns("value")
    else:
        groups = groups.rename_columns({"value": measure})
    size = "songs" if question.what == "subjects" else "lyrics"
    groups = groups.filter(pc.greater_equal(groups[size], question.min_lyrics))
    too_small = of_any_size - len(groups)
    groups = groups.filter(pc.and_(pc.greater_equal(groups["lns"], min_lns), pc.less_equal(groups["lns"], max_lns)))

    # Rounded, so that the last bit of a sum does not part a tie.
    places = pc.round(groups[measure], 9)
    ranks = pc.rank(places, "ascending" if page.lowest else "descending", tiebreaker="min")
    groups = groups.append_column("rank", ranks.cast(pa.int64()))
    names = [name for name in ("album", "artist", "genre", "subject", "year") if name in groups.column_names]
    order = [(name, "ascending") for name in ["year"] * page.by_year + ["rank", *names]]
    rows = groups.sort_by(order).slice(page.offset, page.limit)
    if "scores" in rows.column_names:
        rows = with_intervals(rows.drop_columns("rank"), question.seed, measure).append_column("rank", rows["rank"])
    return Ranked(rows, len(groups), too_small)


def _chosen(connection: DuckDBPyConnection, question: Question) -> dict[str, Any]:
    """What each ranking's query takes: the songs `chosen`, with their `value` unless it goes `by_lns`.

    With `every_lns` all songs count, and none need be listed.
    """
    songs, values = question.selection.songs, question.values
    passing = NO_SONGS if songs is None else songs
    if values is not None:
        chosen = fetch(connection, "ask/top/chosen", song_values=values, passing=passing, every_song=songs is None)
        return {"chosen": chosen, "by_lns": False, "every_lns": False}
    by_subject = question.measure == "subject_score"
    value = passing["subject_score"] if by_subject else pa.nulls(len(passing), pa.float64())
    chosen = pa.table({"song_id": passing["song_id"], "value": value})
    return {"chosen": chosen, "by_lns": not by_subject, "every_lns": songs is None}
