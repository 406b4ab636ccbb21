"""The subjects that songs get with no labels of the user's. data/subjects/fit.py fits their model."""

from dataclasses import replace
from functools import cache

import numpy as np
import pyarrow as pa
import xxhash

from lnsdb import defaults
from lnsdb.array_types import Floats, Indices
from lnsdb.meaning import bare_titles, bundled_vectors, rows_by_word_id
from lnsdb.parallel import map_ahead
from lnsdb.resources import DATA
from lnsdb.store import Store, fetch, value
from lnsdb.tagging.documents import in_order
from lnsdb.tagging.methods.default_model import DefaultModel, features
from lnsdb.tagging.methods.described import Nearness
from lnsdb.tagging.model import Model
from lnsdb.tagging.recipe import Recipe
from lnsdb.text import Bags

WEIGHTS = DATA / "subjects" / "weights.npz"
_SONGS_FOR_A_THREAD = 8192
# Each batch goes over all the words, and its commit over all the songs.
_MOST_BATCHES = 6


class DefaultSubjects:
    """The bundled model. `nearness` is for subjects that are only described."""

    def __init__(self) -> None:
        with np.load(WEIGHTS) as stored:
            self.names: list[str] = stored["subjects"].tolist()
            self.nearness = Nearness(*stored["nearness"].tolist())
            self._model = DefaultModel(*(stored[name].astype(np.float64) for name in DefaultModel._fields))
        self.fingerprint = f"{bundled_vectors().fingerprint}-{xxhash.xxh3_64_hexdigest(WEIGHTS.read_bytes())}"

    def chances(self, lyrics: Bags, titles: pa.Array | pa.ChunkedArray) -> Floats:
        """Song × subject. The bags' word ids are rows of the word vectors; a bag with none of those has no chance."""
        vectors = bundled_vectors()
        dense, words = features(vectors, lyrics, vectors.bags(bare_titles(titles)), self._model.word_idf)
        return self._model.chances(dense, words) * dense[:, : vectors.width].any(axis=1, keepdims=True)


@cache
def default_subjects() -> DefaultSubjects:
    return DefaultSubjects()


def default_model(stored: Model | None) -> Model:
    """The bundled model, with the settings of a `stored` one as far as they still apply."""
    subjects = default_subjects()
    model = Model(Recipe.of("described"), subjects.fingerprint, subjects.names, False, {}, defaults.MIN_SCORE)
    if not stored:
        return model
    # The scores of lnsdb 0.1.0's descriptions, which had weights of their own, were no chances.
    return replace(model, min_score=model.min_score if stored.sources else stored.min_score, top=stored.top)


class DefaultPredictor:
    """Applies the bundled model to a database's songs, as a `Predictor` applies a trained one."""

    needs_texts = False

    def __init__(self, store: Store, stored: Model | None) -> None:
        self._store, self._subjects, self.model = store, default_subjects(), default_model(stored)
        with store.reading() as connection:
            songs = value(connection, "select count(*) from songs")
        self.batch_songs: int = max(8 * _SONGS_FOR_A_THREAD, -(-songs // _MOST_BATCHES))

    def probabilities(self, song_ids: Indices) -> Floats:
        parts = np.array_split(song_ids, -(-len(song_ids) // _SONGS_FOR_A_THREAD))
        with self._store.reading() as connection:
            rows = rows_by_word_id(connection)

            def chances(songs: pa.Table) -> Floats:
                bags = Bags.from_lists(songs["word_ids"], songs["counts"])
                return self._subjects.chances(bags.renumbered(rows), songs["title"])

            batches = (fetch(connection, "tagging/bags", wanted=in_order(part)) for part in parts)
            return np.vstack(list(map_ahead(chances, batches)))
