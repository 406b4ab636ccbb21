"""Charts and other comparisons: what they find, and the paper's test of each (Ellis et al. 2015, section 7)."""

from collections.abc import Iterator, Sequence

from lnsdb import defaults
from lnsdb.catalogue import is_private
from lnsdb.compare import THE_REST, Comparison, run_comparison
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message
from lnsdb.report.parts import Section
from lnsdb.report.plots.comparison import comparison_plot, paper_plots
from lnsdb.report.sections.draft import Draft
from lnsdb.report.terms import comparative
from lnsdb.store import run
from lnsdb.wording import capitalised, counted, number, percent

_MOST_COMPARISONS = 40
_FEWEST_TO_DRAW = 8
_FEWEST_ARTISTS_TO_SUM_UP = 10


def run_comparisons(draft: Draft) -> list[Comparison]:
    """Each is run afresh, so that it agrees with the rest of the page whatever was loaded since."""
    analysis, results = draft.analysis, []
    wanted = run(analysis.connection, "report/comparisons") if len(analysis.song_values) else []
    if len(wanted) > _MOST_COMPARISONS:
        analysis.notes.append(f"The report shows the first {_MOST_COMPARISONS} of {len(wanted):,} comparisons.")
    for name, first, second, level, where, match, size, tests, seed in wanted[:_MOST_COMPARISONS]:
        if any(map(is_private, (name, first, second or "", where or "", *(match or [])))):
            analysis.notes.append(f"Left out of the report: {name}, which may give away a file's path or a line.")
            continue
        settings = {"level": level, "where": where, "match": match, "size": size}
        settings |= {"tests": tests or defaults.TESTS, "seed": seed or defaults.SEED}
        try:
            results.append(run_comparison(analysis, first, second, name=name, **settings))
        except LnsdbError as error:
            analysis.notes.append(Message("Left out of the report: ", error.message))
    if missing := len(wanted) - len(results):
        why = f"it shows at most {_MOST_COMPARISONS}, and none that has an empty group or may quote something private"
        draft.leave_out("Comparisons", f"The page lacks {counted(missing, 'comparison')}: {why}.")
    return results


def comparison_section(result: Comparison) -> Section:
    plots = [comparison_plot(result)] if _can_be_drawn(result) else []
    return Section(result.row["name"], plots, result.reading, " ".join(result.notes), _summary(result))


def paper_tests(results: Sequence[Comparison]) -> Iterator[Section]:
    if plots := [plot for result in results if _can_be_drawn(result) for plot in paper_plots(result)]:
        yield Section(
            "The paper's test",
            plots,
            introduction="Ellis et al. draw equal samples from two groups many times, and test each pair. That takes "
            "songs as independent and ignores their years, so it can find a difference that the findings do not.",
        )


def _summary(result: Comparison) -> str:
    """One sentence without jargon, so that the difference is not quoted without what matching does to it."""
    analysis, groups, raw, row = result.analysis, result.groups, result.effects.raw, result.row
    if min(raw.clusters) < _FEWEST_ARTISTS_TO_SUM_UP:  # The reading's doubts must stay with it.
        return ""
    first, second = (
        f'in "{each.label}"' if each.chart else f"where {each.label}" for each in (groups.first, groups.second)
    )
    other = THE_REST if groups.second.label == THE_REST else f"those {second}"
    claim = (
        f"have {comparative(analysis.measure, raw.direction)} than" if raw.direction else "do not clearly differ from"
    )
    if analysis.is_share:
        levels = f"{percent(row['first_mean'])} against {percent(row['second_mean'])}"
    else:
        levels = f"typically {analysis.label} {number(row['first_median'])} against {number(row['second_median'])}"
    scope = f"among songs where {groups.where}, " if groups.where else ""
    return capitalised(f"{scope}{groups.level}s {first} {claim} {other} ({levels}){_among_the_alike(result)}.")


def _among_the_alike(result: Comparison) -> str:
    raw, matched = result.effects.raw, result.effects.matched
    among = f"among {result.groups.level}s of {' and '.join(result.effects.alike)}"
    if not matched or matched.low is None:
        return f"; they cannot be compared {among}"
    if not raw.direction and not matched.direction:
        return f", nor do they {among}"
    if not matched.direction:
        return f", but {among} {'it is too uncertain to tell' if matched.holds(raw.value) else 'no clear gap is left'}"
    if matched.direction != raw.direction:
        return f", but {among} they have {comparative(result.analysis.measure, matched.direction)}"
    if matched.value / raw.value < 0.5:
        return f", but {among} less than half of the gap is left"
    return f", and that holds {among}"


def _can_be_drawn(result: Comparison) -> bool:
    return min(result.effects.raw.items) >= _FEWEST_TO_DRAW
