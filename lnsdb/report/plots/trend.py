"""A measure's course over the years, of all songs or of each group."""

from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lnsdb.compare import Trend
from lnsdb.errors import LnsdbError
from lnsdb.report.parts import Plot
from lnsdb.report.plots.marks import short, year_axis
from lnsdb.report.plots.ranking import NOTHING_PUBLIC
from lnsdb.report.plots.style import BLUE, INK, ORANGE, new_axes, new_figure
from lnsdb.report.terms import definition
from lnsdb.wording import counted, number, one_line, percent

_MOST_GROUPS = 6
_KEY = "A dot is the average of a year, or of several with few lyrics, and the band its 95% interval."


def trend_plot(trend: Trend) -> Plot:
    if trend.groups and not trend.public_groups:
        raise LnsdbError(NOTHING_PUBLIC)
    trend = replace(trend, groups=trend.public_groups)
    analysis, shown = trend.analysis, trend.groups[:_MOST_GROUPS]
    counts = f"{counted(len(trend.dated), 'lyric')} with a year, of {len(trend.dated) + trend.undated:,}."
    if len(shown) < len(trend.groups):
        counts += f" Shown are the {len(shown)} largest of {len(trend.groups):,} groups of ten or more lyrics."
    title = f"{analysis.heading} over the years" + (f", by {trend.by}" if shown else "")
    courses = " ".join(f"{one_line(each.group or '', 40)}: {_course(each)}" for each in shown)
    return Plot(
        f"years-by-{trend.by}" if shown else "years",
        title + (f", where {trend.where}" if trend.where else ""),
        key=_KEY
        + (" Over each group stand its number of lyrics and its trend, with nothing held equal." if shown else ""),
        counts=counts,
        alt=f"A line for each group. {courses}" if shown else f"A line of the average, which {_course(trend)}",
        draw=partial(_draw_groups, shown, trend.directions()) if shown else partial(_draw_whole, trend),
        definition=definition(analysis.measure),
        reading=trend.reading,
    )


def _course(trend: Trend) -> str:
    written = percent if trend.analysis.is_share else number
    periods = trend.course.to_pylist()
    means = [period["mean"] for period in periods]
    turns = sorted({0, int(np.argmin(means)), int(np.argmax(means)), len(periods) - 1})
    levels = (f"{written(means[at])} in about {periods[at]['year']}" for at in turns)
    return f"runs through {', '.join(levels)}."


def _draw_whole(trend: Trend) -> Figure:
    figure, axes = new_axes("", _axis_label(trend), height=3.5)
    _draw_course(axes, trend, dot=30)
    ends = trend.course["year"].to_numpy()[[0, -1]]
    held = f"With {short(trend.row['adjusted_for'] or '', 18)} held equal"
    fits = ((trend, trend.raw, "As one line", INK), (trend.controlled, trend.adjusted, held, ORANGE))
    for own, line, name, colour in fits:
        if line and line.is_trustworthy:
            fitted = own.values.mean() + line.value * (ends - own.years.mean()) / 10
            slope = _per_decade(trend, line.value) if line.direction else "no clear trend"
            axes.plot(ends, fitted, "--", color=colour, linewidth=1.3, label=f"{name}: {slope}")
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0.2, borderpad=0, handlelength=1.8)
    year_axis(axes, 6)
    _limit_height(axes, [trend])
    return figure


def _draw_groups(groups: list[Trend], directions: dict[str, int]) -> Figure:
    columns = min(2, len(groups))
    rows = -(-len(groups) // columns)
    figure = new_figure(max(2.6, 0.2 + 1.6 * rows))
    grid = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).ravel()
    for axes, group in zip(grid, groups, strict=False):
        _draw_course(axes, group, dot=12)
        line = group.raw if directions.get(group.group or "") else None
        slope = _per_decade(group, line.value) if line else "no clear trend"
        axes.set_title(f"{short(group.group or '', 15)} ({len(group.dated):,})\n{slope}", loc="left", size=10)
        axes.tick_params(labelsize=9, labelbottom=True)
    for unused in grid[len(groups) :]:
        unused.remove()
    grid[(rows - 1) // 2 * columns].set_ylabel(_axis_label(groups[0]))
    year_axis(grid[0], 4)
    _limit_height(grid[0], groups)
    return figure


def _draw_course(axes: Axes, trend: Trend, dot: float) -> None:
    years, means, lyrics, low, high = (
        trend.course[name].to_numpy() for name in ("year", "mean", "lyrics", "low", "high")
    )
    axes.fill_between(years, low, high, color=BLUE, alpha=0.2, linewidth=0)
    axes.plot(years, means, color=BLUE, linewidth=1)
    axes.scatter(years, means, dot * (0.1 + 0.9 * np.sqrt(lyrics / lyrics.max())), BLUE, linewidths=0)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if trend.analysis.is_share:
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def _limit_height(axes: Axes, trends: list[Trend]) -> None:
    """The interval of a thin year may be wider than the measure's whole range."""
    values = np.concatenate([each.values for each in trends])
    low, high = axes.get_ylim()
    if values.min() < values.max():
        margin = 0.02 * np.ptp(values)
        axes.set_ylim(max(low, values.min() - margin), min(high, values.max() + margin))


def _axis_label(trend: Trend) -> str:
    return "Share of songs" if trend.analysis.is_share else f"Average {trend.analysis.label}"


def _per_decade(trend: Trend, change: float) -> str:
    unit = " points" if trend.analysis.is_share else ""
    return f"{'−' if change < 0 else '+'}{trend.analysis.amount(abs(change))}{unit} a decade"
