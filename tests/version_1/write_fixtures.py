"""Write fixtures.tar.xz. Run it with lnsdb 0.1.0 (commit e30ef67) and the embed extra installed.

The archive holds a database with rows in every table, a Parquet and a CSV release of it, and what
that version's public views answered. Inputs are data frames, so that no path is stored.
"""

import json
import tarfile
import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.csv

import lnsdb
from lnsdb.resources import DATA


def fill(db):
    songs = pyarrow.csv.read_csv(DATA / "sample" / "songs.csv").to_pylist()
    songs = [song | {"plays": 100 * number, "code": f"{number:04}"} for number, song in enumerate(songs)]
    live = songs[20] | {"id": "0001", "title": "=Live", "lyrics": songs[20]["lyrics"] + "\nGoodnight zorblat"}
    db.load_lyrics(pa.Table.from_pylist(songs))
    db.load_lyrics(pa.Table.from_pylist([live]))
    table = pa.Table.from_pylist(songs)
    db.load_chart("hits", table.select(["artist", "title"]).slice(0, 8).append_column("rank", [range(1, 9)]))
    db.load_subjects(table.select(["id", "genre"]).rename_columns(["id", "subject"]))
    db.load_interpretations(pa.Table.from_pylist([{"id": song["id"], "text": remark(song)} for song in songs]))
    db.measure(mattr_window=10, hdd_draws=10, coverage=80, artist_words=100)
    db.compare("hits", tests=50)
    db.compare("genre = 'pop'", name="pop", measure="mattr", tests=50)
    db.tag_subjects()
    db.evaluate_subjects(method="paper", classifiers=["linear_svm"], folds=2)
    db.train_subjects(method="paper")
    db.tag_subjects()
    db.sql("create table my_notes as select song_id, 'liked' as note from songs where song_id < 4", write=True)


def remark(song):
    return f"A {song['genre']} song, and about {song['title']}."


def answers(db):
    relations = [name for name, kind, _ in db.info("relations")["relations"] if kind != "macro"]
    small = [name for name in relations if db.sql(f"select count(*) from {name}").fetchone()[0] < 5000]
    return {name: db.sql(f"select columns(*)::varchar from {name}").table.to_pydict() for name in small}


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        database = lnsdb.connect(folder / "sample.duckdb")
        fill(database)
        for file_format in ("parquet", "csv"):
            database.export(folder / file_format, format=file_format, include="interpretations", columns="plays")
        (folder / "answers.json").write_text(json.dumps(answers(database)))
        with tarfile.open(Path(__file__).with_name("fixtures.tar.xz"), "w:xz", preset=9) as archive:
            archive.add(folder, ".", filter=anonymous)
