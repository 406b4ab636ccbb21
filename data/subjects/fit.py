"""Fit the default subjects and write weights.npz. README.md has the method and credits the labels.

Usage: python data/subjects/fit.py DATA_FOLDER [--check] [--set NAME=VALUE]...

DATA_FOLDER holds lyrics/*.parquet, subjects/songfacts/ and subjects/hits/. The cross-validated figures are printed.
--set tries other settings and prints only the model-labelled songs' figures, on which settings are chosen.
--check writes nothing, and exits with 1 if the figures on number ones have fallen or the weights are outdated.
"""

import argparse
import csv
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from lnsdb import defaults
from lnsdb.meaning import bare_titles, bundled_vectors
from lnsdb.tagging.default_subjects import WEIGHTS, default_subjects
from lnsdb.tagging.descriptions import description_vectors, read_descriptions, topic
from lnsdb.tagging.methods.default_model import DefaultModel, features
from lnsdb.tagging.methods.described import Nearness
from lnsdb.tagging.methods.metrics import calibration_error, hits
from lnsdb.text import ENGLISH, Bags, Sifter

HERE = Path(__file__).parent
DESCRIPTIONS = read_descriptions(HERE / "descriptions.csv")
SUBJECTS = list(DESCRIPTIONS)
FOLDS = 5


@dataclass(frozen=True)
class Settings:
    words: int = 5000
    idf_cap: float = 4.0
    vector_penalty: float = 1.0
    word_penalty: float = 0.6
    songfacts_weight: float = 0.4
    # People made these labels, and the model-labelled songs are nine times as many.
    number_ones_weight: float = 3.0


@dataclass(frozen=True)
class Songs:
    """`weights` is 0 where a source has no word for a subject. `folds` is -1 for songs that are never held out."""

    table: pa.Table
    labels: np.ndarray
    weights: np.ndarray
    folds: np.ndarray


def read_lists(path: Path, column: str) -> dict[str, set[str]]:
    with path.open(encoding="utf-8") as file:
        return {row["subject"]: set(filter(None, row[column].split(";"))) for row in csv.DictReader(file)}


def labelled(table: pa.Table, names: dict[str, set[str]], folds: np.ndarray, weight: float = 1.0) -> Songs:
    """`names` gives the table's `labels` that count as each subject."""
    wanted = [set(map(topic, names.get(subject, ()))) for subject in SUBJECTS]
    labels = np.array(
        [[bool(each & set(map(topic, given))) for each in wanted] for given in table["labels"].to_pylist()]
    )
    return Songs(table, labels, np.tile([weight * bool(each) for each in wanted], (len(table), 1)), folds)


def query(sql: str, *paths: Path) -> pa.Table:
    return duckdb.sql(sql, params=list(map(str, paths))).to_arrow_table()


def model_labelled(data: Path) -> Songs:
    table = query(
        "select distinct on (md5) title, lyrics, string_split(subjects, ';') as labels, is_random "
        "from read_parquet(?) join read_csv(?) on md5 = md5(lyrics)[:12] order by md5, title",
        data / "lyrics" / "*.parquet",
        HERE / "labels.csv",
    )
    return labelled(table, {subject: {subject} for subject in SUBJECTS}, np.arange(len(table)) % FOLDS)


def number_ones(data: Path, weight: float = 1.0, *, strict: bool = False) -> Songs:
    """Unless `strict`, the subjects that subject_topics.csv lacks have topics too. A year's songs share a fold."""
    hits = data / "subjects" / "hits"
    table = query("select *, string_split(topics, ';') as labels from read_parquet(?)", hits / "number_ones.parquet")
    topics = {} if strict else read_lists(HERE / "sources.csv", "number_ones")
    years = np.unique(table["year"], return_inverse=True)[1]
    return labelled(table, topics | read_lists(hits / "subject_topics.csv", "topics"), years % FOLDS, weight)


def songfacts(data: Path, weight: float) -> Songs:
    """Only the songs that have one of the subjects, and none that has the title of a song in hits/."""
    folder = data / "subjects"
    table = query(
        "select title, lyrics, list(subject) as labels from read_parquet(?) join read_csv(?) using (id) "
        "where lower(title) not in (select lower(title) from read_parquet(?)) group by id, title, lyrics order by id",
        folder / "songfacts" / "songs.parquet",
        folder / "songfacts" / "all_subjects.csv",
        folder / "hits" / "*.parquet",
    )
    names = read_lists(HERE / "sources.csv", "songfacts")
    table = table.filter(labelled(table, names, np.zeros(0)).labels.any(axis=1))
    return labelled(table, names, np.full(len(table), -1), weight)


