"""The rows of a ranking, as dots in their intervals or as bars."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, MaxNLocator, PercentFormatter, StrMethodFormatter

from lnsdb.arguments import as_list
from lnsdb.ask import Ranking
from lnsdb.catalogue import public_rows
from lnsdb.errors import LnsdbError
from lnsdb.measures import is_share
from lnsdb.report.masking import masked
from lnsdb.report.parts import Plot
from lnsdb.report.plots.marks import labelled_bars, named_rows, short, subject_name, year_axis
from lnsdb.report.plots.style import BLUE, FAINT, INK, new_axes
from lnsdb.report.terms import definition, extreme, heading
from lnsdb.wording import counted, number, one_line, percent

Row = Mapping[str, Any]

MOST_ROWS = 40
FEWEST_ARTISTS = 5
NOTHING_PUBLIC = "There are no rows to draw: a figure leaves out names that look like paths or lyrics."
SUBJECTS_TITLE = "What the songs are clearly about"
_UNITS = {"songs": "Share of songs", "subject_score": "How sure the subject is"}


def ranking_plot(ranking: Ranking) -> Plot:
    what, measure = ranking.what, ranking.measure
    rows = [row for row in public_rows(ranking.table).to_pylist() if row.get("genre") not in ranking.private_genres]
    if not rows:
        raise LnsdbError(NOTHING_PUBLIC)
    if ranking.by_year:
        title = f"{heading(measure)} " + ("by year" if what == "years" else "of albums, in order of time")
    elif measure in _UNITS:
        title = "Songs most surely on the subject" if what == "songs" else SUBJECTS_TITLE
    else:
        title = f"The {what} with {extreme(measure, lowest=ranking.lowest)}"
    if not ranking.by_year and rows[0]["rank"] > 1:
        title += f", from rank {rows[0]['rank']:,}"
    title += _scope(ranking.filters)
    if ranking.by_year and what == "years":
        return _years_plot(ranking, rows, title)
    shown = with_masked_titles(rows[:MOST_ROWS]) if what == "songs" else rows[:MOST_ROWS]
    counts = f"Shown: {len(shown):,} of {counted(ranking.total, what[:-1])}."
    return rows_plot(ranking, shown, title, " ".join([counts, *ranking.notes]))


def rows_plot(ranking: Ranking, rows: Sequence[Row], title: str, counts: str, *, gap_after: int = 0) -> Plot:
    """Some of a ranking's rows. A line after the row `gap_after` shows that others lie between."""
    what, measure = ranking.what, ranking.measure
    is_of_one_artist = what == "albums" and len({row["artist"] for row in rows}) == 1
    labels = [_label(what, row, is_of_one_artist=is_of_one_artist) for row in rows]
    values = [row["share" if measure == "songs" else measure] for row in rows]
    are_shares = measure == "songs" or is_share(measure)
    texts = list(map(percent, values)) if are_shares else [f"{value:{decimals(values)}}" for value in values]
    unit = _unit(measure)
    key = "A song can have several subjects, or none." if measure == "songs" else ""
    if f"low_{measure}" in ranking.columns:
        intervals = [(row[f"low_{measure}"], row[f"high_{measure}"]) for row in rows]
        key = "The bar round a dot is its 95% interval: where two overlap, their order may be chance."
        draw = partial(_draw_dots, labels, values, texts, measure, intervals, gap_after)
    else:
        draw = partial(_draw_bars, labels, values, texts, unit)
        if what != "songs" and measure != "songs":
            key = "The fewer its lyrics, the more a group's place is chance."
    if what != "songs":
        typical = (
            "" if are_shares or measure == "vocabulary" else "A score is the typical value (trimean) of its lyrics. "
        )
        key = f"{typical}{key} In brackets is the number of {'songs' if what == 'subjects' else 'lyrics'}."
    listed = "; ".join(f"{one_line(name_of(what, row), 60)}, {text}" for row, text in zip(rows, texts, strict=True))
    return Plot(
        what,
        title,
        key=key or "A longer bar is a higher score.",
        counts=counts,
        alt=f"{unit} of {counted(len(rows), what[:-1])}: {listed}.",
        draw=draw,
        definition=definition("subject" if measure == "songs" else measure),
        reading=ranking.reading or "",
    )


def name_of(what: str, row: Row) -> str:
    if what == "songs":
        return row["title"] or f"Untitled ({row['external_id'] or 'song ' + str(row['song_id'])})"
    return subject_name(row["subject"]) if what == "subjects" else str(row[what[:-1]] or "(name withheld)")


def with_masked_titles(songs: Sequence[Row]) -> list[Row]:
    titles = masked([song["title"] or "" for song in songs])
    return [{**song, "title": title} for song, title in zip(songs, titles, strict=True)]


