"""What songs are about, and how well that is known (Choi et al. 2016, tables 3 to 6 and figures 2 to 7)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lnsdb.report.plots.marks import count_bars, named_rows
from lnsdb.report.plots.style import BLUE, FAINT, INK, MUTED, ORANGE, new_axes
from lnsdb.wording import one_line

Records = Sequence[Mapping[str, Any]]

SOURCE_COLOURS = {"lyrics": BLUE, "interpretations": ORANGE, "concatenation": FAINT, "late_fusion": INK}
_LONGEST_LABEL = 18
_TERMS_SHOWN = 8
_SHADES = LinearSegmentedColormap.from_list("shares", ["white", BLUE])


def spoken(name: str) -> str:
    """A source's or a classifier's name as a sentence has it."""
    special = {"linear_svm": "linear SVM", "rbf_svm": "RBF SVM", "naive_bayes": "naive Bayes", "knn": "kNN"}
    return special.get(name, name.replace("_", " "))


def subject_counts(rows: Records) -> Figure:
    """Rows of `subject`, which is None for songs that fit none, and `songs`."""
    figure, axes = _named_rows([row["subject"] or "(none)" for row in rows], "", 0.26)
    count_bars(axes, [row["songs"] for row in rows], [BLUE if row["subject"] else FAINT for row in rows])
    return figure


def accuracy_bars(rows: Records) -> Figure:
    """Rows of `name`, `source` and `accuracy`: a group of bars for each name, with one for each source."""
    names = list(dict.fromkeys(row["name"] for row in rows))
    sources = [source for source in SOURCE_COLOURS if any(row["source"] == source for row in rows)]
    figure, axes = _named_rows(names, "Accuracy", 0.14 + 0.13 * len(sources))
    thickness = 0.76 / len(sources)
    for place, source in enumerate(sources):
        own = [row for row in rows if row["source"] == source]
        heights = [names.index(row["name"]) + (place - (len(sources) - 1) / 2) * thickness for row in own]
        accuracies = [row["accuracy"] for row in own]
        bars = axes.barh(heights, accuracies, thickness, color=SOURCE_COLOURS[source], label=spoken(source))
        axes.bar_label(bars, [f"{accuracy:.0%}" for accuracy in accuracies], padding=3, size=8)
    axes.set(xlim=(0, 1.12), xticks=[0, 0.5, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if len(sources) > 1:
        figure.legend(loc="outside upper center", ncols=2, fontsize=10)
        figure.set_figheight(figure.get_figheight() + 0.45)
    return figure


def confusion_matrix(rows: Records, subjects: Sequence[str]) -> Figure:
    """Rows of `subject`, `predicted` and `share`, of which those among `subjects` are drawn."""
    shares = np.zeros((len(subjects), len(subjects)))
    for row in rows:
        if row["subject"] in subjects and row["predicted"] in subjects:
            shares[subjects.index(row["subject"]), subjects.index(row["predicted"])] = row["share"]
    figure, axes = new_axes("Predicted (% of the row)", "", height=4.2)
    axes.pcolormesh(shares, cmap=_SHADES, vmin=0, vmax=1)
    centres, labels = [at + 0.5 for at in range(len(subjects))], [_label(subject) for subject in subjects]
    for (y, x), share in np.ndenumerate(shares):
        if share >= 0.005:
            colour = "white" if share > 0.6 else INK
            axes.text(centres[x], centres[y], f"{100 * share:.0f}", color=colour, ha="center", va="center", size=9)
    axes.set_xticks(centres, labels, rotation=50, ha="right", rotation_mode="anchor", size=9)
    axes.set_yticks(centres, labels, size=9)
    axes.invert_yaxis()
    axes.grid(False)
    return figure


def top_terms(rows: Records, subjects: Sequence[str]) -> Figure:
    """Rows of `subject` and `term`, the weightiest first: each subject over a line of its terms."""
    figure, axes = new_axes("", "", height=0.2 + 0.46 * len(subjects))
    for place, subject in enumerate(subjects):
        terms = [row["term"] for row in rows if row["subject"] == subject][:_TERMS_SHOWN]
        while len(", ".join(terms)) > 58 and len(terms) > 1:
            terms.pop()
        axes.text(0, place + 0.35, _label(subject, 44), color=BLUE, weight="bold", size=10)
        axes.text(0, place + 0.75, one_line(", ".join(terms), 58), color=MUTED, size=9.5)
    axes.set_ylim(len(subjects), 0)
    axes.set_axis_off()
    return figure


def sweep_line(rows: Records, label: str) -> Figure:
    """Rows of `value` and `accuracy`, in order of value."""
    figure, axes = new_axes(label, "Accuracy")
    axes.plot([row["value"] for row in rows], [row["accuracy"] for row in rows], "o-", color=BLUE, markersize=5)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _label(subject: str, longest: int = _LONGEST_LABEL) -> str:
    return one_line(subject.removeprefix("Songs about "), longest)


def _named_rows(names: Sequence[str], label: str, row_height: float) -> tuple[Figure, Axes]:
    return named_rows([_label(name) for name in names], label, max(1.6, 0.8 + row_height * len(names)))
