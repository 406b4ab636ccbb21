"""After any run of changes, a database shows what a new one would that was given only the final content.

LNSDB_TEST_SEEDS="7 8 9" runs other seeds.
"""

import os
import random
import shutil
from collections import Counter
from contextlib import suppress
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pytest
from corpus import generated_lyric

import lnsdb
from lnsdb import LnsdbError
from lnsdb.novelty import install_reference
from lnsdb.store.comments import public_relations

SEEDS = [int(seed) for seed in os.environ.get("LNSDB_TEST_SEEDS", "0 1").split()]
KINDS = (
    ("file with ids", "dated files with ids", "frames", "folder"),
    ("frames with ids", "file with ids", "dated files", "file"),
)
COLUMNS = pa.schema(
    dict.fromkeys(("id", "artist", "title", "album", "genre", "lyrics"), pa.string())
    | dict.fromkeys(("year", "plays"), pa.int64())
)
CELLS = {
    "album": ["First", "FIRST", "Second"],
    "genre": ["pop", "Pop", "folk"],
    "year": [1990, 2000, 2010],
    "plays": [1, 5, 9],
}
COMPARISONS = {
    "genre": {"group": "genre = 'pop'"},
    "plays": {"group": "plays > 4", "against": "year < 2005", "measure": "mtld"},
    "in a chart": {"group": "hits or plays > 8"},
    "chart": {"group": "oldies", "against": "hits"},
    "matched": {"group": "year < 2005", "where": "plays > 1", "match": ["genre", "length"]},
}
OWN_SUBJECTS = {"weather": "rain, wind and snow", "war": "soldiers, guns and battles"}
DERIVED = {
    "measure": ["song_measures", "artist_measures"],
    "tag": ["song_subjects"],
    "evaluate": [
        f"subject_{name}"
        for name in ("evaluations", "accuracies", "predictions", "tests", "terms", "sweeps", "recalls", "confusions")
    ],
    "compare": ["current_comparisons", "comparison_tests"],
}
# Of running each verb after a step.
CHANCES = {"measure": 0.6, "tag": 0.5, "evaluate": 0.1, "compare": 0.4}
# The public tables that tell a database's history, or hold word ids. lyric_words shows the bags.
NOT_COMPARED = {"loads", "sources", "song_paths", "calibrations", "comparisons", "lyric_bags"}
IGNORED_COLUMNS = {"load_id", "word_id", "made_at", "evaluated_at"}
LARGE = {"calibration_percentiles", "word_idfs", "word_ranks"}


def number_of(title):
    return int(title.split()[1])


class Content:
    """What a database should hold. Each song has a number, which stays in its title."""

    def __init__(self):
        self.loads = {}  # load_id: (collection, {number: song})
        self.label_loads = {}  # load_id: {number: subject}
        self.charts = {}

    def songs(self):
        """Each song as the latest load that supplies it has it."""
        return {number: song for _, songs in self.loads.values() for number, song in songs.items()}

    def labels(self):
        return {label for labels in self.label_loads.values() for label in labels.items()}

    def withdraw(self, numbers, collection=None):
        for supplier, songs in self.loads.values():
            for number in numbers if collection in (None, supplier) else ():
                songs.pop(number, None)
        for labels in self.label_loads.values():
            for number in labels.keys() - self.songs().keys():
                del labels[number]


