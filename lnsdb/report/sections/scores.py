"""From a lyric's words to its score (Ellis et al. 2015, figures 1 to 6)."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.array_types import Floats
from lnsdb.compare import pearson
from lnsdb.report.parts import Plot
from lnsdb.report.plots import lyrics as plots
from lnsdb.report.plots.marks import MOST_DOTS
from lnsdb.report.plots.ranking import FEWEST_ARTISTS
from lnsdb.report.sections.draft import Draft
from lnsdb.report.terms import definition
from lnsdb.store import fetch, value
from lnsdb.wording import counted, moves, number

_EXAMPLE_TRIMEAN = 0.25
# Fewer points show no shape, and their correlation is mostly chance.
_FEWEST_POINTS = 30


def score_plots(draft: Draft) -> Iterator[Plot]:
    analysis = draft.analysis
    lyrics = analysis.fetch("report/lyrics")
    if len(lyrics) < _FEWEST_POINTS:
        draft.leave_out("Figures of lyrics", _too_few("lyrics", len(lyrics)))
        return
    lengths, trimeans = lyrics["unique_words"].to_numpy(), lyrics["idf_trimean"].to_numpy()
    link = _link("The trimean", lengths, trimeans, "length") + _doubt(draft)
    yield Plot(
        "length-and-trimean",
        "Word rarity against length",
        key=f"{link} {_dots(len(lyrics), 'lyric')}",
        counts=f"{counted(len(lyrics), 'distinct lyric')}.",
        alt=f"Scatter plot of lyrics with {_range(lengths)} unique words and trimeans of {_range(trimeans)}. {link}",
        draw=partial(plots.against_count, lengths, trimeans, "Unique words", "IDF trimean"),
        definition=definition("idf_trimean"),
    )
    if len(scored := lyrics.drop_null()) >= _FEWEST_POINTS:
        if analysis.measure == "lns":
            yield from _calibration(draft, lengths, trimeans)
        yield from _scores(draft, scored)
    if len(analysis.artists) >= _FEWEST_POINTS:
        yield _artists(draft)
    else:
        draft.leave_out("Catalogue size", _too_few("ranked artists", len(analysis.artists)))


def _scores(draft: Draft, lyrics: pa.Table) -> Iterator[Plot]:
    measure, label, heading = draft.analysis.measure, draft.analysis.label, draft.analysis.heading
    lengths, trimeans, values = (column.to_numpy() for column in lyrics.columns)
    link, counts = (
        _link(heading, lengths, values, "length") + _doubt(draft),
        f"{counted(len(lyrics), 'distinct lyric')}.",
    )
    yield Plot(
        "length-and-score",
        f"{heading} against length",
        key=f"{link} {_dots(len(lyrics), 'lyric')}",
        counts=counts,
        alt=f"Scatter plot of lyrics with {_range(lengths)} unique words and {label} of {_range(values)}. {link}",
        draw=partial(plots.against_count, lengths, values, "Unique words", heading),
        definition=definition(measure),
    )
    spread = (
        f"The middle half of lyrics run from {_range(trimeans, 0.25)} in trimean, "
        f"and from {_range(values, 0.25)} in {label}."
    )
    yield Plot(
        "distributions",
        f"The spread of the trimean and of {label}",
        key=spread,
        counts=counts,
        alt=f"Two cumulative curves. {spread}",
        draw=partial(plots.both_ecdfs, trimeans, values, heading),
        definition=f"{definition('idf_trimean')} {definition(measure)}",
    )


def _artists(draft: Draft) -> Plot:
    analysis = draft.analysis
    sizes, values = analysis.artists["lyrics"].to_numpy(), analysis.artists["value"].to_numpy()
    link = _link(f"An artist's {analysis.label}", sizes, values, "their number of lyrics")
    return Plot(
        "artists",
        f"Artists' {analysis.label} against catalogue size",
        key=f"{link} {_dots(len(sizes), 'artist')}",
        counts=f"{counted(len(sizes), 'artist')} with ten or more lyrics that nobody else recorded.",
        alt=f"Scatter plot of artists with {_range(sizes)} lyrics and {analysis.label} of {_range(values)}. {link}",
        draw=partial(plots.against_count, sizes, values, "Lyrics", analysis.heading),
        definition=definition(analysis.measure),
    )


def _calibration(draft: Draft, lengths: Floats, trimeans: Floats) -> Iterator[Plot]:
    curves = fetch(draft.analysis.connection, "report/curves", lengths=plots.LENGTHS, percentiles=plots.PERCENTILES)
    scores = {length: _score_at(curves, length) for length in plots.LENGTHS}
    earned = " but ".join(f"{score:.0f} with {length} unique words" for length, score in scores.items())
    example = f"A trimean of {_EXAMPLE_TRIMEAN} earns an LNS of {earned}."
    yield Plot(
        "scaling-distributions",
        "What chance gives at two lengths",
        key=example,
        counts="The calibration's random draws.",
        alt=f"Cumulative curves of the trimeans of random draws, at a short and a long length. {example}",
        draw=partial(plots.scaling_ecdfs, curves, _EXAMPLE_TRIMEAN, scores),
        definition=definition("lns"),
    )
    yield Plot(
        "iso-probability-curves",
        "Curves of equal LNS",
        key="Lyrics on one curve earn the LNS at its end; orange is the median of the random draws.",
        counts=f"{counted(len(lengths), 'distinct lyric')}, of which the highest 0.1% may lie above the figure.",
        alt="Curves over a scatter plot of the lyrics, each giving the trimean that earns one score at every length.",
        draw=partial(plots.iso_probability_curves, lengths, trimeans, curves),
        definition=definition("lns"),
    )


def _score_at(curves: pa.Table, length: int) -> float:
    curve = curves.filter(pc.field("unique_words") == length)
    return float(np.interp(_EXAMPLE_TRIMEAN, curve["idf_trimean"].to_numpy(), curve["percentile"].to_numpy()))


def _link(subject: str, counts: Floats, values: Floats, count_name: str) -> str:
    if (found := pearson(counts, values)) is None:
        return f"These points are too alike to show a link with {count_name}."
    return f"{subject} {moves(found.r, found.p)} with {count_name} (r = {found.r:z.2f})."


def _doubt(draft: Draft) -> str:
    artists = value(draft.analysis.connection, "select count(distinct artist) from scored_songs")
    if not 0 < artists < FEWEST_ARTISTS:
        return ""
    return f" With only {counted(artists, 'artist')}, that need not hold for others."


def _dots(count: int, noun: str) -> str:
    return f"Each dot is one {noun}." if count <= MOST_DOTS else f"Stronger shading means more {noun}s."


def _range(values: Floats, tail: float = 0) -> str:
    return " to ".join(map(number, np.quantile(values, [tail, 1 - tail])))


def _too_few(nouns: str, count: int) -> str:
    return f"It takes {_FEWEST_POINTS} {nouns} to show a pattern, and there {'is' if count == 1 else 'are'} {count}."
