"""An evaluation as the rows of its tables (Choi et al. 2016, Tables 3 to 6 and Figures 2 to 7)."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import __version__
from lnsdb.array_types import Floats, Indices
from lnsdb.messages import Message, Parameter
from lnsdb.store import append
from lnsdb.tagging.labelled import Labelled
from lnsdb.tagging.methods.fusion import ALPHAS, alpha_sweep
from lnsdb.tagging.methods.metrics import Quality, confusions, hits, paired_p, quality
from lnsdb.tagging.methods.top_terms import TopTerm
from lnsdb.tagging.methods.validation import Run

Row = dict[str, Any]

SOURCES = ("lyrics", "interpretations", "concatenation", "late_fusion")


class Repeat(NamedTuple):
    """One cross-validation: its seed, each song's fold, and each run's probabilities."""

    seed: int
    folds: Indices
    scores: dict[Run, Floats]


def accuracy_rows(songs: Labelled, repeats: Sequence[Repeat], runs: Sequence[Run]) -> Iterator[Row]:
    for run in runs:
        means = np.mean([quality(repeat.scores[run], songs.labels) for repeat in repeats], axis=0)
        sizes = {"songs": len(songs.labels), "subjects": len(songs.subjects)}
        yield run._asdict() | Quality(*means.tolist())._asdict() | sizes


def prediction_rows(songs: Labelled, repeats: Sequence[Repeat], runs: Sequence[Run]) -> Iterator[Row]:
    labelled = [[songs.subjects[column] for column in np.flatnonzero(row)] for row in songs.labels]
    for seed, folds, scores in repeats:
        for run in runs:
            for row, best in enumerate(scores[run].argmax(axis=1)):
                yield run._asdict() | {
                    "seed": seed,
                    "fold": folds[row] + 1,
                    "song_id": songs.song_ids[row],
                    "subjects": labelled[row],
                    "predicted": songs.subjects[best],
                    "score": scores[run][row, best],
                }


def significance_rows(songs: Labelled, repeats: Sequence[Repeat], runs: Sequence[Run]) -> Iterator[Row]:
    """Each song counts once, so that more repeats cannot make a difference significant."""
    rates = {run: np.mean([hits(repeat.scores[run], songs.labels) for repeat in repeats], axis=0) for run in runs}
    for other, run in combinations(runs, 2):
        if run.classifier == other.classifier:
            difference, p = float((rates[run] - rates[other]).mean()), paired_p(rates[run], rates[other])
            yield run._asdict() | {"other_source": other.source, "difference": difference, "p": p}


def alpha_rows(songs: Labelled, repeats: Sequence[Repeat], runs: Sequence[Run]) -> Iterator[Row]:
    for classifier in (run.classifier for run in runs if run.source == "late_fusion"):
        pairs = ([scores[Run(classifier, source)] for source in SOURCES[:2]] for _, _, scores in repeats)
        accuracies = np.mean([alpha_sweep(*pair, labels=songs.labels) for pair in pairs], axis=0)
        for alpha, accuracy in zip(ALPHAS, accuracies, strict=True):
            yield {"classifier": classifier, "parameter": "alpha", "value": alpha, "accuracy": accuracy}


def cap_rows(songs: Labelled, repeats: Sequence[Repeat], cap: int) -> Iterator[Row]:
    for run in repeats[0].scores:
        accuracy = np.mean([hits(repeat.scores[run], songs.labels) for repeat in repeats])
        yield {"classifier": run.classifier, "parameter": "interpretations", "value": cap, "accuracy": accuracy}


def term_rows(subjects: Sequence[str], source: str, top_terms: Sequence[Sequence[TopTerm]]) -> Iterator[Row]:
    for subject, terms in zip(subjects, top_terms, strict=True):
        for rank, term in enumerate(terms, 1):
            yield {"source": source, "subject": subject, "rank": rank} | term._asdict()


def most_confused(songs: Labelled, repeats: Sequence[Repeat], runs: Sequence[Run]) -> Iterator[Message]:
    """The two subjects that the most accurate run takes for each other most often, if it errs at all."""
    run = max(runs, key=lambda run: sum(hits(repeat.scores[run], songs.labels).sum() for repeat in repeats))
    mistakes = np.mean([confusions(repeat.scores[run], songs.labels) for repeat in repeats], axis=0)
    if len(songs.subjects) > 2 and mistakes.any():
        pair = list(np.unravel_index((mistakes + mistakes.T).argmax(), mistakes.shape))
        first, second = (songs.subjects[column] for column in pair)
        share = mistakes[np.ix_(pair, pair)].sum() / songs.labels[:, pair].any(axis=1).sum()
        yield Message(
            f'Most confused: "{first}" and "{second}", where {share:.0%} of the songs are taken for the other. ',
            Message("To treat them as one, use ", Parameter("merge", f"{first}+{second}"), "."),
        )


def save_results(
    connection: DuckDBPyConnection,
    method: str,
    songs: Labelled,
    options: Mapping[str, object],
    tables: Mapping[str, Sequence[Row]],
) -> None:
    """Replace the method's earlier evaluation. `tables` has the rows of each table evaluated_<name>."""
    evaluation = {
        "evaluated_at": datetime.now(UTC).replace(tzinfo=None),
        "lnsdb_version": __version__,
        "options": json.dumps(options, sort_keys=True),
        "inputs_hash": np.uint64(songs.inputs_hash),
    }
    stored = {f"evaluated_{name}": rows for name, rows in tables.items()} | {"evaluations": [evaluation]}
    for table, rows in stored.items():
        connection.execute(f"delete from {table} where method = ?", [method])
        if rows:
            append(connection, table, with_method(method, rows))


def with_method(method: str, rows: Sequence[Row]) -> pa.Table:
    return pa.Table.from_pylist(list(rows)).add_column(0, "method", pa.repeat(method, len(rows)))
