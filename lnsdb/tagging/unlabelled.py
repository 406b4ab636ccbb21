"""What the unlabelled songs teach a trained model: at training, and again once many of them have changed."""

from dataclasses import replace

import pyarrow as pa

from lnsdb.store import Store, fetch
from lnsdb.tagging.descriptions import description_vectors
from lnsdb.tagging.documents import DocumentReader
from lnsdb.tagging.labelled import Labelled, inner_folds, labelled_songs, merged, narrow
from lnsdb.tagging.methods.catalogue import learn_catalogue
from lnsdb.tagging.model import Basis, Model

# Fewer unlabelled songs say nothing of a catalogue, and more add little.
FEWEST_UNLABELLED = 10
MOST_UNLABELLED = 10_000
# The first of the sample stand for all, since its order is random and the same at every call.
_REMEMBERED = 256
_CHANGED_SHARE = 0.2


def songs_with_labels(store: Store, basis: Basis) -> pa.Table:
    with store.reading() as connection:
        return fetch(connection, "tagging/songs_with_labels", labels=basis.labels)


def with_catalogue(store: Store, model: Model, basis: Basis, songs: Labelled, notes: list[str]) -> Model:
    """The model, knowing how often a song here has none of its subjects. A `min_score` of the user's stays."""
    others = _others(store, basis)
    catalogue, share_with_none = None, 0.0
    if len(others):
        vectors = DocumentReader(store, model.recipe, None).vectors
        unlabelled = vectors(others["song_id"].to_numpy())
        folds, described = inner_folds(songs, basis.seed), description_vectors(basis.descriptions)
        catalogue = learn_catalogue(vectors(songs.song_ids), songs.labels, folds, unlabelled, described)
        share_with_none = 1 - float(catalogue.chance_of_any(unlabelled).mean())
        notes.append(
            f"Judging by {len(others):,} unlabelled songs, about {share_with_none:.0%} have none of the subjects."
        )
    else:
        notes.append(
            f"With fewer than {FEWEST_UNLABELLED} unlabelled songs, every song is taken to have one of the subjects."
        )
    # Among songs that all have a subject, one must be twice as likely as for a song picked at random. The more
    # songs have none, the nearer this comes to "more likely than not".
    usual = min(2 * float(songs.labels.mean()), 0.5)
    usual += (0.5 - usual) * share_with_none
    return replace(
        model,
        catalogue=catalogue,
        min_score=usual if model.min_score == basis.min_score else model.min_score,
        basis=replace(basis, unlabelled=_remembered(others), min_score=usual),
    )


def with_current_catalogue(store: Store, model: Model, notes: list[str]) -> Model:
    """The model as it is, unless a fifth of the unlabelled songs have come or gone since it learned from them."""
    if not (basis := model.basis):
        return model
    then, now = set(basis.unlabelled), set(_remembered(_others(store, basis)))
    if max(len(then - now), len(now - then)) < max(FEWEST_UNLABELLED, _CHANGED_SHARE * max(len(then), len(now))):
        return model
    notes.append("Many unlabelled songs have come or gone, so songs are scored afresh.")
    merges = [parts for parts in basis.parts.values() if len(parts) > 1]
    songs = merged(labelled_songs(store, model.recipe, basis.labels, []), merges)
    songs = narrow(songs, model.recipe.method, min_songs=2, balance=basis.balance, seed=basis.seed, notes=[])
    return with_catalogue(store, model, basis, songs, notes)


def _others(store: Store, basis: Basis) -> pa.Table:
    """A sample of the unlabelled songs, which is empty if they are too few."""
    labelled = songs_with_labels(store, basis)
    with store.reading() as connection:
        others = fetch(connection, "tagging/other_songs", labelled=labelled, songs=MOST_UNLABELLED)
    return others if len(others) >= FEWEST_UNLABELLED else others.slice(0, 0)


def _remembered(others: pa.Table) -> list[int]:
    return others["lot"][:_REMEMBERED].to_pylist()