def is_of_few_artists(group: Row) -> bool:
    """Songs that name no artist may be by any number."""
    return 0 < group["artists"] < FEWEST_ARTISTS


def decimals(values: Sequence[float]) -> str:
    """One format for a column of values."""
    largest = max(map(abs, values))
    if largest >= 1000 or all(value == round(value) for value in values):
        return "z,.0f"
    return "z.3f" if largest < 10 else "z.1f" if max(values) - min(values) > 5 else "z.2f"


def _label(what: str, row: Row, *, is_of_one_artist: bool) -> str:
    name = name_of(what, row)
    if what == "songs":
        return f"{short(name, 30)}\n{short(row['artist'] or 'Unknown artist', 30)}"
    size = f"({row['songs' if what == 'subjects' else 'lyrics']:,})"
    if what != "albums":
        return f"{short(name, 22)} {size}"
    details = None if is_of_one_artist else short(row["artist"] or "", 21), row["year"]
    return f"{short(name, 30)}\n{', '.join(str(each) for each in details if each)} {size}"


def _scope(filters: Mapping[str, Any]) -> str:
    """The filters, since the figure is of those songs alone."""
    said = [
        f"{name} {('-' if name == 'year' else ' or ').join(str(each or '') for each in as_list(filters[name]))}"
        for name in ("artist", "genre", "subject", "year", "where")
        if filters.get(name)
    ]
    if (scores := (filters.get("min_lns", 0), filters.get("max_lns", 100))) != (0, 100):
        said.append(f"LNS from {scores[0]:g} to {scores[1]:g}")
    if filters.get("commonest") or filters.get("word_list"):
        said.append("songs of mostly known words")
    return f" ({'; '.join(said)})" if said else ""


def _years_plot(ranking: Ranking, rows: Sequence[Row], title: str) -> Plot:
    counts = f"Shown: {{}} of {counted(ranking.total, 'year')}."
    # Among years of many artists, one band's year would be a leap that tells nothing of the year.
    if len(rows) / 2 < len(broad := [row for row in rows if not is_of_few_artists(row)]) < len(rows):
        rows, counts = broad, f"{counts} Those of fewer than {FEWEST_ARTISTS} artists are left out."
    years, values = ([row[name] for row in rows] for name in ("year", ranking.measure))
    ends = (f"{number(values[at])} in {years[at]}" for at in (np.argmin(values), np.argmax(values)))
    return Plot(
        "years",
        title,
        key=f"Each dot is the {'share' if is_share(ranking.measure) else 'typical score (trimean)'} of one year.",
        counts=counts.format(len(rows)),
        alt=f"A line through the years, whose lowest and highest points are {' and '.join(ends)}.",
        draw=partial(_draw_years, years, values, ranking.measure),
        definition=definition(ranking.measure),
        reading=ranking.reading or "",
    )


def _unit(measure: str) -> str:
    return _UNITS.get("songs" if is_share(measure) else measure) or heading(measure)


def _ticks(measure: str) -> Formatter:
    return PercentFormatter(1) if is_share(measure) else StrMethodFormatter("{x:z,g}")


def _row_height(labels: Sequence[str]) -> float:
    return 0.4 if any("\n" in label for label in labels) else 0.25


def _draw_bars(labels: Sequence[str], values: Sequence[float], texts: Sequence[str], unit: str) -> Figure:
    figure, axes = named_rows(labels, unit, _row_height(labels))
    labelled_bars(axes, values, texts, BLUE)
    return figure


def _draw_dots(
    labels: Sequence[str],
    values: Sequence[float],
    texts: Sequence[str],
    measure: str,
    intervals: Sequence[tuple[float | None, float | None]],
    gap_after: int,
) -> Figure:
    figure, axes = named_rows(labels, _unit(measure), _row_height(labels))
    rows = np.arange(len(labels))
    low, high = np.array(intervals, float).T
    axes.hlines(rows, low, high, BLUE, alpha=0.35, linewidth=7)
    axes.plot(values, rows, "o", color=BLUE, markersize=6)
    if gap_after:
        axes.axhline(gap_after - 0.5, color=FAINT, linewidth=1, linestyle="--")
    axes.grid(axis="x")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    axes.xaxis.set_major_formatter(_ticks(measure))
    for row, text in enumerate(texts):
        axes.text(1.03, row, text, transform=axes.get_yaxis_transform(), va="center", color=INK, size=10)
    return figure


def _draw_years(years: Sequence[int], values: Sequence[float], measure: str) -> Figure:
    figure, axes = new_axes("", _unit(measure))
    axes.yaxis.set_major_formatter(_ticks(measure))
    axes.plot(years, values, "o-", color=BLUE, linewidth=1, markersize=4)
    year_axis(axes, 6)
    return figure