class User:
    """Keeps songs in collections of several kinds, changes them at random, and tells both database and Content."""

    def __init__(self, db, folder, seed, tagging):
        self.db, self.folder, self.rng = db, folder, random.Random(seed)
        self.content, self.counter = Content(), count(1)
        self.songs, self.collections = {}, {kind: [] for kind in KINDS[seed % 2]}
        self.tagging = tagging
        self.settings = {
            "measure": {"mattr_window": 10, "artist_words": 150},
            "tag": {"descriptions": OWN_SUBJECTS},
        }
        for kind, numbers in self.collections.items():
            numbers += [self.new_song(kind) for _ in range(7)]
        one, other = list(self.collections.values())[:2]
        other += one[:3]

    def new_lyric(self):
        return generated_lyric(np.random.default_rng(self.rng.getrandbits(32)), self.rng.choice([5, *[50] * 7]))

    def new_song(self, kind):
        number = next(self.counter)
        song = {"artist": self.rng.choice(["Ana", "Ana", "ANA", "Bo"]), "title": f"Song {number}"}
        song |= {} if kind == "folder" else {name: self.rng.choice(cells) for name, cells in CELLS.items()}
        self.songs[number] = song | {"id": f"t{number}" if "ids" in kind else None, "lyrics": self.new_lyric()}
        return number

    def edit(self, number):
        """Odd songs change names and even ones lyrics, since a song that changes both may rightly count as another."""
        song, rng = self.songs[number], self.rng
        if "year" in song and rng.random() < 0.3:
            name = rng.choice(list(CELLS))
            change = {name: rng.choice(CELLS[name])}
        elif number % 2:
            change = rng.choice([{"title": f"Song {number} take {next(self.counter)}"}, {"artist": "Bo"}])
        else:
            other = rng.choice(list(self.songs.values()))["lyrics"]
            reordered = " ".join(rng.sample(words := song["lyrics"].split(), len(words)))
            near_copy = f"{other} {self.new_lyric().split()[0]}"
            change = {
                "lyrics": rng.choice([self.new_lyric(), reordered, near_copy, other if song["id"] else near_copy])
            }
        self.songs[number] = song | change

    def saved(self, kind):
        """The collection as a source, and the options that it needs."""
        songs = [self.songs[number] for number in self.collections[kind]]
        if kind == "folder":
            shutil.rmtree(root := self.folder / "music", ignore_errors=True)
            for song in songs:
                (place := root / self.rng.choice("aaab")).mkdir(parents=True, exist_ok=True)
                (place / f"{song['artist']} - {song['title']}.txt").write_text(song["lyrics"])
            return root, {"pattern": "{artist} - {title}"}
        table = pa.Table.from_pylist(songs, COLUMNS).drop_columns([] if "ids" in kind else ["id"])
        if "frames" in kind:
            return table, {"name": kind}
        path = self.folder / (f"{kind} {next(self.counter)}.csv" if "dated" in kind else f"{kind}.csv")
        pyarrow.csv.write_csv(table, path)
        return path, {"name": kind} if "dated" in kind else {}

    def changed_collection(self):
        kind = self.rng.choice(list(self.collections))
        numbers = self.collections[kind]
        self.rng.shuffle(numbers)
        numbers[: self.rng.randrange(3)] = [self.new_song(kind) for _ in range(self.rng.randrange(1, 3))]
        for number in self.rng.sample(numbers, min(4, len(numbers))):
            self.edit(number)
        return kind

    def load(self, kind=None):
        kind = kind or self.changed_collection()
        source, options = self.saved(kind)
        self.supplied(kind, self.db.load_lyrics(source, **options))

    def sync(self):
        kind = self.changed_collection()
        source, options = self.saved(kind)
        self.supplied(kind, self.db.sync(source, force=True, **options))
        self.content.withdraw(self.songs.keys() - self.collections[kind], kind)

    def supplied(self, kind, loaded):
        self.content.loads[loaded.load_id] = kind, {number: self.songs[number] for number in self.collections[kind]}

    def remove_load(self):
        loads = self.content.loads
        load_id = self.rng.choice(list(loads)[-2:])
        elsewhere = {number for other in loads.keys() - {load_id} for number in loads[other][1]}
        for label_load, labels in list(self.content.label_loads.items()):
            if labels.keys() - elsewhere:
                with pytest.raises(LnsdbError, match="First remove"):
                    self.db.remove(load_id)
                self.remove_labels(label_load)
        self.db.remove(load_id)
        del loads[load_id]

    def remove_song(self):
        number, song = self.rng.choice(list(self.content.songs().items()))
        self.db.remove(**{"external_id": song["id"]} if song["id"] else {"where": f"title = '{song['title']}'"})
        self.content.withdraw([number])

    def label(self):
        songs = self.content.songs()
        labels = dict(zip(self.rng.sample(list(songs), 8), ["rain", "war"] * 4, strict=True))
        self.content.label_loads[load_labels(self.db, songs, labels.items())] = labels

    def remove_labels(self, load_id=None):
        if load_id := load_id or max(self.content.label_loads, default=None):
            self.db.remove(load_id)
            del self.content.label_loads[load_id]

    def chart(self, name="hits"):
        listed = self.rng.sample(list(self.content.songs().values()), 6)
        self.content.charts[name] = pa.Table.from_pylist(listed).select(["artist", "title"])
        self.db.load_chart(name, self.content.charts[name])


def load_labels(db, songs, labels):
    rows = [{"artist": songs[n]["artist"], "title": songs[n]["title"], "subject": subject} for n, subject in labels]
    return db.load_subjects(pa.Table.from_pylist(rows)).load_id


def derive(db, verb, settings, tagging=None):
    """Too few labels or an empty group is refused, by a changed database and a new one alike."""
    settings = settings.get(verb, {})
    if verb == "measure":
        db.measure(**settings)
    for name, options in COMPARISONS.items() if verb == "compare" else ():
        with suppress(LnsdbError):
            db.compare(name=name, tests=5, **options)
    with suppress(LnsdbError):
        if verb == "tag":
            if tagging == "trained":
                db.train_subjects(method="paper", min_songs=2)
            db.tag_subjects(min_score=0, **settings)
        if verb == "evaluate":
            db.evaluate_subjects(method="paper", classifiers=["naive_bayes"], min_songs=2, folds=2)


