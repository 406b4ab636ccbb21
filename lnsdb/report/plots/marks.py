"""Marks that several figures share. They stay small however many values they stand for."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, LogNorm, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, PercentFormatter, StrMethodFormatter
from rich.cells import cell_len

from lnsdb.array_types import Floats
from lnsdb.report.plots.style import BLUE, INK, new_axes
from lnsdb.wording import one_line

MOST_DOTS = 2000
_MOST_STEPS = 400
_BINS = 150
_WIDTHS = dict.fromkeys("MWmw@%…", 1.8) | dict.fromkeys("Ifijlrt .,'!()-", 0.6)
# Density is a picture, which no theme can recolour, so it is one hue that shows on light and on dark.
_DENSITY = "#3d84d6"


def cloud(axes: Axes, counts: Floats, values: Floats, *, faint: bool = False) -> None:
    """Values against counts on a log scale: as dots, or, when there are many, shaded by density."""
    if len(counts) <= MOST_DOTS:
        size, alpha = (26, 0.7) if len(counts) < 200 else (11, 0.45)
        axes.scatter(counts, values, size, BLUE, alpha=alpha / (1 + faint), linewidths=0)
    else:
        # Edges fall between whole counts, or the narrow bins would stripe.
        x_edges = np.unique(np.round(np.geomspace(counts.min(), counts.max() + 1, _BINS))) - 0.5
        found, _, y_edges = np.histogram2d(counts, values, [x_edges, _BINS * 2 // 3])
        density = np.ma.masked_equal(found.T, 0) / np.diff(np.log(x_edges))
        shades = LinearSegmentedColormap.from_list(
            "", [to_rgba(_DENSITY, alpha / (1 + faint)) for alpha in (0.1, 0.35, 1)]
        )
        axes.pcolormesh(x_edges, y_edges, density, cmap=shades, norm=LogNorm(), rasterized=True)
    log_axis(axes)


def log_axis(axes: Axes) -> None:
    """Ticks that suit the present limits, and stay apart."""
    axes.set_xscale("log")
    low, high = axes.get_xlim()
    wide = LogLocator(subs=(1, 2, 5) if high / low < 150 else (1, 3) if high / low < 2000 else (1,))
    narrow = MaxNLocator(4, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    axes.xaxis.set_major_locator(wide if high / low > 6 else narrow)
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


def year_axis(axes: Axes, most_ticks: int) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(most_ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def named_rows(names: Sequence[str], label: str, row_height: float = 0.25) -> tuple[Figure, Axes]:
    """Axes with a row for each name, from the top down."""
    figure, axes = new_axes(label, "", max(1.5, 0.7 + row_height * len(names)))
    axes.set_yticks(range(len(names)), names, color=INK, size=10.5)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(False)
    return figure, axes


def subject_name(subject: str) -> str:
    """Without the opening that all of some catalogues' subjects share, which would fill a label."""
    return subject.removeprefix("Songs about ")


def short(name: str, letters: int = 24) -> str:
    """A user's name as a label, cut to the width of so many ordinary letters."""
    name = one_line(name, letters)
    fitting = sum(width <= letters for width in accumulate(map(_width, name)))
    return name if fitting == len(name) else one_line(name, fitting)


def _width(letter: str) -> float:
    """Roughly, against an ordinary letter. A Chinese one counts for two."""
    return _WIDTHS.get(letter) or cell_len(letter) * (1.35 if letter.isupper() else 1)


def labelled_bars(axes: Axes, lengths: Sequence[float], labels: Sequence[str], colours: str | Sequence[str]) -> None:
    bars = axes.barh(range(len(lengths)), lengths, 0.62, color=colours)
    axes.bar_label(bars, labels, padding=4, size=10)
    axes.set(xticks=[], xlim=(0, 1.3 * max(lengths) or 1))
    axes.spines["bottom"].set_visible(False)
