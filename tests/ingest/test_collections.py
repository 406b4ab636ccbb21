"""Collections that change: corrections replace, deletions follow, and ids last."""

import hashlib
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pytest
from corpus import cli_rows, generated_lyric, run_cli

import lnsdb
from lnsdb import LnsdbError


def lyric(seed):
    return generated_lyric(np.random.default_rng(seed), 30)


def song(number, **cells):
    return {
        "id": f"t{number}",
        "artist": f"Act {number % 7}",
        "title": f"Song {number}",
        "lyrics": lyric(number),
    } | cells


def without(name, songs):
    return [{key: cell for key, cell in each.items() if key != name} for each in songs]


def saved(path, songs):
    pyarrow.csv.write_csv(pa.Table.from_pylist(songs), path)
    return path


def shown(db, columns="title"):
    rows = db.sql(f"select {columns} from song_scores left join song_texts using (song_id) order by song_id").fetchall()
    return [row if len(row) > 1 else row[0] for row in rows]


def counts(loaded):
    return loaded.added, loaded.changed, loaded.removed


@pytest.fixture(scope="module")
def two_days():
    first = [song(number) for number in range(1000)]
    corrected = [each | {"lyrics": lyric(5000 + at)} for at, each in enumerate(first[20:70])]
    return first, [*corrected, *first[70:], *map(song, range(1000, 1100))]


@pytest.mark.parametrize("route", ["file", "dated file", "frame"])
def test_a_day_of_changes(db, tmp_path, two_days, route):
    def source(day):
        if route == "frame":
            return pa.Table.from_pylist(two_days[day])
        return saved(tmp_path / ("tracks.csv" if route == "file" else f"tracks-{day}.csv"), two_days[day])

    name = None if route == "file" else "tracks"
    db.load_lyrics(source(0), name=name)
    song_ids = dict(shown(db, "external_id, song_id"))
    before = db.path.read_bytes()
    planned = db.sync(source(1), name=name, dry_run=True)
    assert (counts(planned), planned.load_id, db.path.read_bytes() == before) == ((100, 50, 20), None, True)

    synced = db.sync(source(1), name=name)
    assert counts(synced) == (100, 50, 20) and synced.changes.dicts() == planned.changes.dicts()
    assert sorted(shown(db, "external_id, lyrics")) == sorted((each["id"], each["lyrics"]) for each in two_days[1])
    now = dict(shown(db, "external_id, song_id"))
    assert all(now[key] == song_ids[key] for key in now.keys() & song_ids.keys())
    assert max(now.values()) == 1100
    assert db.explain(external_id="t20").lns == lnsdb.score(lyric(5000)).lns
    assert db.sync(source(1), name=name).load_id is None


@pytest.mark.parametrize("second", ["tracks.csv", "other.csv", None])
def test_a_load_corrects_and_never_deletes(db, tmp_path, two_days, second):
    db.load_lyrics(saved(tmp_path / "tracks.csv", two_days[0]))
    loaded = db.load_lyrics(saved(tmp_path / second, two_days[1]) if second else pa.Table.from_pylist(two_days[1]))
    assert (counts(loaded), loaded.already_loaded) == ((100, 50, 0), 980)
    assert len(set(shown(db, "external_id"))) == len(shown(db)) == 1100


def test_a_folder_after_an_edit_a_rename_and_a_move(db, tmp_path):
    (music := tmp_path / "music").mkdir()
    for number in range(17):
        (music / f"Ada - Song {number:02}.lrc").write_text(f"[00:01.00]{lyric(number)}")
    db.load_lyrics(music)
    (music / "Ada - Song 01.lrc").write_text(f"[00:01.00]{lyric(99)}")
    (music / "Ada - Song 02.lrc").rename(music / "Ada - Renamed.lrc")
    (music / "live").mkdir()
    (music / "Ada - Song 03.lrc").rename(music / "live" / "Ada - Song 03.lrc")
    assert counts(db.load_lyrics(music)) == (0, 2, 0)
    assert shown(db, "song_id, title")[1:4] == [(2, "Song 01"), (3, "Renamed"), (4, "Song 03")]
    (music / "live" / "Ada - Song 03.lrc").unlink()
    assert [(row["change"], row["song_id"]) for row in db.sync(music).changes.dicts()] == [("removed", 4)]


