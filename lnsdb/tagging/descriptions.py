"""Subjects described in words, and the vectors that stand for them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lnsdb.array_types import Floats
from lnsdb.errors import LnsdbError
from lnsdb.files import name_of, read_table
from lnsdb.meaning import bundled_vectors
from lnsdb.resources import DATA
from lnsdb.tagging.load_labels import SUBJECT_HEADERS

# Each subject's lines: a definition, typical words, lines that such a song might have. There may be none.
Descriptions = dict[str, list[str]]

_ROLES = {
    "subject": (*SUBJECT_HEADERS, "name"),
    "description": ("description|descriptions", "definition|text|words|keywords|example|examples"),
}


def read_descriptions(source: Any) -> Descriptions:
    """From a table of subject and description, a mapping of subject to text or lines, or a list of names."""
    pairs: list[tuple[str | None, str | None]]
    if isinstance(source, Mapping):
        pairs = [(name, text if isinstance(text, str) else "\n".join(text or ())) for name, text in source.items()]
    elif isinstance(source, list | tuple) and all(isinstance(name, str) for name in source):
        pairs = [(name, None) for name in source]
    else:
        rows = read_table(source, _ROLES, required=["subject"], offers=())
        pairs = list(zip(rows["subject"].to_pylist(), rows["description"].to_pylist(), strict=True))
    descriptions: Descriptions = {}
    spellings: dict[str, str] = {}
    for name, text in pairs:
        lines = [line.strip() for line in (text or "").splitlines() if line.strip()]
        if name := " ".join((name or "").split()):
            descriptions.setdefault(spellings.setdefault(name.lower(), name), []).extend(lines)
        elif lines:
            raise LnsdbError(f'The description "{lines[0][:40]}" has no subject. Give each description a name.')
    if not descriptions:
        raise LnsdbError(f"{name_of(source)}: no subjects. Give a subject and its description on each row.")
    return descriptions


def descriptions_of(subjects: Sequence[str], source: Any) -> Descriptions:
    """For each labelled subject, its description in `source`, or without a source among the default subjects."""
    known = read_descriptions(DATA / "subjects" / "descriptions.csv" if source is None else source)
    by_topic = {topic(name): lines for name, lines in known.items()}
    if source is not None and not by_topic.keys() & set(map(topic, subjects)):
        raise LnsdbError("None of the described subjects is a label in this database. Spell them as the labels are.")
    return {subject: by_topic.get(topic(subject), []) for subject in subjects}


def description_vectors(descriptions: Descriptions) -> Floats:
    """Each subject's name and lines as one query."""
    texts = ["\n".join([topic(name), *lines]) for name, lines in descriptions.items()]
    return bundled_vectors().of_queries(texts).astype(np.float64)


def topic(name: str) -> str:
    return re.sub(r"^songs? (?:about|that are|written) ", "", name.lower().replace("_", " "))
