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

from lnsdb.report.assets import style_sheet
from lnsdb.resources import DATA

# The style sheet's colours in its light theme, by the names of their variables.
COLOURS = dict(re.findall(r"--([\w-]+): (#\w{6});", style_sheet().partition("}")[0]))
INK, MUTED, FAINT, CARD = (COLOURS[name] for name in ("ink", "muted", "faint", "card"))
BLUE, ORANGE = COLOURS["blue"], COLOURS["orange"]

_STYLE: Any = {
    **matplotlib.rc_params_from_file(DATA / "report" / "figures.mplstyle", use_default_template=False),
    **dict.fromkeys(["axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"], MUTED),
    **dict.fromkeys(["axes.edgecolor", "xtick.color"], FAINT),
    **dict.fromkeys(["figure.facecolor", "axes.facecolor"], CARD),
    "text.color": INK,
    "grid.color": COLOURS["rule"],
}
_WIDTH, _HEIGHT = 4.4, 3.2
# Tried in turn for each letter, so that names in other scripts show wherever a font has them.
_FONTS = (
    *("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans CJK JP", "Noto Sans Devanagari", "Noto Sans Thai"),
    *("Droid Sans Fallback", "Arial Unicode MS", "Hiragino Sans", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI"),
)
_NO_DATE: dict[str, dict[str, Any]] = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
# Matplotlib has one set of settings a process, so one thread draws at a time.
_DRAWING = threading.RLock()
_IGNORE_MISSING_GLYPHS = ("ignore", re.compile("Glyph .* missing from|Matplotlib currently"), UserWarning, None, 0)


@contextmanager
def styled() -> Iterator[None]:
    """Draw and render figures inside this. The user's own Matplotlib settings do not apply."""
    with _DRAWING, matplotlib.style.context(["default", _STYLE, {"font.family": [*_fonts(), "sans-serif"]}]):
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


def letters_without_a_font(text: str) -> str:
    fonts = [font_manager.get_font(font_manager.findfont(name)) for name in _fonts()]
    letters = sorted(set(text) - {"\n"})
    return "".join(letter for letter in letters if not any(font.get_char_index(ord(letter)) for font in fonts))


def _fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [font for font in _FONTS if font in installed]
