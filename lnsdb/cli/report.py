"""lnsdb report"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from lnsdb.cli.compare import Measure
from lnsdb.cli.options import DEFAULT_DB, Db, store_at
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar
from lnsdb.errors import LnsdbError

commands = typer.Typer()


class FigureFormat(StrEnum):
    png = "png"
    svg = "svg"
    pdf = "pdf"


@commands.command()
def report(
    file: Annotated[Path, typer.Argument(metavar="FILE.html", help="The page to write.")],
    db: Db = DEFAULT_DB,
    measure: Measure = "lns",
    title: Annotated[str | None, typer.Option("--title", metavar="TEXT", help="The page's heading.")] = None,
    figures: Annotated[Path | None, typer.Option(metavar="DIR", help="Also save each figure here.")] = None,
    figure_format: Annotated[
        list[FigureFormat] | None, typer.Option(case_sensitive=False, help="May be repeated.  [default: png]")
    ] = None,
) -> None:
    """Write one web page of figures and tables. It needs no network.

    \b
    lnsdb report report.html --figures figures/ --figure-format pdf
    """
    from lnsdb.report import DEFAULT_TITLE, report
    from lnsdb.wording import counted

    if figure_format and figures is None:
        raise LnsdbError("--figure-format needs a folder to save the figures in. Add --figures DIR.")
    with progress_bar() as progress:
        written = report(
            store_at(db),
            file,
            measure=measure,
            title=title or DEFAULT_TITLE,
            figures=figures,
            figure_formats=[each.value for each in figure_format or [FigureFormat.png]],
            progress=progress,
        )
    for line in written.notes:
        note(line)
    note(f"Wrote {file}" + (f" and {counted(len(written.figures), 'figure')} in {figures}." if figures else "."))
