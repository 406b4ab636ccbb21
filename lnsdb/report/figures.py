"""A verb's result as a figure."""

import inspect
import os
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

from lnsdb.ask import ArtistExplanation, Ranking
from lnsdb.compare import Comparison, Finding, MarkedWords, Trend
from lnsdb.errors import LnsdbError
from lnsdb.files import output_file, staged
from lnsdb.report.parts import FIGURE_FORMATS, Plot
from lnsdb.store import Rows, Store

_Result = TypeVar("_Result")

_ON_FIGURES = "`figure` names a .png, .svg or .pdf file to draw the result in. It replaces one only with `overwrite`."


def plot_of(result: object, *, swap_colours: bool = False) -> Plot:
    """The figure of what `trend`, `compare`, `words` or `top` returned, or `explain` for an artist.

    `swap_colours` lets each group keep its colour beside a figure of `words` that had the two the other way round.
    """
    from lnsdb.report.plots import artist, comparison, ranking, trend, words

    match result:
        case Rows() if not len(result):
            raise LnsdbError("There are no rows to draw. ", result.reading or next(iter(result.notes), ""))
        case Finding(basis=Trend() as basis):
            return trend.trend_plot(basis)
        case Finding(basis=Comparison() as basis):
            return comparison.comparison_plot(basis)
        case MarkedWords():
            return words.words_plot(result, swap_colours=swap_colours)
        case Ranking():
            return ranking.ranking_plot(result)
        case ArtistExplanation():
            return artist.artist_plot(result)
    raise LnsdbError("Only a trend, a comparison, marked words, a ranking or an artist's explanation has a figure.")


def with_figure(verb: Callable[..., _Result]) -> Callable[..., _Result]:
    """The verb with the options `figure` and `overwrite`, which it cannot have itself from a lower layer."""

    @wraps(verb)
    def drawing(
        store: Store,
        *arguments: Any,
        figure: str | os.PathLike[str] | None = None,
        overwrite: bool = False,
        **options: Any,
    ) -> _Result:
        if figure is None:
            return verb(store, *arguments, **options)
        target = output_file(figure, [f".{each}" for each in FIGURE_FORMATS], store.path, overwrite=overwrite)
        result: Any = verb(store, *arguments, **options)
        return replace(result, notes=[*result.notes, *_save(plot_of(result), target, overwrite)])

    own = inspect.signature(drawing, follow_wrapped=False).parameters
    parameters = [*inspect.signature(verb).parameters.values(), own["figure"], own["overwrite"]]
    signature = inspect.signature(verb).replace(parameters=sorted(parameters, key=lambda each: each.kind))
    drawing.__signature__ = signature  # type: ignore[attr-defined]
    drawing.__doc__ = f"{inspect.getdoc(verb)}\n\n{_ON_FIGURES}"
    return drawing


def _save(plot: Plot, target: Path, overwrite: bool) -> list[str]:
    """Write the file, and give the notes on it."""
    from lnsdb.report.plots.style import letters_without_a_font

    file_format = target.suffix.lower().removeprefix(".")
    with staged(target, overwrite=overwrite) as made:
        made.write_bytes(plot.file(file_format))
    if file_format != "svg" and (letters := letters_without_a_font(plot.title + plot.reading + plot.alt)):
        return [f"No font here has {letters[:10]}, so the figure shows boxes. An .svg leaves fonts to its viewer."]
    return []
