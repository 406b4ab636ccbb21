"""Apply a stored model to songs."""

from dataclasses import replace
from typing import Any

import numpy as np

from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.store import Store
from lnsdb.tagging.documents import BATCH_SONGS, DocumentReader, Models, Recipe
from lnsdb.tagging.methods.calibration import probabilities
from lnsdb.tagging.methods.features import Floats, Indices, Weighting
from lnsdb.tagging.model import Model


class Predictor:
    """A stored model, refused unless songs still become the numbers that it learned from.

    `place` finds its encoder elsewhere, and `model` is the stored one with that place. Ask for `batch_songs` songs
    at a time, and if it `needs_texts`, only for songs that have theirs.
    """

    def __init__(self, store: Store, stored: Model, place: Models = None) -> None:
        recipe = stored.recipe
        if place:
            recipe = replace(recipe, models=Recipe.of(recipe.method, model=place).models)
        encoder = recipe.load_encoder()
        if encoder and encoder.fingerprint != stored.encoder:
            raise LnsdbError(
                f"{', '.join(recipe.models)}: the stored model was made with another encoder. ",
                Message("Name that one with ", Parameter("model"), ", or make a new model with "),
                Message(Verb("train_subjects"), " or ", Verb("tag_subjects", described=True), "."),
            )
        self.model = replace(stored, recipe=recipe)
        self.batch_songs = BATCH_SONGS
        self.needs_texts = True
        self._reader = DocumentReader(store, recipe, encoder)
        self._vocabularies = {
            source: {term: column for column, term in enumerate(part.terms)} for source, part in stored.sources.items()
        }

    def probabilities(self, song_ids: Indices) -> Floats:
        """Song × subject, in the order of `song_ids` and of the model's subjects."""
        songs = self._reader.texts(song_ids)
        scores = self._of("lyrics", songs)
        interpreted = [row for row, song in enumerate(songs) if song["interpretations"]]
        if interpreted and self.model.fusion:
            both = scores[interpreted], self._of("interpretations", [songs[row] for row in interpreted])
            scores[interpreted] = self.model.fusion.apply(*both, exclusive=self.model.is_exclusive)
        return scores

    def _of(self, source: str, songs: list[dict[str, Any]]) -> Floats:
        part = self.model.sources[source]
        counts = self._reader.documents(songs, source, self._vocabularies[source], grow=False)
        weighted = Weighting(np.arange(len(part.terms)), part.idf, self.model.recipe.scaling).apply(counts)
        return probabilities(part.linear.logits(weighted), exclusive=self.model.is_exclusive)
