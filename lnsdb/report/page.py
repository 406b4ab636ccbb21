"""The report as one HTML page, and its figures as files. data/report/page.html lays it out and escapes it."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from lnsdb.compare import Analysis
from lnsdb.report.plots.style import rendered
from lnsdb.resources import DATA, render
from lnsdb.wording import one_line


@dataclass(frozen=True)
class Plot:
    """`name` is that of its file, and `reading` says in a line what it shows."""

    name: str
    title: str
    reading: str
    figure: Figure

    def data_url(self) -> str:
        return f"data:image/svg+xml;base64,{base64.b64encode(rendered(self.figure, 'svg')).decode()}"


@dataclass(frozen=True)
class Column:
    """A column with a `number_format` is of numbers. A phone leaves out those that are `minor`."""

    heading: str
    cells: Sequence[object]
    number_format: str | None = None
    minor: bool = False

    def text(self, row: int) -> str:
        return "" if self.cells[row] is None else format(self.cells[row], self.number_format or "")


@dataclass(frozen=True)
class Table:
    """It can be searched and sorted. Its rows come in falling order of the last column."""

    title: str
    reading: str
    columns: Sequence[Column]


@dataclass(frozen=True)
class Facts:
    title: str
    facts: Mapping[str, str]


@dataclass(frozen=True)
class Section:
    title: str
    introduction: str
    parts: Sequence[Plot | Table | Facts]


def page(title: str, analysis: Analysis, funnel: Mapping[str, int], sections: Sequence[Section]) -> str:
    style, script = ((DATA / "report" / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    content = {"title": title, "analysis": analysis, "funnel": funnel, "sections": sections}
    return render("report/page.html", **content, style=style, script=script, sha256=_sha256, line=_line)


def figure_files(sections: Sequence[Section], folder: Path, formats: Sequence[str]) -> dict[Path, bytes]:
    """Numbered in the page's order, which also tells apart charts whose names differ only in punctuation."""
    plots = [part for section in sections for part in section.parts if isinstance(part, Plot)]
    files: dict[Path, bytes] = {}
    for at, plot in enumerate(plots, 1):
        stem = "-".join(re.findall(r"[^\W_]+", plot.name.lower()[-50:]))
        files |= {folder / f"{at:02}-{stem}.{kind}": rendered(plot.figure, kind) for kind in formats}
    return files


def _line(text: str, longest: int = 600, *, is_sentence: bool = False) -> str:
    """In a sentence, no line breaks inside "p < .05"."""
    text = one_line(text, longest)
    return re.sub(r"(?<=\b[pr]) ([<=]) ", "\u00a0\\1\u00a0", text) if is_sentence else text


def _sha256(source: str) -> str:
    """As a content security policy names a style or a script."""
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
