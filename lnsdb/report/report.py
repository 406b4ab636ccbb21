"""One self-contained page on a database, and its figures as files."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lnsdb import defaults
from lnsdb.arguments import as_list
from lnsdb.catalogue import why_no_scores
from lnsdb.compare import analysing
from lnsdb.errors import LnsdbError
from lnsdb.files import staged
from lnsdb.messages import Parameter
from lnsdb.progress import Progress, silent
from lnsdb.store import Store

FIGURE_FORMATS = ("png", "svg", "pdf")
DEFAULT_TITLE = "How unusual are these lyrics?"


@dataclass(frozen=True)
class Report:
    """The files written, and `notes` on what was left out."""

    page: Path
    figures: list[Path]
    notes: list[str]


def report(
    store: Store,
    path: str | os.PathLike[str],
    *,
    measure: str = defaults.MEASURE,
    title: str = DEFAULT_TITLE,
    figures: str | os.PathLike[str] | None = None,
    figure_formats: str | Sequence[str] = defaults.FIGURE_FORMAT,
    progress: Progress = silent,
) -> Report:
    """Write an HTML page of figures and tables that needs no network. It holds no lyric text.

    `figures` names a folder in which to save each figure too, as "png", "svg" or "pdf".
    """
    page_path = Path(path).expanduser()
    folder = None if figures is None else Path(figures).expanduser()
    formats = as_list(figure_formats)
    _check(store, page_path, folder, formats)

    from lnsdb.report.page import Section, figure_files, page
    from lnsdb.report.plots.style import styled
    from lnsdb.report.sections import groups, method, rankings, scores, subjects

    makers = (
        scores.lyrics_and_artists,
        groups.comparisons,
        groups.genres_and_years,
        rankings.rankings,
        subjects.subjects,
    )
    sections: list[Section] = []
    with styled():
        with analysing(store, measure) as analysis:
            if reason := why_no_scores(analysis.connection):
                analysis.notes.append(reason)
            for done, make in enumerate(makers):
                progress("Drawing", done, len(makers) + 1)
                sections += make(analysis)
            funnel = dict(analysis.connection.execute("select stage, count from funnel").fetchall())
            sections.append(method.method(analysis, funnel))
        progress("Drawing", len(makers), len(makers) + 1)
        files = figure_files(sections, folder, formats) if folder else {}
        files[page_path] = page(title, analysis, funnel, sections).encode()
    for target in files:
        _refuse_to_replace(store, target)
    for target, content in files.items():
        with staged(target, overwrite=True) as made:
            made.write_bytes(content)
    return Report(page_path, list(files)[:-1], analysis.notes)


def _check(store: Store, page: Path, folder: Path | None, formats: Sequence[str]) -> None:
    _refuse_to_replace(store, page)
    if page.suffix.lower() not in (".html", ".htm"):
        raise LnsdbError(f"{page}: a report is a web page. End its name with .html, as in report.html.")
    if folder and folder.exists() and not folder.is_dir():
        raise LnsdbError(f"{folder}: this is a file. Give ", Parameter("figures"), " a folder.")
    if unknown := set(formats) - set(FIGURE_FORMATS):
        raise LnsdbError(f"Cannot save figures as {min(unknown)!r}. Choose from {', '.join(FIGURE_FORMATS)}.")


def _refuse_to_replace(store: Store, target: Path) -> None:
    if target.is_dir():
        raise LnsdbError(f"{target}: this is a folder. Name a file, as in report.html.")
    if target.exists() and store.path.exists() and target.samefile(store.path):
        raise LnsdbError(f"{target}: this is the database. Give the report another name.")
