"""How lyrics and artists score (Ellis et al. 2015, figures 1 to 6)."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.compare import Analysis, Floats, pearson
from lnsdb.report.page import Plot, Section
from lnsdb.report.plots import lyrics as plots
from lnsdb.store import fetch
from lnsdb.wording import moves, number

_EXAMPLE_TRIMEAN = 0.25


def lyrics_and_artists(analysis: Analysis) -> Iterator[Section]:
    lyrics = analysis.fetch("report/lyrics")
    if not len(lyrics):
        return
    lengths, trimeans = lyrics["unique_words"].to_numpy(), lyrics["idf_trimean"].to_numpy()
    reading = _link("The trimean", lengths, trimeans, "length")
    figure = plots.against_count(lengths, trimeans, "Unique words", "IDF trimean")
    parts = [Plot("length-and-trimean", "Word rarity against length", reading, figure)]
    if len(scored := lyrics.drop_null()):
        parts += _calibration(analysis, lengths, trimeans) if analysis.measure == "lns" else []
        parts += _scores(analysis, scored)
    if len(analysis.artists):
        parts.append(_artists(analysis))
    yield Section(
        "Lyrics and artists" if len(analysis.artists) else "Lyrics",
        "A word's IDF is higher the rarer it is, and a lyric's IDF trimean is a robust average over its "
        "unique words. Long lyrics reach rare words by chance, so LNS ranks the trimean among random draws "
        "of the same length. Darker shading means more lyrics.",
        parts,
    )


def _scores(analysis: Analysis, lyrics: pa.Table) -> list[Plot]:
    lengths, trimeans, values = (column.to_numpy() for column in lyrics.columns)
    return [
        Plot(
            "length-and-score",
            f"{analysis.heading} against length",
            _link(analysis.heading, lengths, values, "length"),
            plots.against_count(lengths, values, "Unique words", analysis.heading),
        ),
        Plot(
            "distributions",
            f"The spread of the trimean and of {analysis.label}",
            f"The middle half of lyrics run from {_middle_half(trimeans)} in trimean, "
            f"and from {_middle_half(values)} in {analysis.label}.",
            plots.both_ecdfs(trimeans, values, analysis.heading),
        ),
    ]


def _artists(analysis: Analysis) -> Plot:
    sizes, values = analysis.artists["lyrics"].to_numpy(), analysis.artists["value"].to_numpy()
    reading = _link(f"Among artists with ten or more lyrics of their own, {analysis.label}", sizes, values, "size")
    figure = plots.against_count(sizes, values, "Lyrics", analysis.heading)
    return Plot("artists", f"Artists' {analysis.label} against catalogue size", reading, figure)


def _calibration(analysis: Analysis, lengths: Floats, trimeans: Floats) -> list[Plot]:
    curves = fetch(analysis.connection, "report/curves", lengths=plots.LENGTHS, percentiles=plots.PERCENTILES)
    scores = {length: _score_at(curves, length) for length in plots.LENGTHS}
    earned = " but ".join(f"{score:.0f} with {length} unique words" for length, score in scores.items())
    return [
        Plot(
            "scaling-distributions",
            "What chance gives at two lengths",
            f"A trimean of {_EXAMPLE_TRIMEAN} earns an LNS of {earned}.",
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
