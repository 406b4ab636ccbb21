"""Give songs their subjects."""

from dataclasses import replace
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.arguments import Names
from lnsdb.catalogue import require_songs
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.progress import Progress, silent
from lnsdb.query import songs_where
from lnsdb.store import Rows, Store, delete_from, fetch, run, value
from lnsdb.tagging.default_subjects import DefaultPredictor
from lnsdb.tagging.model import Model, load_model, save_model, update_settings
from lnsdb.tagging.own_subjects import add_own_tags, change_own_subjects, own_subjects, save_own_subjects
from lnsdb.tagging.predictor import Predictor
from lnsdb.tagging.recipe import Models
from lnsdb.tagging.released_tags import ReleasedTags
from lnsdb.tagging.tags import chosen_tags, require_tag_settings
from lnsdb.text import Workers
from lnsdb.wording import quoted_names

_TRAIN = Verb("train_subjects")
_BYTES_OF_A_LYRIC = 1500


def tag_subjects(
    store: Store,
    *,
    where: str | None = None,
    descriptions: Any = None,
    forget: Names = None,
    described: bool = False,
    model: Models = None,
    min_score: float | None = None,
    top: int | None = None,
    progress: Progress = silent,
) -> Rows:
    """Fill `song_subjects` for the songs that meet `where`, or for all, and count the songs of each subject.

    The subjects are the trained model's, or else the default ones. `descriptions` adds your own beside them: a file,
    a mapping of subject to text, or a list of names. `forget` drops some of your own, and `described` goes back to
    the default subjects alone. Your subjects, `min_score` and `top` are kept, so a later call goes on where this one
    stopped and tags only new or changed songs. A trained model is refused once its labelled songs have changed.
    """
    require_tag_settings(min_score, top)
    notes: list[str] = []
    with store.reading() as connection:
        require_songs(connection)
        wanted = None if where is None else songs_where(connection, where)
        stored = load_model(connection)
        trained = _trained_model(connection, stored, described, notes)
        own = {} if described else own_subjects(connection)
    if model and not trained:
        notes.append(Message(Parameter("model"), " was not used: only a trained model can have an encoder."))
    workers = Workers()
    predictor = (
        Predictor(store, trained, model, notes, workers)
        if trained
        else DefaultPredictor(store, None if described else stored)
    )
    current = predictor.model
    current = replace(current, min_score=current.min_score if min_score is None else min_score, top=top or current.top)
    own = change_own_subjects(own, descriptions, forget, current.subjects, notes)

    with store.writing() as connection:
        if wanted is not None:
            # Other settings must not leave the songs outside the condition without the tags that they have.
            wanted = pa.concat_tables([wanted, connection.sql("select song_id from current_tags").to_arrow_table()])
        if trained:
            update_settings(connection, current)
        else:
            save_model(connection, current)
        save_own_subjects(connection, own, current.subjects)
        waiting = fetch(connection, "tagging/untagged", needs_texts=predictor.needs_texts, any_language=bool(trained))
        if wanted is not None:
            waiting = waiting.join(wanted, "song_id", join_type="left semi").sort_by("song_id")
        if released := ReleasedTags(connection):
            if trained or described:
                notes.append(released.give_way(needs_texts=predictor.needs_texts))
            elif min_score is None and top is None and released.cover(waiting):
                waiting = waiting.slice(0, 0)
            else:
                released.require_among([*current.subjects, *own])
                notes.append(released.give_way(needs_texts=False))
    with workers:
        workers.expect(len(waiting) * _BYTES_OF_A_LYRIC if predictor.needs_texts else 0)
        _tag(store, predictor, current, waiting, progress)
    if own:
        progress("Matching your own subjects", 0, None)
        with store.writing() as connection:
            add_own_tags(connection, own, current)

    with store.reading() as connection:
        counts = fetch(connection, "tagging/tag_counts")
    earlier = sum(counts["songs"].to_pylist()) - len(waiting)
    notes.append(f"Songs tagged: {len(waiting):,}" + (f"; already tagged: {earlier:,}." if earlier else "."))
    if unused := [name for name in own if name not in counts["subject"].to_pylist()]:
        advice = Message("Describe each in more words, or lower ", Parameter("min_score"), ".")
        notes.append(Message(f"No song is likely to be about {quoted_names(unused)}. ", advice))
    return Rows(counts, notes)


def _trained_model(
    connection: DuckDBPyConnection, stored: Model | None, described: bool, notes: list[str]
) -> Model | None:
    """The stored model, if it was trained and is to be used."""
    if stored is None or stored.recipe.method == "described":
        if value(connection, "select exists (from subject_labels)"):
            notes.append(Message("The labels were not used. To learn from them, run ", _TRAIN, " first."))
        return None
    if described:
        notes.append(Message("The default subjects replace the trained model. ", _TRAIN, " brings it back."))
        return None
    if not value(connection, "select exists (from current_model)"):
        raise LnsdbError(
            "The labels, or the songs that have them, have changed since the model was trained. ",
            Message("Run ", _TRAIN, " again, or do without labels: ", Verb("tag_subjects", described=True), "."),
        )
    return stored


def _tag(
    store: Store, predictor: Predictor | DefaultPredictor, model: Model, songs: pa.Table, progress: Progress
) -> None:
    """Each batch is committed, so that an interrupted run loses little."""
    for start in range(0, len(songs), predictor.batch_songs):
        progress("Tagging", start, len(songs))
        batch = songs.slice(start, predictor.batch_songs)
        chances = predictor.probabilities(batch["song_id"].to_numpy())
        subjects, scores = chosen_tags(chances, model.subjects, top=model.top, min_score=model.min_score)
        with store.writing() as connection:
            delete_from(connection, "tags", batch.select(["song_id"]))
            tagged = batch.append_column("subjects", subjects).append_column("scores", scores)
            run(connection, "tagging/add_tags", tagged=tagged)
