"""One group beside another, and the paper's test of them (Ellis et al. 2015, figures 7 and 8)."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lnsdb.array_types import Floats
from lnsdb.compare import Comparison, critical_z
from lnsdb.report.parts import Plot
from lnsdb.report.plots.marks import ecdf, labelled_bars, short
from lnsdb.report.plots.style import BLUE, FAINT, INK, MUTED, ORANGE, new_axes, new_figure
from lnsdb.report.terms import definition
from lnsdb.wording import counted, number, one_line, p_value, percent

_COLOURS = ORANGE, BLUE
_BANDS = 10


def comparison_plot(result: Comparison) -> Plot:
    analysis, groups, row = result.analysis, result.groups, result.row
    first, second = (one_line(name, 80) for name in _labels(result))
    if analysis.is_share:
        key = "Above, each group's share. Below, the first less the second, with its 95% interval."
        levels = f"{percent(row['first_mean'])} against {percent(row['second_mean'])}"
    else:
        key = (
            f"Above, each group's scores. Below, the share of pairs in which the first is {_side(result)}, "
            "with its 95% interval; 50% is no difference."
        )
        levels = f"the middle score is {number(row['first_median'])} against {number(row['second_median'])}"
    return Plot(
        f"{row['name']}-difference",
        f"{analysis.heading}: {first} against {second}" + (f", where {groups.where}" if groups.where else ""),
        key=key,
        counts=_counts(result),
        alt=f"Bars for {first} beside bars for {second}: {levels}.",
        draw=partial(_draw, result),
        definition=definition(analysis.measure),
        reading=result.reading,
    )


def paper_plots(result: Comparison) -> list[Plot]:
    row, label = result.row, result.analysis.label
    name = one_line(row["name"], 80)
    effect = f"Cliff's delta is {row['effect_size']:z.2f}"
    if row["effect_low"] is not None:
        effect += f" (95% interval {row['effect_low']:z.2f} to {row['effect_high']:z.2f})"
    if row["rank_r"] is not None and row["first_items"] >= _BANDS:
        effect += f"; with rank, r = {row['rank_r']:z.2f} ({p_value(row['rank_p'])})"
    tests = (
        f"The median Z is {row['median_z']:z.2f}; {percent(row['share_p05'])} of tests reach p < .05, "
        f"{percent(row['share_p01'])} p < .01 and {percent(row['share_p001'])} p < .001."
    )
    return [
        Plot(
            f"{row['name']}-scores",
            f"{name}: {label} in the two groups",
            key=f"The curve further left scores lower. {effect}.",
            counts=f"{_sizes(result)}, unmatched.",
            alt=f"A cumulative curve for each group. {effect}.",
            draw=partial(_draw_ecdfs, result),
            definition=definition(row["measure"]),
        ),
        Plot(
            f"{row['name']}-tests",
            f"{name}: {counted(row['tests'], 'Mann-Whitney test')}",
            key=tests,
            counts=f"Each test draws {counted(row['n'], row['level'])} from either group, unmatched.",
            alt=f"A cumulative curve of Z, from {result.z_values.min():z.1f} to {result.z_values.max():z.1f}. {tests}",
            draw=partial(_draw_z, result.z_values),
            definition=definition(row["measure"]),
        ),
    ]


def _side(result: Comparison) -> str:
    return "lower" if result.effects.raw.value < 0 else "higher"


def _labels(result: Comparison) -> list[str]:
    return [result.groups.first.label, result.groups.second.label]


def _values(result: Comparison) -> list[Floats]:
    return [group.items["value"].to_numpy() for group in (result.groups.first, result.groups.second)]


def _legend_names(result: Comparison) -> list[str]:
    return [f"{short(name, 34)} ({len(own):,})" for name, own in zip(_labels(result), _values(result), strict=True)]


def _sizes(result: Comparison) -> str:
    return f"{counted(result.row['first_items'], result.row['level'])} against {result.row['second_items']:,}"


def _counts(result: Comparison) -> str:
    row, counts = result.row, _sizes(result)
    if row["matched_on"]:
        counts += "; matched on {matched_on}, {matched_first_items:,} against {matched_second_items:,}".format(**row)
    return f"{counts}."


def _draw(result: Comparison) -> Figure:
    is_share = result.analysis.is_share
    figure = new_figure(2.8 if is_share else 4.1)
    grid = figure.add_gridspec(2, height_ratios=[1 if is_share else 2.5, 1])
    above, below = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    (_draw_shares if is_share else _draw_spreads)(above.add_subplot(), result)
    _draw_effects(below.add_subplot(), result)
    return figure


def _draw_shares(axes: Axes, result: Comparison) -> None:
    shares = [float(own.mean()) for own in _values(result)]
    labelled_bars(axes, shares, list(map(percent, shares)), _COLOURS)
    axes.set_yticks([0, 1], [short(name) for name in _labels(result)], color=INK)
    axes.set_ylim(1.6, -0.6)
    axes.grid(False)


def _draw_spreads(axes: Axes, result: Comparison) -> None:
    values = _values(result)
    # The outer bands take in the extremes, which would otherwise squeeze all the rest into one band.
    ends = (0, 100) if result.analysis.measure == "lns" else np.quantile(np.concatenate(values), [0.01, 0.99])
    edges = np.histogram_bin_edges(ends, _BANDS)
    shares = [np.full(len(own), 1 / len(own)) for own in values]
    clipped = [own.clip(edges[0], edges[-1]) for own in values]
    axes.hist(clipped, edges.tolist(), weights=shares, color=_COLOURS, rwidth=0.85)
    axes.legend(
        axes.containers, _legend_names(result), loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0.2, borderpad=0
    )
    axes.set(xlabel=result.analysis.heading, ylabel=f"Share of {result.groups.level}s")
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _draw_effects(axes: Axes, result: Comparison) -> None:
    """Cliff's delta as the share of pairs that the first group wins. Between shares, it is their difference."""
    is_share = result.analysis.is_share
    nil, scale = (0, 100) if is_share else (50, -50 if _side(result) == "lower" else 50)
    effects = {"All pairs": result.effects.raw}
    if result.effects.matched:
        effects[short(f"Same {result.row['matched_on']}", 22)] = result.effects.matched
    reach = 0.02 if is_share else 0.1
    for row, effect in enumerate(effects.values()):
        low, high = (effect.value if end is None else end for end in (effect.low, effect.high))
        reach = max(reach, -low, high)
        axes.hlines(row, nil + scale * low, nil + scale * high, ORANGE, alpha=0.4, linewidth=6)
        axes.plot(nil + scale * effect.value, row, "o", color=ORANGE, clip_on=False)
    reach = abs(scale) * min(1.15 * reach, 1)
    axes.axvline(nil, color=MUTED, linewidth=1)
    axes.set_yticks(range(len(effects)), list(effects), color=INK, size=10.5)
    label = "Difference in percentage points" if is_share else f"Pairs in which orange is {_side(result)}"
    axes.set(xlabel=label, xlim=(nil - reach, nil + reach), ylim=(len(effects) - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 2.5, 5, 10]))
    if not is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(decimals=0))
    axes.grid(False)


def _draw_ecdfs(result: Comparison) -> Figure:
    figure, axes = new_axes(short(result.analysis.heading, 50), f"Share of {result.groups.level}s at or below")
    lines = [ecdf(axes, values, color=colour) for values, colour in zip(_values(result), _COLOURS, strict=True)]
    axes.legend(lines, _legend_names(result))
    return figure


def _draw_z(z_values: Floats) -> Figure:
    figure, axes = new_axes("Mann-Whitney Z", "Share of tests at or below")
    ecdf(axes, z_values, color=ORANGE)
    critical = critical_z(0.05)
    axes.axvspan(-critical, critical, color=FAINT, alpha=0.2, linewidth=0)
    axes.set_xlim(min(z_values.min(), -critical) - 0.4, max(z_values.max(), critical) + 0.4)
    low, high = axes.get_xlim()
    # The label goes where the curve is not, and upright only if the band is wide enough.
    height = 0.5 if abs(np.median(z_values)) > critical else 0.9
    text, turn = ("not significant\nat .05", 0) if high - low < 12 else ("not significant at .05", 90)
    axes.text(0, height, text, rotation=turn, color=MUTED, ha="center", va="center")
    return figure