def test_a_corrected_song_keeps_its_labels_and_takes_its_cells_under_a_condition(db, tmp_path):
    songs = [song(1, views=1, land="US"), song(1, views=2, land="UK"), song(2, views=3, land="US")]
    path = saved(tmp_path / "songs.csv", songs)
    assert [db.load_lyrics(path, where=f"land = '{land}'").added for land in ("US", "UK")] == [2, 1]
    db.load_subjects(pa.table({"id": ["t2"], "subject": ["rain"]}))
    saved(path, [songs[0], songs[1] | {"views": 9}, song(2, views=4, land="US", title="New", lyrics=lyric(9))])
    assert counts(db.load_lyrics(path, where="land = 'US'")) == (0, 1, 0)
    assert db.sql("select song_id, views from song_columns order by 1").fetchall() == [(1, 1), (2, 4), (3, 2)]
    assert db.sql("select title, subject from song_scores join subject_labels using (song_id)").fetchall() == [
        ("New", "rain")
    ]


@pytest.mark.parametrize("wrong", [{"lyrics": "title"}, {"title": "artist", "artist": "title"}, {"id": "rank"}])
@pytest.mark.parametrize("has_ids", [True, False])
def test_loading_again_without_a_wrong_column_undoes_it(db, tmp_path, wrong, has_ids):
    songs = [song(number, rank=f"t{3 - number}") for number in range(4)]
    path = saved(tmp_path / "songs.csv", songs if has_ids else without("id", songs))
    db.load_lyrics(path)
    before = shown(db, "song_id, external_id, artist, title, lns, lyrics")
    assert counts(db.load_lyrics(path, columns=wrong)) == counts(db.load_lyrics(path)) == (0, 4, 0)
    assert shown(db, "song_id, external_id, artist, title, lns, lyrics") == before


def test_ids_that_merely_collide_are_different_songs(db, tmp_path):
    (music := tmp_path / "music").mkdir()
    for start in (0, 10):
        db.load_lyrics(saved(music / f"{start}.csv", [song(start + n, id=n) for n in (1, 2)]))
    for ask in (db.explain, db.remove):
        with pytest.raises(LnsdbError, match=r"2 songs.*Song 1.*Song 11"):
            ask(external_id=1)
    (music / "0.csv").unlink()
    saved(music / "20.csv", [song(20 + n, id=n) for n in (1, 2)])
    assert counts(db.sync(music)) == (2, 0, 2)


@pytest.mark.parametrize("together", [True, False])
def test_the_same_id_with_the_same_names_or_lyric_is_one_song(db, tmp_path, together):
    first = saved(tmp_path / "a.csv", [song(1), song(2), song(2), song(3)])
    second = saved(tmp_path / "b.csv", [song(1, lyrics=lyric(9)), song(2, title="Two"), song(8, id="t3")])
    for sources in [[first, second]] if together else [first, second]:
        db.load_lyrics(sources)
    assert shown(db, "song_id, title") == list(enumerate(["Song 1", "Two", "Song 2", "Song 3", "Song 8"], 1))
    assert shown(db, "lyrics")[0] == lyric(9)


def test_a_shared_song_parts_when_nothing_of_it_is_shared(db, tmp_path):
    for name in "ab":
        db.load_lyrics(saved(tmp_path / f"{name}.csv", [song(1), song(2)]))
    assert counts(db.sync(saved(tmp_path / "b.csv", [song(7, id="t1"), song(2)]))) == (1, 0, 0)
    assert shown(db) == ["Song 1", "Song 2", "Song 7"]


def test_a_sync_leaves_what_another_collection_holds_as_that_one_has_it(db, tmp_path):
    db.load_lyrics(saved(tmp_path / "a.csv", [song(1), song(2)]))
    db.load_lyrics(saved(tmp_path / "b.csv", [song(1, lyrics=lyric(9)), *map(song, (3, 4, 5))]))
    assert counts(db.sync(saved(tmp_path / "b.csv", [song(3), song(4)]))) == (0, 0, 1)
    assert shown(db, "title, lyrics") == [(f"Song {n}", lyric(n)) for n in (1, 2, 3, 4)]


