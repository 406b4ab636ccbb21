"""What a figure needs to stand alone: a title and a reading above it, and its key and counts below."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from lnsdb.report.plots.style import CARD, INK, MUTED

# In inches.
_WIDTH, _MARGIN, _GAP = 7.0, 0.25, 0.1
# Some is kept spare for a viewer whose font is wider.
_LINE_WIDTH = 0.96 * (_WIDTH - 2 * _MARGIN)
_LINE_SPACING = 1.3
_SVG_UNITS = 96
_ENLARGED = 1.25


def add_caption(figure: Figure, title: str, reading: str, footnote: str) -> None:
    """Widen the figure, and make it taller by its texts."""
    heading, subheading, foot = _paragraphs(title, reading, footnote)
    plot_height = 1.1 * figure.get_figheight()
    plot_bottom = _MARGIN + foot.height
    height = plot_bottom + plot_height + subheading.height + heading.height + _MARGIN
    figure.set_size_inches(_WIDTH, height)
    side = (_MARGIN - 0.05) / _WIDTH
    figure.set_layout_engine("constrained", rect=(side, plot_bottom / height, 1 - 2 * side, plot_height / height))
    heading.write(figure, height - _MARGIN)
    subheading.write(figure, height - _MARGIN - heading.height)
    foot.write(figure, plot_bottom - _GAP)


def with_caption(svg: str, size: tuple[float, float], title: str, reading: str, footnote: str) -> str:
    """The texts set round an SVG of this size, which saves a page drawing each of its figures a second time."""
    heading, subheading, foot = _paragraphs(title, reading, footnote)
    plot_top = _MARGIN + heading.height + subheading.height
    foot_top = plot_top + _ENLARGED * size[1] + _GAP
    width, height, left, top = (
        round(_SVG_UNITS * inches)
        for inches in (_WIDTH, foot_top + foot.height + _MARGIN, (_WIDTH - _ENLARGED * size[0]) / 2, plot_top)
    )
    box = f'width="{width}" height="{height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {box} viewBox="0 0 {width} {height}">',
            f'<rect {box} fill="{CARD}"/>',
            *heading.elements(_MARGIN),
            *subheading.elements(_MARGIN + heading.height),
            f'<g transform="translate({left} {top}) scale({_ENLARGED})">{svg[svg.index("<svg") :]}</g>',
            *foot.elements(foot_top),
            "</svg>",
        ]
    )


def _paragraphs(title: str, reading: str, footnote: str) -> tuple["_Paragraph", ...]:
    return (
        _Paragraph(title, INK, size=14, weight="bold"),
        _Paragraph(reading, INK, size=10.5),
        _Paragraph(footnote, MUTED, size=8.5),
    )


class _Paragraph:
    """Text wrapped by its measured width, since a name's letters may be of any width."""

    def __init__(self, text: str, colour: str, **font: Any) -> None:
        self.colour, self.font = colour, FontProperties(**font)
        self.line_height = self.font.get_size_in_points() * _LINE_SPACING / 72
        self.lines: list[str] = []
        space, room = self._width("x x") - self._width("xx"), 0.0
        for word, width in self._measured(filter(None, text.split(" "))):
            if width + space <= room:
                self.lines[-1] += f" {word}"
                room -= width + space
            else:
                self.lines.append(word)
                room = _LINE_WIDTH - width
        self.height = len(self.lines) * self.line_height + _GAP

    def write(self, figure: Figure, top: float) -> None:
        for at, line in enumerate(self.lines):
            baseline = (top - (at + 0.8) * self.line_height) / figure.get_figheight()
            figure.text(_MARGIN / _WIDTH, baseline, line, color=self.colour, fontproperties=self.font)

    def elements(self, top: float) -> Iterator[str]:
        """Its lines in SVG, where `top` is measured downward."""
        font = f"font: {self.font.get_weight()} {self.font.get_size_in_points()}pt Arial, sans-serif"
        for at, line in enumerate(self.lines):
            x, y = _SVG_UNITS * _MARGIN, _SVG_UNITS * (top + (at + 0.8) * self.line_height)
            yield f'<text x="{x:.0f}" y="{y:.0f}" fill="{self.colour}" style="{font}">{escape(line)}</text>'

    def _measured(self, words: Iterable[str]) -> Iterator[tuple[str, float]]:
        """Each word with its width. One that is wider than a line comes in pieces."""
        for word in words:
            if (width := self._width(word)) <= _LINE_WIDTH:
                yield word, width
            else:
                yield from self._measured([word[: len(word) // 2], word[len(word) // 2 :]])

    def _width(self, text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, self.font, ismath=False)[0] / 72
