"""Invented songs with planted subjects."""

import shutil

import numpy as np
import pyarrow as pa
import pytest

import lnsdb
from lnsdb.tagging.load_labels import load_subjects

TOPICS = {
    "farming": "tractor barn harvest wheat plow cattle field hay orchard pasture",
    "sailing": "anchor harbor sailor mast wave boat tide captain island compass",
    "winter": "snow frost icicle sled blizzard mitten fireplace chill glacier scarf",
}
FILLER = "day night heart time road light dream hand eye world sky morning song door walk talk look feel slow bright"


def planted(rng, subject, telling, length=24):
    words = [*rng.choice(TOPICS[subject].split(), telling), *rng.choice(FILLER.split(), length - telling)]
    return "\n".join(" ".join(line) for line in rng.permutation(words).reshape(-1, 6))


@pytest.fixture(scope="session")
def songs():
    """Ninety songs. Every third lyric has no telling word, but every comment has several."""
    rng = np.random.default_rng(0)
    subjects = [subject for subject in TOPICS for _ in range(30)]
    return pa.Table.from_pylist(
        [
            {
                "id": f"s{number}",
                "artist": f"Act {number % 15}",
                "title": f"Track {number}",
                "lyrics": planted(rng, subject, 6 if number % 3 else 0),
                "subject": subject,
                "comment": planted(rng, subject, 8),
            }
            for number, subject in enumerate(subjects)
        ]
    )


@pytest.fixture(scope="session")
def unlabelled_template(songs, tmp_path_factory):
    database = lnsdb.connect(tmp_path_factory.mktemp("subjects") / "subjects.duckdb")
    database.load_lyrics(songs.select(["id", "artist", "title", "lyrics"]))
    return database


@pytest.fixture
def unlabelled(unlabelled_template, tmp_path):
    return lnsdb.connect(shutil.copy(unlabelled_template.path, tmp_path))


@pytest.fixture
def labelled(unlabelled, songs):
    load_subjects(unlabelled, songs.select(["id", "subject"]))
    return unlabelled