def test_a_file_that_a_folder_passes_over_keeps_its_songs(db, tmp_path):
    (music := tmp_path / "music").mkdir()
    saved(music / "plain.csv", [song(1), song(2)])
    db.load_lyrics(saved(music / "odd.csv", [{"title": "Odd", "sung": lyric(3)}]), columns={"lyrics": "sung"})
    assert counts(db.sync(music)) == (2, 0, 0)


def test_two_sheets_of_a_file_are_two_collections(db, tmp_path):
    with sqlite3.connect(tmp_path / "songs.db") as source:
        for number, table in enumerate(("one", "two")):
            source.execute(f"create table {table} as select 1 as id, ? as title, ? as lyrics", [table, lyric(number)])
    assert [counts(db.sync(tmp_path / "songs.db", table=table)) for table in ("one", "two")] == [(1, 0, 0)] * 2


def test_a_source_that_lost_most_of_its_songs_is_refused_unless_forced(db, tmp_path):
    (music := tmp_path / "music").mkdir()
    path = saved(music / "songs.csv", list(map(song, range(5))))
    db.sync(music)
    saved(path, [song(0), song(1)])
    refused = run_cli("sync", music, "--db", db.path, check=False)
    assert refused.returncode == 1 and "lost 3 of its 5 songs" in refused.stderr and "--force" in refused.stderr
    assert "lost 3 of its 5" in db.sync(music, dry_run=True).notes[0]
    path.unlink()
    with pytest.raises(LnsdbError, match="lost 5 of its 5"):
        db.sync(music)
    assert [row["change"] for row in cli_rows("sync", music, "--force", "--db", db.path)] == ["removed"] * 5


def test_a_frame_needs_a_name_to_be_synced_and_a_dry_run_makes_no_database(db):
    with pytest.raises(LnsdbError, match="Name it with name"):
        db.sync(pa.Table.from_pylist([song(1)]))
    assert db.sync(pa.Table.from_pylist([song(1)]), name="tracks", dry_run=True).added == 1
    assert not db.path.exists()


