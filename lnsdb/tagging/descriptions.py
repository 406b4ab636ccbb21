"""Subjects described in words, and the vectors that stand for them."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lnsdb.errors import LnsdbError
from lnsdb.files import name_of, read_table
from lnsdb.meaning import Encoder
from lnsdb.resources import DATA
from lnsdb.tagging.load_labels import SUBJECT_HEADERS
from lnsdb.tagging.methods.described import describe, song_views
from lnsdb.tagging.methods.features import Floats, count_terms, unit
from lnsdb.tagging.methods.learning import Linear
from lnsdb.tagging.terms import plain_lines, terms

if TYPE_CHECKING:
    from scipy import sparse

# Each subject's lines: a definition, typical words, lines that such a song might have. There may be none.
Descriptions = dict[str, list[str]]

_ROLES = {
    "subject": (*SUBJECT_HEADERS, "name"),
    "description": ("description|descriptions", "definition|text|words|keywords|example|examples"),
}


def paper_subjects() -> Descriptions:
    """The paper's eight."""
    return read_descriptions(DATA / "subjects" / "descriptions.csv")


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
    """For each labelled subject, its description in `source`, or without a source among the paper's eight."""
    known = paper_subjects() if source is None else read_descriptions(source)
    by_topic = {_topic(name): lines for name, lines in known.items()}
    if source is not None and not by_topic.keys() & set(map(_topic, subjects)):
        raise LnsdbError("None of the described subjects is a label in this database. Spell them as the labels are.")
    return {subject: by_topic.get(_topic(subject), []) for subject in subjects}


def description_counts(descriptions: Descriptions, columns: dict[str, int]) -> "sparse.csr_array":
    """How often each subject's name and lines use each of the songs' terms."""
    texts = ("\n".join([_topic(name), *lines]) for name, lines in descriptions.items())
    return count_terms((terms(plain_lines(text), stop_words=False) for text in texts), columns, grow=False)


def description_views(encoder: Encoder | None, descriptions: Descriptions) -> Floats:
    """For each subject, the mean vector of its name, twice, and its lines; the same in both views."""
    if encoder is None:
        return np.zeros((len(descriptions), 0, 0))
    texts = ([_topic(name), f"a song about {_topic(name)}", *lines] for name, lines in descriptions.items())
    vectors = unit(np.array([encoder.encode(lines).mean(axis=0) for lines in texts]))
    return np.repeat(vectors, 2, axis=1)


def described_model(encoder: Encoder, descriptions: Descriptions, *, titles: bool) -> Linear:
    """The model that needs no labels."""
    roles = {"title": ["title"], "lines": ["lines"]}
    verses = read_table(DATA / "subjects" / "background.csv", roles, required=list(roles)).to_pydict()
    background = song_views(encoder.encode(verses["lines"]), encoder.encode(verses["title"]) * titles)
    return describe(description_views(encoder, descriptions), background)


def _topic(name: str) -> str:
    return re.sub(r"^songs? (?:about|that are|written) ", "", name.lower().replace("_", " "))
