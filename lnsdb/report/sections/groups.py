"""Charts and other comparisons (Ellis et al. 2015, figures 7 and 8), genres and years."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb import defaults
from lnsdb.catalogue import is_private, public_rows
from lnsdb.compare import Analysis, Comparison, run_comparison, run_trend
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message
from lnsdb.report.page import Plot, Section
from lnsdb.report.plots import groups as plots
from lnsdb.store import run
from lnsdb.wording import number, p_value, percent

_MOST_COMPARISONS = 40
_MOST_GENRES = 14
_FEWEST_LYRICS = 10


def comparisons(analysis: Analysis) -> Iterator[Section]:
    """Each is run afresh, so that it agrees with the rest of the page whatever was loaded since."""
    if not len(analysis.song_values):
        return
    wanted = run(analysis.connection, "report/comparisons")
    if len(wanted) > _MOST_COMPARISONS:
        analysis.notes.append(f"The report shows the first {_MOST_COMPARISONS} of {len(wanted):,} comparisons.")
    for name, first, second, level, where, match, size, tests, seed in wanted[:_MOST_COMPARISONS]:
        if any(map(is_private, (name, first, second or "", where or "", *(match or [])))):
            analysis.notes.append(f"Left out of the report: {name}, which may give away a file's path or a line.")
            continue
        try:
            settings = {"size": size, "tests": tests or defaults.TESTS, "seed": seed or defaults.SEED}
            result = run_comparison(
                analysis, first, second, name=name, level=level, where=where, match=match, **settings
            )
        except LnsdbError as error:
            analysis.notes.append(Message("Left out of the report: ", error.message))
        else:
            yield Section(name, " ".join([result.reading, *result.notes]), _comparison_plots(result, analysis))


def genres_and_years(analysis: Analysis) -> Iterator[Section]:
    if not len(analysis.song_values):
        return
    parts = {"genres": _genres(analysis), "years": _years(analysis)}
    if shown := {name: plot for name, plot in parts.items() if plot}:
        yield Section(
            " and ".join(shown).capitalize(),
            "A dot is a group's trimean, and the shading spans the middle half of its lyrics.",
            list(shown.values()),
        )


def _comparison_plots(result: Comparison, analysis: Analysis) -> list[Plot]:
    row, groups = result.row, (result.groups.first, result.groups.second)
    effect = f"Cliff's delta is {row['effect_size']:.2f}"
    if row["effect_low"] is not None:
        effect += f" (95% interval {row['effect_low']:.2f} to {row['effect_high']:.2f})"
    if row["rank_r"] is not None:
        effect += f"; with rank, r = {row['rank_r']:.2f} ({p_value(row['rank_p'])})"
    values = [(group.label, group.items["value"].to_numpy()) for group in groups]
    return [
        Plot(
            f"{row['name']}-scores",
            f"{analysis.heading} in the two groups",
            f"The curve further left scores lower. {effect}.",
            plots.score_ecdfs(values, f"{row['level']}s", analysis.heading),
        ),
        Plot(
            f"{row['name']}-tests",
            f"{row['tests']:,} Mann-Whitney tests",
            f"The median Z is {row['median_z']:.2f}; {percent(row['share_p05'])} of tests reach p < .05, "
            f"{percent(row['share_p01'])} p < .01 and {percent(row['share_p001'])} p < .001.",
            plots.z_ecdf(result.z_values),
        ),
    ]


def _genres(analysis: Analysis) -> Plot | None:
    # Whole cells are filtered, since a piece of a path or a lyric no longer looks like one.
    cells = public_rows(analysis.connection.sql("select cell as genre from genre_cells").to_arrow_table())
    genres = _well_filled(analysis.fetch("report/genres", public_cells=cells, limit=_MOST_GENRES))
    if not len(genres):
        return None
    genres = genres.sort_by([("value", "descending")])
    highest, *others = (f"{row['genre']} ({number(row['value'])})" for row in genres.to_pylist())
    reading = f"{highest} scores highest and {others[-1]} lowest" if others else f"The only one is {highest}"
    figure = plots.genre_ranges(genres, analysis.heading)
    return Plot("genres", "The largest genres", f"{reading}; the number of lyrics is on the right.", figure)


def _years(analysis: Analysis) -> Plot | None:
    try:
        trend = run_trend(analysis)
    except LnsdbError:
        return None
    return Plot("years", "Year by year", trend.reading, plots.year_line(trend.course, analysis.heading))


def _well_filled(groups: pa.Table) -> pa.Table:
    """Without the small groups, unless they hold much of what there is."""
    large = groups.filter(pc.field("lyrics") >= _FEWEST_LYRICS)
    enough = len(large) > 1 and pc.sum(large["lyrics"]).as_py() >= 0.8 * pc.sum(groups["lyrics"]).as_py()
    return large if enough else groups
