"""The subjects and the vector of a text, or of each in a list."""

from typing import Any

import numpy as np

from lnsdb.analysis.analyser import analyser_for, as_matrix
from lnsdb.analysis.texts import Texts, is_one_text, songs_of
from lnsdb.store import Store


def subjects(
    store: Store | None,
    text: Texts,
    title: Texts = None,
    *,
    prose: bool = False,
    min_score: float | None = None,
    top: int | None = None,
) -> Any:
    """Like `lnsdb.subjects`, with this database's own subjects beside the default ones. Nothing is stored.

    `min_score` and `top` are by default those that it tags with. A database with a trained model is refused.
    """
    songs = songs_of(text, title, prose)
    tagged = analyser_for(store, "subjects").analyse(songs, min_score=min_score, top=top)["subjects"]
    found = [{tag["subject"]: tag["score"] for tag in tags or ()} for tags in tagged.to_pylist()]
    return found[0] if is_one_text(text) else found


def embed(text: Texts, title: Texts = None, *, prose: bool = False) -> Any:
    vectors = as_matrix(analyser_for(None, "vector").analyse(songs_of(text, title, prose))["vector"])
    if not is_one_text(text):
        return vectors
    return None if np.isnan(vectors[0, 0]) else vectors[0]
