"""The words that mark one group against another."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lnsdb.compare import MarkedWords
from lnsdb.report.masking import masked
from lnsdb.report.parts import Plot
from lnsdb.report.plots.marks import named_rows, short
from lnsdb.report.plots.ranking import MOST_ROWS
from lnsdb.report.plots.style import BLUE, FAINT, ORANGE
from lnsdb.wording import counted, one_line, percent

_MARKS = ("o", ORANGE), ("s", BLUE)


def words_plot(marked: MarkedWords, *, swap_colours: bool) -> Plot:
    rows = marked.table[:MOST_ROWS].to_pylist()
    reading, *words = masked([marked.reading or "", *(row["word"] for row in rows)])
    rows = [row | {"word": word} for row, word in zip(rows, words, strict=True)]
    first, second = (one_line(label, 80) for label in marked.labels)
    shares = (f"{row['word']}, {percent(row['first_share'])} against {percent(row['second_share'])}" for row in rows)
    legend = [f"{short(label, 34)} ({size:,})" for label, size in zip(marked.labels, marked.sizes, strict=True)]
    return Plot(
        "words",
        f"The words that mark {first} against {second}",
        key="Each dot is the share of a group's songs that have the word. The strongest marks come first.",
        counts=f"The first {counted(len(rows), 'word')}, from {counted(marked.sizes[0], 'song')} against "
        f"{marked.sizes[1]:,}. {' '.join(marked.notes)}",
        alt=f"Shares of songs in the two groups: {'; '.join(shares)}.",
        draw=partial(_draw, rows, legend, _MARKS[::-1] if swap_colours else _MARKS),
        reading=reading,
    )


def _draw(rows: Sequence[Mapping[str, Any]], legend: Sequence[str], marks: Sequence[tuple[str, str]]) -> Figure:
    figure, axes = named_rows([short(row["word"]) for row in rows], "Songs that have the word", 0.22)
    figure.set_figheight(figure.get_figheight() + 0.45)
    heights = np.arange(len(rows))
    first, second = ([row[f"{side}_share"] for row in rows] for side in ("first", "second"))
    axes.hlines(heights, second, first, FAINT, linewidth=1.5)
    dots = [
        axes.plot(shares, heights, marker, color=colour, clip_on=False)[0]
        for shares, (marker, colour) in zip((first, second), marks, strict=True)
    ]
    axes.legend(dots, legend, loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0.2, borderpad=0)
    axes.set_xlim(0)
    axes.tick_params(axis="y", pad=8)
    axes.grid(axis="x")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
