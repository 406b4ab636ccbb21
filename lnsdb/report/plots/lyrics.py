"""From a lyric's length and trimean to its score (Ellis et al. 2015, figures 1 to 5)."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from matplotlib.figure import Figure

from lnsdb.array_types import Floats
from lnsdb.report.plots.marks import cloud, ecdf, log_axis
from lnsdb.report.plots.style import BLUE, CARD, INK, ORANGE, new_axes, new_figure

LENGTHS = (50, 200)
PERCENTILES = (0.01, 10, 50, 90, 99, 99.9, 99.99)


def against_count(counts: Floats, values: Floats, count_label: str, label: str) -> Figure:
    figure, axes = new_axes(f"{count_label} (log scale)", label)
    cloud(axes, counts, values)
    return figure


def scaling_ecdfs(curves: pa.Table, example: float, scores: Mapping[int, float]) -> Figure:
    """The simulated trimeans at two lengths, and the scores that one trimean earns at each."""
    figure, axes = new_axes("IDF trimean", "Share of draws at or below")
    for length, colour in zip(LENGTHS, (BLUE, ORANGE), strict=True):
        trimeans = curves.filter(pc.field("unique_words") == length)["idf_trimean"].to_numpy()
        ecdf(axes, trimeans, color=colour, label=f"{length} unique words")
        point = example, scores[length] / 100
        axes.plot(*point, "o", color=colour, markeredgecolor=CARD, markersize=8)
        axes.annotate(f"{scores[length]:.0f}", point, (8, -8), textcoords="offset points", color=colour, weight="bold")
    axes.axvline(example, color=INK, linewidth=0.8, linestyle=":", zorder=1)
    axes.set_xlim(0, float(np.quantile(trimeans, 0.99)))
    axes.legend(loc="lower right")
    return figure


def iso_probability_curves(lengths: Floats, trimeans: Floats, curves: pa.Table) -> Figure:
    figure, axes = new_axes("Unique words (log scale)", "IDF trimean")
    cloud(axes, lengths, trimeans, faint=True)
    top = 1.08 * max(pc.max(curves["idf_trimean"]).as_py(), np.quantile(trimeans, 0.999))
    label_height = -top
    for percentile in PERCENTILES:
        curve = curves.filter(pc.field("percentile") == percentile)
        x, y = curve["unique_words"].to_numpy(), curve["idf_trimean"].to_numpy()
        colour, width = (ORANGE, 2) if percentile == 50 else (INK, 0.9)
        axes.plot(x, y, color=colour, linewidth=width)
        label_height = max(y[-1], label_height + 0.055 * top)
        axes.text(x[-1] * 1.06, label_height, f"{percentile:g}", color=colour, va="center", size=10)
    axes.set(xlim=(x[0] * 0.92, x[-1] * 1.6), ylim=(0, top))
    log_axis(axes)
    return figure


def both_ecdfs(trimeans: Floats, values: Floats, label: str) -> Figure:
    figure = new_figure()
    for axes, each, name, colour in (
        (figure.add_subplot(211), trimeans, "IDF trimean", BLUE),
        (figure.add_subplot(212), values, label, ORANGE),
    ):
        ecdf(axes, each, color=colour)
        axes.set(xlabel=name, ylabel="At or below", yticks=[0, 0.5, 1])
    return figure
