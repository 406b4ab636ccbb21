"""The songs' subjects, and each stored evaluation (Choi et al. 2016, tables 3 to 6 and figures 2 to 7)."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from duckdb import DuckDBPyConnection

from lnsdb.catalogue import is_public_term, public_rows
from lnsdb.compare import Analysis
from lnsdb.report.page import Plot, Section
from lnsdb.report.plots import subjects as plots
from lnsdb.report.plots.subjects import spoken
from lnsdb.store import fetch, run
from lnsdb.wording import one_line, p_value, percent

_MOST_COUNTED = 20
_MOST_COMPARED = 10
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


def subjects(analysis: Analysis) -> Iterator[Section]:
    if run(analysis.connection, "tagging/outdated")[0][0]:
        analysis.notes.append("The report leaves out tags and evaluations whose labelled songs have since changed.")
    counts = public_rows(fetch(analysis.connection, "tagging/tag_counts")).to_pylist()
    if counts and counts[0]["subject"]:
        share = percent(counts[0]["songs"] / sum(row["songs"] for row in counts))
        shown = [row for place, row in enumerate(counts) if place < _MOST_COUNTED or not row["subject"]]
        reading = f"The commonest is {one_line(counts[0]['subject'], 40)}, with {share} of the songs."
        plot = Plot("subjects", "Each song's best subject", reading, plots.subject_counts(shown))
        yield Section("Subjects", "What the songs are about, as a model judged from their words.", [plot])
    for method, explained in _METHODS.items():
        if accuracies := _rows(analysis.connection, "accuracies", method=method):
            first = accuracies[0]
            yield Section(
                f"Subjects: {method}",
                f"How often the {first['subjects']} subjects of {first['songs']:,} songs are found by "
                f"{explained}. No song is judged by a model that learned from it.",
                list(_evaluation(analysis.connection, method, accuracies)),
            )


def _evaluation(connection: DuckDBPyConnection, method: str, accuracies: list[dict[str, Any]]) -> Iterator[Plot]:
    """The classifiers side by side, and then the first of them in detail, as in the paper."""
    classifier = accuracies[0]["classifier"]
    chosen = {"method": method, "classifier": classifier}
    best = max(accuracies, key=itemgetter("accuracy"))
    reading = f"The best is {spoken(best['classifier'])} on {spoken(best['source'])}: {percent(best['accuracy'])}."
    for test in _rows(connection, "tests", source="interpretations", other_source="lyrics", **chosen):
        reading += (
            f" With {spoken(classifier)}, interpretations differ from lyrics by "
            f"{100 * test['difference']:+.1f} points ({p_value(test['p'])})."
        )
    bars = plots.accuracy_bars([row | {"name": spoken(row["classifier"])} for row in accuracies])
    yield Plot(f"{method}-accuracy", "Accuracy by classifier and source", reading, bars)

    largest = public_rows(fetch(connection, "report/largest_subjects", method=method, most=_MOST_COMPARED))
    shown = sorted(largest["subject"].to_pylist())
    sources = [row["source"] for row in accuracies if row["classifier"] == classifier]
    recalls = [
        row | {"name": row["subject"]} for row in _rows(connection, "recalls", **chosen) if row["subject"] in shown
    ]
    recalls.sort(key=itemgetter("subject"))
    if ranked := sorted((row for row in recalls if row["source"] == sources[0]), key=itemgetter("accuracy")):
        easiest, hardest = (one_line(row["subject"], 40) for row in (ranked[-1], ranked[0]))
        reading = f"From {spoken(sources[0])}, {easiest} is found most often and {hardest} least."
        bars = plots.accuracy_bars(recalls)
        yield Plot(f"{method}-by-subject", f"Accuracy by subject, {spoken(classifier)}", reading, bars)
    for source in sources:
        confusions = _rows(connection, "confusions", source=source, **chosen)
        reading, matrix = _worst_confusion(confusions, shown), plots.confusion_matrix(confusions, shown)
        yield Plot(f"{method}-confusions-{source}", f"Confusions: {spoken(source)}", reading, matrix)
    for source in sources:
        terms = [row for row in _rows(connection, "terms", method=method, source=source) if is_public_term(row["term"])]
        if terms := sorted(terms, key=itemgetter("rank")):
            reading = "The terms that mark each subject."
            yield Plot(f"{method}-terms-{source}", f"Top terms: {source}", reading, plots.top_terms(terms, shown))
    for parameter, (title, label) in _SWEEPS.items():
        sweep = sorted(_rows(connection, "sweeps", parameter=parameter, **chosen), key=itemgetter("value"))
        if len(sweep) > 1:
            peak = max(sweep, key=itemgetter("accuracy"))
            reading = f"Accuracy peaks at {peak['value']:g}, with {percent(peak['accuracy'])}."
            yield Plot(f"{method}-{parameter}", title, reading, plots.sweep_line(sweep, label))


def _worst_confusion(confusions: list[dict[str, Any]], shown: list[str]) -> str:
    drawn = (row for row in confusions if row["subject"] in shown and row["predicted"] in shown)
    mistakes = [row for row in drawn if row["subject"] != row["predicted"]]
    if not mistakes:
        return "None of these subjects is mistaken for another."
    worst = max(mistakes, key=itemgetter("share", "subject", "predicted"))
    subject, predicted = one_line(worst["subject"], 40), one_line(worst["predicted"], 40)
    return f"The commonest mistake takes {subject} for {predicted}, in {percent(worst['share'])} of its songs."


def _rows(connection: DuckDBPyConnection, name: str, method: str, **equal: str) -> list[dict[str, Any]]:
    """A method's rows in the relation subject_<name> that have these values."""
    rows = fetch(connection, "report/evaluation", relation=f"subject_{name}", method=method).to_pylist()
    return [row for row in rows if equal.items() <= row.items()]
