"""lnsdb report"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import DEFAULT_DB, Db, Measure
from lnsdb.cli.output import note
from lnsdb.cli.progress_bar import progress_bar
from lnsdb.errors import LnsdbError
from lnsdb.wording import counted

commands = typer.Typer()


@commands.command()
def report(
    file: Annotated[Path, typer.Argument(metavar="FILE.html", help="The page to write.")],
    db: Db = DEFAULT_DB,
    measure: Measure = defaults.MEASURE,
    title: Annotated[str | None, typer.Option("--title", metavar="TEXT", help="The page's heading.")] = None,
    figures: Annotated[Path | None, typer.Option(metavar="DIR", help="Also save each figure here.")] = None,
    figure_format: Annotated[
        list[Literal["png", "svg", "pdf"]] | None,
        typer.Option(case_sensitive=False, help=f"May be repeated.  [default: {defaults.FIGURE_FORMAT}]"),
    ] = None,
) -> None:
    """Write one web page of figures and tables. It needs no network.

    \b
    lnsdb report report.html --figures figures/ --figure-format pdf
    """
    from lnsdb.report import DEFAULT_TITLE

    if figure_format and figures is None:
        raise LnsdbError("--figure-format needs a folder to save the figures in. Add --figures DIR.")
    with progress_bar() as progress:
        written = connect(db).report(
            file,
            measure=measure,
            title=title or DEFAULT_TITLE,
            figures=figures,
            figure_formats=figure_format or defaults.FIGURE_FORMAT,
            progress=progress,
        )
    note(*written.notes)
    note(f"Wrote {file}" + (f" and {counted(len(written.figures), 'figure')} in {figures}." if figures else "."))
