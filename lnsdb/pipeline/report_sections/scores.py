"""How lyrics and artists score (Ellis et al. 2015, figures 1 to 6)."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.methods.effects import pearson
from lnsdb.methods.mann_whitney import Floats
from lnsdb.pipeline.groups import units_of
from lnsdb.pipeline.song_values import Analysis
from lnsdb.plots import lyrics as plots
from lnsdb.plots.page import Plot, Section
from lnsdb.plots.wording import moves, number
from lnsdb.store.queries import fetch

_EXAMPLE_TRIMEAN = 0.25


def lyrics(analysis: Analysis) -> Iterator[Section]:
    rows, label = fetch(analysis.connection, "report/lyrics"), analysis.label
    if not len(rows):
        return
    lengths, trimeans = rows["unique_words"].to_numpy(), rows["idf_trimean"].to_numpy()
    parts = [
        Plot(
            "length-and-trimean",
            "Word rarity against length",
            _link("The trimean", lengths, trimeans, "length"),
            plots.against_count(lengths, trimeans, "Unique words", "IDF trimean"),
        )
    ]
    scored = rows.drop_null()
    if len(scored) and analysis.measure == "lns":
        parts += _calibration(analysis, lengths, trimeans)
    if len(scored):
        lengths, values = scored["unique_words"].to_numpy(), scored["value"].to_numpy()
        parts += [
            Plot(
                "length-and-score",
                f"{analysis.heading} against length",
                _link(analysis.heading, lengths, values, "length"),
                plots.against_count(lengths, values, "Unique words", analysis.heading),
            ),
            Plot(
                "distributions",
                f"The spread of the trimean and of {label}",
                f"The middle half of lyrics have a trimean of {_middle_half(trimeans)}; "
                f"in {label} it runs from {_middle_half(values)}.",
                plots.both_ecdfs(trimeans, values, analysis.heading),
            ),
        ]
    yield Section(
        "Lyrics",
        "A word's IDF is higher the rarer it is, and a lyric's IDF trimean is a robust average over its "
        "unique words. Long lyrics reach rare words by chance, so LNS ranks the trimean among random draws "
        "of the same length.",
        parts,
    )


def artists(analysis: Analysis) -> Iterator[Section]:
    rows = units_of(analysis.connection, "artist").sort_by("unit")
    if not len(rows):
        return
    sizes, values = rows["lyrics"].to_numpy(), rows["value"].to_numpy()
    plot = Plot(
        "artists",
        f"Artists' {analysis.label} against catalogue size",
        _link(analysis.heading, sizes, values, "the number of lyrics"),
        plots.against_count(sizes, values, "Lyrics", analysis.heading),
    )
    yield Section(
        "Artists",
        "An artist's score is the trimean of ten or more lyrics that nobody else recorded. "
        f"Artists with a score: {len(rows):,}; the middle half lie from {_middle_half(values)}.",
        [plot],
    )


def _calibration(analysis: Analysis, lengths: Floats, trimeans: Floats) -> list[Plot]:
    curves = fetch(analysis.connection, "report/curves", lengths=plots.LENGTHS, percentiles=plots.PERCENTILES)
    scores = {length: _score_at(curves, length) for length in plots.LENGTHS}
    earned = " and ".join(f"{score:.0f} at {length}" for length, score in scores.items())
    return [
        Plot(
            "scaling-distributions",
            "What chance gives at two lengths",
            f"A trimean of {_EXAMPLE_TRIMEAN} earns an LNS of {earned} unique words.",
            plots.scaling_ecdfs(curves, _EXAMPLE_TRIMEAN, scores),
        ),
        Plot(
            "iso-probability-curves",
            "Curves of equal LNS",
            "Lyrics on one curve earn the LNS at its end; orange is the median of the random draws.",
            plots.iso_probability_curves(lengths, trimeans, curves),
        ),
    ]


def _score_at(curves: pa.Table, length: int) -> float:
    curve = curves.filter(pc.field("unique_words") == length)
    return float(np.interp(_EXAMPLE_TRIMEAN, curve["idf_trimean"].to_numpy(), curve["percentile"].to_numpy()))


def _link(subject: str, counts: Floats, values: Floats, counted: str) -> str:
    if (found := pearson(counts, values)) is None:
        return f"These points are too few or too alike to show a link with {counted}."
    return f"{subject} {moves(*found)} with {counted} (r = {found.r:.2f})."


def _middle_half(values: Floats) -> str:
    return " to ".join(map(number, np.quantile(values, [0.25, 0.75])))
