"""How a measure moves with any number that was loaded with the songs."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb import defaults
from lnsdb.array_types import Floats
from lnsdb.catalogue import require_scores
from lnsdb.compare.analysis import Analysis, analysing
from lnsdb.compare.effects import ranks
from lnsdb.compare.regression import Codes, Slope, slope
from lnsdb.compare.tables import rows_table
from lnsdb.compare.traits import codes_of
from lnsdb.compare.wording import among, artists_in, doubt_about, interval, lyrics_by, unnamed_note
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.query import CHART_YEARS_NOTE, chart_entries, chart_years, song_numbers
from lnsdb.store import Rows, Store, fetch
from lnsdb.wording import counted, moves, p_value


def correlate(store: Store, column: str, *, measure: str = defaults.MEASURE, where: str | None = None) -> Rows:
    """Spearman's and Pearson's correlations of a measure with a numeric column or an SQL expression.

    With a chart named in `where`, "year" is the chart's, and "chart_rank" a column.
    The p-values are clustered by artist. Its `reading` says what the row means.
    """
    with analysing(store, measure) as analysis:
        years = chart_years(analysis.connection, where if column.lower() == "year" else None)
        entries = chart_entries(analysis.connection, where)
        pairs = pairs_with(analysis, column, where, years=years, entries=entries).filter(pc.field("number").is_valid())
    x, y, artists = pairs["number"].to_numpy(), pairs["value"].to_numpy(), artists_in(pairs)
    clusters = np.arange(len(x)) if is_one_artists(pairs) else codes_of(pairs["artist"])
    linear, ranked = correlation(x, y, clusters), correlation(ranks(x), ranks(y), clusters)
    if linear is None or ranked is None:
        raise too_few(column, analysis, len(pairs))
    row = {"column": column, "measure": analysis.measure, "n": len(pairs)}
    row |= {"rho": ranked.value, "rho_p": ranked.p, "r": linear.value, "r_p": linear.p}
    row |= {"rho_low": ranked.low, "rho_high": ranked.high, "artists": artists}
    link = "shows no link that can be trusted"
    figures = [f"Spearman's rho = {ranked.value:z.2f}"]
    if ranked.is_trustworthy and ranked.p is not None:
        link = moves(ranked.value, ranked.p)
        figures += [interval(ranked.low, ranked.high, "{:z.2f}".format), p_value(ranked.p)]
    stated = f"{analysis.label} {link} with {column} ({', '.join(figures)})"
    sentences = [among(where, f"over {lyrics_by(len(pairs), artists)}, {stated}.")]
    sentences.append("That tells of this artist alone." if is_one_artists(pairs) else doubt_about(ranked))
    notes = [CHART_YEARS_NOTE] if len(years) else []
    return Rows(rows_table([row]), notes + unnamed_note(pairs), " ".join(filter(None, sentences)))


def correlation(x: Floats, y: Floats, clusters: Codes) -> Slope | None:
    """Pearson's r, as the slope of y on x when both are in standard deviations."""
    if (line := slope(x, y, clusters)) is None:
        return None
    scale = float(x.std() / y.std())
    low, high = (None if end is None else float(np.clip(end * scale, -1, 1)) for end in (line.low, line.high))
    return replace(line, value=float(np.corrcoef(x, y)[0, 1]), low=low, high=high)


def pairs_with(
    analysis: Analysis,
    column: str,
    where: str | None = None,
    parts: pa.Table | None = None,
    *,
    years: pa.Table,
    entries: pa.Table,
) -> pa.Table:
    """Each lyric's `number` in the column, which may be null, its `value` of the measure, `artist` and `song_ids`.

    `parts` has a song_id and a `part`; a lyric then has a row for each part that it is in. A chart's `years` replace
    the numbers of its songs, and each of its `entries` is one lyric.
    """
    require_scores(analysis.connection)
    numbers = song_numbers(analysis.connection, column, where)
    if len(years):
        numbers = fetch(analysis.connection, "compare/redated", numbers=numbers, chart_years=years)
    if parts is None:
        parts = pa.table({"song_id": numbers["song_id"], "part": pa.repeat("", len(numbers))})
    earliest = column.lower() == "year"
    pairs = analysis.fetch("compare/pairs", numbers=numbers, parts=parts, earliest=earliest)
    if not len(entries):
        return pairs
    pairs = pairs.append_column("pair", pa.arange(0, len(pairs)))
    return fetch(analysis.connection, "compare/entries_once", pairs=pairs, entries=entries, earliest=earliest)


def is_one_artists(pairs: pa.Table) -> bool:
    return artists_in(pairs) == 1 and not pairs["artist"].null_count


def too_few(column: str, analysis: Analysis, lyrics: int) -> LnsdbError:
    if lyrics < 3:
        fault = f"There is a number for {column} in {counted(lyrics, 'scored lyric')}, and it takes three or more."
    else:
        fault = f"The {lyrics:,} scored lyrics with a number for {column} do not differ in it, or in {analysis.label}."
    return LnsdbError(fault, " Load other songs, or widen ", Parameter("where"), ".")
