"""Learn the subjects of the labelled songs, for `tag_subjects` to apply."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from lnsdb import defaults
from lnsdb.arguments import chosen
from lnsdb.messages import Message, Verb
from lnsdb.progress import Progress, silent
from lnsdb.store import Rows, Store
from lnsdb.tagging.descriptions import descriptions_of
from lnsdb.tagging.documents import DocumentReader, Models, Recipe
from lnsdb.tagging.labelled import Labelled, labelled_songs, narrow
from lnsdb.tagging.methods.calibration import is_exclusive, probabilities
from lnsdb.tagging.methods.features import Floats, learn_weighting
from lnsdb.tagging.methods.folds import deal_folds
from lnsdb.tagging.methods.fusion import learn_fusion
from lnsdb.tagging.methods.learning import Source, Training
from lnsdb.tagging.methods.metrics import hits
from lnsdb.tagging.methods.paper import fit_linear_svm
from lnsdb.tagging.methods.ridge import fit_ridge
from lnsdb.tagging.methods.validation import INNER_FOLDS
from lnsdb.tagging.model import Model, SourceModel, save_model


def train_subjects(
    store: Store,
    *,
    method: str = defaults.SUBJECT_METHOD,
    subjects: Sequence[str] | None = None,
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
    """Fit "best" or the "paper"'s linear SVM to the labels, and make it the database's model.

    Interpretations get a model too if every subject has `min_songs` songs with one. The options are
    those of `evaluate_subjects`. Returns a row for each source.
    """
    [method] = chosen("method", [method], ("best", "paper"))
    recipe = Recipe.of(method, model, titles, keep_names, ngrams, interpretations)
    notes: list[str] = []
    songs = labelled_songs(store, subjects, notes)
    songs = narrow(songs, method, min_songs=min_songs, balance=balance, seed=seed, notes=notes)
    encoder = recipe.load_encoder()
    described = descriptions_of(songs.subjects, descriptions)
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

    # By default a subject must be twice as likely as it is for a song picked at random.
    min_score = min(2 * float(songs.labels.mean()), 0.5)
    fingerprint = encoder.fingerprint if encoder else None
    trained = Model(recipe, fingerprint, songs.subjects, exclusive, sources, min_score, fusion=fusion)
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
    folds = deal_folds(songs.labels, songs.groups, INNER_FOLDS, np.random.default_rng(seed))
    fit = fit_linear_svm if recipe.method == "paper" else fit_ridge
    linear, held_out = fit(Training(*texts.weighted(weighting), songs.labels, folds, exclusive))
    return SourceModel([terms[column] for column in weighting.columns], weighting.idf, linear), held_out
