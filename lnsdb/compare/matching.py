"""The difference between two groups, over all pairs and over the pairs that are alike in year or in other columns."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.compare.analysis import Analysis
from lnsdb.compare.effects import Effect, cliffs_delta
from lnsdb.compare.groups import Groups
from lnsdb.compare.regression import Codes
from lnsdb.compare.traits import codes_of, trait
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter

_BANDS = 20


@dataclass(frozen=True)
class Effects:
    """`matched` is None where no pair is alike. `alike` says in what, as in ["the same year", "similar length"].

    `strata` numbers the sets of alike items, for the first group's items and then the second's; -1 is in none.
    `of_known` is the unmatched effect among the items that have the columns, if some lack them.
    """

    raw: Effect
    matched: Effect | None
    alike: list[str]
    strata: Codes
    of_known: Effect | None


def effects_of(analysis: Analysis, groups: Groups, match: list[str]) -> Effects:
    """Without columns to match on, it is the year."""
    items = pa.concat_tables([groups.first.items, groups.second.items])
    values, clusters = items["value"].to_numpy(), codes_of(items["artist"])
    is_first = np.arange(len(items)) < len(groups.first.items)
    strata, known, alike = np.zeros(len(items), np.intp), np.ones(len(items), bool), []
    for name in match or ["year"]:
        cells, phrase = _cells(analysis, items, name, groups.level)
        if match and cells.null_count == len(cells):
            raise LnsdbError(Parameter("match", name), f": no {groups.level} of these groups has that. Name another.")
        strata = np.unique(strata * len(items) + codes_of(cells), return_inverse=True)[1]
        known &= pc.is_valid(cells).to_numpy(zero_copy_only=False)
        alike.append(phrase)
    raw = cliffs_delta(values, is_first, clusters, are_shares=analysis.is_share)
    assert raw is not None
    of_those = partial(cliffs_delta, values[known], is_first[known], clusters[known], are_shares=analysis.is_share)
    matched = of_those(strata[known])
    return Effects(raw, matched, alike, np.where(known, strata, -1), None if known.all() else of_those())


def _cells(analysis: Analysis, items: pa.Table, name: str, level: str) -> tuple[pa.ChunkedArray | pa.Array, str]:
    if name.lower() == "year" and level == "song":
        return items["year"], "the same year"
    if name.lower() in ("year", "decade"):  # A career spans years.
        return pc.divide(items["year"], 10), "the same decade"
    column = trait(analysis.connection, name)
    cells = column.of(analysis.connection, items, typical=level == "artist")
    if not column.is_number or pc.count_distinct(cells).as_py() <= _BANDS:
        return cells, f"the same {name}"
    numbers = cells.to_numpy()
    edges = np.nanquantile(numbers, np.arange(1, _BANDS) / _BANDS)
    # A number that many items share, such as 0, is a band by itself.
    bands = edges.searchsorted(numbers) + edges.searchsorted(numbers, "right")
    return pa.array(bands, mask=np.isnan(numbers)), f"similar {name}"