def bags_of(table: pa.Table) -> tuple[Bags, pa.Array]:
    sifter, titles = Sifter(ENGLISH), table["title"].combine_chunks()
    cleaned = sifter.judge_and_clean(table["lyrics"].combine_chunks(), titles, np.ones(len(table), bool))
    bags = Bags.count(cleaned.word_ids, cleaned.offsets)
    return bags.renumbered(bundled_vectors().rows(sifter.words)), titles


class Fitting:
    """All the labelled songs, one source under another."""

    def __init__(self, sources: list[Songs], settings: Settings) -> None:
        self.settings = settings
        self.labels = np.vstack([source.labels for source in sources])
        self.weights = np.vstack([source.weights for source in sources]).astype(np.float32)
        self.folds = np.concatenate([source.folds for source in sources])
        lyrics, titles = bags_of(pa.concat_tables([source.table.select(["title", "lyrics"]) for source in sources]))
        songs_with_word = np.bincount(lyrics.word_ids[lyrics.word_ids >= 0], minlength=settings.words)[: settings.words]
        self.idf = (1 + np.minimum(np.log(len(lyrics) / (songs_with_word + 1)), settings.idf_cap)).astype(np.float32)
        dense, words = features(bundled_vectors(), lyrics, bundled_vectors().bags(bare_titles(titles)), self.idf)
        self.vectors, self.words = dense.astype(np.float32), words.astype(np.float32)

    def regression(self, rows: np.ndarray) -> DefaultModel:
        """Weights are drawn towards a multiple of the descriptions. Songfacts files few songs, so has its own bias."""
        vectors, words, labels, weights = (each[rows] for each in (self.vectors, self.words, self.labels, self.weights))
        biases = np.stack([np.ones(len(labels)), self.folds[rows] < 0], axis=1).astype(np.float32)
        described = np.tile(description_vectors(DESCRIPTIONS), 2).T.astype(np.float32)
        nearness = vectors @ described
        # Scaled so that one penalty serves both.
        vector_scale, word_scale = self.settings.vector_penalty**-0.5, self.settings.word_penalty**-0.5
        dense, words = np.hstack([biases, vectors * vector_scale]), sparse.csr_array(words * word_scale)

        def parts(parameters: np.ndarray) -> list[np.ndarray]:
            return np.split(parameters[1:].astype(np.float32).reshape(-1, len(SUBJECTS)), [dense.shape[1]])

        def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            of_dense, of_words = parts(parameters)
            logits = dense @ of_dense + words @ of_words + float(parameters[0]) * nearness - 3
            errors = (expit(logits) - labels) * weights
            gradient = np.r_[(errors * nearness).sum(), (dense.T @ errors).ravel(), (words.T @ errors).ravel()]
            penalised = parameters * (np.arange(len(parameters)) > biases.shape[1] * len(SUBJECTS))
            misfit = (weights * (np.logaddexp(0, logits) - labels * logits)).sum(dtype=float)
            return misfit + penalised @ penalised / 2, gradient + penalised

        start = np.r_[8.0, np.zeros((dense.shape[1] + words.shape[1]) * len(SUBJECTS))]
        best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80, "maxcor": 5}).x
        of_dense, of_words = parts(best)
        vector_weights = of_dense[2:] * vector_scale + best[0] * described
        return DefaultModel(self.idf, of_words * word_scale, vector_weights, of_dense[0] - 3, 1, 0, np.zeros(1))

    def calibrated(self, model: DefaultModel, held_out: np.ndarray, rows: np.ndarray) -> DefaultModel:
        logits = held_out[rows]
        strength = np.broadcast_to(np.logaddexp.reduce(logits, axis=1, keepdims=True), logits.shape)
        subjects = np.tile(np.eye(len(SUBJECTS)), (len(logits), 1))
        columns = np.column_stack([logits.ravel(), -strength.ravel(), subjects])
        # Squared, so that the number ones weigh as much as the model-labelled songs.
        fit = LogisticRegression(max_iter=500).fit(columns, self.labels[rows].ravel(), self.weights[rows].ravel() ** 2)
        slope, rivalry, *offsets = fit.coef_[0]
        return model._replace(slope=slope, rivalry=rivalry, offsets=offsets + fit.intercept_)

    def validated(self) -> tuple[DefaultModel, np.ndarray]:
        """The model of all the songs, and each song's chances from a model and a calibration without its fold."""
        held_out, chances = np.zeros((2, *self.labels.shape))
        for fold in range(FOLDS):
            rows = self.folds == fold
            held_out[rows] = self.regression(~rows).logits(self.vectors[rows], self.words[rows])
        model = self.regression(np.ones(len(self.folds), bool))
        for fold in range(FOLDS):
            rows = self.folds == fold
            chances[rows] = self.calibrated(model, held_out, (self.folds >= 0) & ~rows).calibrated(held_out[rows])
        return self.calibrated(model, held_out, self.folds >= 0), chances


