"""Subjects that the user describes, which songs get beside the model's."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb.arguments import Names, as_list
from lnsdb.errors import LnsdbError
from lnsdb.meaning import song_vectors
from lnsdb.messages import Message, Parameter
from lnsdb.store import append, run
from lnsdb.tagging.default_subjects import default_subjects
from lnsdb.tagging.descriptions import Descriptions, description_vectors, read_descriptions
from lnsdb.tagging.labelled import MOST_SUBJECTS
from lnsdb.tagging.model import Model
from lnsdb.tagging.tags import chosen_tags
from lnsdb.wording import quoted_names


def own_subjects(connection: DuckDBPyConnection) -> Descriptions:
    return dict(connection.execute("select subject, description from own_subjects order by rowid").fetchall())


def change_own_subjects(
    own: Descriptions, descriptions: Any, forget: Names, taken: Sequence[str], notes: list[str]
) -> Descriptions:
    """With some added or described anew, and some forgotten. Describing one of the `taken` names replaces it."""
    spellings = {name.lower(): name for name in (*own, *taken)}
    # The model may have gained a subject since the user's was stored.
    own = {spellings[name.lower()]: lines for name, lines in own.items()}
    forgotten = {spellings.get(name.lower(), name) for name in as_list(forget)}
    if unknown := forgotten - own.keys():
        yours = f"Yours are {quoted_names(list(own))}." if own else "This database has none."
        raise LnsdbError(f"{quoted_names(sorted(unknown))}: not among your own subjects. {yours}")
    own = {name: lines for name, lines in own.items() if name not in forgotten and (lines or name not in taken)}
    for typed, lines in ({} if descriptions is None else read_descriptions(descriptions)).items():
        name = spellings.get(typed.lower(), typed)
        if not lines and name in (*own, *taken):
            notes.append(f'"{name}" is a subject already.')
            continue
        if not description_vectors({name: lines}).any():
            raise LnsdbError(f'No word of the subject "{name}" is known. Describe it in plain English words.')
        own[name] = lines
    if len(own) > MOST_SUBJECTS:
        raise LnsdbError(f"{len(own):,} subjects of your own are too many. The limit is {MOST_SUBJECTS}.")
    if replaced := [name for name in own if name in taken]:
        note = f"Your descriptions take the place of the fitted subjects {quoted_names(replaced)}. "
        notes.append(Message(note, Parameter("forget"), " brings one back."))
    return own


def save_own_subjects(connection: DuckDBPyConnection, own: Descriptions, taken: Sequence[str]) -> None:
    """Store these in place of the earlier ones, whose tags go with them."""
    if forgotten := [name for name in own_subjects(connection) if name not in own]:
        run(connection, "tagging/drop_own_tags", subjects=forgotten)
    if set(forgotten) & set(taken):  # The model's subject of that name comes back.
        connection.execute("delete from tags where not is_released")
    connection.execute("delete from own_subjects")
    descriptions = pa.array(own.values(), pa.list_(pa.string()))
    append(connection, "own_subjects", pa.table({"subject": pa.array(own, pa.string()), "description": descriptions}))


def add_own_tags(connection: DuckDBPyConnection, own: Descriptions, model: Model) -> None:
    """Match every tagged song to these subjects anew."""
    vectors, matches = description_vectors(own), []
    for song_ids, songs in song_vectors(connection):
        chances = default_subjects().nearness.chances(songs, vectors)
        subjects, scores = chosen_tags(chances, list(own), top=model.top, min_score=model.min_score)
        matches.append(pa.table({"song_id": song_ids, "subjects": subjects, "scores": scores}))
    run(connection, "tagging/drop_own_tags", subjects=list(own))
    if matches:
        run(connection, "tagging/add_own_tags", matches=pa.concat_tables(matches))
