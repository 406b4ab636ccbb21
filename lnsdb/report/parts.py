"""What a report is made of. Their texts are plain: whoever shows them escapes them."""

import base64
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from lnsdb.wording import one_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_FORMATS = ("png", "svg", "pdf")
_LONGEST_TEXT = 1200


@dataclass(frozen=True)
class Plot:
    """A figure, drawn when it is asked for.

    `key` says how to read its marks, `counts` what it rests on and leaves out, and `alt` what it shows, for somebody
    who cannot see it. On its own it also needs its `reading`, and the `definition` of its measure.
    """

    name: str
    title: str
    key: str
    counts: str
    alt: str
    draw: Callable[[], "Figure"]
    definition: str = ""
    reading: str = ""

    @property
    def stem(self) -> str:
        """Its name as any file system takes it."""
        return "-".join(re.findall(r"[^\W_]+", self.name.lower()[-50:]))

    def svg(self) -> str:
        """An <svg> element without the texts around it. It carries `alt`, and takes the style sheet's colours."""
        from lnsdb.report.plots.inline import inline_svg

        return inline_svg(self._drawn[0], one_line(self.alt, _LONGEST_TEXT))

    def file(self, file_format: str) -> bytes:
        """A "png", "svg" or "pdf" that stands alone."""
        from lnsdb.report.plots.caption import add_caption
        from lnsdb.report.plots.style import rendered, styled

        with styled():
            add_caption(figure := self.draw(), *self._caption())
            return rendered(figure, file_format)

    def data_url(self) -> str:
        """What `svg` shows, with the texts that let it stand alone."""
        from lnsdb.report.plots.caption import with_caption
        from lnsdb.report.plots.style import styled

        with styled():
            svg = with_caption(*self._drawn, *self._caption())
        return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"

    @cached_property
    def _drawn(self) -> tuple[str, tuple[float, float]]:
        """The bare figure as SVG, and its size in inches."""
        from lnsdb.report.plots.style import rendered, styled

        with styled():
            figure = self.draw()
            return rendered(figure, "svg").decode(), (figure.get_figwidth(), figure.get_figheight())

    def _caption(self) -> list[str]:
        texts = self.title, self.reading, f"{self.key} {self.counts} {self.definition} Made with lnsdb."
        return [one_line(text, _LONGEST_TEXT) for text in texts]


@dataclass(frozen=True)
class Column:
    """A column with a `number_format` is of numbers, and the others are searched. A phone hides the `minor` ones."""

    heading: str
    cells: Sequence[object]
    number_format: str | None = None
    minor: bool = False

    @property
    def is_number(self) -> bool:
        return self.number_format is not None

    def text(self, row: int) -> str:
        return "" if self.cells[row] is None else format(self.cells[row], self.number_format or "")


@dataclass(frozen=True)
class Table:
    """A ranking: the first column is the rank, and the last its measure. `extent` says what it leaves out."""

    title: str
    extent: str
    columns: Sequence[Column]
    is_whole: bool


@dataclass(frozen=True)
class Facts:
    title: str
    facts: Mapping[str, str]
    introduction: str = ""


@dataclass(frozen=True)
class Section:
    """Its `finding`, if the data bear one, also stands at the head of the page, or its plainer `summary` does."""

    title: str
    parts: Sequence[Plot | Table | Facts]
    finding: str = ""
    introduction: str = ""
    summary: str = ""

    @property
    def headline(self) -> str:
        return self.summary or self.finding