def fit_nearness(vectors: np.ndarray, labels: np.ndarray) -> Nearness:
    """For subjects as users give them: uncommon ones, by a name alone or with a sentence."""
    uncommon = labels.mean(axis=0) < 0.06
    brief = [description_vectors({name: lines[:count] for name, lines in DESCRIPTIONS.items()}) for count in (0, 1, 2)]
    cosines = np.concatenate([(vectors @ described[uncommon].T).ravel() for described in brief])
    fit = LogisticRegression(C=np.inf).fit(cosines[:, None], np.tile(labels[:, uncommon].ravel(), len(brief)))
    return Nearness(fit.coef_[0, 0], fit.intercept_[0])


def figures(name: str, chances: np.ndarray, labels: np.ndarray) -> tuple[float, float, float]:
    tagged = chances.max(axis=1) >= defaults.MIN_SCORE
    right, share = hits(chances[tagged], labels[tagged]).mean(), tagged.mean()
    error = calibration_error(chances[tagged], labels[tagged])
    log_loss = -np.log(np.where(labels, chances, 1 - chances)).sum(axis=1).mean()
    print(
        f"{name}, {len(labels):,} songs: best tag right {right:.1%}, tagging {share:.1%}; calibration error "
        f"{error:.1%} ({calibration_error(chances, labels):.1%} with the untagged); log loss {log_loss:.3f}"
    )
    return right, share, error


def guardian(data: Path) -> None:
    """No song of these, nor of their titles, is learned from."""
    table = query("select *, [theme] as labels from read_parquet(?)", data / "subjects" / "hits" / "guardian.parquet")
    songs = labelled(table, read_lists(HERE / "sources.csv", "guardian"), np.zeros(0))
    chances = default_subjects().chances(*bags_of(table))
    is_tagged, is_right = chances.max(axis=1) >= defaults.MIN_SCORE, hits(chances, songs.labels)
    for theme in [*np.unique(table["theme"]), "all"]:
        rows = (np.array(table["theme"]) == theme) | (theme == "all")
        print(
            f"  {theme:<22}best tag right {is_right[rows & is_tagged].mean():.0%}, tagging {is_tagged[rows].mean():.0%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()
    changes = dict(change.split("=") for change in arguments.set)
    settings = replace(Settings(), **{name: type(getattr(Settings, name))(value) for name, value in changes.items()})

    ordinary, hits = model_labelled(arguments.data), number_ones(arguments.data, settings.number_ones_weight)
    fitting = Fitting([ordinary, hits, songfacts(arguments.data, settings.songfacts_weight)], settings)
    model, chances = fitting.validated()
    of_ordinary, of_hits, _ = np.split(chances, np.cumsum([len(ordinary.labels), len(hits.labels)]))
    is_random = ordinary.table["is_random"].to_numpy()
    figures("Model-labelled, drawn at random", of_ordinary[is_random], ordinary.labels[is_random])
    if changes:
        return
    right, share, error = figures("Number ones", of_hits, number_ones(arguments.data, strict=True).labels)
    print("  targets: 72%, tagging 65%; under 7%")
    if not arguments.check:
        nearness = fit_nearness(bundled_vectors().of_songs(*bags_of(ordinary.table)), ordinary.labels)
        weights = {name: np.asarray(part, np.float16) for name, part in model._asdict().items()}
        np.savez_compressed(WEIGHTS, subjects=SUBJECTS, nearness=nearness, **weights)
    print("The Guardian's themes")
    guardian(arguments.data)
    rows = len(ordinary.labels) + np.arange(len(hits.labels))
    drift = np.abs(
        default_subjects().chances(*bags_of(hits.table)) - model.chances(fitting.vectors[rows], fitting.words[rows])
    ).max()
    # Each limit is two standard errors or more from its figure.
    if arguments.check and not (right > 0.65 and share > 0.61 and error < 0.11 and drift < 0.1):
        sys.exit(f"The figures have fallen, or the bundled weights differ from these (by {drift:.2f}).")


if __name__ == "__main__":
    main()
