"""Songs in a database to term counts and embeddings, by one method's recipe.

Embeddings come in pairs of views, the whole and its title: a pair from the word vectors, then one from each encoder.
"""

import operator
from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.array_types import Floats, Indices
from lnsdb.meaning import Encoder, Vectors, bare_titles, bundled_vectors, unit
from lnsdb.progress import Progress
from lnsdb.store import Store, fetch
from lnsdb.tagging.counting import TermCounter, used_words
from lnsdb.tagging.descriptions import Descriptions, description_vectors, topic
from lnsdb.tagging.embeddings import embed
from lnsdb.tagging.methods.features import Documents, count_terms, stack
from lnsdb.tagging.methods.learning import Source
from lnsdb.tagging.recipe import Recipe
from lnsdb.tagging.terms import Line, passage, plain_lines, sung_lines, terms
from lnsdb.text import ENGLISH, Bags, Call, Cleaner

# Songs read at a time. An encoder's batch takes about half a minute.
BATCH_SONGS = {"bags": 16_384, "texts": 8192, "encoder": 64}


class _Bagged(NamedTuple):
    """Songs' bags, whose word ids are places in `words`, and their titles if the recipe has them."""

    bags: Bags
    words: list[str]
    titles: pa.ChunkedArray

    def vectors(self) -> tuple[Floats, Vectors]:
        """Of each song, and of its title alone."""
        vectors = bundled_vectors()
        titles = vectors.of_phrases(bare_titles(self.titles))
        return vectors.titled(self.bags.renumbered(vectors.rows(self.words)), titles).astype(np.float64), titles


