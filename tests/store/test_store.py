import sqlite3

import duckdb
import pytest
from corpus import SAMPLE

import lnsdb
from lnsdb import LnsdbError, connect
from lnsdb.resources import MIGRATIONS
from lnsdb.store import memory_limited, migrate, value


def change(db, statement):
    with duckdb.connect(db.path) as connection:
        connection.execute(statement)


def test_the_ledger_lists_every_migration(sample_template):
    applied = [name for (name,) in sample_template.sql("select migration from lnsdb_migrations order by 1")]
    assert applied == sorted(path.stem for path in MIGRATIONS.glob("*.sql"))


def test_a_failed_migration_leaves_no_trace(tmp_path):
    (tmp_path / "0001_broken.sql").write_text("create table half (x integer); select error('stop');")
    with duckdb.connect(tmp_path / "broken.duckdb") as connection:
        with pytest.raises(duckdb.Error), migrate.transaction(connection):
            migrate.apply(connection, tmp_path / "0001_broken.sql")
        assert connection.execute("show tables").fetchall() == []


def test_views_from_another_version_are_rebuilt(sample_db):
    change(sample_db, "update lnsdb_build set checksum = 0; drop view artist_scores")
    assert len(sample_db.sql("from artist_scores")) == 4


def test_a_newer_file_is_refused(sample_db):
    change(sample_db, "insert into lnsdb_migrations values ('9999_future', now(), '9.0')")
    for verb in (sample_db.info, lambda: sample_db.load_lyrics(SAMPLE)):
        with pytest.raises(LnsdbError, match=r"newer lnsdb \(9\.0"):
            verb()


def test_other_files_are_refused_and_left_alone(tmp_path):
    paths = [tmp_path / name for name in ("theirs.duckdb", "library.db", "songs.csv", "notes.txt")]
    change(connect(paths[0]), "create table songs as select 1 as x")
    sqlite3.connect(paths[1]).execute("create table items (x)").connection.close()
    paths[2].write_text("title,lyrics\nrain,sing\n")
    paths[3].write_text("remember the milk\n" * 1000)
    for path in paths:
        before = path.read_bytes()
        for verb in (connect(path).info, lambda path=path: connect(path).load_lyrics(SAMPLE)):
            with pytest.raises(LnsdbError, match="not an lnsdb database"):
                verb()
        assert path.read_bytes() == before


def test_a_new_database_named_like_a_data_file_is_really_written(tmp_path):
    path = tmp_path / "scores.csv"
    connect(path).load_lyrics(SAMPLE)
    assert len(connect(path).sql("from song_scores")) == 41


def test_a_missing_database_is_not_created_by_a_question(db):
    with pytest.raises(LnsdbError, match="no such database"):
        db.top("artists")
    assert not db.path.exists()


@pytest.mark.parametrize("name", ["why?.duckdb", "AC\\DC.duckdb", "why?/lyrics.duckdb"])
def test_a_path_that_duckdb_would_misread_is_refused_before_a_file_is_made(tmp_path, name):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    with pytest.raises(LnsdbError, match=r"path cannot have [?\\] in it"):
        lnsdb.connect(path).load_lyrics(SAMPLE)
    assert not list(path.parent.iterdir())


def test_a_steps_memory_limit_gives_way_to_the_one_before(sample_db):
    with sample_db.writing(memory="512MiB") as connection:
        with memory_limited(connection, "128MiB"):
            assert value(connection, "select current_setting('memory_limit')") == "128.0 MiB"
        assert value(connection, "select current_setting('memory_limit')") == "512.0 MiB"
