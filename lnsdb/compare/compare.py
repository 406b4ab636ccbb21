"""The paper's resampled Mann-Whitney test, of a chart or of any two groups (Ellis et al. 2015, section 7)."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import Names
from lnsdb.array_types import Floats
from lnsdb.catalogue import find_chart
from lnsdb.compare.analysis import Analysis, analysing
from lnsdb.compare.compare_reading import compare_reading
from lnsdb.compare.effects import pearson
from lnsdb.compare.finding import Finding
from lnsdb.compare.groups import Groups, two_groups
from lnsdb.compare.mann_whitney import MOST_TESTS, critical_z, resampled_z
from lnsdb.compare.matching import Effects, effects_of
from lnsdb.compare.tables import rows_table
from lnsdb.compare.traits import trait_names
from lnsdb.compare.wording import artists_in, unnamed_note
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.store import Store, append, fetch, own_names, run
from lnsdb.wording import and_list

# Below this, Z is too coarse to be read as a normal deviate.
_FEWEST_TO_TRUST = 8
_SIGNIFICANCE = {"share_p05": 0.05, "share_p01": 0.01, "share_p001": 1e-3, "share_p0001": 1e-4, "share_p00001": 1e-5}


@dataclass(frozen=True)
class Comparison:
    """`row` is what `compare` prints, and `reading` says it in plain words."""

    analysis: Analysis
    groups: Groups
    effects: Effects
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
    where: str | None = None,
    match: Names = None,
    measure: str = defaults.MEASURE,
    size: int | None = None,
    tests: int = defaults.TESTS,
    seed: int = defaults.SEED,
) -> Finding:
    """Test whether one group scores lower or higher than another, and store the result under `name`.

    Each group is a chart's name or an SQL condition on songs; without `against`, the second is the rest.
    `where` holds both to the songs that meet a condition. The matched effect pairs only items that are alike in the
    columns of `match`, or else in year. Intervals are clustered by artist.
    Each test draws `size` items from both (a whole chart, or else 100), or as many as the smaller has.
    Z is negative where the first group is the lower. Its `reading` says what the row means.
    """
    if not 1 <= tests <= MOST_TESTS:
        raise LnsdbError(Parameter("tests"), f" must be from 1 to {MOST_TESTS:,}.")
    if not 0 <= seed < 2**63 or (size is not None and not 0 < size < 2**63):
        raise LnsdbError("Give a ", Parameter("seed"), " from 0 and a ", Parameter("size"), " from 1, both under 2^63.")
    with analysing(store, measure) as analysis:
        result = run_comparison(
            analysis,
            group,
            against,
            name=name,
            level=level,
            where=where,
            match=match,
            size=size,
            tests=tests,
            seed=seed,
        )
        chart, namesake = result.groups.first.chart, find_chart(analysis.connection, result.row["name"])
        if namesake and (namesake != chart or against is not None or where is not None):
            raise LnsdbError(Parameter("name", namesake.name), ": a chart has that name. Choose another.")
        if not store.is_writable:
            notes = [*result.notes, "Not stored: the database is read-only."]
            return Finding(rows_table([result.row]), notes, result.reading, result)
        chart = chart or result.groups.second.chart
        stored = result.row | {
            "load_id": chart.load_id if chart else None,
            "made_at": datetime.now(UTC).replace(tzinfo=None),
            "is_named": bool(name),
            "first_group": result.groups.first.label if result.groups.first.chart else group,
            "second_group": against,
            "where_condition": where,
            "match_columns": trait_names(match),
            "size": size,
            "z_values": result.z_values,
        }
        inputs_hash = _inputs_hash(analysis.connection, stored, result)
    with store.writing() as connection:
        connection.execute(
            "delete from comparisons where name = ? and measure = ?", [stored["name"], stored["measure"]]
        )
        append(connection, "comparisons", pa.Table.from_pylist([stored]).append_column("inputs_hash", inputs_hash))
    return Finding(rows_table([result.row]), result.notes, result.reading, result)


def _inputs_hash(connection: DuckDBPyConnection, stored: dict[str, Any], result: Comparison) -> pa.ChunkedArray:
    """Of what the run has just read. It is 0, which never holds, if lnsdb could not tell when that changes."""
    labels = [group.label for group in (result.groups.first, result.groups.second) if not group.chart]
    conditions = " ".join([*labels, stored["where_condition"] or "", *stored["match_columns"]])
    if foreign := run(connection, "compare/foreign_relations", conditions=conditions, own=sorted(own_names())):
        result.notes.append(f"current_comparisons leaves this out, since it cannot tell when {foreign[0][0]} changes.")
        return pa.chunked_array([[0]])
    texts = dict.fromkeys(("name", "measure", "level", "first_group", "second_group", "where_condition"), pa.string())
    schema = pa.schema(texts | {"match_columns": pa.list_(pa.string())})
    return fetch(connection, "compare/inputs", comparisons=pa.Table.from_pylist([stored], schema))[0]


def run_comparison(
    analysis: Analysis,
    group: str,
    against: str | None = None,
    *,
    name: str | None = None,
    level: str | None = None,
    where: str | None = None,
    match: Names = None,
    size: int | None = None,
    tests: int = defaults.TESTS,
    seed: int = defaults.SEED,
) -> Comparison:
    """What `compare` works out, with nothing stored."""
    groups = two_groups(analysis, group, against, level, where)
    first, second = (each.items["value"].to_numpy() for each in (groups.first, groups.second))
    n = min(size or (len(first) if groups.first.chart else defaults.SIZE_WITHOUT_A_CHART), len(first), len(second))
    z_values = resampled_z(first, second, size=n, tests=tests, rng=np.random.default_rng(seed))
    ranked = groups.first.items.select(["rank", "value"]).drop_null()
    rank_r, rank_p = pearson(ranked["rank"].to_numpy(), ranked["value"].to_numpy()) or (None, None)
    columns = trait_names(match)
    effects = effects_of(analysis, groups, columns)
    effect, matched = effects.raw, effects.matched
    label = groups.first.label + ("" if against is None else f" against {groups.second.label}")
    row = {
        "name": name or label + (f" where {groups.where}" if groups.where else ""),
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
        "matched_effect_size": matched and matched.value,
        "matched_low": matched and matched.low,
        "matched_high": matched and matched.high,
        "matched_on": matched and (and_list(columns) or ("year" if groups.level == "song" else "decade")),
        "matched_first_items": matched.items[0] if matched else 0,
        "matched_second_items": matched.items[1] if matched else 0,
        "first_artists": artists_in(groups.first.items),
        "second_artists": artists_in(groups.second.items),
        "first_mean": float(first.mean()),
        "second_mean": float(second.mean()),
    }
    notes = [*groups.notes, *unnamed_note(groups.first.items, groups.second.items)]
    if n < _FEWEST_TO_TRUST:
        notes.append(f"With only {n} a side, the p-values are rough and even a large difference may not show.")
    reading = compare_reading(analysis, groups, effects, columns)
    return Comparison(analysis, groups, effects, z_values, row, reading, notes)
