"""The report as one HTML page, and its figures as files. Every string that reaches the page is escaped here."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

from matplotlib.figure import Figure

from lnsdb.report.plots.style import rendered
from lnsdb.resources import DATA
from lnsdb.wording import one_line

_LONGEST_CELL = 120
_LONGEST_SENTENCE = 600


@dataclass(frozen=True)
class Plot:
    """`name` is that of its file, and `reading` says in a line what it shows."""

    name: str
    title: str
    reading: str
    figure: Figure


@dataclass(frozen=True)
class Column:
    """A column with a `number_format` is of numbers. A phone leaves out those that are `minor`."""

    heading: str
    cells: Sequence[object]
    number_format: str | None = None
    minor: bool = False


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


def page(title: str, lede: str, totals: Mapping[str, str], sections: Sequence[Section]) -> str:
    template, style, script = (
        (DATA / "report" / f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    links = (f'<a href="#section-{at}">{_text(section.title, 30)}</a>' for at, section in enumerate(sections, 1))
    return Template(template).substitute(
        title=_text(title),
        lede=_text(lede),
        totals=_definitions(totals),
        links="\n".join(links),
        sections="\n".join(_section(at, section) for at, section in enumerate(sections, 1)),
        style=style,
        script=script,
        style_hash=_base64(hashlib.sha256(style.encode()).digest()),
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


def figure_files(sections: Sequence[Section], folder: Path, formats: Sequence[str]) -> dict[Path, bytes]:
    """Numbered in the page's order, which also tells apart charts whose names differ only in punctuation."""
    plots = [part for section in sections for part in section.parts if isinstance(part, Plot)]
    files: dict[Path, bytes] = {}
    for at, plot in enumerate(plots, 1):
        stem = "-".join(re.findall(r"[^\W_]+", plot.name.lower()[-50:]))
        files |= {folder / f"{at:02}-{stem}.{kind}": rendered(plot.figure, kind) for kind in formats}
    return files


def _section(at: int, section: Section) -> str:
    parts = (
        _plot(part) if isinstance(part, Plot) else _table(part) if isinstance(part, Table) else _facts(part)
        for part in section.parts
    )
    return (
        f'<section id="section-{at}">\n<h2>{_text(section.title, _LONGEST_CELL)}</h2>\n'
        f'<p>{_sentence(section.introduction)}</p>\n<div class="cards">\n{"".join(parts)}</div>\n</section>'
    )


def _plot(plot: Plot) -> str:
    width, height = (round(100 * inches) for inches in plot.figure.get_size_inches())
    return (
        f'<figure class="card">\n'
        f"<figcaption><h3>{_text(plot.title)}</h3><p>{_sentence(plot.reading)}</p></figcaption>\n"
        f'<img data-name="{escape(plot.name)}" alt="{_text(plot.title)}" width="{width}" height="{height}" '
        f'src="data:image/svg+xml;base64,{_base64(rendered(plot.figure, "svg"))}">\n</figure>\n'
    )


def _table(table: Table) -> str:
    headings = "".join(f"<th{_kind(column)}><button>{_text(column.heading)}</button></th>" for column in table.columns)
    cells = ([_cell(column, value) for value in column.cells] for column in table.columns)
    rows = "".join(f"<tr>{''.join(row)}</tr>\n" for row in zip(*cells, strict=True))
    return (
        f'<div class="card ranking">\n<h3>{_text(table.title)}</h3><p>{_text(table.reading)}</p>\n'
        f'<input type="search" placeholder="Search" aria-label="Search: {_text(table.title)}" hidden>\n'
        f"<table>\n<thead><tr>{headings}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table>\n"
        "<footer hidden><output></output><button>Show more</button></footer>\n</div>\n"
    )


def _cell(column: Column, value: object) -> str:
    text = "" if value is None else format(value, column.number_format or "")
    return f"<td{_kind(column)}>{_text(text, _LONGEST_CELL)}</td>"


def _kind(column: Column) -> str:
    classes = ["number"] * (column.number_format is not None) + ["minor"] * column.minor
    return f' class="{" ".join(classes)}"' if classes else ""


def _facts(facts: Facts) -> str:
    return f'<div class="card facts">\n<h3>{_text(facts.title)}</h3>\n<dl>{_definitions(facts.facts)}</dl>\n</div>\n'


def _definitions(facts: Mapping[str, str]) -> str:
    return "\n".join(f"<div><dt>{_text(term)}</dt><dd>{_text(fact)}</dd></div>" for term, fact in facts.items())


def _sentence(text: str) -> str:
    """No line breaks inside "p < .05"."""
    return re.sub(r"(?<=\b[pr]) (&lt;|=) ", "\u00a0\\1\u00a0", _text(text))


def _text(text: str, longest: int = _LONGEST_SENTENCE) -> str:
    return escape(one_line(text, longest))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
