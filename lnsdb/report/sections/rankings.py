"""The artists and songs at either end, and the genres."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from lnsdb import defaults
from lnsdb.ask import Ranking, top
from lnsdb.catalogue import public_rows
from lnsdb.compare import run_comparison
from lnsdb.errors import LnsdbError
from lnsdb.measures import measure_label
from lnsdb.report.parts import Column, Plot, Section, Table
from lnsdb.report.plots.ranking import (
    FEWEST_ARTISTS,
    Row,
    decimals,
    is_of_few_artists,
    name_of,
    rows_plot,
    with_masked_titles,
)
from lnsdb.report.sections.draft import Draft
from lnsdb.report.terms import extreme, heading
from lnsdb.store import value
from lnsdb.wording import counted, one_line, percent, quoted_names

_SONGS_AT_EACH_END = 500
_ARTISTS_AT_EACH_END = 5000
_DRAWN_AT_EACH_END = 8
_GENRES_DRAWN = 14
_MOST_GENRES = 2000


def artists(draft: Draft) -> Iterator[Section]:
    ranking, rows = _ends(draft, "artists", _ARTISTS_AT_EACH_END, draft.analysis.measure)
    if rows:
        yield _artists_section("Artists", ranking, rows)
    else:
        draft.leave_out(
            "Artists", f"None has {defaults.FEWEST_LYRICS['artists']} scored lyrics that nobody else recorded."
        )


def vocabularies(draft: Draft) -> Iterator[Section]:
    """Only once they are measured, since sampling them takes longer than all the rest."""
    connection = draft.analysis.connection
    # The view reads every song, even to find that it is empty.
    is_measured = value(connection, "select exists (from measures_of_artists)")
    if is_measured and value(connection, "select count(*) from artist_measures") > 1:
        ranking, rows = _ends(draft, "artists", _ARTISTS_AT_EACH_END, "vocabulary")
        if len(rows) > 1:
            yield _artists_section("Vocabulary", ranking, rows)


def songs(draft: Draft) -> Iterator[Section]:
    ranking, rows = _ends(draft, "songs", _SONGS_AT_EACH_END, draft.analysis.measure)
    if not rows:
        return
    columns = [
        Column("Title", [name_of("songs", row) for row in with_masked_titles(rows)]),
        Column("Artist", [row["artist"] for row in rows]),
        Column("Year", [row["year"] for row in rows], "d", minor=True),
        Column("Unique words", [row["unique_words"] for row in rows], ",d", minor=True),
    ]
    table = _table("The songs in order", ranking, rows, columns, "Songs without a score are left out.")
    yield Section("Songs", [table])


def genres(draft: Draft) -> Iterator[Section]:
    measure = draft.analysis.measure
    ranking = top(draft.store, "genres", measure=measure, limit=None)
    rows = [row for row in ranking.dicts() if row["genre"] not in ranking.private_genres]
    if len(rows) < 2:
        found = draft.analysis.connection.sql("select distinct genre from song_genres").fetchall()
        if public := {genre for (genre,) in found} - ranking.private_genres:
            names = quoted_names(sorted(public))
            draft.leave_out("Genres", f"No two have {defaults.FEWEST_LYRICS['genres']} lyrics. There are: {names}.")
        return
    largest = _largest(rows, _GENRES_DRAWN)
    is_all = len(largest) == len(rows)
    counts = f"All {len(rows)} genres." if is_all else f"The {len(largest)} largest of {len(rows):,} genres."
    share = value(draft.analysis.connection, "select avg((genre is null)::int) from scored_songs")
    lacking = f" Left out for having no genre: {percent(share)} of scored songs." if share else ""
    plot = rows_plot(ranking, largest, f"{heading(measure)} by genre", counts + lacking)
    listed = _largest(rows, _MOST_GENRES)
    columns = [
        Column("Genre", [row["genre"] for row in listed]),
        Column("Lyrics", [row["lyrics"] for row in listed], ",d"),
        Column("Artists", [row["artists"] or None for row in listed], ",d", minor=True),
    ]
    table = _table(
        "The genres in order", ranking, listed, columns, f"A song counts in each genre that it lists.{lacking}"
    )
    broad = [row for row in largest if not is_of_few_artists(row)]
    caveat = ""
    if narrow := [row["genre"] for row in largest if row not in broad]:
        caveat = (
            f"With fewer than {FEWEST_ARTISTS} artists, a score tells of them and not of the genre: "
            f"{quoted_names(narrow)}."
        )
    among = f"Of {len(broad)} {'' if is_all else 'large '}genres"
    finding = _first_and_last(among, ranking, broad)
    if finding and not _differ(draft, broad[0]["genre"], broad[-1]["genre"]):
        finding = f"{among}, the highest and the lowest cannot be told apart in {measure_label(measure)}."
    yield Section("Genres", [plot, table], finding and finding + lacking, caveat)


def _differ(draft: Draft, highest: str, lowest: str) -> bool:
    """Genres have no intervals of their own, and even of those that are alike one comes first."""
    first, second = ("genre = '{}'".format(genre.replace("'", "''")) for genre in (highest, lowest))
    try:
        return run_comparison(draft.analysis, first, second, tests=1).effects.raw.direction > 0
    except LnsdbError:  # They have the same songs.
        return False


def _ends(draft: Draft, what: str, each: int, measure: str) -> tuple[Ranking, list[Row]]:
    """The ranking's rows, or only those at each end if there are more."""
    ranking = top(draft.store, what, measure=measure, limit=2 * each)
    rows = public_rows(ranking.table).to_pylist()
    if ranking.total > 2 * each:
        last = top(draft.store, what, measure=measure, limit=each, offset=ranking.total - each)
        rows[each:] = public_rows(last.table).to_pylist()
    return ranking, rows


