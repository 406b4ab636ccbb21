"""A trend in plain words."""

import math
from typing import TYPE_CHECKING

import numpy as np

from lnsdb.array_types import Floats
from lnsdb.compare.regression import Slope
from lnsdb.compare.wording import among, artists_in, doubt_about, interval, lyrics_by
from lnsdb.wording import and_list, counted, one_line, percent

if TYPE_CHECKING:
    from lnsdb.compare.trend import Trend

_NAMED_GROUPS = 5
_LONGEST_NAME = 40
_DISAGREE = "The two disagree"


def trend_reading(trend: "Trend") -> str:
    """Whatever would make the raw slope mislead is in the same sentence, or before it."""
    raw, label = trend.raw, trend.analysis.label
    if raw is None:
        return f"These lyrics do not differ in both year and {label}, so they have no trend."
    span = "from {} to {}".format(*_span(trend.years))
    span = f"Taken together, {span}" if trend.groups else among(trend.where, span)
    stated = _stated(trend, raw, lyrics_by(len(trend.dated), artists_in(trend.dated)))
    adjusted, verdict = _adjustment(trend, raw)
    sentences = [f"{span}, {label} {stated}{adjusted}.", verdict]
    if bend := trend.bend:
        legs = f"it {_moves(trend, bend.before)} until about {bend.year}, and then {_moves(trend, bend.after)}."
        if verdict.startswith(_DISAGREE):  # The bend may come from the same cause.
            sentences.append(f"The overall course is not a line either: {legs}")
        else:
            opening = f"{span}, the course of {label} is not a line: {legs}"
            sentences[0] = f"{opening} Taken as one line, it {stated}{adjusted}."
    if trend.is_career:
        sentences.append("All are one artist's, so this tells of that career alone, and is clustered by year.")
    sentences.append(doubt_about(raw, "year" if trend.is_career else "artist"))
    if trend.undated:
        verbs = "has no year and is" if trend.undated == 1 else "have no year and are"
        share = trend.undated / (trend.undated + len(trend.dated))
        sentences.append(f"{counted(trend.undated, 'lyric')} ({percent(share)}) {verbs} left out.")
    return " ".join(filter(None, sentences))


def groups_reading(trend: "Trend") -> str:
    """Which groups move, and then the whole."""
    # The default control holds equal only a song's other genres, which is not what was asked.
    is_adjusted = [each.built_in for each in trend.controls] not in ([], ["genre"])
    signs = trend.directions(adjusted=is_adjusted)
    is_split_in_two = {each.group for each in trend.groups} <= {"true", "false"}
    spoken = {"true": trend.by or "", "false": "the rest"} if is_split_in_two else {}
    clauses = []
    for sign, verb in ((1, "rises"), (-1, "falls"), (0, "shows no clear trend")):
        names = [one_line(spoken.get(name, name), _LONGEST_NAME) for name in signs if signs[name] == sign]
        more = [counted(len(names) - _NAMED_GROUPS, "other")] if len(names) > _NAMED_GROUPS else []
        groups = counted(len(names), "group") if more and not sign else and_list(names[:_NAMED_GROUPS] + more)
        clauses.append((len(names), f"{verb} in {groups}"))
    thin = len(trend.groups) - len(signs)
    clauses.append((thin, f"has too little to go on in {counted(thin, 'group')}"))
    held = f" and {_holding(trend)}" if is_adjusted else ""
    allowing = f", allowing for {len(signs):,} tests" if len(signs) > 1 else ""
    said = "; ".join(text for count, text in clauses if count)
    return among(trend.where, f"by {trend.by}{held}{allowing}, {trend.analysis.label} {said}. {trend_reading(trend)}")


def _span(years: Floats) -> tuple[int, int]:
    """A few stray years would stretch the claim over decades that have no songs."""
    first, early, late, last = np.quantile(years, [0.001, 0.01, 0.99, 0.999], method="nearest")
    kept = years[(years >= max(first, early - 10)) & (years <= min(last, late + 10))]
    ends = kept if kept[0] < kept[-1] else years
    return int(ends[0]), int(ends[-1])


def _adjustment(trend: "Trend", raw: Slope) -> tuple[str, str]:
    """The clause that gives the adjusted slope, and the sentences that set it against the raw one."""
    known, adjusted = trend.controlled, trend.adjusted
    names = and_list([each.name for each in trend.controls])
    if not trend.controls or known.raw is None:
        return "", f"Too few lyrics have a known {names} to adjust for it." if trend.controls else ""
    if adjusted is None:
        return "", f"No slope can be adjusted for {names}: with that held equal, the year never varies."
    is_part = len(known.dated) < len(trend.dated)
    if not is_part and math.isclose(adjusted.value, raw.value):
        return "", f"Holding {names} equal changes nothing."
    stated = _stated(trend, adjusted, counted(len(known.dated), "lyric") + f" with a known {names}" if is_part else "")
    clause = f"{_holding(trend)} it {stated}"
    if not adjusted.is_trustworthy or not raw.is_trustworthy:
        doubt = doubt_about(adjusted).replace("It rests", "The adjusted slope rests") if raw.is_trustworthy else ""
        return f"; {clause}", doubt
    is_apart = not adjusted.holds(raw.value)
    if raw.direction == adjusted.direction and not (raw.direction and is_apart and adjusted.value / raw.value < 0.5):
        return f", and {clause}", ""
    if not adjusted.direction and not is_apart:
        return f", but {clause}", f"The adjusted slope is too uncertain to tell whether {names} accounts for the trend."
    if not raw.direction and raw.holds(adjusted.value):
        return f", but {clause}", ""
    return f", but {clause}", _disagreement(trend, raw, adjusted, known.raw)


def _disagreement(trend: "Trend", raw: Slope, adjusted: Slope, of_known: Slope) -> str:
    """`of_known` is the raw slope of the lyrics that have the controls, which may differ from the others anyway."""
    names = and_list([each.name for each in trend.controls])
    cause = f"the changing mix of {names}s" if names in ("genre", "artist") else f"changes in {names}"
    if not of_known.holds(raw.value):
        causes = [f"which lyrics have a known {names}", *([] if adjusted.holds(of_known.value) else [cause])]
        unadjusted = f"Unadjusted, among those {len(trend.controlled.dated):,} it {_moves(trend, of_known)}"
        return f"{_DISAGREE}: the overall slope depends on {' and on '.join(causes)}. {unadjusted}."
    if not raw.direction:
        return f"{_DISAGREE}: overall, the trend is hidden by {cause}."
    change = f"the overall {'rise' if raw.direction > 0 else 'fall'} comes from {cause}"
    return (
        f"{_DISAGREE} in size: most of {change}." if raw.direction == adjusted.direction else f"{_DISAGREE}: {change}."
    )


def _holding(trend: "Trend") -> str:
    names = [each.name for each in trend.controls]
    return f"within {names[0]}s" if names in (["genre"], ["artist"]) else f"with {and_list(names)} held equal"


def _moves(trend: "Trend", line: Slope) -> str:
    if not line.direction:
        return "shows no clear trend"
    return f"{'rises' if line.direction > 0 else 'falls'} by {trend.analysis.change(abs(line.value))} a decade"


def _stated(trend: "Trend", line: Slope, lyrics: str) -> str:
    figures = interval(line.low, line.high, trend.analysis.amount)
    if not line.direction:
        figures = f"{trend.analysis.change(line.value)} a decade" + (f", {figures}" if line.is_trustworthy else "")
    return f"{_moves(trend, line)} ({'; '.join(filter(None, [figures, lyrics]))})"
