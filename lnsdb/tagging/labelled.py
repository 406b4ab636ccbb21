"""The labelled songs that a method learns from."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from lnsdb.arguments import either
from lnsdb.catalogue import title_key
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter, Verb
from lnsdb.store import Store, fetch, value
from lnsdb.tagging.methods.features import Indices, Labels
from lnsdb.tagging.methods.folds import balanced_draw, join_groups
from lnsdb.wording import quoted_names

# The paper's SVMs need every pair of songs in memory; the other methods grow linearly.
MOST_SONGS = {"paper": 8000, "best": 30_000, "described": 30_000}
MOST_SUBJECTS = 300


@dataclass(frozen=True)
class Labelled:
    """Songs and their labels. Songs of one `group` are copies or versions of each other.

    `inputs_hash` is the checksum that whatever is learned from them will keep.
    """

    subjects: list[str]
    labels: Labels
    song_ids: Indices
    groups: Indices
    artists: Indices
    interpretations: Indices
    inputs_hash: int = 0

    def take(self, rows: Indices) -> "Labelled":
        columns = ("labels", "song_ids", "groups", "artists", "interpretations")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})


def labelled_songs(store: Store, subjects: Sequence[str] | None, notes: list[str]) -> Labelled:
    """Every song that has words and one of the subjects, or any subject."""
    with store.reading() as connection:
        songs = fetch(connection, "tagging/labelled_songs").to_pydict()
        inputs_hash = value(connection, "select inputs_hash from model_inputs")
        with_labels = "select count(distinct song_id) from subject_labels anti join excluded_songs using (song_id)"
        wordless = value(connection, with_labels) - len(songs["song_id"])
    if not songs["song_id"]:
        raise LnsdbError(
            f"{store.path}: no song with lyrics has a subject. Add labels with ", Verb("load_subjects", "FILE"), "."
        )
    if wordless:
        notes.append(f"Labelled songs left out for having no lyrics: {wordless:,}.")
    names = sorted({subject for of_song in songs["subjects"] for subject in of_song})
    if subjects:
        wanted = {subject.lower() for subject in subjects}
        if unknown := wanted - {name.lower() for name in names}:
            raise LnsdbError(
                f"No song has the subject {quoted_names(sorted(unknown))}. Choose from {quoted_names(names)}."
            )
        names = [name for name in names if name.lower() in wanted]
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


def _numbered(keys: Iterable[Hashable]) -> Indices:
    """Equal keys get equal numbers, and each missing key one of its own."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, row) if key else row for row, key in enumerate(keys)])
