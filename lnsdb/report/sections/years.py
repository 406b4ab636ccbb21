"""The measure over the years, of all songs and of each large genre."""

import re
from collections.abc import Iterator

from lnsdb.compare import Trend, run_trend, split_by_genre
from lnsdb.errors import LnsdbError
from lnsdb.report.parts import Plot, Section
from lnsdb.report.plots.trend import trend_plot
from lnsdb.report.sections.draft import Draft

_FEWEST_PERIODS = 3


def years(draft: Draft) -> Iterator[Section]:
    try:
        trend = run_trend(draft.analysis)
    except LnsdbError:
        draft.leave_out("The years", "Too few scored songs have a year, or all have the same.")
        return
    if not _has_a_course(trend):
        draft.leave_out("The years", "Too few lyrics and artists have a year to tell a trend from chance.")
        return
    plots = [trend_plot(trend), *_by_genre(draft, trend)]
    without_intervals = re.sub(r" \([^()]*95% interval[^()]*\)", "", trend.reading)
    yield Section("Over the years", plots, trend.reading, " ".join(trend.notes), without_intervals)


def _by_genre(draft: Draft, whole: Trend) -> Iterator[Plot]:
    try:
        trend = split_by_genre(whole)
    except LnsdbError:
        return
    groups = trend.public_groups
    if len(groups) > 1 and all(map(_has_a_course, groups[:2])):
        yield trend_plot(trend)


def _has_a_course(trend: Trend) -> bool:
    return trend.raw is not None and not trend.raw.has_few_clusters and len(trend.course) >= _FEWEST_PERIODS