def test_ids_are_never_reused_and_every_change_is_in_the_ledger(db, tmp_path):
    path = saved(tmp_path / "songs.csv", [song(1), song(2), song(3)])
    db.load_lyrics(path)
    assert db.remove(external_id="t3") == db.remove(where="title = 'Song 2'") == 1
    db.remove(db.load_lyrics(saved(tmp_path / "more.csv", [song(4)])).load_id)
    db.load_lyrics(saved(path, [song(1, title="One"), song(5)]))
    assert shown(db, "song_id") == [1, 5]
    ledger = db.info()["loads"].dicts()
    assert [(row["load_id"], row["kind"], row["records"], row["changed"], row["removed"]) for row in ledger] == [
        (1, "lyrics", 3, 0, 0),
        (2, "remove", 0, 0, 1),
        (3, "remove", 0, 0, 1),
        (5, "remove", 0, 0, 1),
        (6, "lyrics", 1, 1, 0),
    ]
    assert ledger[-1]["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    for wrong in ({"song_id": [1, 2]}, {"song_id": 10**41}, {"load_id": 10**41}, {"load_id": 1, "song_id": 1}, {}):
        with pytest.raises(LnsdbError):
            db.remove(**wrong)
    assert shown(db, "song_id") == [1, 5]


@pytest.mark.parametrize("second", ["one.csv", "two.csv"])
@pytest.mark.parametrize("has_ids", [True, False])
def test_what_two_loads_supply_stays_until_both_are_gone(db, tmp_path, has_ids, second):
    for name, numbers in (("one.csv", (1, 2, 3)), (second, (1, 3, 4))):
        songs = list(map(song, numbers))
        db.load_lyrics(saved(tmp_path / name, songs if has_ids else without("id", songs)))
    assert (db.remove(1), shown(db)) == (1, ["Song 1", "Song 3", "Song 4"])
    assert (db.remove(2), shown(db)) == (3, [])


@pytest.mark.parametrize(
    ("verb", "view"), [("load_subjects", "subject_labels"), ("load_interpretations", "interpretations")]
)
def test_so_do_labels_and_interpretations(sample_db, verb, view):
    def load(*ids):
        return getattr(sample_db, verb)(pa.table({"id": ids, "subject": ["rain"] * 3, "text": ["Wet."] * 3}))

    first, second = load("s01", "s02", "s03"), load("s01", "s03", "s04")
    assert (first.added, second.added, load("s01", "s03", "s04").load_id) == (3, 1, None)
    sample_db.remove(first.load_id)
    assert sample_db.sql(f"select song_id from {view} order by all").fetchall() == [(1,), (3,), (4,)]


def test_removing_a_load_undoes_its_corrections(db, tmp_path):
    path = tmp_path / "songs.csv"
    versions = [
        [song(1), song(2)],
        [song(1, lyrics=lyric(8)), song(2, title="Two")],
        [song(1, lyrics=lyric(9)), song(2)],
    ]
    states = []
    for songs in versions:
        db.load_lyrics(saved(path, songs))
        states.append(shown(db, "song_id, title, lns, lyrics"))
    for load_id in (3, 2):
        db.remove(load_id)
        assert shown(db, "song_id, title, lns, lyrics") == states[load_id - 2]
    assert db.sql("select (select count(*) from earlier_texts), count(*) from lyric_scores").fetchall() == [(0, 2)]


@pytest.mark.parametrize("omit", [(), ("title", "external_id"), ("artist", "title")])
@pytest.mark.parametrize("has_ids", [True, False])
def test_a_release_and_then_its_source_give_each_song_once_with_its_text(db, tmp_path, has_ids, omit):
    songs = [song(1), song(1), song(2, lyrics=""), song(3)][: 4 if not omit else 2]
    sources = [
        saved(tmp_path / f"{name}.csv", part if has_ids else without("id", part))
        for name, part in (("a", songs), ("b", [song(7), song(8)]))
    ]
    publisher = lnsdb.connect(tmp_path / "publisher.duckdb")
    publisher.load_lyrics(sources)
    release = publisher.export(tmp_path / "release", omit=omit).folder
    db.load_release(release)
    assert [db.load_lyrics(source).added for source in sources] == [0, 0]
    assert shown(db, "song_id, artist, title, lns, lyrics") == shown(publisher, "song_id, artist, title, lns, lyrics")
    db.remove(2)
    assert shown(db, "lns") == shown(publisher, "lns") and shown(db, "lyrics")[0] is None
    if not omit:
        assert publisher.load_release(shutil.copytree(release, tmp_path / "copy")).added == 0
        assert shown(publisher, "lyrics")[0] == lyric(1)


def test_a_release_is_known_though_it_shows_other_spellings(db, tmp_path):
    songs = [song(1, genre="Hip-Hop; pop"), song(2, genre="hip hop", title=None), song(3, genre="HIP HOP")]
    db.load_lyrics(saved(tmp_path / "a.csv", without("id", songs)))
    assert counts(db.load_release(db.export(tmp_path / "release").folder)) == (0, 0, 0)


def in_sqlite(path, **tables):
    connection = sqlite3.connect(path)
    connection.execute("pragma journal_mode = wal")
    for name, songs in tables.items():
        connection.execute(f"create table {name} ({', '.join(songs[0])})")
        connection.executemany(
            f"insert into {name} values ({', '.join('?' * len(songs[0]))})", [list(each.values()) for each in songs]
        )
    connection.commit()
    return connection


@pytest.mark.parametrize("has_ids", [True, False])
def test_tables_under_one_name_do_not_replace_each_other(db, tmp_path, has_ids):
    rock, pop = (without("" if has_ids else "id", map(song, numbers)) for numbers in ((1, 2), (8, 9)))
    in_sqlite(path := tmp_path / "all.sqlite", rock=rock, pop=pop).close()
    db.load_lyrics(path, table="rock", name="mine")
    assert counts(db.load_lyrics(path, table="pop", name="mine")) == (2, 0, 0)


@pytest.mark.parametrize("tags", ["", "[ar:Ada]\n[ti:Intro]\n[al:{}]\n"])
def test_nor_do_the_files_of_two_folders(db, tmp_path, tags):
    for number, album in enumerate(["One", "Two"]):
        (tmp_path / album).mkdir()
        (tmp_path / album / "Intro.lrc").write_text(f"{tags.format(album)}[00:01.00]{lyric(number)}")
        assert counts(db.load_lyrics(tmp_path / album, name="mine")) == (1, 0, 0)


def test_a_database_that_changed_only_in_its_log(db, tmp_path):
    with closing(in_sqlite(path := tmp_path / "all.sqlite", songs=list(map(song, range(4))))) as source:
        db.load_lyrics(path)
        source.execute("delete from songs where id = 't0'")
        source.commit()
        assert counts(db.sync(path)) == (0, 0, 1)
    assert shown(db, "song_id, external_id") == [(2, "t1"), (3, "t2"), (4, "t3")]


def test_one_doubled_id_leaves_the_others_deciding(db, tmp_path):
    days = [(1, 1), (2, 2), (3, 3), (3, 33)], [(3, 3)], [(1, 11), (2, 22)]
    for day, rows in enumerate(days):
        source = saved(tmp_path / f"{day}.csv", [{"id": key, "lyrics": lyric(seed)} for key, seed in rows])
        loaded = db.load_lyrics(source, name="mine")
    assert counts(loaded) == (0, 2, 0)


@pytest.mark.parametrize(("renewed", "expected"), [(1, (0, 1, 0)), (4, (4, 0, 0))])
def test_a_new_file_takes_over_ids_only_if_it_continues_the_old_one(db, tmp_path, renewed, expected):
    (folder := tmp_path / "tables").mkdir()
    saved(folder / "a.csv", list(map(song, range(4))))
    db.load_lyrics(folder)
    (folder / "a.csv").unlink()
    saved(folder / "b.csv", [song(number + 50 * (number < renewed), id=f"t{number}") for number in range(4)])
    assert counts(db.load_lyrics(folder)) == expected


def test_naming_the_id_column_changes_no_identity(db, tmp_path):
    db.load_lyrics(saved(tmp_path / "a.csv", [song(1), song(2)]), columns={"id": "id"})
    assert counts(db.load_lyrics(saved(tmp_path / "a.csv", [song(9, id="t1"), song(2)]))) == (0, 1, 0)


def test_a_title_alone_is_enough_in_dated_files(db, tmp_path):
    for day, seed in enumerate([1, 11]):
        songs = [{"title": "One", "lyrics": lyric(seed)}, {"title": "Two", "lyrics": lyric(2)}]
        loaded = db.load_lyrics(saved(tmp_path / f"{day}.csv", songs), name="mine")
    assert counts(loaded) == (0, 1, 0)


def test_a_folder_is_the_same_through_a_link(db, tmp_path):
    (album := tmp_path / "music" / "album").mkdir(parents=True)
    for number in range(4):
        (album / f"Song {number}.txt").write_text(lyric(number))
    db.load_lyrics(tmp_path / "music")
    (tmp_path / "link").symlink_to(tmp_path / "music")
    (album / "Song 0.txt").write_text(lyric(10))
    (album / "Song 1.txt").unlink()
    assert counts(db.sync(tmp_path / "link")) == (0, 1, 1)
    assert counts(db.sync(tmp_path / "music")) == (0, 0, 0)


@pytest.mark.parametrize("together", [True, False])
def test_a_source_with_fewer_columns_or_no_words_takes_nothing_away(db, tmp_path, together):
    full = saved(tmp_path / "full.csv", [song(number, year=1999, plays="1,5", mood="calm") for number in (1, 2)])
    bare = saved(tmp_path / "bare.csv", [{"id": "t1", "lyrics": lyric(1), "mood": "sad"}])
    empty = saved(tmp_path / "empty.csv", [song(2, lyrics=""), song(3)])
    for sources in [[full, bare, empty]] if together else [full, bare, empty]:
        db.load_lyrics(sources)
    assert shown(db, "title, year, lyrics")[:2] == [("Song 1", 1999, lyric(1)), ("Song 2", 1999, lyric(2))]
    cells = db.sql("select plays, mood from song_columns where song_id < 3 order by song_id").fetchall()
    assert cells == [(1.5, "sad"), (1.5, "calm")]
    assert db.load_lyrics([bare, empty]).load_id is None


def test_a_source_with_no_words_still_corrects_a_shared_songs_cells(db):
    db.load_lyrics([song(1, year=1999)], name="lyrics")
    loaded = db.load_lyrics([song(1, year=2001, lyrics="")], name="catalogue")
    assert shown(db, "year, lyrics") == [(2001, lyric(1))]
    assert db.load_lyrics([song(1, year=2001, lyrics="")], name="catalogue").load_id is None
    db.remove(loaded.load_id)
    assert shown(db, "year, lyrics") == [(1999, lyric(1))]


def kept_anywhere(db):
    tables = "songs", "song_texts", "earlier_versions", "earlier_texts", "lyric_words"
    return " ".join(str(db.sql(f"from {table}").fetchall()) for table in tables)


@pytest.mark.parametrize("how", ["remove", "sync", "sync after one load"])
def test_what_a_shared_song_borrowed_goes_with_its_lender(db, tmp_path, how):
    lent = song(1, lyrics=f"{lyric(1)} hushword", genre="hushgenre", note="hushnote")
    full = saved(tmp_path / "full.csv", [lent, song(2, genre="pop", note="x")])
    bare = saved(tmp_path / "bare.csv", [song(1, lyrics="", plays=1)])
    loads = [db.load_lyrics(source) for source in ([[full, bare]] if "one load" in how else [full, bare])]
    db.load_lyrics(saved(bare, [song(1, lyrics="", plays=2)]))
    assert db.sql("select genre, note from song_scores join song_columns using (song_id) where plays = 2").fetchall()
    if how == "remove":
        db.remove(loads[0].load_id)
    else:
        db.sync(saved(full, [song(2, genre="pop", note="x")]))
    assert "hush" not in kept_anywhere(db)
    query = (
        "select title, status, extra['plays'] from song_scores join (select song_id, extra from songs) using (song_id)"
    )
    assert db.sql(f"{query} where song_id = 1").fetchall() == [("Song 1", "empty", "2")]
    db.sync(bare)


def test_a_borrowed_cell_goes_back_to_the_lender_before(db):
    for name, seed in ("first", 1), ("second", 2):
        db.load_lyrics([song(1, lyrics=lyric(seed), genre=name, note=name)], name=name)
    db.load_lyrics([song(1, lyrics="", plays=3)], name="bare")
    db.remove(2)
    assert shown(db, "genre, lyrics") == [("first", lyric(1))]
    assert db.sql("select note, plays from song_columns").fetchall() == [("first", 3)]
    assert "second" not in str(db.sql("from earlier_versions").fetchall())


def test_a_cell_that_a_source_has_since_gained_is_its_own(db):
    db.load_lyrics([song(1, genre="pop")], name="full")
    db.load_lyrics([song(2), song(1)], name="bare")
    assert db.load_lyrics([song(2), song(1, genre="pop")], name="bare").load_id is None
    db.remove(1)
    assert shown(db, "genre") == ["pop", None]


def test_a_release_keeps_neither_the_text_nor_the_columns_of_a_removed_source(db, tmp_path):
    db.load_lyrics([song(1, note="hushnote")], name="source")
    scores = db.sql("from song_scores").fetchall()
    db.load_release(db.export(tmp_path / "release").folder)
    db.remove(1)
    assert db.sql("from song_scores").fetchall() == scores
    assert db.sql("from song_texts").fetchall() == [] and "hush" not in kept_anywhere(db)


def test_a_sync_says_that_another_collection_holds_its_songs(db, tmp_path):
    db.load_lyrics(saved(tmp_path / "0.csv", list(map(song, range(4)))))
    [note] = db.sync(saved(tmp_path / "1.csv", list(map(song, range(3)))), name="mine").notes
    assert f"another collection has them: 3 ({tmp_path / '0.csv'})" in note


def test_many_corrections_are_undone_one_by_one(db, tmp_path):
    loads = [db.load_lyrics(saved(tmp_path / "a.csv", [song(1, lyrics=lyric(seed))])).load_id for seed in range(8)]
    for seed in range(7, 0, -1):
        db.remove(loads[seed])
        assert shown(db, "lyrics") == [lyric(seed - 1)]


def test_a_load_that_replaced_a_bag_of_words_is_not_half_undone(db, tmp_path):
    for words in ("rain", "night", "road"), ("river", "stone", "fire"):
        db.load_lyrics(saved(tmp_path / "bags.csv", [{"id": 1, "word": word, "count": 2} for word in words]))
    with pytest.raises(LnsdbError, match="first remove load 1"):
        db.remove(2)
    assert (db.remove(1), db.remove(2)) == (0, 1)
