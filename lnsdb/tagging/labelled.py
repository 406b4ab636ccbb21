"""The labelled songs that a method learns from."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

import numpy as np

from lnsdb.arguments import as_list, either
from lnsdb.array_types import Indices
from lnsdb.catalogue import title_key
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter, Verb
from lnsdb.store import Store, fetch, value
from lnsdb.tagging.descriptions import Descriptions, descriptions_of
from lnsdb.tagging.methods.features import Labels
from lnsdb.tagging.methods.folds import balanced_draw, deal_folds, join_groups
from lnsdb.tagging.methods.validation import INNER_FOLDS
from lnsdb.tagging.recipe import Recipe
from lnsdb.wording import quoted_names

# The paper's SVMs need every pair of songs in memory; the other methods grow linearly.
MOST_SONGS = {"paper": 8000, "fast": 30_000, "best": 30_000, "described": 30_000}
MOST_SUBJECTS = 300

# Subjects to treat as one: "sex+ex-lover", several such, or lists of names.
Merges = str | Sequence[str | Sequence[str]] | None


@dataclass(frozen=True)
class Labelled:
    """Songs and their labels. Songs of one `group` are copies or versions of each other.

    `inputs_hash` is the checksum that whatever is learned from them will keep. `parts` has the labels behind each
    merged subject.
    """

    subjects: list[str]
    labels: Labels
    song_ids: Indices
    groups: Indices
    artists: Indices
    interpretations: Indices
    inputs_hash: int = 0
    parts: dict[str, list[str]] = field(default_factory=dict)

    def take(self, rows: Indices) -> "Labelled":
        columns = ("labels", "song_ids", "groups", "artists", "interpretations")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    def labels_behind(self) -> dict[str, list[str]]:
        """For each subject, its own name, or those of its parts."""
        return {subject: self.parts.get(subject, [subject]) for subject in self.subjects}


def labelled_songs(store: Store, recipe: Recipe, subjects: Sequence[str] | None, notes: list[str]) -> Labelled:
    """Every song that the recipe can read and that has one of the subjects, or any subject."""
    with store.reading() as connection:
        songs = fetch(connection, "tagging/labelled_songs", needs_texts=recipe.needs_texts).to_pydict()
        inputs_hash = value(
            connection, "select if(reads_texts(?), inputs_hash, bags_hash) from model_inputs", recipe.method
        )
        has_bags = value(connection, "select exists (from labelled_songs)")
        with_labels = "select count(distinct song_id) from subject_labels anti join excluded_songs using (song_id)"
        wordless = value(connection, with_labels) - len(songs["song_id"])
    if has_bags and not songs["song_id"]:
        raise LnsdbError(
            f"{store.path}: the labelled songs have bags of words but no texts. Use ",
            Parameter("method", "fast"),
            ", with single words as terms and names kept.",
        )
    if not songs["song_id"]:
        raise LnsdbError(
            f"{store.path}: no song with lyrics has a subject. Add labels with ", Verb("load_subjects", "FILE"), "."
        )
    if wordless:
        notes.append(f"Labelled songs left out for having no lyrics: {wordless:,}.")
    names = sorted({subject for of_song in songs["subjects"] for subject in of_song})
    if subjects:
        names = _named(as_list(subjects), names)
    if len(names) * len(songs["song_id"]) > 10**9:
        raise LnsdbError(f"{len(names):,} subjects are too many. Choose some with ", Parameter("subjects"), ".")
    columns = {name: column for column, name in enumerate(names)}
    labels = np.zeros((len(songs["song_id"]), len(names)), bool)
    for row, of_song in enumerate(songs["subjects"]):
        labels[row, [columns[subject] for subject in of_song if subject in columns]] = True
    works = (
        artist and title and (artist, title_key(title))
        for artist, title in zip(songs["artist_key"], songs["title"], strict=True)
    )
    groups = join_groups(np.array(songs["first_version"]), _numbered(works))
    everything = Labelled(
        names,
        labels,
        np.array(songs["song_id"]),
        groups,
        _numbered(songs["artist_key"]),
        np.array(songs["interpretations"]),
        inputs_hash,
    )
    return everything.take(np.flatnonzero(labels.any(axis=1)))


def merged(songs: Labelled, merges: Merges) -> Labelled:
    """With each set of subjects as one, named as they are with + between them."""
    parts: dict[str, list[str]] = {}
    for merge in as_list(merges):
        names = _named(_split_at_plus(merge, songs.subjects) if isinstance(merge, str) else merge, songs.subjects)
        if len(names) < 2 or any(name in earlier for earlier in parts.values() for name in names):
            raise LnsdbError(
                "A merge joins two subjects or more, as in ",
                Parameter("merge", "+".join(songs.subjects[:2])),
                ", and a subject may be in only one.",
            )
        parts["+".join(names)] = names
    whole = {part: name for name, names in parts.items() for part in names}
    subjects, columns = np.unique([whole.get(name, name) for name in songs.subjects], return_inverse=True)
    labels = np.zeros((len(songs.labels), len(subjects)), bool)
    rows, earlier_columns = songs.labels.nonzero()
    labels[rows, columns[earlier_columns]] = True
    return replace(songs, subjects=subjects.tolist(), labels=labels, parts=parts)


def described_subjects(songs: Labelled, source: Any) -> Descriptions:
    """Each subject's description. A merged one has those of its parts."""
    parts = songs.labels_behind()
    lines = descriptions_of([part for names in parts.values() for part in names], source)
    return {subject: [line for part in names for line in lines[part]] for subject, names in parts.items()}


