"""One self-contained page on a database, and its figures as files."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lnsdb import defaults
from lnsdb.arguments import as_list
from lnsdb.catalogue import why_no_scores
from lnsdb.compare import Comparison, analysing
from lnsdb.errors import LnsdbError
from lnsdb.files import require_writable, staged
from lnsdb.messages import Parameter
from lnsdb.progress import Progress, silent
from lnsdb.report.parts import FIGURE_FORMATS, Plot, Section
from lnsdb.report.sections.draft import Draft
from lnsdb.report.terms import definition
from lnsdb.store import Store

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
    """Write an HTML page of findings, figures and tables that needs no network. It holds no lyric text.

    `figures` names a folder in which to save each figure too, as "png", "svg" or "pdf".
    """
    page_path = Path(path).expanduser()
    folder = None if figures is None else Path(figures).expanduser()
    formats = as_list(figure_formats)
    _check(store, page_path, folder, formats)

    from lnsdb.report.page import page
    from lnsdb.report.sections import comparisons, evaluations, method

    progress("Reading", 0, 2)
    with analysing(store, measure) as analysis:
        if reason := why_no_scores(analysis.connection):
            analysis.notes.append(reason)
        draft = Draft(store, analysis)
        compared = comparisons.run_comparisons(draft)
        funnel = dict(analysis.connection.execute("select stage, count from funnel").fetchall())
        sections = _findings(draft, compared)
        sections += [method.method(draft, funnel), *comparisons.paper_tests(compared), *evaluations.evaluations(draft)]
    progress("Drawing", 1, 2)
    files = _figure_files(sections, folder, formats) if folder else {}
    files[page_path] = page(title, definition(analysis.measure), funnel, sections).encode()
    for target in files:
        require_writable(target, store.path)
    for target, content in files.items():
        with staged(target, overwrite=True) as made:
            made.write_bytes(content)
    return Report(page_path, list(files)[:-1], analysis.notes)


def findings(store: Store, *, measure: str = defaults.MEASURE) -> list[Section]:
    """The sections that a report leads with. Their figures are drawn when asked for, and need no connection."""
    from lnsdb.report.sections.comparisons import run_comparisons

    with analysing(store, measure) as analysis:
        draft = Draft(store, analysis)
        return _findings(draft, run_comparisons(draft))


def _findings(draft: Draft, compared: Sequence[Comparison]) -> list[Section]:
    from lnsdb.report.sections import comparisons, rankings, subjects, years

    if not len(draft.analysis.song_values):
        return []
    groups = [*map(comparisons.comparison_section, compared), *years.years(draft)]
    if draft.analysis.is_share:  # A song is on a subject or is not, so there is nothing to rank by.
        return [*groups, *subjects.subjects(draft)]
    return [
        *rankings.artists(draft),
        *rankings.vocabularies(draft),
        *rankings.genres(draft),
        *groups,
        *subjects.subjects(draft),
        *rankings.songs(draft),
    ]


def _figure_files(sections: Sequence[Section], folder: Path, formats: Sequence[str]) -> dict[Path, bytes]:
    """Numbered in the page's order, which also tells apart charts whose names differ only in punctuation."""
    plots = [part for section in sections for part in section.parts if isinstance(part, Plot)]
    return {
        folder / f"{at:02}-{plot.stem}.{kind}": plot.file(kind) for at, plot in enumerate(plots, 1) for kind in formats
    }


def _check(store: Store, page: Path, folder: Path | None, formats: Sequence[str]) -> None:
    require_writable(page, store.path)
    if page.suffix.lower() not in (".html", ".htm"):
        raise LnsdbError(f"{page}: a report is a web page. End its name with .html, as in report.html.")
    if folder and folder.exists() and not folder.is_dir():
        raise LnsdbError(f"{folder}: this is a file. Give ", Parameter("figures"), " a folder.")
    if unknown := set(formats) - set(FIGURE_FORMATS):
        raise LnsdbError(f"Cannot save figures as {min(unknown)!r}. Choose from {', '.join(FIGURE_FORMATS)}.")
