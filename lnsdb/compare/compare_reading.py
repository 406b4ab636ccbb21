"""A comparison in plain words."""

import numpy as np

from lnsdb.compare.analysis import Analysis
from lnsdb.compare.effects import Effect
from lnsdb.compare.groups import THE_REST, Group, Groups
from lnsdb.compare.matching import Effects
from lnsdb.compare.wording import interval
from lnsdb.wording import and_list, capitalised, counted, number, percent

# The deltas of normal groups whose means are 0.8, 0.5 and 0.2 standard deviations apart.
_SIZES = ((0.43, "large"), (0.28, "moderate"), (0.11, "small"), (0, "very small"))
# Without ties, no outcome of three against three reaches p < .05.
_FEWEST_TO_TEST = 4
_FEW_ARTISTS = 10


def compare_reading(analysis: Analysis, groups: Groups, effects: Effects, match: list[str]) -> str:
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
        if change and _speaks_for_a_group(raw, matched):
            sentences = [f"{_size(analysis, matched)} {among}. Unmatched, {finding}"]
        if change and (known := effects.of_known) and abs(known.value - matched.value) < abs(raw.value - known.value):
            change = ""  # Most of it comes before any matching.
            cause = f"which {level}s have a known {and_list(match or ['year'])}"
            those = f"{_size(analysis, known).lower()} ({_figures(analysis, known)})"
            sentences.append(f"The answer depends on {cause}: even unmatched, those show {those}.")
        lead = f"{change}: {among}" if change else capitalised(among)
        size = "too little to go on" if matched.low is None else _size(analysis, matched).lower()
        sentences.append(f"{lead} there is {size} ({_figures(analysis, matched)}{_basis(raw, matched, level)}).")
        if raw.direction and not matched.direction and matched.low is not None and matched.holds(raw.value):
            sentences.append("That interval is too wide to rule the unmatched difference out.")
    elif match or all(map(_has_years, (groups.first, groups.second))):
        sentences.append(f"The groups have no {level}s of {and_list(effects.alike)}, so they cannot be matched.")
    if groups.undecided:
        share = percent(groups.undecided / len(groups.second.items))
        sentences.append(f"For {share} of the rest, what the condition asks about is blank, so some may meet it too.")
    return " ".join([*sentences, *_doubts(raw)])


def _change(raw: Effect, matched: Effect) -> str:
    """What matching does to the difference, if anything."""
    is_apart = not matched.holds(raw.value)
    if not raw.direction:
        return "Matching uncovers a difference" if matched.direction and is_apart else ""
    is_halved = matched.value / raw.value < 0.5
    if not matched.direction:
        is_gone = is_apart or (is_halved and matched.low is not None and _speaks_for_a_group(raw, matched))
        return "Matching removes the difference" if is_gone else ""
    if matched.direction != raw.direction:
        return "Matching reverses the difference"
    return "Matching removes most of the difference" if is_apart and is_halved else ""


def _speaks_for_a_group(raw: Effect, matched: Effect) -> bool:
    return any(2 * paired >= items for paired, items in zip(matched.items, raw.items, strict=True))


def _basis(raw: Effect, matched: Effect, level: str) -> str:
    if matched.items == raw.items:
        return ""
    first, second = (f"{paired:,} of {items:,}" for paired, items in zip(matched.items, raw.items, strict=True))
    return f"; {first} {level}s against {second}"


def _has_years(group: Group) -> bool:
    return group.items["year"].null_count < len(group.items)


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
    # A narrow interval would round to one number.
    decimals = int(effect.low is not None and effect.value - effect.low < 0.02)

    def share(delta: float) -> str:
        return f"{(1 + sign * delta) / 2:.{decimals}%}"

    low, high = (effect.low, effect.high)[::sign]
    return f"{side} in {share(effect.value)} of pairs, {interval(low, high, share)}"


def _doubts(raw: Effect) -> list[str]:
    doubts = []
    if 1 in raw.clusters:
        group = "Each group" if raw.clusters == (1, 1) else f"The {('first', 'second')[raw.clusters.index(1)]} group"
        doubts.append(f"{group} is all one artist's, and tells of that artist alone.")
    if few := [artists for artists in raw.clusters if 1 < artists < _FEW_ARTISTS]:
        doubts.append(f"With only {min(few)} artists in a group, the intervals are rough.")
    return doubts


def _place(group: Group) -> str:
    return f'in "{group.label}"' if group.chart else f"where {group.label}"