def narrow(
    songs: Labelled, method: str, *, min_songs: int, balance: int | None, seed: int, notes: list[str]
) -> Labelled:
    """Without the small subjects, drawn to equal sizes if asked, and within the method's limit."""
    if min_songs < 2 or (balance is not None and balance < 2):
        raise LnsdbError(Parameter("min_songs"), " and ", Parameter("balance"), " must be 2 or more.")
    counted = songs.labels[songs.labels.sum(axis=1) == 1] if balance else songs.labels
    large = counted.sum(axis=0) >= (balance or min_songs)
    enough = f"{balance} songs that have no other subject" if balance else f"{min_songs} songs"
    subjects = list(compress(songs.subjects, large))
    if len(subjects) < 2:
        advice = "Label more songs, or lower ", Parameter("balance" if balance else "min_songs"), "."
        raise LnsdbError(f"Two subjects with {enough} each are needed, not {len(subjects)}. ", *advice)
    if small := list(compress(songs.subjects, ~large)):
        notes.append(f"Subjects left out for lack of {enough}: {len(small):,}, such as {quoted_names(small[:3])}.")
    songs = replace(songs, subjects=subjects, labels=songs.labels[:, large])
    rng = np.random.default_rng(seed)
    songs = songs.take(
        balanced_draw(songs.labels, balance, rng) if balance else np.flatnonzero(songs.labels.any(axis=1))
    )
    if len(songs.labels) > MOST_SONGS[method] or len(subjects) > MOST_SUBJECTS:
        raise LnsdbError(
            f"The {method} method takes up to {MOST_SONGS[method]:,} songs and {MOST_SUBJECTS} subjects, "
            f"not {len(songs.labels):,} and {len(subjects):,}. ",
            "Take fewer with ",
            either("balance", "min_songs", "subjects"),
            ".",
        )
    return songs


def inner_folds(songs: Labelled, seed: int) -> Indices:
    """The folds on which a model that is fitted to all these songs calibrates itself."""
    return deal_folds(songs.labels, songs.groups, INNER_FOLDS, np.random.default_rng(seed))


def _named(given: Sequence[str], names: list[str]) -> list[str]:
    """Those of the names that are given, in whatever case."""
    wanted = {subject.strip().lower() for subject in given}
    if unknown := wanted - {name.lower() for name in names}:
        raise LnsdbError(f"No song has the subject {quoted_names(sorted(unknown))}. Choose from {quoted_names(names)}.")
    return [name for name in names if name.lower() in wanted]


def _split_at_plus(merge: str, names: list[str]) -> list[str]:
    """A + within one of the names, such as LGBTQ+, parts nothing."""
    with_plus = sorted((name for name in names if "+" in name), key=len, reverse=True)
    return re.findall("|".join([*map(re.escape, with_plus), r"[^+\s][^+]*"]), merge, re.IGNORECASE)


def _numbered(keys: Iterable[Hashable]) -> Indices:
    """Equal keys get equal numbers, and each missing key one of its own."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, row) if key else row for row, key in enumerate(keys)])
