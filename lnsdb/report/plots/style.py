"""The look that all figures share. They are small and their type is large, so that they read on a phone."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lnsdb.resources import DATA

_STYLE: Any = matplotlib.rc_params_from_file(DATA / "report" / "figures.mplstyle", use_default_template=False)
INK, MUTED, FAINT = _STYLE["text.color"], _STYLE["axes.labelcolor"], _STYLE["axes.edgecolor"]
BLUE, ORANGE = "#235fa4", "#d4531c"

_WIDTH, _HEIGHT = 4.4, 3.2
# Tried in turn for each letter, so that names in other scripts show wherever a font has them.
_FONTS = ("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei")
_NO_DATE: dict[str, dict[str, Any]] = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
# Matplotlib has one set of settings a process, so one thread draws at a time.
_DRAWING = threading.RLock()
_IGNORE_MISSING_GLYPHS = ("ignore", re.compile("Glyph .* missing from"), UserWarning, None, 0)


@contextmanager
def styled() -> Iterator[None]:
    """Draw and render figures inside this. The user's own Matplotlib settings do not apply."""
    installed = set(font_manager.get_font_names())
    fonts = [*(font for font in _FONTS if font in installed), "sans-serif"]
    with _DRAWING, matplotlib.style.context(["default", _STYLE, {"font.family": fonts}]):
        # catch_warnings would undo other threads' filters, and theirs could bring this one back.
        filters: Any = warnings.filters
        filters.insert(0, _IGNORE_MISSING_GLYPHS)
        try:
            yield
        finally:
            filters[:] = [each for each in filters if each is not _IGNORE_MISSING_GLYPHS]


def new_figure(height: float = _HEIGHT) -> Figure:
    return Figure(figsize=(_WIDTH, height), layout="constrained")


def new_axes(x_label: str, y_label: str, height: float = _HEIGHT) -> tuple[Figure, Axes]:
    figure = new_figure(height)
    return figure, figure.add_subplot(xlabel=x_label, ylabel=y_label)


def rendered(figure: Figure, file_format: str) -> bytes:
    """The figure as "png", "svg" or "pdf". The same figure gives the same bytes."""
    file = io.BytesIO()
    figure.savefig(file, format=file_format, metadata=_NO_DATE.get(file_format))
    return file.getvalue()
