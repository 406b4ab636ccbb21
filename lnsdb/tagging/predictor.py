"""Apply a stored model to songs."""

from dataclasses import replace

import numpy as np

from lnsdb.array_types import Floats, Indices
from lnsdb.errors import LnsdbError
from lnsdb.meaning import bundled_vectors
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.parallel import map_ahead
from lnsdb.store import Store
from lnsdb.tagging.documents import DocumentReader
from lnsdb.tagging.methods.calibration import probabilities
from lnsdb.tagging.methods.features import Documents, weighted
from lnsdb.tagging.model import Model
from lnsdb.tagging.recipe import Models, Recipe
from lnsdb.tagging.terms import lemmatiser
from lnsdb.tagging.unlabelled import songs_with_labels, with_current_catalogue
from lnsdb.text import Call

_READS_IN_A_BATCH = 10


class Predictor:
    """A stored model, refused unless songs still become the numbers that it learned from.

    `place` finds its encoder elsewhere, and `model` is the stored one with that place and today's unlabelled songs.
    Ask for `batch_songs` songs at a time, and if it `needs_texts`, only for songs that have theirs.
    """

    def __init__(self, store: Store, stored: Model, place: Models, notes: list[str], call: Call) -> None:
        recipe = stored.recipe
        if change := _changed_since(recipe):
            again = Verb("train_subjects", method=recipe.method)
            raise LnsdbError(f"The stored model was made with {change}. Train it again with ", again, ".")
        if place:
            recipe = replace(recipe, models=Recipe.of(recipe.method, model=place).models)
        recipe, encoder = recipe.with_encoder()
        if encoder and encoder.fingerprint != stored.encoder:
            raise LnsdbError(
                f"{', '.join(recipe.models)}: the stored model was made with another encoder. ",
                Message("Name that one with ", Parameter("model"), ", or make a new model with "),
                Message(Verb("train_subjects", method="best"), "."),
            )
        self.model = with_current_catalogue(store, replace(stored, recipe=recipe), notes)
        self._reader = DocumentReader(store, recipe, encoder, call)
        self.batch_songs = self._reader.batch_songs * (1 if encoder else _READS_IN_A_BATCH)
        self.needs_texts = recipe.needs_texts
        self._columns = {
            source: {term: column for column, term in enumerate(part.terms)} for source, part in stored.sources.items()
        }
        self._labelled = songs_with_labels(store, stored.basis)["song_id"].to_numpy() if stored.basis else []

    def probabilities(self, song_ids: Indices) -> Floats:
        """Song × subject, in the order of `song_ids` and of the model's subjects."""
        parts = np.array_split(song_ids, -(-len(song_ids) // self._reader.batch_songs))
        # An encoder's one part stays on the thread that Ctrl-C reaches.
        return np.vstack(list(map_ahead(self._of_songs, parts))) if len(parts) > 1 else self._of_songs(song_ids)

    def _of_songs(self, song_ids: Indices) -> Floats:
        model = self.model
        lyrics, vectors = self._reader.lyrics(song_ids, self._columns["lyrics"], grow=False)
        scores = self._of("lyrics", lyrics)
        if model.fusion:
            texts, rows = self._reader.interpretations(song_ids, self._columns["interpretations"], grow=False)
            both = scores[rows], self._of("interpretations", texts)
            scores[rows] = model.fusion.apply(*both, exclusive=model.is_exclusive)
        if model.catalogue:
            # A labelled song is known to have one of the subjects.
            rows = np.flatnonzero(~np.isin(song_ids, self._labelled))
            scores[rows] = model.catalogue.apply(scores[rows], vectors[rows], exclusive=model.is_exclusive)
        return scores

    def _of(self, source: str, counts: Documents) -> Floats:
        part = self.model.sources[source]
        documents = weighted(counts, part.idf, self.model.recipe.scaling)
        return probabilities(part.linear.logits(documents), exclusive=self.model.is_exclusive)


def _changed_since(recipe: Recipe) -> str | None:
    """What a model was made with that is no longer here."""
    if recipe.models and not recipe.vectors:
        return "the ONNX encoders of an earlier lnsdb"
    if recipe.vectors not in (None, bundled_vectors().fingerprint):
        return "other word vectors than this lnsdb has"
    if recipe.lemmatiser not in (None, lemmatiser()):
        return f"{recipe.lemmatiser}, whose lemmas may differ from those of {lemmatiser()}"
    return None
