"""Songs in a database to term counts and embeddings, by one method's recipe."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lnsdb import defaults
from lnsdb.errors import LnsdbError
from lnsdb.meaning import DEFAULT_MODELS, Encoder
from lnsdb.messages import Parameter
from lnsdb.progress import Progress
from lnsdb.store import Store, fetch
from lnsdb.tagging.descriptions import Descriptions, description_counts, description_views
from lnsdb.tagging.embeddings import embed
from lnsdb.tagging.methods.described import song_views
from lnsdb.tagging.methods.features import Documents, Floats, Indices, Scaling, count_terms, stack
from lnsdb.tagging.methods.learning import Source
from lnsdb.tagging.terms import Line, passage, plain_lines, sung_lines, terms, without_names
from lnsdb.text import ENGLISH, Cleaner

# Encoders, each a name on huggingface.co or a folder.
Models = str | Path | Sequence[str | Path] | None

BATCH_SONGS = 512
_TITLE_COUNTS = 2


@dataclass(frozen=True)
class Recipe:
    """All that decides how a song becomes numbers. A stored model keeps its own."""

    method: str
    models: list[str]
    titles: bool
    keep_names: bool
    ngrams: int
    interpretations: int

    @classmethod
    def of(
        cls,
        method: str,
        model: Models = None,
        titles: bool | None = None,
        keep_names: bool | None = None,
        ngrams: int | None = None,
        interpretations: int = defaults.INTERPRETATIONS,
    ) -> "Recipe":
        """The method's own choices wherever the user made none."""
        if ngrams not in (None, 1, 2, 3) or interpretations < 1:
            raise LnsdbError(
                Parameter("ngrams"), " must be 1, 2 or 3, and ", Parameter("interpretations"), " 1 or more."
            )
        is_paper = method == "paper"
        if is_paper and model:
            raise LnsdbError(
                "The paper's method uses no encoder. Leave out ", Parameter("model"), " or change the method."
            )
        named = [model] if isinstance(model, str | Path) else model or DEFAULT_MODELS
        return cls(
            method,
            [] if is_paper else [_located(each) for each in named],
            not is_paper if titles is None else titles,
            not is_paper if keep_names is None else keep_names,
            ngrams or (1 if is_paper else 2),
            interpretations,
        )

    @property
    def scaling(self) -> Scaling:
        return "largest" if self.method == "paper" else "unit"

    def load_encoder(self) -> Encoder | None:
        return Encoder(self.models) if self.models else None


class DocumentReader:
    """Reads songs' texts from a database and applies a recipe to them."""

    def __init__(self, store: Store, recipe: Recipe, encoder: Encoder | None) -> None:
        self._store, self._recipe, self._encoder = store, recipe, encoder
        self._cleaner = Cleaner(ENGLISH)

    def read(
        self, song_ids: Indices, source: str, descriptions: Descriptions, progress: Progress
    ) -> tuple[Source, list[str]]:
        """The songs' "lyrics" or "interpretations" to learn from, and the term of each column."""
        columns: dict[str, int] = {}
        batches = []
        for start in range(0, len(song_ids), BATCH_SONGS):
            progress(f"Reading {source}", start, len(song_ids))
            songs = self.texts(song_ids[start : start + BATCH_SONGS])
            batches.append(self.documents(songs, source, columns, grow=True))
        described = Documents(description_counts(descriptions, columns), description_views(self._encoder, descriptions))
        return Source(stack(batches), described), list(columns)

    def texts(self, song_ids: Indices) -> list[dict[str, Any]]:
        wanted = pa.table({"song_id": song_ids, "place": np.arange(len(song_ids))})
        with self._store.reading() as connection:
            texts = fetch(connection, "tagging/texts", wanted=wanted, interpretations=self._recipe.interpretations)
        return texts.to_pylist()

    def documents(
        self, songs: Sequence[dict[str, Any]], source: str, columns: dict[str, int], *, grow: bool
    ) -> Documents:
        if source == "lyrics":
            texts = sung_lines([song["lyrics"] for song in songs], self._cleaner)
        else:
            texts = [plain_lines("\n".join(song["interpretations"])) for song in songs]
        titled = self._recipe.titles and source == "lyrics"
        titles = [song["title"] or "" if titled else "" for song in songs]
        counts = count_terms(self._terms(songs, texts, titles), columns, grow=grow)
        return Documents(counts, self._embeddings(songs, texts, titles))

    def _terms(
        self, songs: Sequence[dict[str, Any]], texts: list[list[Line]], titles: list[str]
    ) -> Iterator[list[str]]:
        recipe = self._recipe
        for song, lines, title in zip(songs, texts, titles, strict=True):
            if recipe.method == "described":
                yield []
                continue
            lines = lines + plain_lines(title) * _TITLE_COUNTS
            if not recipe.keep_names:
                lines = without_names(lines, song["artist"])
            yield terms(lines, stop_words=recipe.method != "paper", ngrams=recipe.ngrams)

    def _embeddings(self, songs: Sequence[dict[str, Any]], texts: list[list[Line]], titles: list[str]) -> Floats:
        if self._encoder is None:
            return np.zeros((len(songs), 0, 0))
        song_ids = [song["song_id"] for song in songs]
        vectors = embed(self._store, self._encoder, [*map(passage, texts), *titles], song_ids * 2)
        return song_views(*np.split(vectors, 2))


def _located(model: str | Path) -> str:
    """A folder by its full path, so that a stored model finds it from anywhere."""
    folder = Path(model).expanduser()
    return str(folder.absolute() if folder.is_dir() else model)
