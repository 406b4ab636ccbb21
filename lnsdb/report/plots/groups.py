"""A chart beside the rest (Ellis et al. 2015, figures 7 and 8), genres, years, the funnel."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lnsdb.compare import Floats, critical_z
from lnsdb.report.plots.marks import count_bars, ecdf, named_rows
from lnsdb.report.plots.style import BLUE, FAINT, MUTED, ORANGE, new_axes
from lnsdb.wording import one_line

_LONGEST_LABEL = 20


def score_ecdfs(groups: Sequence[tuple[str, Floats]], items: str, label: str) -> Figure:
    figure, axes = new_axes(label, f"Share of {items} at or below")
    lines = [ecdf(axes, values, color=colour) for (_, values), colour in zip(groups, (ORANGE, BLUE), strict=True)]
    names = [f"{one_line(name, 26)} ({len(values):,})" for name, values in groups]
    axes.legend(lines, names)
    return figure


def z_ecdf(z_values: Floats) -> Figure:
    figure, axes = new_axes("Mann-Whitney Z", "Share of tests at or below")
    ecdf(axes, z_values, color=ORANGE)
    critical = critical_z(0.05)
    axes.axvspan(-critical, critical, color=FAINT, alpha=0.2, linewidth=0)
    axes.set_xlim(min(z_values.min(), -critical) - 0.4, max(z_values.max(), critical) + 0.4)
    low, high = axes.get_xlim()
    # The label goes where the curve is not, and upright only if the band is wide enough.
    height = 0.5 if abs(np.median(z_values)) > critical else 0.9
    text, turn = ("not significant\nat .05", 0) if high - low < 12 else ("not significant at .05", 90)
    axes.text(0, height, text, rotation=turn, color=MUTED, ha="center", va="center")
    return figure


def genre_ranges(genres: pa.Table, label: str) -> Figure:
    """Each genre's trimean as a dot, on a bar from its first to its third quartile."""
    figure, axes = _rows([one_line(name, _LONGEST_LABEL) for name in genres["genre"].to_pylist()], label)
    rows = np.arange(len(genres))
    axes.hlines(rows, genres["q1"].to_numpy(), genres["q3"].to_numpy(), BLUE, alpha=0.28, linewidth=7, capstyle="round")
    axes.plot(genres["value"].to_numpy(), rows, "o", color=BLUE, markersize=7)
    axes.grid(axis="x")
    counts = axes.secondary_yaxis("right")
    counts.set_ticks(rows, [f"{count:,}" for count in genres["lyrics"].to_pylist()], size=10)
    counts.spines["right"].set_visible(False)
    return figure


def year_line(years: pa.Table, label: str) -> Figure:
    """Each year's trimean, in a band from its first to its third quartile. More lyrics make a larger dot."""
    figure, axes = new_axes("Year", label)
    x = years["year"].to_numpy()
    axes.fill_between(x, years["q1"].to_numpy(), years["q3"].to_numpy(), color=BLUE, alpha=0.16, linewidth=0)
    axes.plot(x, years["value"].to_numpy(), color=BLUE, linewidth=1)
    lyrics = years["lyrics"].to_numpy()
    axes.scatter(x, years["value"].to_numpy(), 3 + 27 * np.sqrt(lyrics / lyrics.max()), BLUE, linewidths=0)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    return figure


def funnel_bars(kept: Mapping[str, int], dropped: Mapping[str, int]) -> Figure:
    """The first of the kept counts, what was dropped from it, then the others."""
    first, *others = [(name, count, BLUE) for name, count in kept.items()]
    names, counts, colours = zip(first, *((*each, ORANGE) for each in dropped.items()), *others, strict=True)
    figure, axes = _rows(names, "")
    count_bars(axes, counts, colours)
    return figure


def _rows(names: Sequence[str], label: str) -> tuple[Figure, Axes]:
    return named_rows(names, label, max(1.9, 0.9 + 0.26 * len(names)))
