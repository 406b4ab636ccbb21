"""The paper's resampled Mann-Whitney test, of a chart or of any two groups (Ellis et al. 2015, section 7)."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.catalogue import find_chart
from lnsdb.compare.effects import cliffs_delta, pearson
from lnsdb.compare.groups import THE_REST, Group, Groups, two_groups
from lnsdb.compare.mann_whitney import MOST_TESTS, Floats, critical_z, resampled_z
from lnsdb.compare.song_values import Analysis, analysing
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.store import Rows, Store, append, fetch, own_names, run
from lnsdb.wording import number, percent

# Below this, Z is too coarse to be read as a normal deviate.
_FEWEST_TO_TRUST = 8
# Without ties, no outcome of three against three reaches p < .05.
_FEWEST_TO_TEST = 4
_SIGNIFICANCE = {"share_p05": 0.05, "share_p01": 0.01, "share_p001": 1e-3, "share_p0001": 1e-4, "share_p00001": 1e-5}


@dataclass(frozen=True)
class Comparison:
    """`row` is what `compare` prints, and `reading` says it in a sentence."""

    groups: Groups
    z_values: Floats
    row: dict[str, Any]
    reading: str
    notes: list[str]


def compare(
    store: Store,
    group: str,
    against: str | None = None,
    *,
    name: str | None = None,
    level: str | None = None,
    measure: str = defaults.MEASURE,
    size: int | None = None,
    tests: int = defaults.TESTS,
    seed: int = defaults.SEED,
) -> Rows:
    """Test whether one group scores lower or higher than another, and store the result under `name`.

    Each group is a chart's name or an SQL condition on songs; without `against`, the second is the rest.
    Each test draws `size` items from both (a whole chart, or else 100), or as many as the smaller has.
    Z is negative where the first group is the lower. Its `reading` says what the row means.
    """
    if not 1 <= tests <= MOST_TESTS:
        raise LnsdbError(Parameter("tests"), f" must be from 1 to {MOST_TESTS:,}.")
    if not 0 <= seed < 2**63 or (size is not None and not 0 < size < 2**63):
        raise LnsdbError("Give a ", Parameter("seed"), " from 0 and a ", Parameter("size"), " from 1, both under 2^63.")
    with analysing(store, measure) as analysis:
        result = run_comparison(analysis, group, against, name=name, level=level, size=size, tests=tests, seed=seed)
        chart, namesake = result.groups.first.chart, find_chart(analysis.connection, result.row["name"])
        if namesake and (namesake != chart or against is not None):
            raise LnsdbError(Parameter("name", namesake.name), ": a chart has that name. Choose another.")
        if not store.is_writable:
            notes = [*result.notes, "Not stored: the database is read-only."]
            return Rows(one_row(result.row), notes, result.reading)
        chart = chart or result.groups.second.chart
        stored = result.row | {
            "load_id": chart.load_id if chart else None,
            "made_at": datetime.now(UTC).replace(tzinfo=None),
            "is_named": bool(name),
            "first_group": result.groups.first.label if result.groups.first.chart else group,
            "second_group": against,
            "size": size,
            "z_values": result.z_values,
        }
        inputs_hash = _inputs_hash(analysis.connection, stored, result)
    with store.writing() as connection:
        connection.execute(
            "delete from comparisons where name = ? and measure = ?", [stored["name"], stored["measure"]]
        )
        append(connection, "comparisons", pa.Table.from_pylist([stored]).append_column("inputs_hash", inputs_hash))
    return Rows(one_row(result.row), result.notes, result.reading)


def _inputs_hash(connection: DuckDBPyConnection, stored: dict[str, Any], result: Comparison) -> pa.ChunkedArray:
    """Of what the run has just read. It is 0, which never holds, if lnsdb could not tell when that changes."""
    conditions = " ".join(group.label for group in (result.groups.first, result.groups.second) if not group.chart)
    if foreign := run(connection, "compare/foreign_relations", conditions=conditions, own=sorted(own_names())):
        result.notes.append(f"current_comparisons leaves this out, since it cannot tell when {foreign[0][0]} changes.")
        return pa.chunked_array([[0]])
    texts = dict.fromkeys(("name", "measure", "level", "first_group", "second_group"), pa.string())
    return fetch(connection, "compare/inputs", comparisons=pa.Table.from_pylist([stored], pa.schema(texts)))[0]


def run_comparison(
    analysis: Analysis,
    group: str,
    against: str | None = None,
    *,
    name: str | None = None,
    level: str | None = None,
    size: int | None = None,
    tests: int = defaults.TESTS,
    seed: int = defaults.SEED,
) -> Comparison:
    """What `compare` works out, with nothing stored."""
    groups = two_groups(analysis, group, against, level)
    first, second = (each.items["value"].to_numpy() for each in (groups.first, groups.second))
    n = min(size or (len(first) if groups.first.chart else defaults.SIZE_WITHOUT_A_CHART), len(first), len(second))
    z_values = resampled_z(first, second, size=n, tests=tests, rng=np.random.default_rng(seed))
    ranked = groups.first.items.drop_null()
    rank_r, rank_p = pearson(ranked["rank"].to_numpy(), ranked["value"].to_numpy()) or (None, None)
    effect = cliffs_delta(first, second)
    row = {
        "name": name or groups.first.label + ("" if against is None else f" against {groups.second.label}"),
        "level": groups.level,
        "n": n,
        "median_z": float(np.median(z_values)),
        **{share: float(np.mean(np.abs(z_values) > critical_z(p))) for share, p in _SIGNIFICANCE.items()},
        "rank_r": rank_r,
        "rank_p": rank_p,
        "first_median": float(np.median(first)),
        "second_median": float(np.median(second)),
        "effect_size": effect.value,
        "effect_low": effect.low,
        "effect_high": effect.high,
        "first_items": len(first),
        "second_items": len(second),
        "measure": analysis.measure,
        "tests": tests,
        "seed": seed,
    }
    notes = list(groups.notes)
    if n < _FEWEST_TO_TRUST:
        notes.append(f"With only {n} a side, the p-values are rough and even a large difference may not show.")
    return Comparison(groups, z_values, row, _reading(row, groups, z_values, analysis.label), notes)


def one_row(row: dict[str, Any]) -> pa.Table:
    """A table in which a figure that could not be worked out is still a column of numbers."""
    return pa.table({name: pa.array([cell], pa.float64() if cell is None else None) for name, cell in row.items()})


def _reading(row: dict[str, Any], groups: Groups, z_values: Floats, measure: str) -> str:
    sign, direction = (-1, "lower") if row["effect_size"] < 0 else (1, "higher")
    agreeing = float(np.mean(sign * z_values > critical_z(0.05)))
    subject = f"{row['level'].capitalize()}s {_place(groups.first)}"
    other = THE_REST if groups.second.label == THE_REST else f"those {_place(groups.second)}"
    medians = f"median {number(row['first_median'])} against {number(row['second_median'])}"
    tests = f"of {row['tests']:,} tests of {row['n']:,} a side"
    if row["n"] < _FEWEST_TO_TEST:
        return f"{subject} cannot be told from {other} ({medians}): {row['n']} a side are too few."
    if row["effect_low"] <= 0 <= row["effect_high"] or not agreeing:
        return (
            f"{subject} do not clearly differ in {measure} from {other} ({medians}): "
            f"{percent(row['share_p05'])} {tests} are significant at p < .05."
        )
    degree, link = ("", ":") if agreeing >= 0.5 else ("somewhat ", ", but only")
    return (
        f"{subject} are {degree}{direction} in {measure} than {other} ({medians}){link} "
        f"{percent(agreeing)} {tests} find so at p < .05."
    )


def _place(group: Group) -> str:
    return f'in "{group.label}"' if group.chart else f"where {group.label}"
