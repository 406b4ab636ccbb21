"""Marks that several figures share. They stay small however many values they stand for."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, PercentFormatter, StrMethodFormatter

from lnsdb.compare import Floats
from lnsdb.report.plots.style import BLUE, INK, new_axes

_MOST_DOTS = 5000
_MOST_STEPS = 400
_BINS = 150
_DENSITY = LinearSegmentedColormap.from_list("density", ["#cfdff2", "#7fa9d9", BLUE, "#0c2547"])


def cloud(axes: Axes, counts: Floats, values: Floats, *, faint: bool = False) -> None:
    """Values against counts on a log scale: as dots, or, when there are many, shaded by density."""
    if len(counts) <= _MOST_DOTS:
        size, alpha = (26, 0.7) if len(counts) < 200 else (11, 0.45)
        axes.scatter(counts, values, size, BLUE, alpha=alpha / (1 + faint), linewidths=0, rasterized=len(counts) > 500)
    else:
        # Edges fall between whole counts, or the narrow bins would stripe.
        x_edges = np.unique(np.round(np.geomspace(counts.min(), counts.max() + 1, _BINS))) - 0.5
        found, _, y_edges = np.histogram2d(counts, values, [x_edges, _BINS * 2 // 3])
        density = np.ma.masked_equal(found.T, 0) / np.diff(np.log(x_edges))
        axes.pcolormesh(
            x_edges, y_edges, density, cmap=_DENSITY, norm=LogNorm(), alpha=0.45 if faint else 1, rasterized=True
        )
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    wide = LogLocator(subs=(1, 2, 5) if high / low < 150 else (1, 3))
    axes.xaxis.set_major_locator(wide if high / low > 6 else MaxNLocator(5, integer=True, min_n_ticks=1))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))


def ecdf(axes: Axes, values: Floats, **line: Any) -> Line2D:
    """The share of the values at or below each one."""
    ordered = np.sort(values)
    steps = np.unique(np.linspace(0, len(ordered) - 1, _MOST_STEPS).astype(int))
    axes.set_ylim(-0.02, 1.02)
    axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    x, y = np.append(ordered[0], ordered[steps]), np.append(0, (steps + 1) / len(ordered))
    return axes.plot(x, y, drawstyle="steps-post" if len(ordered) <= _MOST_STEPS else "default", **line)[0]


def named_rows(names: Sequence[str], label: str, height: float) -> tuple[Figure, Axes]:
    """Axes with a row for each name, from the top down."""
    figure, axes = new_axes(label, "", height)
    axes.set_yticks(range(len(names)), names, color=INK)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(False)
    return figure, axes


def count_bars(axes: Axes, counts: Sequence[int], colours: Sequence[str]) -> None:
    bars = axes.barh(range(len(counts)), counts, 0.62, color=colours)
    axes.bar_label(bars, [f"{count:,}" for count in counts], padding=4)
    axes.set(xticks=[], xlim=(0, 1.3 * max(counts)))
    axes.spines["bottom"].set_visible(False)
