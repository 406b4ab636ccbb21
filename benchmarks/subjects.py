"""Subject accuracy beside its targets, scores on ordinary songs, and the paper's grid against GridSearchCV.

Usage: python benchmarks/subjects.py FOLDER [--quick]

FOLDER holds songfacts/, hits/ and thirukkural/. It needs the `embed` extra. Each target is printed, but the exit
status is 1 only if a figure is past its limit, two standard errors or more from what was measured. --quick leaves out
most figures that have no target, gives `best` a third of the songs, and gives GridSearchCV two of the ten folds.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC

import lnsdb
from lnsdb.database import Database
from lnsdb.tagging.methods import paper
from lnsdb.tagging.methods.features import FEWEST_OCCURRENCES, Documents, count_terms, learn_weighting
from lnsdb.tagging.methods.folds import deal_folds
from lnsdb.tagging.methods.learning import Training
from lnsdb.tagging.methods.validation import INNER_FOLDS
from lnsdb.tagging.terms import sung_lines, terms, without_names
from lnsdb.text import ENGLISH
from lnsdb.text.cleaner import Cleaner

SEEDS = 3
# Whether a figure met its target.
Checks = Iterator[bool]


def show(name: str, value: float, low: float = -1.0, high: float = 1.0, target: float | None = None) -> bool:
    met = low <= value <= high
    remarks = [] if target is None else [f"target {target:.0%}{'' if value >= target else ' (not reached)'}"]
    remarks += (
        [f"fails under {low:.0%}"] * (low > -1) + [f"fails over {high:.0%}"] * (high < 1) + ["FAILED"] * (not met)
    )
    print(f"  {name:<52}{value:7.1%}  {', '.join(remarks)}".rstrip(), flush=True)
    return met


def evaluate(db: Database, **options: Any) -> list[dict[str, Any]]:
    return db.evaluate_subjects(**{"repeats": SEEDS, **options}).dicts()


def accuracy(db: Database, **options: Any) -> float:
    [row] = evaluate(db, **options)
    return row["accuracy"]


def eight_subjects(db: Database, quick: bool) -> Checks:
    print(f"Songfacts, the paper's eight subjects, mean of {SEEDS} seeds")
    rows = evaluate(db, method="paper", classifiers=["linear_svm"] if quick else None)
    baseline = rows[0]["accuracy"]
    yield show("paper, linear_svm", baseline, 0.40, 0.54)
    for row in rows[1:]:
        show(f"paper, {row['classifier']}", row["accuracy"])
    names = [name for (name,) in db.sql("select distinct subject from subject_labels")]
    yield show("described", accuracy(db, method="described"), 0.58, target=0.64)
    yield show("fast", accuracy(db), 0.59, target=0.65)
    if quick:
        yield show("best, 28 songs a subject", accuracy(db, method="best", balance=28, repeats=1), 0.58)
        return
    yield show("best", accuracy(db, method="best"), 0.67, target=0.72)
    show("described, by names alone", accuracy(db, method="described", descriptions=names))
    for method in ("fast", "best"):
        show(f"{method}, calibration error", evaluate(db, method=method)[0]["calibration_error"])
        show(f"{method}, folds grouped by artist", accuracy(db, method=method, group_by_artist=True))
        show(f"{method}, the subjects' names but no descriptions", accuracy(db, method=method, descriptions=names))
    show("fast, without titles", accuracy(db, titles=False))
    show("fast, with bigrams", accuracy(db, ngrams=2))
    linear = {"method": "paper", "classifiers": ["linear_svm"]}
    show("paper, linear_svm, names kept", accuracy(db, keep_names=True, **linear))
    show("paper, linear_svm, with bigrams and trigrams", accuracy(db, ngrams=3, **linear))
    show("paper, linear_svm, folds grouped by artist", accuracy(db, group_by_artist=True, **linear))


def none_of_these(db: Database, hits: Path, methods: list[str]) -> Checks:
    """The number ones join the database without labels. Those that are labelled songs too are not counted."""
    print("Trained on the eight subjects, and applied to US number ones")
    songs = duckdb.read_parquet(str(hits / "number_ones.parquet")).to_arrow_table()
    known = set(db.sql("select lower(artist), lower(title) from songs"))
    songs = [song for song in songs.to_pylist() if (song["artist"].lower(), song["title"].lower()) not in known]
    topics = {f"hit {song['id']}": set((song["topics"] or "").split(";")) for song in songs}
    db.load_lyrics(pa.Table.from_pylist([song | {"id": f"hit {song['id']}"} for song in songs]), prose=True)
    right_for = {name: set(text.split(";")) for name, text in duckdb.read_csv(hits / "subject_topics.csv").fetchall()}
    for method in methods:
        db.train_subjects(method=method)
        [(min_score,)] = db.sql("select min_score from subject_model")
        db.tag_subjects(min_score=0)
        best = db.sql(
            "select external_id, subject, score from song_subjects join songs using (song_id) "
            "where rank = 1 and starts_with(external_id, 'hit ')"
        ).fetchall()
        scores = np.array([score for _, _, score in best])
        right = np.array([bool(topics[song] & right_for[subject]) for song, subject, _ in best])
        tagged = scores >= min_score
        show(f"{method}, mean score of {len(best)} songs' likeliest subject", scores.mean())
        show(f"{method}, share of those that are right", right.mean())
        yield show(f"{method}, the first less the second", scores.mean() - right.mean(), -0.25, 0.1)
        yield show(f"{method}, songs tagged", tagged.mean(), 0.03, 0.5)
        show(f"{method}, mean score of their tags", scores[tagged].mean())
        show(f"{method}, share of those that are right", right[tagged].mean())


def thirukkural(folder: Path, scratch: Path, quick: bool) -> Checks:
    print(f"Thirukkural, seven subjects, mean of {SEEDS} seeds")
    db = lnsdb.connect(scratch / "thirukkural.duckdb")
    db.load_lyrics(folder / "verses.csv")
    db.load_subjects(folder / "seven_subjects.csv")
    db.load_interpretations(folder / "explanations.csv")
    rows = evaluate(db, method="paper", classifiers=["linear_svm"] if quick else None) + evaluate(db)
    rows += [] if quick else evaluate(db, method="best")
    for row in rows:
        show(f"{row['method']}, {row['classifier']}, {row['source']}", row["accuracy"])
    yield len({row["source"] for row in rows}) == 4
    for classifier, difference, p in db.sql(
        "select method || ', ' || classifier, difference, p from subject_tests "
        "where source = 'interpretations' and other_source = 'lyrics'"
    ):
        yield show(f"{classifier}, explanations over verses (p = {p:.0e})", difference, 0.01)


def other_subjects(folder: Path, scratch: Path) -> None:
    db = lnsdb.connect(scratch / "songfacts.duckdb")
    db.load_lyrics(folder / "songs.parquet", prose=True)  # Its editors say that these are songs.
    db.load_subjects(folder / "all_subjects.csv")
    print("Songfacts, five disjoint draws of eight of its 40 largest subjects, known by name alone")
    draws = np.random.default_rng(0).permutation(largest_subjects(db, 40)).reshape(5, 8).tolist()
    for chosen in ({"method": "paper", "classifiers": ["linear_svm"]}, {"method": "described"}, {"method": "fast"}):
        each = [accuracy(db, subjects=draw, descriptions=draw, balance=45, repeats=1, **chosen) for draw in draws]
        show(f"{chosen['method']}, 45 songs a subject", float(np.mean(each)))
    print("Songfacts, every subject with 20 songs or more, several a song, 5 folds")
    options = {"min_songs": 20, "folds": 5, "repeats": 1}
    for chosen in ({"method": "paper", "classifiers": ["naive_bayes"]}, {"method": "described"}, {}):
        [row] = evaluate(db, **options, **chosen)
        for figure in ("accuracy", "macro_f1", "average_precision", "calibration_error"):
            show(f"{row['method']}, {row['classifier']}, {figure}", row[figure])
    print(f"  ({row['songs']:,} songs, {row['subjects']} subjects)")


def largest_subjects(db: Database, count: int) -> list[str]:
    ranked = db.sql("select subject from subject_labels group by subject order by count(*) desc, subject")
    return [name for (name,) in ranked][:count]


class PaperWeights(TransformerMixin, BaseEstimator):
    """The paper's TF-IDF as a step of a scikit-learn pipeline; for RBF, in the units of its gammas."""

    def __init__(self, rescale: bool = False) -> None:
        self.rescale = rescale

    def fit(self, counts: Any, _: Any = None) -> "PaperWeights":
        self.kept_ = np.flatnonzero(np.ravel(counts.sum(axis=0)) >= FEWEST_OCCURRENCES)
        self.idf_ = np.log(counts.shape[0] / np.ravel((counts[:, self.kept_] > 0).sum(axis=0)))
        if self.rescale:
            self.idf_ /= np.sqrt(self.transform(counts).power(2).sum() / counts.shape[0])
        return self

    def transform(self, counts: Any) -> Any:
        counts = counts[:, self.kept_]
        largest = np.maximum(counts.max(axis=1).toarray().ravel(), 1)
        return sparse.csr_array(sparse.diags(1 / largest) @ counts @ sparse.diags(self.idf_))


