"""Tags for texts that no database holds."""

import numpy as np
import pyarrow as pa

from lnsdb.meaning import Vectors
from lnsdb.store import Store
from lnsdb.tagging.default_subjects import default_model, default_subjects
from lnsdb.tagging.descriptions import description_vectors
from lnsdb.tagging.methods.metrics import choose
from lnsdb.tagging.model import load_model
from lnsdb.tagging.own_subjects import own_subjects
from lnsdb.tagging.tags import ranked_tags, require_tag_settings
from lnsdb.text import Bags


class Tagger:
    """The default subjects, with a database's own subjects and its settings if there is one."""

    def __init__(self, store: Store | None) -> None:
        stored, self._own = None, {}
        if store:
            with store.reading() as connection:
                stored, self._own = load_model(connection), own_subjects(connection)
        self.ignores_trained_model = stored is not None and stored.recipe.method != "described"
        self._model = default_model(stored)
        self._own_vectors = description_vectors(self._own) if self._own else None

    def tags(
        self, lyrics: Bags, titles: pa.Array, vectors: Vectors, *, min_score: float | None, top: int | None
    ) -> pa.ListArray:
        """Each song's list of (subject, score), the surest first. It is null for a song whose vector is zeros."""
        require_tag_settings(min_score, top)
        min_score, top = self._model.min_score if min_score is None else min_score, top or self._model.top
        # The last digits of a matrix product depend on a row's place in it.
        chances = default_subjects().chances(lyrics, titles).round(9)
        chosen = choose(chances, most=top, min_score=min_score) & [
            name not in self._own for name in self._model.subjects
        ]
        if self._own_vectors is not None:
            own = default_subjects().nearness.chances(vectors, self._own_vectors)
            chances, chosen = np.hstack([chances, own]), np.hstack([chosen, choose(own, most=top, min_score=min_score)])
        has_vector = np.count_nonzero(vectors, axis=1) > 0
        subjects, scores = ranked_tags(chances, chosen & has_vector[:, None], [*self._model.subjects, *self._own])
        tags = pa.StructArray.from_arrays([subjects.values, scores.values], ["subject", "score"])
        return pa.ListArray.from_arrays(subjects.offsets, tags, mask=pa.array(~has_vector))