class DocumentReader:
    """Reads songs from a database and applies a recipe to them. Without an encoder, threads may share it."""

    def __init__(self, store: Store, recipe: Recipe, encoder: Encoder | None, call: Call = operator.call) -> None:
        self._store, self._recipe, self._encoder = store, recipe, encoder
        self._cleaner = Cleaner(ENGLISH, call)
        self.batch_songs = BATCH_SONGS["encoder" if encoder else "texts" if recipe.needs_texts else "bags"]

    def read(
        self, song_ids: Indices, source: str, descriptions: Descriptions, progress: Progress
    ) -> tuple[Source, list[str]]:
        """The songs' "lyrics" or "interpretations" to learn from, and the term of each column."""
        columns: dict[str, int] = {}
        batches = []
        for start in range(0, len(song_ids), self.batch_songs):
            progress(f"Reading {source}", start, len(song_ids))
            batch = song_ids[start : start + self.batch_songs]
            if source == "lyrics":
                batches.append(self.lyrics(batch, columns, grow=True)[0])
            else:
                batches.append(self.interpretations(batch, columns, grow=True)[0])
        return Source(stack(batches), self._described(descriptions, columns)), list(columns)

    def vectors(self, song_ids: Indices) -> Floats:
        """By the word vectors, whatever the method."""
        return self._bagged(song_ids).vectors()[0]

    def lyrics(self, song_ids: Indices, columns: dict[str, int], *, grow: bool) -> tuple[Documents, Floats]:
        """The songs' documents, and their `vectors`. A term that `columns` lacks is added to it if `grow`."""
        recipe, bagged = self._recipe, self._bagged(song_ids)
        counter = TermCounter(recipe, columns, grow)
        vectors, title_vectors = bagged.vectors()
        views: list[NDArray[Any]] = [vectors, title_vectors]
        titles = bare_titles(bagged.titles).fill_null("")
        if not recipe.needs_texts:
            return Documents(counter.of_bags(bagged.bags, bagged.words, titles), self._views(views)), vectors
        songs = self._fetch("tagging/texts", song_ids)
        lyrics, artists = songs["lyrics"].combine_chunks(), songs["artist"].to_pylist()
        # The paper's models have always read the whole title.
        counted = (bagged.titles if recipe.method == "paper" else titles).to_pylist()
        # Columns grow in the order of the text, which decides ties in learning.
        if grow or recipe.ngrams > 1 or self._encoder:
            texts = sung_lines(lyrics, self._cleaner)
            counts = counter.of_lines(texts, counted, artists)
            views += self._encoded(song_ids, texts, titles.to_pylist())
        else:
            counts = counter.of_cleaned(self._cleaner.clean(lyrics), self._cleaner.words, counted, artists)
        return Documents(counts, self._views(views)), vectors

    def interpretations(self, song_ids: Indices, columns: dict[str, int], *, grow: bool) -> tuple[Documents, Indices]:
        """The documents of the songs that have an interpretation, and those songs' places in `song_ids`."""
        songs = self._fetch("tagging/top_interpretations", song_ids, interpretations=self._recipe.interpretations)
        rows = np.flatnonzero(songs["interpretations"].is_valid())
        interpreted = songs.take(rows).to_pydict()
        texts = list(map(plain_lines, interpreted["interpretations"]))
        counts = TermCounter(self._recipe, columns, grow).of_lines(texts, repeat(None), interpreted["artist"])
        vectors = bundled_vectors()
        bags = vectors.bags([" ".join(map(" ".join, lines)) for lines in texts])
        wholes = vectors.of_songs(bags, pa.nulls(len(rows), pa.string()))
        views: list[NDArray[Any]] = [wholes, np.zeros_like(wholes)]
        views += self._encoded(song_ids[rows], texts, [""] * len(rows))
        return Documents(counts, self._views(views)), rows

    def _fetch(self, query: str, song_ids: Indices, **arguments: object) -> pa.Table:
        with self._store.reading() as connection:
            return fetch(connection, query, wanted=in_order(song_ids), **arguments)

    def _bagged(self, song_ids: Indices) -> _Bagged:
        with self._store.reading() as connection:
            songs = fetch(connection, "tagging/bags", wanted=in_order(song_ids))
            bags = Bags.from_lists(songs["word_ids"], songs["counts"])
            places, used = used_words(bags.word_ids)
            words = fetch(connection, "tagging/words", wanted=pa.table({"word_id": used}))
        titles = songs["title"] if self._recipe.titles else pa.chunked_array([pa.nulls(len(songs), pa.string())])
        return _Bagged(Bags(places, bags.counts, bags.offsets), words["word"].to_pylist(), titles)

    def _encoded(self, song_ids: Indices, texts: list[list[Line]], titles: list[str]) -> list[Floats]:
        """Two views from each encoder. It reads the title before every part of the text."""
        if self._encoder is None:
            return []
        titles = [" ".join(title.split()) for title in titles]
        passages = [f"{title}\n{passage(lines)}" for title, lines in zip(titles, texts, strict=True)]
        wholes, alone = np.split(embed(self._store, self._encoder, passages + titles, song_ids.tolist() * 2), 2)
        return [view[:, model] for model in range(wholes.shape[1]) for view in (unit(wholes), alone)]

    def _described(self, descriptions: Descriptions, columns: dict[str, int]) -> Documents:
        """Each subject's name and lines: their words but for stop words, and their mean vector in both views."""
        texts = [[topic(name), *lines] for name, lines in descriptions.items()]
        counts = count_terms(
            (terms(plain_lines("\n".join(text)), stop_words=False) for text in texts), columns, grow=False
        )
        means = [description_vectors(descriptions)]
        if encoder := self._encoder:
            queries = ([f"a song about {text[0]}", *text] for text in texts)
            means += list(np.stack([encoder.encode(lines, as_queries=True).mean(axis=0) for lines in queries], axis=1))
        return Documents(counts, self._views([unit(mean) for mean in means for _ in range(2)]))

    def _views(self, views: Sequence[NDArray[Any]]) -> Floats:
        """Text × view × component, where zeros fill up the narrower views. The paper's method has none."""
        if self._recipe.method == "paper":
            return np.zeros((len(views[0]), 0, 0))
        width = max(view.shape[1] for view in views)
        filled = [np.pad(view, [(0, 0), (0, lack)]) if (lack := width - view.shape[1]) else view for view in views]
        return np.stack(filled, axis=1, dtype=np.float64)


def in_order(song_ids: Indices) -> pa.Table:
    return pa.table({"song_id": song_ids, "place": np.arange(len(song_ids))})
