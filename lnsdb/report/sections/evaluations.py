"""How well each stored evaluation finds subjects (Choi et al. 2016, tables 3 to 6 and figures 2 to 7)."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from typing import Any

from duckdb import DuckDBPyConnection

from lnsdb.catalogue import is_public_term, public_rows
from lnsdb.report.masking import masked
from lnsdb.report.parts import Facts, Plot, Section
from lnsdb.report.plots import subjects as plots
from lnsdb.report.plots.subjects import in_plain_words
from lnsdb.report.sections.draft import Draft
from lnsdb.store import fetch
from lnsdb.wording import counted, one_line, p_value, percent

Records = list[dict[str, Any]]

# More do not fit across a phone.
_MOST_COMPARED = 15
_MOST_LISTED = 60
_TERMS_SHOWN = 8
_METHODS = {
    "fast": "word vectors beside TF-IDF",
    "best": "a sentence encoder beside TF-IDF",
    "paper": "the method of Choi et al. (2016)",
    "described": "their descriptions alone",
}
_SWEEPS = {
    "alpha": ("Mixing the two sources", "Weight of the interpretations (α)"),
    "interpretations": ("How many interpretations help", "Interpretations used, at most"),
}


def evaluations(draft: Draft) -> Iterator[Section]:
    connection = draft.analysis.connection
    for method, explained in _METHODS.items():
        if accuracies := _rows(connection, "accuracies", method=method):
            yield Section(
                f"Finding subjects: {method}",
                list(_evaluation(connection, method, accuracies)),
                introduction=f"How often the subjects of labelled songs are found by {explained}. "
                "No song is judged by a model that learned from it.",
            )


def _evaluation(connection: DuckDBPyConnection, method: str, accuracies: Records) -> Iterator[Plot | Facts]:
    """The classifiers side by side, and then the first of them in detail, as in the paper."""
    classifier, total = accuracies[0]["classifier"], accuracies[0]["subjects"]
    chosen = {"method": method, "classifier": classifier}
    counts = f"{counted(accuracies[0]['songs'], 'song')} in {counted(total, 'subject')}."
    tests = _rows(connection, "tests", source="interpretations", other_source="lyrics", **chosen)
    yield _accuracies(method, accuracies, tests, counts)

    largest = public_rows(fetch(connection, "report/largest_subjects", method=method, most=_MOST_LISTED))
    listed, shown = (sorted(largest["subject"].to_pylist()[:most]) for most in (_MOST_LISTED, _MOST_COMPARED))
    sources = [row["source"] for row in accuracies if row["classifier"] == classifier]
    if shown:
        some = f"{counts} {_extent(len(shown), total)}"
        recalls = [row for row in _rows(connection, "recalls", **chosen) if row["subject"] in shown]
        yield _recalls(method, recalls, sources[0], some)
        for source in sources:
            confusions = _rows(connection, "confusions", source=source, **chosen)
            yield _confusions(method, source, confusions, shown, some)
    for source in sources:
        if terms := _terms(_rows(connection, "terms", method=method, source=source), listed):
            introduction = f"The terms that mark each subject. {_extent(len(terms), total)}"
            yield Facts(f"Top terms: {in_plain_words(source)}", terms, introduction)
    for parameter in _SWEEPS:
        if len(sweep := _rows(connection, "sweeps", parameter=parameter, **chosen)) > 1:
            yield _sweep(method, parameter, sorted(sweep, key=itemgetter("value")), counts)


def _accuracies(method: str, accuracies: Records, tests: Records, counts: str) -> Plot:
    best = max(accuracies, key=itemgetter("accuracy"))
    key = f"{'The best is' if len(accuracies) > 1 else 'It was tried with'} {in_plain_words(best['classifier'])} "
    key += f"on {in_plain_words(best['source'])}: {percent(best['accuracy'])}."
    for test in tests:
        key += (
            f" With {in_plain_words(test['classifier'])}, interpretations differ from lyrics by "
            f"{100 * test['difference']:+z.1f} points ({p_value(test['p'])})."
        )
    bars = [row | {"name": in_plain_words(row["classifier"])} for row in accuracies]
    draw = partial(plots.accuracy_bars, bars)
    return Plot(f"{method}-accuracy", "Accuracy by classifier and source", key, counts, _bars_alt(bars), draw)


def _recalls(method: str, recalls: Records, source: str, counts: str) -> Plot:
    bars = sorted((row | {"name": row["subject"]} for row in recalls), key=itemgetter("subject"))
    ranked = sorted((row for row in bars if row["source"] == source), key=itemgetter("accuracy"))
    easiest, hardest = (one_line(row["subject"], 40) for row in (ranked[-1], ranked[0]))
    key = f"From {in_plain_words(source)}, {easiest} is found most often and {hardest} least."
    if ranked[0]["accuracy"] == ranked[-1]["accuracy"]:
        key = f"From {in_plain_words(source)}, each is found equally often."
    title = f"Accuracy by subject, {in_plain_words(bars[0]['classifier'])}"
    return Plot(f"{method}-by-subject", title, key, counts, _bars_alt(ranked), partial(plots.accuracy_bars, bars))


def _confusions(method: str, source: str, confusions: Records, shown: list[str], counts: str) -> Plot:
    worst = "No subject is mistaken for another."
    if mistakes := [row for row in confusions if row["subject"] != row["predicted"]]:
        row = max(mistakes, key=itemgetter("share", "subject", "predicted"))
        subject, predicted = one_line(row["subject"], 40), one_line(row["predicted"], 40)
        worst = f"The likeliest mistake takes {subject} for {predicted}, in {percent(row['share'])} of its songs."
    return Plot(
        f"{method}-confusions-{source}",
        f"Confusions: {in_plain_words(source)}",
        key=f"{worst} Each number is a percentage of its row's songs.",
        counts=counts,
        alt=f"A grid of each true subject against those it was taken for. {worst}",
        draw=partial(plots.confusion_matrix, confusions, shown),
    )


def _terms(rows: Records, subjects: list[str]) -> dict[str, str]:
    terms: dict[str, list[str]] = {subject: [] for subject in subjects}
    for row in sorted(rows, key=itemgetter("rank")):
        if row["subject"] in terms and is_public_term(row["term"]):
            terms[row["subject"]].append(row["term"])
    return {subject: ", ".join(masked(own[:_TERMS_SHOWN])) for subject, own in terms.items() if own}


def _sweep(method: str, parameter: str, sweep: Records, counts: str) -> Plot:
    title, label = _SWEEPS[parameter]
    peak = max(sweep, key=itemgetter("accuracy"))
    key = f"Accuracy peaks at {peak['value']:g}, with {percent(peak['accuracy'])}."
    points = "; ".join(f"{percent(row['accuracy'])} at {row['value']:g}" for row in sweep)
    alt = f"A line of accuracy: {points}."
    return Plot(f"{method}-{parameter}", title, key, counts, alt, partial(plots.sweep_line, sweep, label))


def _bars_alt(bars: Records) -> str:
    each = (
        f"{one_line(row['name'], 40)} on {in_plain_words(row['source'])}, {percent(row['accuracy'])}" for row in bars
    )
    return f"Bars of accuracy: {'; '.join(each)}."


def _extent(shown: int, total: int) -> str:
    return f"Only the {shown} largest of the {total:,} subjects are shown." if shown < total else ""


def _rows(connection: DuckDBPyConnection, name: str, method: str, **equal: str) -> Records:
    """A method's rows in the relation subject_<name> that have these values."""
    rows = public_rows(fetch(connection, "report/evaluation", relation=f"subject_{name}", method=method)).to_pylist()
    return [row for row in rows if equal.items() <= row.items()]
