"""What a figure needs to stand alone: a title and a reading above it, and its key and counts below."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from lnsdb.report.plots.style import INK, MUTED

# In inches.
_WIDTH, _MARGIN, _GAP = 7.0, 0.25, 0.1
_LINE_SPACING = 1.3


def add_caption(figure: Figure, title: str, reading: str, footnote: str) -> None:
    """Widen the figure, and make it taller by its texts."""
    heading = _Paragraph(title, INK, size=14, weight="bold")
    subheading = _Paragraph(reading, INK, size=10.5)
    foot = _Paragraph(footnote, MUTED, size=8.5)
    plot_height = 1.1 * figure.get_figheight()
    plot_bottom = _MARGIN + foot.height
    height = plot_bottom + plot_height + subheading.height + heading.height + _MARGIN
    figure.set_size_inches(_WIDTH, height)
    side = (_MARGIN - 0.05) / _WIDTH
    figure.set_layout_engine("constrained", rect=(side, plot_bottom / height, 1 - 2 * side, plot_height / height))
    heading.write(figure, height - _MARGIN)
    subheading.write(figure, height - _MARGIN - heading.height)
    foot.write(figure, plot_bottom - _GAP)


class _Paragraph:
    """Text wrapped by its measured width, since a name's letters may be of any width."""

    def __init__(self, text: str, colour: str, **font: Any) -> None:
        self.colour, self.font = colour, FontProperties(**font)
        self.line_height = self.font.get_size_in_points() * _LINE_SPACING / 72
        self.lines: list[str] = []
        space, room = self._width("x x") - self._width("xx"), 0.0
        for word in filter(None, text.split(" ")):
            if (width := self._width(word)) + space <= room:
                self.lines[-1] += f" {word}"
                room -= width + space
            else:
                self.lines.append(word)
                # Some is kept spare for a viewer whose font is wider.
                room = 0.96 * (_WIDTH - 2 * _MARGIN) - width
        self.height = len(self.lines) * self.line_height + _GAP

    def write(self, figure: Figure, top: float) -> None:
        for at, line in enumerate(self.lines):
            baseline = (top - (at + 0.8) * self.line_height) / figure.get_figheight()
            figure.text(_MARGIN / _WIDTH, baseline, line, color=self.colour, fontproperties=self.font)

    def _width(self, text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, self.font, ismath=False)[0] / 72
