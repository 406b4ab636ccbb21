"""Give every song its subjects."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.progress import Progress, silent
from lnsdb.store import Rows, Store, delete_from, fetch, run, value
from lnsdb.tagging.descriptions import described_model, paper_subjects, read_descriptions
from lnsdb.tagging.methods.described import MIN_SCORE
from lnsdb.tagging.methods.features import Floats
from lnsdb.tagging.methods.metrics import choose
from lnsdb.tagging.model import Model, SourceModel, load_model, save_model, update_settings
from lnsdb.tagging.predictor import Predictor
from lnsdb.tagging.recipe import Models, Recipe

_TRAIN = Verb("train_subjects")


def tag_subjects(
    store: Store,
    *,
    descriptions: Any = None,
    described: bool = False,
    model: Models = None,
    min_score: float | None = None,
    top: int | None = None,
    progress: Progress = silent,
) -> Rows:
    """Fill `song_subjects` by the database's model, and return the number of songs with each best subject.

    With no model yet, or with `described`, the paper's eight subjects are matched by their descriptions.
    `descriptions` gives your own: a file, a mapping of subject to text, or a list of names. The model,
    `min_score` and `top` are kept, so a later call goes on where this one stopped and tags only new or
    changed songs. A trained model is refused once its labelled songs have changed.
    """
    if not (min_score is None or 0 <= min_score <= 1) or not (top is None or top >= 1):
        raise LnsdbError(Parameter("min_score"), " must be between 0 and 1, and ", Parameter("top"), " 1 or more.")
    with store.reading() as connection:
        stored = load_model(connection)
        holds = value(connection, "select exists (from current_model)")
        has_labels = value(connection, "select exists (from subject_labels)")
    notes: list[str] = []
    if stored is None or described or descriptions is not None:
        current = _from_descriptions(descriptions, model)
        if stored and stored.recipe.method != "described":
            notes.append(Message("These descriptions replace the trained model. ", _TRAIN, " brings it back."))
        elif has_labels:
            notes.append(Message("The labels were not used. To learn from them, run ", _TRAIN, " first."))
    elif not holds:
        raise LnsdbError(
            "The labels, or the songs that have them, have changed since the model was trained. ",
            Message("Run ", _TRAIN, " again, or do without labels: ", Verb("tag_subjects", described=True), "."),
        )
    else:
        current = stored
    predictor = Predictor(store, current, model)
    current = predictor.model
    current = replace(current, min_score=current.min_score if min_score is None else min_score, top=top or current.top)

    with store.writing() as connection:
        if stored and current.sources is stored.sources:
            update_settings(connection, current)
        else:
            save_model(connection, current)
        waiting = fetch(connection, "tagging/untagged")

    for start in range(0, len(waiting), predictor.batch_songs):
        progress("Tagging", start, len(waiting))
        batch = waiting.slice(start, predictor.batch_songs)
        scores = predictor.probabilities(batch["song_id"].to_numpy())
        with store.writing() as connection:
            delete_from(connection, "tags", batch.select(["song_id"]))
            run(connection, "tagging/add_tags", tagged=_with_tags(batch, scores, current))
    with store.reading() as connection:
        counts = fetch(connection, "tagging/tag_counts")
    earlier = sum(counts["songs"].to_pylist()) - len(waiting)
    notes.append(f"Songs tagged: {len(waiting):,}" + (f"; already tagged: {earlier:,}." if earlier else "."))
    return Rows(counts, notes)


def _from_descriptions(descriptions: Any, model: Models) -> Model:
    subjects = paper_subjects() if descriptions is None else read_descriptions(descriptions)
    recipe = Recipe.of("described", model=model)
    lyrics = SourceModel([], np.zeros(0), described_model(subjects, titles=True))
    return Model(recipe, None, list(subjects), False, {"lyrics": lyrics}, MIN_SCORE)


def _with_tags(batch: pa.Table, scores: Floats, model: Model) -> pa.Table:
    counts = choose(scores, most=model.top, min_score=model.min_score).sum(axis=1)
    best = [order[:count] for order, count in zip(np.argsort(-scores, axis=1, kind="stable"), counts, strict=True)]
    subjects = [[model.subjects[column] for column in columns] for columns in best]
    kept_scores = [row[columns] for row, columns in zip(scores, best, strict=True)]
    return batch.append_column("subjects", pa.array(subjects, pa.list_(pa.string()))).append_column(
        "scores", pa.array(kept_scores, pa.list_(pa.float64()))
    )