def _largest(rows: Sequence[Row], most: int) -> list[Row]:
    return sorted(sorted(rows, key=itemgetter("lyrics"), reverse=True)[:most], key=itemgetter("rank"))


def _artists_section(title: str, ranking: Ranking, rows: Sequence[Row]) -> Section:
    measure = ranking.measure
    columns = [
        Column("Artist", [name_of("artists", row) for row in rows]),
        Column("Lyrics", [row["lyrics"] for row in rows], ",d"),
    ]
    parts: list[Plot | Table] = [_table("The artists in order", ranking, rows, columns)]
    if len(rows) < 2:
        return Section(title, parts)
    each, total = _DRAWN_AT_EACH_END, counted(ranking.total, "artist")
    if len(rows) > 2 * each:
        drawn, counts = [*rows[:each], *rows[-each:]], f"The {each} highest and the {each} lowest of {total}."
        plot = rows_plot(ranking, drawn, f"{heading(measure)}: the artists at either end", counts, gap_after=each)
    else:
        plot = rows_plot(ranking, rows, f"{heading(measure)} by artist", f"All {total} with a rank.")
    named = replace(plot, name=f"{title.lower()}-ranked")
    return Section(title, [named, *parts], _artists_finding(ranking, rows))


def _first_and_last(among: str, ranking: Ranking, rows: Sequence[Row]) -> str:
    measure = ranking.measure
    if len(rows) < 2 or rows[0]["rank"] == rows[-1]["rank"]:
        return ""
    names = (one_line(name_of(ranking.what, row), 60) for row in (rows[0], rows[-1]))
    first, last = (f'"{name}"' if name.islower() else name for name in names)
    written = decimals([row[measure] for row in rows])
    score = f"{rows[0][measure]:{written}}"
    score = f"{score} different words" if measure == "vocabulary" else f"{measure_label(measure)} {score}"
    return (
        f"{among}, {first} has {extreme(measure)} ({score}), "
        f"and {last} {extreme(measure, lowest=True)} ({rows[-1][measure]:{written}})."
    )


def _artists_finding(ranking: Ranking, rows: Sequence[Row]) -> str:
    """The first and the last, and how many others have an interval that overlaps theirs."""
    low, high, total = f"low_{ranking.measure}", f"high_{ranking.measure}", counted(ranking.total, "artist")
    if any(row[low] is None for row in rows):
        return ""
    if rows[-1][high] >= rows[0][low]:
        return f"The {total} with a rank cannot be told apart in {measure_label(ranking.measure)}."
    close = {
        "first": sum(row[high] >= rows[0][low] for row in rows[1:]),
        "last": sum(row[low] <= rows[-1][high] for row in rows[:-1]),
    }
    said = [f"{counted(count, 'other')} could be {place}" for place, count in close.items() if count]
    doubt = f" The order is not certain: {', and '.join(said)}." if said else ""
    return _first_and_last(f"Of {total} with enough lyrics to rank", ranking, rows) + doubt


def _table(title: str, ranking: Ranking, rows: Sequence[Row], columns: Sequence[Column], remark: str = "") -> Table:
    is_whole = len(rows) == ranking.total
    extent = f"{ranking.reading} {remark}"
    if not is_whole:
        which = f"the {len(rows):,} largest" if ranking.what == "genres" else f"the {len(rows) // 2:,} at each end"
        extent += f" Only {which} are here, to search."
    values = [row[ranking.measure] for row in rows]
    scores = Column(heading(ranking.measure), values, decimals(values).replace(".1f", ".2f"))
    filled = [
        each for each in columns if each.heading != scores.heading and any(cell is not None for cell in each.cells)
    ]
    return Table(title, extent, [Column("Rank", [row["rank"] for row in rows], ",d"), *filled, scores], is_whole)
