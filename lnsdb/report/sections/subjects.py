"""What the songs are clearly about."""

from collections.abc import Iterator, Sequence

from lnsdb.ask import top
from lnsdb.catalogue import public_rows
from lnsdb.report.parts import Section
from lnsdb.report.plots.ranking import MOST_ROWS, SUBJECTS_TITLE, Row, name_of, rows_plot
from lnsdb.report.sections.draft import Draft
from lnsdb.report.terms import definition
from lnsdb.store import run, value
from lnsdb.wording import counted, one_line, percent

_MOST_NAMED = 3
_FEWEST_TO_NAME = 10


def subjects(draft: Draft) -> Iterator[Section]:
    connection = draft.analysis.connection
    if run(connection, "tagging/outdated")[0][0]:
        note = "The report leaves out tags and evaluations whose labelled songs have since changed."
        draft.analysis.notes.append(note)
    if not value(connection, "select count(*) from (from song_subjects limit 1)"):
        return
    ranking = top(draft.store, "subjects", limit=None)
    if not (rows := public_rows(ranking.table[:MOST_ROWS]).to_pylist()):
        return
    [(tagged, without)] = run(connection, "report/tagged_lyrics")
    shown = f"the {len(rows)} commonest of " if len(rows) < ranking.total else ""
    counts = f"{counted(tagged, 'song')} without copies, and {shown}{counted(ranking.total, 'subject')}."
    counts += f" Without a clear subject: {percent(without / tagged)}." if without else ""
    plot = rows_plot(ranking, rows, SUBJECTS_TITLE, counts)
    yield Section("Subjects", [plot], _finding(rows), definition("subject"))


def _finding(rows: Sequence[Row]) -> str:
    """The caveat shares a sentence with the figures, so that they are not quoted without it."""
    # A subject that ties with one that is not named has no better claim to be.
    fewest = max([_FEWEST_TO_NAME, *(row["songs"] + 1 for row in rows[_MOST_NAMED:])])
    named = [
        f"{one_line(name_of('subjects', row), 40)} ({percent(row['share'])})" for row in rows if row["songs"] >= fewest
    ]
    if not named:
        return ""
    found = f"the commonest subjects that a model finds are: {', '.join(named)}"
    return f"Counting only clear cases, {found}. More songs touch on each."