def shown(db, relations):
    """Each relation's rows, with what an id stands for in its place."""
    with db.reading() as connection:
        fingerprints = dict(connection.sql("select lyric_id, fingerprint from lyric_bags").fetchall())
        families = "select family_id, min(fingerprint) from scored_songs join lyric_bags using (lyric_id) group by 1"
        meanings = {
            "song_id": dict(connection.sql("select song_id, title from songs").fetchall()),
            "lyric_id": fingerprints | {None: None},
            "family_id": dict(connection.sql(families).fetchall()),
        }

        def plain(name, cell):
            if name in meanings:
                return meanings[name][cell]
            return f"{cell:.9g}" if isinstance(cell, float) else str(cell)

        def rows(relation):
            query = f"select sum(hash(each)) from {relation} as each" if relation in LARGE else f"from {relation}"
            return Counter(
                tuple((name, plain(name, row[name])) for name in sorted(row.keys() - IGNORED_COLUMNS))
                for row in connection.sql(query).to_arrow_table().to_pylist()
            )

        return {relation: rows(relation) for relation in relations}


class NewDatabase:
    """Made from the content alone, but in the same order, since an artist's songs of one year count as loaded."""

    def __init__(self, blank, user):
        self.db = lnsdb.connect(shutil.copy(blank, user.folder / "new.duckdb"))
        songs, self.done, self.tagging = user.content.songs(), {}, user.tagging
        order = [number_of(title) for (title,) in user.db.sql("select title from songs order by song_id")]
        assert sorted(order) == sorted(songs)
        self.db.load_lyrics(pa.Table.from_pylist([songs[number] for number in order], COLUMNS))
        if labels := user.content.labels():
            load_labels(self.db, songs, labels)
        for name, entries in user.content.charts.items():
            self.db.load_chart(name, entries)

    def derived(self, verb, settings):
        if verb not in self.done:
            derive(self.db, verb, settings, self.tagging)
            self.done[verb] = shown(self.db, DERIVED[verb])
        return self.done[verb]


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    database = lnsdb.connect(tmp_path_factory.mktemp("blank") / "blank.duckdb")
    with database.writing(create=install_reference):
        return database.path


@pytest.mark.parametrize(("seed", "tagging"), [*((seed, "trained") for seed in SEEDS), (SEEDS[-1], "default")])
def test_a_changed_database_equals_a_new_one(blank, tmp_path, seed, tagging, monkeypatch):
    # What a model learned from unlabelled songs outlasts small changes to them, so no new database would have the same.
    monkeypatch.setattr("lnsdb.tagging.unlabelled.FEWEST_UNLABELLED", 10**6)
    user = User(lnsdb.connect(shutil.copy(blank, tmp_path)), tmp_path, seed, tagging)
    for kind in user.collections:
        user.load(kind)
    user.label()
    user.chart("oldies")
    steps = ["load", "sync", "remove_load", "remove_song", "label", "remove_labels", "chart"]
    user.rng.shuffle(steps)
    steps.insert(0, "chart")
    derived = [relation for relations in DERIVED.values() for relation in relations]
    others = public_relations().keys() - NOT_COMPARED - set(derived)
    seen, tagged = set(), set()
    # These rest on no song, so a new database's are the blank one's.
    constant = shown(lnsdb.connect(blank), LARGE)
    for place, step in enumerate(steps):
        getattr(user, step)()
        history, new = steps[: place + 1], NewDatabase(blank, user)
        found, expected = shown(user.db, [*others, *derived]), shown(new.db, others - LARGE) | constant
        assert found["song_vectors"]
        for relation in others:
            assert found[relation] == expected[relation], (relation, history)

        for verb, relations in DERIVED.items():
            is_shown = any(found[relation] for relation in relations)
            # A new chart is a test only of comparisons that were current.
            is_needed = not place or (verb == "compare" and steps[place + 1 : place + 2] == ["chart"])
            is_redone = user.rng.random() < CHANCES[verb] or is_needed
            if not (is_shown or is_redone or verb == "measure"):
                continue
            expected = new.derived(verb, user.settings)
            for relation in relations:
                assert not found[relation] - expected[relation], (relation, history)
            # A comparison of measures needs them all.
            if is_redone and verb == "compare":
                derive(user.db, "measure", {})
            if is_redone:
                derive(user.db, verb, {} if place else user.settings, tagging)
                assert shown(user.db, relations) == expected, (verb, history)
                seen.update(relation for relation in relations if expected[relation])
                seen.update(dict(row)["name"] for row in expected.get("current_comparisons", ()))
                tagged.update(dict(row)["subject"] for row in expected.get("song_subjects", ()))
    assert {relations[0] for relations in DERIVED.values()} | {"artist_measures", *COMPARISONS} <= seen
    assert tagged > OWN_SUBJECTS.keys()
    assert ("rain" in tagged) == (tagging == "trained")
