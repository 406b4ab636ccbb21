"""From the songs loaded to the lyrics scored."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from lnsdb.report.plots.marks import labelled_bars, named_rows
from lnsdb.report.plots.style import BLUE, ORANGE


def funnel_bars(kept: Mapping[str, int], dropped: Mapping[str, int]) -> Figure:
    """The first of the kept counts, what was dropped from it, then the others."""
    first, *others = [(name, count, BLUE) for name, count in kept.items()]
    names, counts, colours = zip(first, *((*each, ORANGE) for each in dropped.items()), *others, strict=True)
    figure, axes = named_rows(names, "")
    labelled_bars(axes, counts, [f"{count:,}" for count in counts], colours)
    return figure
