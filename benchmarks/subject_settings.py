"""How the settings of `fast`, `best` and "none of these" were chosen: each in turn is changed, and the rest stay.

Usage: python benchmarks/subject_settings.py FOLDER {fast,best,none} [--db FILE]

FOLDER holds songfacts/ and hits/. No song of the paper's eight subjects takes part, nor any subject like them. "None of
these" was chosen on the number ones, with other subjects. --db keeps the database, and with it the encoder's vectors.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import duckdb
import numpy as np
import pyarrow as pa
from scipy import sparse

import lnsdb
from lnsdb.array_types import Indices
from lnsdb.database import Database
from lnsdb.meaning import bundled_vectors
from lnsdb.progress import silent
from lnsdb.tagging import documents
from lnsdb.tagging.labelled import Labelled, labelled_songs
from lnsdb.tagging.methods import catalogue, ridge
from lnsdb.tagging.methods.calibration import probabilities
from lnsdb.tagging.methods.features import Documents, learn_weighting
from lnsdb.tagging.methods.folds import deal_folds
from lnsdb.tagging.methods.learning import Source, Training
from lnsdb.tagging.methods.metrics import hits
from lnsdb.tagging.recipe import Recipe

SUBJECTS = 24
SONGS_EACH = 60
DRAWS = 24
LABELS = """
with alone as (
    select id, any_value(subject) as subject
    from filed anti join eight using (id)
    group by id
    having count(*) = 1
),
largest as (
    select subject from alone
    where not regexp_matches(subject, 'sex|ex-girl|religion|drugs|mother or father|about war|death|places|cities')
    group by subject order by count(*) desc, subject limit $subjects
)
select id, subject from alone semi join largest using (subject)
qualify row_number() over (partition by subject order by md5(id)) <= $songs
"""
ALIKE = """
select id, min(replace(subject, 'Songs about ', '')) as subject
from filed anti join eight using (id)
where list_contains($subjects, replace(subject, 'Songs about ', ''))
group by id
"""
# Songfacts' subjects, and their names in subject_topics.csv.
LIKE_A_TOPIC = {
    "finding love": "love",
    "desire or longing": "longing",
    "affairs": "cheating",
    "dancing": "party",
    "money": "money",
    "confidence or courage": "empowerment",
    "people who committed crimes": "crime",
    "racism or discrimination": "protest",
    "friendship": "friendship",
    "getting older": "growing-up",
    "traveling": "travel",
    "music": "music",
}
RIDGE = {
    "TERM_WEIGHT": [1.0, 2.0, 4.0, 8.0],
    "PENALTY": [3.0, 6.0, 12.0, 24.0, 48.0],
    "WORD_VECTOR_WEIGHTS": [(0.5, 0.1), (1.0, 0.0), (1.0, 0.15), (2.0, 0.3), (4.0, 0.3)],
    "ENCODER_WEIGHTS": [(1.0, 0.15), (2.0, 0.0), (2.0, 0.3), (4.0, 0.3), (8.0, 0.6)],
}
CATALOGUE = {"SHARED_WEIGHT": [0.0, 0.5, 1.0], "CLEAR_CASES": [0.15, 0.3, 0.5], "EVENED": [0.2, 0.5, 0.8]}
# Of the unlabelled songs, the share that has one of the subjects.
SHARES = (0.2, 0.5, 1.0)


def read(db: Database, recipe: Recipe) -> tuple[Labelled, Source]:
    """The subjects are known by their names alone."""
    songs = labelled_songs(db, recipe, None, [])
    reader = documents.DocumentReader(db, *recipe.with_encoder())
    return songs, reader.read(songs.song_ids, "lyrics", {name: [] for name in songs.subjects}, silent)[0]


def draws() -> Iterator[tuple[Indices, np.random.Generator]]:
    for seed in range(DRAWS):
        rng = np.random.default_rng(seed)
        yield rng.choice(SUBJECTS, 8, replace=False), rng


def training(songs: Labelled, texts: Source, rows: Indices, columns: Indices, rng: np.random.Generator) -> Training:
    labels = songs.labels[np.ix_(rows, columns)]
    folds = deal_folds(labels, songs.groups[rows], 10, rng)
    return Training(texts.songs.take(rows), texts.descriptions.take(columns), labels, folds, True)


def closed_test(name: str, songs: Labelled, texts: Source) -> None:
    """Of each draw of eight subjects, a quarter of the songs is held out."""
    figures = []
    for columns, rng in draws():
        rows = np.flatnonzero(songs.labels[:, columns].any(axis=1))
        is_tested = deal_folds(songs.labels[rows], songs.groups[rows], 4, rng) == 0
        weighted = texts.weighted(learn_weighting(texts.songs.terms[rows[~is_tested]], "unit"))
        model, _ = ridge.fit_ridge(training(songs, weighted, rows[~is_tested], columns, rng))
        scores = probabilities(model.logits(weighted.songs.take(rows[is_tested])), exclusive=True)
        labels = songs.labels[np.ix_(rows[is_tested], columns)]
        figures.append([hits(scores, labels).mean(), scores.max(axis=1).mean(), -np.log(scores[labels]).mean()])
    print("{:<36} accuracy {:.1%}  mean score {:.1%}  log loss {:.4f}".format(name, *np.mean(figures, 0)), flush=True)


def changed(module: Any, grid: dict[str, list[Any]]) -> Iterator[str]:
    """While a name is out, the module has that setting."""
    yield "as chosen"
    for setting, values in grid.items():
        for value in (each for each in values if each != getattr(module, setting)):
            with patch.object(module, setting, value):
                yield f"{setting} = {value}"


def methods(db: Database, method: str) -> None:
    songs, texts = read(db, Recipe.of(method))
    grid = {name: values for name, values in RIDGE.items() if method == "best" or name != "ENCODER_WEIGHTS"}
    for name in changed(ridge, grid):
        closed_test(name, songs, texts)
    for ngrams in {1, 2} - {Recipe.of(method).ngrams}:
        closed_test(f"ngrams = {ngrams}", *read(db, Recipe.of(method, ngrams=ngrams)))


def none_of_these(db: Database) -> None:
    """A third of each subject's songs lose their label, and are mixed with songs of the subjects not drawn."""
    songs, texts = read(db, Recipe.of("fast"))
    vectors, cases = texts.songs.embeddings[:, 0], []
    for columns, rng in draws():
        has_one = songs.labels[:, columns].any(axis=1)
        hidden, rows = np.split(rng.permutation(np.flatnonzero(has_one)), [has_one.sum() // 3])
        weighted = texts.weighted(learn_weighting(texts.songs.terms[rows], "unit"))
        drawn = training(songs, weighted, rows, columns, rng)
        closed = probabilities(ridge.fit_ridge(drawn)[0].logits(weighted.songs), exclusive=True)
        # A catalogue's subjects are not equally common.
        hidden = hidden[rng.random(len(hidden)) < songs.labels[np.ix_(hidden, columns)] @ np.geomspace(1, 0.15, 8)]
        cases.append((drawn, closed, songs.labels[:, columns], hidden, rng.permutation(np.flatnonzero(~has_one))))
    print(f"{'':<24}For each real share of {SHARES}: its estimate, mean best score / share right, log loss")
    for name in changed(catalogue, CATALOGUE):
        print(f"{name:<24}", end="")
        for share in SHARES:
            figures = []
            for drawn, closed, labels, hidden, others in cases:
                rows = np.r_[hidden, others[: round(len(hidden) * (1 / share - 1))]]
                labelled, described = drawn.songs.embeddings[:, 0], drawn.descriptions.embeddings[:, 0]
                learned = catalogue.learn_catalogue(labelled, drawn.labels, drawn.inner_folds, vectors[rows], described)
                scores = learned.apply(closed[rows], vectors[rows], exclusive=True)
                loss = -np.log(np.where(labels[rows], scores, 1 - scores)).sum(axis=1)
                figures.append(np.mean([scores.sum(axis=1), scores.max(axis=1), hits(scores, labels[rows]), loss], 1))
            print("| {:.2f}  {:.2f} / {:.2f}  {:.3f} ".format(*np.mean(figures, axis=0)), end="")
        print(flush=True)


def on_number_ones(folder: Path, filed: pa.Table) -> None:
    """Songfacts' songs are labelled, and the number ones are not. They are read by their word vectors alone."""
    hits_file = duckdb.read_parquet(str(folder / "hits" / "number_ones.parquet")).to_arrow_table()
    topics = [set((each or "").split(";")) for each in hits_file["topics"].to_pylist()]
    right_for = dict(duckdb.read_csv(str(folder / "hits" / "subject_topics.csv")).fetchall())
    subjects = np.array([LIKE_A_TOPIC[name] for name in filed["subject"].to_pylist()])
    vectors, names, cases = bundled_vectors(), list(LIKE_A_TOPIC.values()), []
    labelled, unlabelled = (
        vectors.of_songs(vectors.bags(songs["lyrics"]), songs["title"]).astype(float) for songs in (filed, hits_file)
    )
    for drawn in (names[:8], names[2:10], names[4:], names[::2] + names[-1:]):
        rows = np.isin(subjects, drawn)
        labels, described = subjects[rows, None] == np.array(drawn), vectors.of_queries(drawn).astype(float)
        folds = deal_folds(labels, np.arange(len(labels)), 10, np.random.default_rng(0))
        known, named, unknown = (
            Documents(sparse.csr_array((len(each), 1)), each[:, None])
            for each in (labelled[rows], described, unlabelled)
        )
        logits = ridge.fit_ridge(Training(known, named, labels, folds, True))[0].logits(unknown)
        truth = np.array([[not has.isdisjoint(right_for[name].split(";")) for name in drawn] for has in topics])
        cases.append(((labelled[rows], labels, folds, unlabelled, described), logits, truth))
    print(f"{'':<24}Number ones, for each set of subjects: mean best score / share right, log loss")
    for name in changed(catalogue, CATALOGUE):
        print(f"{name:<24}", end="")
        for given, logits, truth in cases:
            closed = probabilities(logits, exclusive=True)
            scores = catalogue.learn_catalogue(*given).apply(closed, unlabelled, exclusive=True)
            loss = -np.log(np.where(truth, scores, 1 - scores)).sum(axis=1).mean()
            print(f"| {scores.max(axis=1).mean():.2f} / {hits(scores, truth).mean():.2f}  {loss:.2f} ", end="")
        print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("settings", choices=["fast", "best", "none"])
    parser.add_argument("--db", type=Path)
    arguments = parser.parse_args()
    songfacts = arguments.folder / "songfacts"
    connection = duckdb.connect()
    connection.read_csv(str(songfacts / "all_subjects.csv")).to_table("filed")
    connection.read_csv(str(songfacts / "eight_subjects.csv")).to_table("eight")
    labels = connection.sql(LABELS, params={"subjects": SUBJECTS, "songs": SONGS_EACH}).to_arrow_table()
    songs = duckdb.read_parquet(str(songfacts / "songs.parquet")).to_arrow_table()
    with tempfile.TemporaryDirectory() as scratch:
        db = lnsdb.connect(arguments.db or Path(scratch) / "settings.duckdb")
        db.load_lyrics(songs.join(labels, "id", join_type="left semi").sort_by("id"), prose=True)
        db.load_subjects(labels)
        if arguments.settings == "none":
            filed = connection.sql(ALIKE, params={"subjects": list(LIKE_A_TOPIC)}).to_arrow_table()
            on_number_ones(arguments.folder, filed.join(songs, "id").sort_by("id"))
            none_of_these(db)
        else:
            methods(db, arguments.settings)


if __name__ == "__main__":
    main()
