"""lnsdb subjects evaluate|train|tag, lnsdb load subjects, lnsdb load interpretations"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from lnsdb import connect, defaults
from lnsdb.cli.options import (
    DEFAULT_DB,
    Db,
    Format,
    OutputFormat,
    ReadingATable,
    Seed,
    Texts,
    read_options,
    repeatable,
    whole_number,
    with_options,
)
from lnsdb.cli.output import note, print_rows
from lnsdb.cli.progress_bar import progress_bar

if TYPE_CHECKING:
    from lnsdb.tagging import Attached

commands = typer.Typer()
load_commands = typer.Typer()
group = typer.Typer(help="Say what songs are about.", no_args_is_help=True)
commands.add_typer(group, name="subjects")


_METHODS = f"best needs the embed extra.  [default: {defaults.SUBJECT_METHOD}; with --model, best]"

Replace = Annotated[bool, typer.Option("--replace", help="Drop all that earlier loads of this kind added.")]
Descriptions = Annotated[Path | None, typer.Option(metavar="FILE", help="A table of subject and description.")]
Model = Annotated[
    Texts, repeatable("The encoder of the method best, on huggingface.co or in a folder.", metavar="NAME[@REV]|DIR")
]


@dataclass
class Learning:
    """What evaluate and train share."""

    subjects: Annotated[Texts, repeatable("Use only this subject.", "--subject")] = None
    merge: Annotated[Texts, repeatable("Treat these subjects as one.", metavar="NAME+NAME")] = None
    descriptions: Descriptions = None
    model: Model = None
    titles: Annotated[
        bool | None, typer.Option("--titles/--no-titles", help="Use titles.  [default: paper does not]")
    ] = None
    keep_names: Annotated[
        bool | None,
        typer.Option(
            "--keep-names/--drop-names", help="People's and artists' names as terms.  [default: paper drops them]"
        ),
    ] = None
    ngrams: Annotated[
        int | None, typer.Option(min=1, max=3, metavar="N", help="Terms of up to N words.  [default: 1; best: 2]")
    ] = None
    interpretations: Annotated[int, whole_number("Use a song's N top-rated interpretations.", least=1)] = (
        defaults.INTERPRETATIONS
    )
    min_songs: Annotated[int, whole_number("Leave out subjects with fewer songs.", least=2)] = defaults.MIN_SONGS
    balance: Annotated[int | None, whole_number("Draw N songs of each subject; the paper drew 100.", least=2)] = None
    seed: Seed = defaults.SEED


@load_commands.command()
@with_options(ReadingATable)
def subjects(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Subjects, with songs' ids or artists and titles.")],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    separator: Annotated[
        str | None,
        typer.Option(metavar="MARK", help="What parts several subjects in a cell.  [default: ; or |]"),
    ] = None,
    replace: Replace = False,
    **reading: Any,
) -> None:
    """Label songs with one or several subjects.

    The rows that match no song are listed.

    \b
    lnsdb load subjects labels.csv
    """
    loaded = connect(db).load_subjects(file, separator=separator, replace=replace, **read_options(reading))
    _report(loaded, "labels", output_format)


@load_commands.command()
@with_options(ReadingATable)
def interpretations(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Texts and ratings, with songs' ids or artists and titles.")
    ],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    replace: Replace = False,
    **reading: Any,
) -> None:
    """Add what listeners say songs mean.

    The rows that match no song are listed.

    \b
    lnsdb load interpretations comments.csv --column rating=thumbs
    """
    loaded = connect(db).load_interpretations(file, replace=replace, **read_options(reading))
    _report(loaded, "interpretations", output_format)


def _report(loaded: "Attached", what: str, output_format: Format) -> None:
    if loaded.added:
        note(f"Added {loaded.added:,} {what} to {loaded.songs:,} songs as load {loaded.load_id}.")
    else:
        note(f"Added no new {what}.")
    note(*loaded.notes)
    if len(loaded.unmatched):
        note(f"Rows that match no song: {len(loaded.unmatched):,}.")
    if len(loaded.unmatched) or output_format != "table":
        print_rows(loaded.unmatched, output_format)


@group.command()
@with_options(Learning)
def evaluate(
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    method: Annotated[
        Literal["fast", "best", "paper", "described"] | None,
        typer.Option(case_sensitive=False, help=f"described learns nothing from the labels. {_METHODS}"),
    ] = None,
    classifier: Annotated[Texts, repeatable("Of the paper's: linear_svm, rbf_svm, naive_bayes, knn.")] = None,
    source: Annotated[Texts, repeatable("lyrics, interpretations, concatenation or late_fusion.")] = None,
    sweep_interpretations: Annotated[
        bool, typer.Option("--sweep-interpretations", help="Also try caps from 1 to 50 interpretations.")
    ] = False,
    folds: Annotated[int, whole_number("Folds to validate on.", least=2)] = defaults.FOLDS,
    group_by_artist: Annotated[
        bool, typer.Option("--group-by-artist", help="Keep each artist's songs in one fold.")
    ] = False,
    repeats: Annotated[int, whole_number("Average over N seeds.", least=1)] = defaults.REPEATS,
    **learning: Any,
) -> None:
    """Cross-validate a method on the labelled songs.

    Predictions, confusions, tests, top terms and sweeps are stored in the subject_* tables.

    \b
    lnsdb subjects evaluate --method paper --repeats 3
    """
    with progress_bar() as progress:
        rows = connect(db).evaluate_subjects(
            method=method,
            classifiers=classifier,
            sources=source,
            sweep_interpretations=sweep_interpretations,
            folds=folds,
            group_by_artist=group_by_artist,
            repeats=repeats,
            progress=progress,
            **learning,
        )
    print_rows(rows, output_format)


@group.command()
@with_options(Learning)
def train(
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    method: Annotated[
        Literal["fast", "best", "paper"] | None, typer.Option(case_sensitive=False, help=_METHODS)
    ] = None,
    **learning: Any,
) -> None:
    """Learn the labelled subjects, for `subjects tag` to apply.

    The unlabelled songs teach the model how often a song has none of the subjects.

    \b
    lnsdb subjects train && lnsdb subjects tag
    """
    with progress_bar() as progress:
        rows = connect(db).train_subjects(method=method, progress=progress, **learning)
    print_rows(rows, output_format)


@group.command()
def tag(
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = "table",
    where: Annotated[
        str | None, typer.Option(metavar="SQL", help="Tag only the songs that meet this condition.")
    ] = None,
    subject: Annotated[Texts, repeatable("Add a subject of your own.", metavar="NAME[=DESCRIPTION]")] = None,
    descriptions: Descriptions = None,
    forget: Annotated[Texts, repeatable("Drop a subject of your own.", metavar="NAME")] = None,
    described: Annotated[bool, typer.Option("--described", help="Go back to the default subjects alone.")] = False,
    model: Model = None,
    min_score: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, metavar="P", help=f"Give no subject that is less likely.  [default: {defaults.MIN_SCORE}]"
        ),
    ] = None,
    top: Annotated[
        int | None,
        whole_number(f"The most subjects a song gets, and of your own.  [default: {defaults.MOST_SUBJECTS}]", least=1),
    ] = None,
) -> None:
    """Tag songs with their subjects, in song_subjects.

    The subjects are the default ones or a trained model's, and any that you describe.
    Run again, it goes on where it stopped and tags only what is new.

    \b
    lnsdb subjects tag
    lnsdb subjects tag --subject "cars=Driving fast down the highway" --subject winter
    """
    from lnsdb.tagging import read_descriptions

    own = read_descriptions(descriptions) if descriptions else {}
    for name, _, text in (each.partition("=") for each in subject or ()):
        own.setdefault(name, []).append(text)
    with progress_bar() as progress:
        rows = connect(db).tag_subjects(
            where=where,
            descriptions=own or None,
            forget=forget,
            described=described,
            model=model,
            min_score=min_score,
            top=top,
            progress=progress,
        )
    if output_format == "table":
        rows = replace(rows, table=rows.table.set_column(0, "subject", rows.table["subject"].fill_null("(none)")))
    print_rows(rows, output_format)
