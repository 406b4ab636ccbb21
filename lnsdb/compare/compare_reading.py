"""A comparison in plain words."""

import numpy as np

from lnsdb.compare.effects import Effect
from lnsdb.compare.groups import THE_REST, Group, Groups
from lnsdb.compare.matching import Effects
from lnsdb.compare.phrases import FEW_ARTISTS, and_list, interval
from lnsdb.compare.song_values import Analysis
from lnsdb.wording import counted, number, percent

# The deltas of normal groups whose means are 0.8, 0.5 and 0.2 standard deviations apart.
_SIZES = ((0.43, "large"), (0.28, "moderate"), (0.11, "small"), (0, "very small"))
# Without ties, no outcome of three against three reaches p < .05.
_FEWEST_TO_TEST = 4


def compare_reading(analysis: Analysis, groups: Groups, effects: Effects, *, was_match_asked: bool) -> str:
    """The size of the difference comes first, and it is the matched one where matching changes the answer."""
    raw, matched, level = effects.raw, effects.matched, groups.level
    subject = f"{level}s {_place(groups.first)}"
    other = THE_REST if groups.second.label == THE_REST else f"those {_place(groups.second)}"
    scope = f"among songs where {groups.where}, " if groups.where else ""
    levels = _levels(analysis, groups)
    if min(raw.items) < _FEWEST_TO_TEST or raw.low is None:
        few = counted(min(raw.items), level)
        return f"Too few to tell: {scope}{subject} cannot be told from {other} ({levels}) with {few} on one side."
    if raw.direction:
        claim = f"are {'higher' if raw.direction > 0 else 'lower'} in {analysis.label} than {other}"
    else:
        claim = f"do not clearly differ in {analysis.label} from {other}"
    finding = f"{scope}{subject} {claim} ({levels}; {_figures(analysis, raw)})."
    among = f"among {level}s of {and_list(effects.alike)}"
    sentences = [f"{_size(analysis, raw)}: {finding}"]
    if matched:
        change = _change(raw, matched)
        said = _size(analysis, matched).lower() if matched.low is not None else "too little to go on"
        lead = f"{change}: {among}" if change else among[0].upper() + among[1:]
        shares = [own / whole for own, whole in zip(matched.items, raw.items, strict=True)]
        basis = ""
        if min(shares) < 0.9:
            basis = (
                f"; {matched.items[0]:,} of {raw.items[0]:,} {level}s against {matched.items[1]:,} of {raw.items[1]:,}"
            )
        sentences.append(f"{lead} there is {said} ({_figures(analysis, matched)}{basis}).")
        # A few matched songs do not speak for the groups.
        if change and max(shares) >= 0.5:
            sentences[0] = f"{_size(analysis, matched)} {among}. Unmatched, {finding}"
        elif raw.direction and not matched.direction and not change:
            sentences.append("That is too uncertain to confirm the difference or to rule it out.")
    elif was_match_asked or all(
        each.items["year"].null_count < len(each.items) for each in (groups.first, groups.second)
    ):
        sentences.append(f"The groups have no {level}s of {and_list(effects.alike)}, so they cannot be matched.")
    return " ".join([*sentences, *_doubts(raw)])


def _change(raw: Effect, matched: Effect) -> str:
    """What matching does to the difference, if it clearly does anything."""
    if matched.low is None or matched.high is None or matched.low <= raw.value <= matched.high:
        return ""
    if not raw.direction:
        return "Matching uncovers one" if matched.direction else ""
    if matched.direction != raw.direction:
        return "Matching reverses the difference" if matched.direction else "Matching removes the difference"
    return "Matching removes most of the difference" if matched.value / raw.value < 0.5 else ""


def _size(analysis: Analysis, effect: Effect) -> str:
    if not effect.direction:
        return "No clear difference"
    if analysis.is_share:
        return f"A difference of {analysis.change(abs(effect.value))}"
    return f"A {next(word for least, word in _SIZES if abs(effect.value) >= least)} difference"


def _levels(analysis: Analysis, groups: Groups) -> str:
    first, second = (each.items["value"].to_numpy() for each in (groups.first, groups.second))
    if analysis.is_share:
        return f"{percent(first.mean())} against {percent(second.mean())}"
    return f"median {number(np.median(first))} against {number(np.median(second))}"


def _figures(analysis: Analysis, effect: Effect) -> str:
    """Delta as the share of pairs in which the first group's item is on its usual side, a tie counting half."""
    if analysis.is_share:
        return f"{analysis.change(effect.value)}, {interval(effect.low, effect.high, analysis.amount)}"
    sign, side = (-1, "lower") if effect.value < 0 else (1, "higher")

    def share(delta: float) -> str:
        return f"{(1 + sign * delta) / 2:.0%}"

    low, high = (effect.low, effect.high)[::sign]
    return f"{side} in {share(effect.value)} of pairs, {interval(low, high, share)}"


def _doubts(raw: Effect) -> list[str]:
    doubts = []
    for place, artists in zip(("first", "second"), raw.clusters, strict=True):
        if artists == 1:
            doubts.append(f"The {place} group is all one artist's, so this tells of that artist alone.")
        elif artists < FEW_ARTISTS:
            doubts.append(f"The {place} group has only {artists} artists, so the intervals are rough.")
    return doubts


def _place(group: Group) -> str:
    return f'in "{group.label}"' if group.chart else f"where {group.label}"
