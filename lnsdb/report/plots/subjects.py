"""How well subjects are found (Choi et al. 2016, tables 3 to 6 and figures 2 to 7)."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lnsdb.report.plots.marks import named_rows, short, subject_name
from lnsdb.report.plots.style import BLUE, FAINT, INK, ORANGE, new_axes

Records = Sequence[Mapping[str, Any]]

SOURCE_COLOURS = {"lyrics": BLUE, "interpretations": ORANGE, "concatenation": FAINT, "late_fusion": INK}


def in_plain_words(name: str) -> str:
    """A source's or a classifier's name as a sentence has it."""
    special = {"linear_svm": "linear SVM", "rbf_svm": "RBF SVM", "naive_bayes": "naive Bayes", "knn": "kNN"}
    return special.get(name, name.replace("_", " "))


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
        bars = axes.barh(heights, accuracies, thickness, color=SOURCE_COLOURS[source], label=in_plain_words(source))
        axes.bar_label(bars, [f"{accuracy:.0%}" for accuracy in accuracies], padding=3, size=8)
    axes.set(xlim=(0, 1.12), xticks=[0, 0.5, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if len(sources) > 1:
        figure.legend(loc="outside upper center", ncols=2, fontsize=10)
        figure.set_figheight(figure.get_figheight() + 0.45)
    return figure


def confusion_matrix(rows: Records, subjects: Sequence[str]) -> Figure:
    """Rows of `subject`, `predicted` and `share`, of which those among `subjects` are drawn."""
    figure, axes = new_axes("Taken for", "True subject", height=4.4)
    for row in rows:
        if row["subject"] in subjects and row["predicted"] in subjects and (share := row["share"]) >= 0.005:
            x, y = subjects.index(row["predicted"]), subjects.index(row["subject"])
            # Translucent, so that ink reads on it in either theme.
            axes.add_patch(Rectangle((x, y), 1, 1, facecolor=BLUE, alpha=0.6 * share, linewidth=0))
            axes.text(x + 0.5, y + 0.5, f"{100 * share:.0f}", ha="center", va="center", size=8.5)
    axes.set(xlim=(0, len(subjects)), ylim=(0, len(subjects)))
    centres, labels = (
        [at + 0.5 for at in range(len(subjects))],
        [short(subject_name(subject), 16) for subject in subjects],
    )
    axes.set_xticks(centres, labels, rotation=50, ha="right", rotation_mode="anchor", size=9)
    axes.set_yticks(centres, labels, size=9)
    axes.invert_yaxis()
    axes.grid(False)
    return figure


def sweep_line(rows: Records, label: str) -> Figure:
    """Rows of `value` and `accuracy`, in order of value."""
    figure, axes = new_axes(label, "Accuracy")
    axes.plot([row["value"] for row in rows], [row["accuracy"] for row in rows], "o-", color=BLUE, markersize=5)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _named_rows(names: Sequence[str], label: str, row_height: float) -> tuple[Figure, Axes]:
    return named_rows([short(subject_name(name)) for name in names], label, row_height)