def plain_search(classifier: str, inner_folds: Any) -> GridSearchCV:
    estimator, grid = {
        "linear_svm": (SVC(kernel="linear"), {"C": paper.LINEAR_COSTS}),
        "rbf_svm": (SVC(), {"C": paper.RBF_COSTS, "gamma": paper.RBF_GAMMAS}),
        "naive_bayes": (MultinomialNB(), {"alpha": paper.SMOOTHINGS}),
        "knn": (KNeighborsClassifier(metric="cosine"), {"n_neighbors": paper.NEIGHBOURS}),
    }[classifier]
    weights = PaperWeights(rescale=classifier == "rbf_svm")
    return GridSearchCV(
        Pipeline([("count", CountVectorizer(analyzer=list)), ("weigh", weights), ("fit", estimator)]),
        {f"fit__{name}": values for name, values in grid.items()},
        cv=PredefinedSplit(inner_folds % paper.GRID_FOLDS),
    )


def grid_speed(songs: dict[str, list[str]], outer_folds: int) -> Checks:
    print(f"The paper's grid on {outer_folds} of 10 folds: lnsdb against GridSearchCV pipelines")
    lines = sung_lines(songs["lyrics"], Cleaner(ENGLISH))
    texts = [terms(without_names(*song), stop_words=False) for song in zip(lines, songs["artist"], strict=True)]
    names, subjects = np.unique(songs["subject"], return_inverse=True)
    labels, groups, rng = (
        np.eye(len(names), dtype=bool)[subjects],
        np.arange(len(texts)),
        np.random.default_rng(0),
    )
    folds = deal_folds(labels, groups, 10, rng)
    seconds = np.zeros(2)
    right: dict[str, list[Any]] = {classifier: [] for classifier in paper.GRIDS}
    for fold in range(outer_folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        inner = deal_folds(labels[train], groups[train], INNER_FOLDS, rng)
        started = time.process_time()
        counts = Documents(count_terms(texts, {}, grow=True), np.zeros((len(texts), 0, 0)))
        weighted = learn_weighting(counts.terms[train], "largest").apply(counts)
        training = Training(weighted.take(train), weighted.take(train[:0]), labels[train], inner, True)
        ours = paper.classify(training, weighted.take(test), classifiers=list(right))
        between = time.process_time()
        for classifier, outcomes in right.items():
            search = plain_search(classifier, inner).fit([texts[row] for row in train], subjects[train])
            both = ours[classifier].test.argmax(axis=1), search.predict([texts[row] for row in test])
            outcomes.append(np.equal(both, subjects[test]))
        seconds += between - started, time.process_time() - between
    for classifier, outcomes in right.items():
        ours_right, plain_right = np.hstack(outcomes).astype(float)
        difference = ours_right - plain_right
        noise = 3 * difference.std() / np.sqrt(len(difference))
        agree = abs(difference.mean()) <= noise
        print(
            f"  {classifier:<14}{ours_right.mean():7.1%} against {plain_right.mean():.1%}  "
            f"target within {noise:.1%}, three standard errors{'' if agree else '  MISSED'}"
        )
        yield agree
    fast, plain = seconds
    print(f"  {fast:.1f} against {plain:.1f} CPU seconds: {plain / fast:.1f} times as fast  target 5")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    songfacts = arguments.folder / "songfacts"
    eight = duckdb.sql(
        "from read_parquet($songs) join read_csv($labels) using (id) order by id",
        params={"songs": str(songfacts / "songs.parquet"), "labels": str(songfacts / "eight_subjects.csv")},
    ).to_arrow_table()
    with tempfile.TemporaryDirectory() as scratch:
        db = lnsdb.connect(Path(scratch) / "eight.duckdb")
        db.load_lyrics(eight.drop_columns("subject"), prose=True)
        db.load_subjects(songfacts / "eight_subjects.csv")
        checks = [
            *eight_subjects(db, arguments.quick),
            *none_of_these(db, arguments.folder / "hits", ["fast"] if arguments.quick else ["fast", "best", "paper"]),
            *thirukkural(arguments.folder / "thirukkural", Path(scratch), arguments.quick),
            *grid_speed(eight.to_pydict(), 2 if arguments.quick else 10),
        ]
        if not arguments.quick:
            other_subjects(songfacts, Path(scratch))
    if not all(checks):
        sys.exit(f"{checks.count(False)} of {len(checks)} checks failed.")


if __name__ == "__main__":
    main()
