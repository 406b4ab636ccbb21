"""lnsdb subjects evaluate|train|tag, lnsdb load subjects, lnsdb load interpretations"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lnsdb.cli.options import DEFAULT_DB, Columns, Db, Format, OutputFormat, Seed, Table, column_roles, store_at
from lnsdb.cli.output import note, print_rows
from lnsdb.cli.progress_bar import progress_bar

if TYPE_CHECKING:
    from lnsdb.subjects import Attached

commands = typer.Typer()
load_commands = typer.Typer()
group = typer.Typer(help="Say what songs are about.", no_args_is_help=True)
commands.add_typer(group, name="subjects")


class Evaluated(StrEnum):
    best = "best"
    paper = "paper"
    described = "described"


class Trained(StrEnum):
    best = "best"
    paper = "paper"


Replace = Annotated[bool, typer.Option("--replace", help="Drop all that earlier loads of this kind added.")]
Subjects = Annotated[
    list[str] | None,
    typer.Option("--subject", metavar="NAME", help="Use only this subject. May be repeated."),
]
Descriptions = Annotated[Path | None, typer.Option(metavar="FILE", help="A table of subject and description.")]
Model = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME|DIR",
        help="An encoder on huggingface.co or in a folder, in place of the default two. May be repeated.",
    ),
]
Titles = Annotated[bool | None, typer.Option("--titles/--no-titles", help="Use titles.  [default: paper does not]")]
KeepNames = Annotated[
    bool | None,
    typer.Option(
        "--keep-names/--drop-names", help="People's and artists' names as terms.  [default: paper drops them]"
    ),
]
Ngrams = Annotated[
    int | None,
    typer.Option(min=1, max=3, metavar="N", help="Terms of up to N words.  [default: 2; paper: 1]"),
]
Interpretations = Annotated[int, typer.Option(min=1, metavar="N", help="Use a song's N top-rated interpretations.")]
MinSongs = Annotated[int, typer.Option(min=2, metavar="N", help="Leave out subjects with fewer songs.")]
Balance = Annotated[
    int | None, typer.Option(min=2, metavar="N", help="Draw N songs of each subject; the paper drew 100.")
]


@load_commands.command()
def subjects(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Subjects, with songs' ids or artists and titles.")],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    column: Columns = None,
    table: Table = None,
    separator: Annotated[
        str | None,
        typer.Option(metavar="MARK", help="What parts several subjects in a cell.  [default: ; or |]"),
    ] = None,
    replace: Replace = False,
) -> None:
    """Label songs with one or several subjects, and list the rows that match no song.

    \b
    lnsdb load subjects labels.csv
    """
    from lnsdb.subjects import load_subjects

    loaded = load_subjects(
        store_at(db), file, columns=column_roles(column), table=table, separator=separator, replace=replace
    )
    _report(loaded, "labels", output_format)


@load_commands.command()
def interpretations(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Texts and ratings, with songs' ids or artists and titles.")
    ],
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    column: Columns = None,
    table: Table = None,
    replace: Replace = False,
) -> None:
    """Add what listeners say songs mean, and list the rows that match no song.

    \b
    lnsdb load interpretations comments.csv --column rating=thumbs
    """
    from lnsdb.subjects import load_interpretations

    loaded = load_interpretations(store_at(db), file, columns=column_roles(column), table=table, replace=replace)
    _report(loaded, "interpretations", output_format)


def _report(loaded: "Attached", what: str, output_format: Format) -> None:
    if loaded.added:
        note(f"Added {loaded.added:,} {what} to {loaded.songs:,} songs as load {loaded.load_id}.")
    else:
        note(f"Added no new {what}.")
    for line in loaded.notes:
        note(line)
    if len(loaded.unmatched):
        note(f"Rows that match no song: {len(loaded.unmatched):,}.")
    if len(loaded.unmatched) or output_format != Format.table:
        print_rows(loaded.unmatched, output_format)


@group.command()
def evaluate(
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    method: Annotated[
        Evaluated, typer.Option(case_sensitive=False, help="described learns nothing from the labels.")
    ] = Evaluated.best,
    classifier: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Of the paper's: linear_svm, rbf_svm, naive_bayes, knn. May be repeated."),
    ] = None,
    source: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="lyrics, interpretations, concatenation or late_fusion. May be repeated."),
    ] = None,
    subject: Subjects = None,
    descriptions: Descriptions = None,
    model: Model = None,
    titles: Titles = None,
    keep_names: KeepNames = None,
    ngrams: Ngrams = None,
    interpretations: Interpretations = 10,
    sweep_interpretations: Annotated[
        bool, typer.Option("--sweep-interpretations", help="Also try caps from 1 to 50 interpretations.")
    ] = False,
    min_songs: MinSongs = 5,
    balance: Balance = None,
    folds: Annotated[int, typer.Option(min=2, metavar="N", help="Folds to validate on.")] = 10,
    group_by_artist: Annotated[
        bool, typer.Option("--group-by-artist", help="Keep each artist's songs in one fold.")
    ] = False,
    seed: Seed = 0,
    repeats: Annotated[int, typer.Option(min=1, metavar="N", help="Average over N seeds.")] = 1,
) -> None:
    """Cross-validate a method on the labelled songs.

    Predictions, confusions, tests, top terms and sweeps are stored in the subject_* tables.

    \b
    lnsdb subjects evaluate --method paper --repeats 3
    """
    from lnsdb.subjects import evaluate_subjects

    with progress_bar() as progress:
        rows = evaluate_subjects(
            store_at(db),
            method=method.value,
            classifiers=classifier,
            sources=source,
            subjects=subject,
            descriptions=descriptions,
            model=model,
            titles=titles,
            keep_names=keep_names,
            ngrams=ngrams,
            interpretations=interpretations,
            sweep_interpretations=sweep_interpretations,
            min_songs=min_songs,
            balance=balance,
            folds=folds,
            group_by_artist=group_by_artist,
            seed=seed,
            repeats=repeats,
            progress=progress,
        )
    print_rows(rows, output_format)


@group.command()
def train(
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    method: Annotated[Trained, typer.Option(case_sensitive=False, help="paper needs no encoder.")] = Trained.best,
    subject: Subjects = None,
    descriptions: Descriptions = None,
    model: Model = None,
    titles: Titles = None,
    keep_names: KeepNames = None,
    ngrams: Ngrams = None,
    interpretations: Interpretations = 10,
    min_songs: MinSongs = 5,
    balance: Balance = None,
    seed: Seed = 0,
) -> None:
    """Learn the labelled subjects, for `subjects tag` to apply.

    \b
    lnsdb subjects train && lnsdb subjects tag
    """
    from lnsdb.subjects import train_subjects

    with progress_bar() as progress:
        rows = train_subjects(
            store_at(db),
            method=method.value,
            subjects=subject,
            descriptions=descriptions,
            model=model,
            titles=titles,
            keep_names=keep_names,
            ngrams=ngrams,
            interpretations=interpretations,
            min_songs=min_songs,
            balance=balance,
            seed=seed,
            progress=progress,
        )
    print_rows(rows, output_format)


@group.command()
def tag(
    db: Db = DEFAULT_DB,
    output_format: OutputFormat = Format.table,
    subject: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=DESCRIPTION]", help="A subject of your own. May be repeated."),
    ] = None,
    descriptions: Descriptions = None,
    described: Annotated[
        bool, typer.Option("--described", help="Go back to the paper's eight subjects, as described.")
    ] = False,
    model: Model = None,
    min_score: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="P", help="Give no subject that scores less.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The most subjects a song gets.  [default: 3]")
    ] = None,
) -> None:
    """Fill song_subjects, by the trained model or by subjects described in words.

    Run again, it goes on where it stopped and tags only what is new.

    \b
    lnsdb subjects tag
    lnsdb subjects tag --subject "cars=Driving fast down the highway" --subject winter
    """
    from lnsdb.subjects import read_descriptions, tag_subjects

    own = read_descriptions(descriptions) if descriptions else {}
    for name, _, text in (each.partition("=") for each in subject or ()):
        own.setdefault(name, []).append(text)
    with progress_bar() as progress:
        rows = tag_subjects(
            store_at(db),
            descriptions=own or None,
            described=described,
            model=model,
            min_score=min_score,
            top=top,
            progress=progress,
        )
    print_rows(rows, output_format)
