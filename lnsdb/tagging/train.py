"""Learn the subjects of the labelled songs, for `tag_subjects` to apply."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from lnsdb import defaults
from lnsdb.arguments import chosen
from lnsdb.array_types import Floats
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Verb
from lnsdb.progress import Progress, silent
from lnsdb.store import Rows, Store
from lnsdb.tagging.documents import DocumentReader
from lnsdb.tagging.labelled import Labelled, Merges, described_subjects, inner_folds, labelled_songs, merged, narrow
from lnsdb.tagging.methods.calibration import is_exclusive, probabilities
from lnsdb.tagging.methods.features import learn_weighting
from lnsdb.tagging.methods.fusion import learn_fusion
from lnsdb.tagging.methods.learning import Source, Training
from lnsdb.tagging.methods.metrics import hits
from lnsdb.tagging.methods.paper import fit_linear_svm
from lnsdb.tagging.methods.ridge import fit_ridge
from lnsdb.tagging.model import Basis, Model, SourceModel, save_model
from lnsdb.tagging.recipe import Models, Recipe, default_method
from lnsdb.tagging.unlabelled import with_catalogue


def train_subjects(
    store: Store,
    *,
    method: str | None = None,
    subjects: Sequence[str] | None = None,
    merge: Merges = None,
    descriptions: Any = None,
    model: Models = None,
    titles: bool | None = None,
    keep_names: bool | None = None,
    ngrams: int | None = None,
    interpretations: int = defaults.INTERPRETATIONS,
    min_songs: int = defaults.MIN_SONGS,
    balance: int | None = None,
    seed: int = defaults.SEED,
    progress: Progress = silent,
) -> Rows:
    """Fit "fast", "best" or the "paper"'s linear SVM to the labels, and make it the database's model.

    The unlabelled songs teach it how often a song has none of the subjects. Interpretations get a model too if
    every subject has `min_songs` songs with one. The options are those of `evaluate_subjects`. Returns a row
    for each source.
    """
    [method] = chosen("method", [method or default_method(model)], ("fast", "best", "paper"))
    recipe = Recipe.of(method, model, titles, keep_names, ngrams, interpretations)
    notes: list[str] = []
    songs = merged(labelled_songs(store, recipe, subjects, notes), merge)
    songs = narrow(songs, method, min_songs=min_songs, balance=balance, seed=seed, notes=notes)
    if len(np.unique(songs.groups)) < 2:
        raise LnsdbError("The labelled songs are all copies or versions of one. Label some others.")
    described = described_subjects(songs, descriptions)
    recipe, encoder = recipe.with_encoder()
    exclusive = is_exclusive(songs.labels)

    rows = {"lyrics": np.arange(len(songs.labels))}
    interpreted = np.flatnonzero(songs.interpretations)
    if songs.labels[interpreted].sum(axis=0).min() >= min_songs:
        rows["interpretations"] = interpreted
    elif len(interpreted):
        notes.append(f"Interpretations are not used: some subject has fewer than {min_songs} songs with one.")
    reader = DocumentReader(store, recipe, encoder)
    sources: dict[str, SourceModel] = {}
    held_out = {}
    for source, taken in rows.items():
        texts, terms = reader.read(songs.song_ids[taken], source, described, progress)
        progress("Training", len(sources), len(rows))
        sources[source], logits = fit_source(recipe, texts, terms, songs.take(taken), exclusive, seed)
        held_out[source] = probabilities(logits, exclusive=exclusive)
    fusion = None
    if "interpretations" in sources:
        both = held_out["lyrics"][interpreted], held_out["interpretations"]
        fusion = learn_fusion(*both, labels=songs.labels[interpreted], exclusive=exclusive)
        notes.append(f"In a song that has interpretations, they weigh {fusion.alpha:.0%}.")

    progress("Reading unlabelled songs", 0, None)
    # NumPy's integers are no JSON.
    basis = Basis(songs.labels_behind(), described, balance and int(balance), int(seed))
    fingerprint = encoder.fingerprint if encoder else None
    closed = Model(recipe, fingerprint, songs.subjects, exclusive, sources, basis.min_score, fusion=fusion)
    trained = with_catalogue(store, closed, basis, songs, notes)
    with store.writing() as connection:
        save_model(connection, trained, songs.inputs_hash)
    summary = [
        {
            "method": method,
            "source": source,
            "songs": len(taken),
            "subjects": len(songs.subjects),
            "terms": len(sources[source].terms),
            "held_out_accuracy": float(hits(held_out[source], songs.labels[taken]).mean()),
        }
        for source, taken in rows.items()
    ]
    return Rows(pa.Table.from_pylist(summary), [*notes, Message("Apply the model with ", Verb("tag_subjects"), ".")])


def fit_source(
    recipe: Recipe, texts: Source, terms: list[str], songs: Labelled, exclusive: bool, seed: int
) -> tuple[SourceModel, Floats]:
    """One source's model, fitted to all these songs, and their held-out logits."""
    weighting = learn_weighting(texts.songs.terms, recipe.scaling)
    fit = fit_linear_svm if recipe.method == "paper" else fit_ridge
    linear, held_out = fit(Training(*texts.weighted(weighting), songs.labels, inner_folds(songs, seed), exclusive))
    return SourceModel([terms[column] for column in weighting.columns], weighting.idf, linear), held_out
