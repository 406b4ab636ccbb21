"""How a measure moves with the years, or with any number that was loaded with the songs."""

from typing import Any

import pyarrow as pa

from lnsdb import defaults
from lnsdb.catalogue import require_scores
from lnsdb.compare.compare import one_row
from lnsdb.compare.effects import pearson, slope, spearman
from lnsdb.compare.song_values import Analysis, analysing
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.query import song_numbers
from lnsdb.store import Rows, Store, fetch
from lnsdb.wording import counted, moves, number, p_value


def correlate(store: Store, column: str, *, measure: str = defaults.MEASURE, where: str | None = None) -> Rows:
    """Spearman's and Pearson's correlations of a measure with a numeric column or an SQL expression.

    Its `reading` says what the row means.
    """
    with analysing(store, measure) as analysis:
        pairs = pairs_with(analysis, column, where)
    x, y = pairs["number"].to_numpy(), pairs["value"].to_numpy()
    linear, ranked = pearson(x, y), spearman(x, y)
    if linear is None or ranked is None:
        raise _too_few(column, analysis, len(pairs))
    row = {"column": column, "measure": analysis.measure, "n": len(pairs)}
    row |= {"rho": ranked.r, "rho_p": ranked.p, "r": linear.r, "r_p": linear.p}
    figures = f"Spearman's rho = {ranked.r:.2f}, {p_value(ranked.p)}"
    reading = f"Over {len(pairs):,} lyrics, {analysis.label} {moves(*ranked)} with {column} ({figures})."
    return Rows(one_row(row), reading=reading)


def trend(store: Store, *, measure: str = defaults.MEASURE, where: str | None = None, by_year: bool = False) -> Rows:
    """The least-squares change in a measure per decade, or with `by_year` each year's trimean and quartiles.

    A lyric counts once, in the earliest year that it has. Its `reading` says what the trend means.
    """
    with analysing(store, measure) as analysis:
        pairs = pairs_with(analysis, "year", where)
        if (row := trend_of(analysis, pairs)) is None:
            raise _too_few("year", analysis, len(pairs))
        table = years_of(analysis, pairs).rename_columns({"value": analysis.measure}) if by_year else one_row(row)
    return Rows(table, reading=trend_reading(row, analysis.label))


def pairs_with(analysis: Analysis, column: str, where: str | None = None) -> pa.Table:
    """Each lyric's `number` in the column and its `value` of the measure."""
    require_scores(analysis.connection)
    numbers = song_numbers(analysis.connection, column, where)
    return analysis.fetch("compare/pairs", numbers=numbers, earliest=column.lower() == "year")


def years_of(analysis: Analysis, pairs: pa.Table) -> pa.Table:
    return fetch(analysis.connection, "compare/years", pairs=pairs)


def trend_of(analysis: Analysis, pairs: pa.Table) -> dict[str, Any] | None:
    years, values = pairs["number"].to_numpy(), pairs["value"].to_numpy()
    if (linear := pearson(years, values)) is None:
        return None
    change = slope(years / 10, values)
    return {
        "measure": analysis.measure,
        "n": len(pairs),
        "first_year": int(years.min()),
        "last_year": int(years.max()),
        "per_decade": change.value,
        "per_decade_low": change.low,
        "per_decade_high": change.high,
        "r": linear.r,
        "r_p": linear.p,
    }


def trend_reading(row: dict[str, Any], measure: str) -> str:
    change = f"{'falls' if row['r'] < 0 else 'rises'} by {number(abs(row['per_decade']))} a decade"
    return (
        f"From {row['first_year']} to {row['last_year']}, {measure} "
        f"{change if row['r_p'] < 0.05 else 'shows no clear trend'} (95% interval "
        f"{number(row['per_decade_low'])} to {number(row['per_decade_high'])}; {row['n']:,} lyrics)."
    )


def _too_few(column: str, analysis: Analysis, lyrics: int) -> LnsdbError:
    return LnsdbError(
        f"There is a number for {column} in {counted(lyrics, 'scored lyric')}. It takes three or more that differ "
        f"in it and in {analysis.label}: load songs that have it, or widen ",
        Parameter("where"),
        ".",
    )
