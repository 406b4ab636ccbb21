import math

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from corpus import SAMPLE, cli_rows, generated_lyric, generated_songs, run_cli

import lnsdb
from lnsdb import LnsdbError
from lnsdb.measures import Measurer
from lnsdb.measures.measure import Measured, measure
from lnsdb.release.export import export
from lnsdb.release.load_release import load_release
from lnsdb.store import value
from lnsdb.text import Bags

ORDERED = ("mtld", "mattr", "repeated_lines", "compressibility")
FROM_FREQUENCIES = ("mean_zipf", "vocabulary_95", "vocabulary_98")


def measures(db):
    return db.sql("from song_measures order by song_id").dicts()


def vocabularies(db):
    return dict(db.sql("select artist, vocabulary from artist_measures").fetchall())


def songs_by(artist, years, seed):
    rng = np.random.default_rng(seed)
    return pa.Table.from_pylist(
        [{"artist": artist, "year": year, "lyrics": generated_lyric(rng, 100)} for year in years]
    )


def unique_words(*tables):
    return len({word for table in tables for lyric in table["lyrics"].to_pylist() for word in lyric.split()})


def test_measures_come_from_the_cleaned_words(db):
    db.load_lyrics(pa.table({"lyrics": ["[Chorus]\nI'm runnin' home\nI am running home (x2)\nZzyzxq kettle"]}))
    measure(db, mattr_window=4, hdd_draws=10, coverage="80%")
    table = db.sql("select word, word_count from frequencies order by word_count desc").fetchall()
    ranks, total = {word: rank for rank, (word, _) in enumerate(table, 1)}, sum(n for _, n in table)
    known = ["i", "am", "running", "home"] * 2 + ["kettle"]
    [song] = measures(db)
    assert song == pytest.approx(
        {
            "song_id": 1,
            "words": 10,
            "ttr": 0.6,
            "mtld": 10,
            "mattr": 1,
            "hdd": 0.6,
            "repeated_lines": 1 / 3,
            "compressibility": 0.3,
            "mean_zipf": np.mean([math.log10(dict(table)[word] / total * 1e9) for word in known]),
            "vocabulary_95": None,
            "vocabulary_98": None,
            "vocabulary_custom": ranks["running"],
        }
    )


def test_short_and_empty_texts_get_null(db):
    db.load_lyrics(pa.table({"title": list("abcd"), "lyrics": [None, "", "rain", "the rain in the park"]}))
    assert measure(db).songs == 4
    filled = [{name for name, cell in song.items() if cell is not None} for song in measures(db)]
    assert filled[0] == filled[1] == {"song_id", "words"}
    assert filled[2] == {"song_id", "words", "ttr", *FROM_FREQUENCIES}
    assert filled[3] == filled[2] | {"compressibility"}


def test_songs_share_measures_only_if_they_share_a_text(db):
    text, reordered = "rain on the roof\nrain on the roof\nall night", "rain on the roof all\nnight rain on the roof"
    db.load_lyrics(pa.table({"title": list("abcd"), "lyrics": [text, reordered, text, reordered]}))
    assert measure(db).songs == 4
    assert [song["repeated_lines"] for song in measures(db)] == [1 / 3, 0, 1 / 3, 0]


def test_artists_batches_change_no_figure(db, monkeypatch):
    db.load_lyrics(pa.concat_tables(songs_by(name, range(2000, 2006), seed) for seed, name in enumerate("ABC")))
    measure(db, artist_words=200)
    at_once = vocabularies(db)
    assert len(at_once) == 3
    measure(db, artist_words=201)
    monkeypatch.setattr("lnsdb.measures.artists._LYRICS_AT_ONCE", 7)
    measure(db, artist_words=200)
    assert vocabularies(db) == at_once


def test_the_order_of_a_long_bag_does_not_show_in_its_measures(sample_db):
    with sample_db.reading() as connection:
        measurer = Measurer(connection)
    rng = np.random.default_rng(0)
    counts, orders = rng.integers(1, 1000, 1000, np.int32), [rng.permutation(1000) for _ in range(5)]
    entries = np.concatenate(orders, dtype=np.int32)
    bags = Bags(entries, counts[entries], np.arange(0, 5001, 1000))
    first, *others = measurer.of_bags(bags, np.arange(1, 1001, dtype=np.int32)).to_pylist()
    assert others == [first] * 4


def stored_orders(db):
    with db.reading() as connection:
        return value(connection, "select count(distinct text_hash) from word_orders")


@pytest.mark.parametrize("forgotten", ["true", "text_hash % 2 = 0"])
def test_a_stored_order_gives_what_cleaning_again_does_in_any_batches(db, monkeypatch, forgotten):
    foreign = "\nla barca vieja duerme junto al muelle mientras gaviotas cantan\n"
    lyrics = generated_songs(60)["lyrics"].to_pylist()
    db.load_lyrics(pa.table({"lyrics": [*lyrics, *lyrics[:5], lyrics[0] + foreign + lyrics[1], None]}))
    measure(db)
    from_orders = measures(db)
    assert stored_orders(db) == 61
    with db.writing() as connection:
        connection.execute(f"delete from measures_of_songs; delete from word_orders where {forgotten}")
    monkeypatch.setattr("lnsdb.store.queries._ROWS_AT_ONCE", 7)
    monkeypatch.setattr("lnsdb.novelty.preparing._WORDS_REMEMBERED", 50)
    assert measure(db).songs == 67
    assert measures(db) == from_orders


def test_an_interrupted_run_leaves_the_file_free(sample_db, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("lnsdb.store.queries._ROWS_AT_ONCE", 2)
    with pytest.raises(KeyboardInterrupt) as kept_as_a_notebook_does:
        measure(sample_db, progress=interrupt)
    assert measure(sample_db).already_measured == 0
    del kept_as_a_notebook_does


def test_a_text_that_comes_back_has_its_order_again(db):
    for text in ("rain on the roof", "snow on the hill"):
        db.sync(pa.table({"id": [1], "lyrics": [text]}), name="weather")
    db.remove(2)
    assert stored_orders(db) == 1


def test_an_order_goes_with_its_text_and_is_made_again_by_reclean(db):
    db.load_lyrics(pa.table({"lyrics": ["rain on the roof"]}))
    db.load_lyrics(pa.table({"lyrics": ["on the roof rain"]}))
    assert stored_orders(db) == 2
    db.remove(2)
    assert stored_orders(db) == 1
    with db.writing() as connection:
        connection.execute("update word_orders set packed = packed || packed")
    db.reclean()
    measure(db)
    assert [song["compressibility"] for song in measures(db)] == [0]


def test_a_second_run_does_only_new_songs_and_agrees_with_one_run(sample_db, db):
    more = generated_songs(48)
    assert measure(sample_db) == Measured(41, 0, 0)
    assert measure(sample_db) == Measured(0, 41, 0)
    sample_db.load_lyrics(more)
    assert measure(sample_db) == Measured(48, 41, 0)
    db.load_lyrics([SAMPLE, more])
    measure(db)
    assert measures(db) == measures(sample_db)


def test_other_settings_are_recorded_and_redo_every_song(sample_db):
    measure(sample_db)
    assert measure(sample_db, mattr_window=10).songs == 41
    assert sample_db.sql("select mattr_window, hdd_draws from measure_settings").fetchall() == [(10, 42)]
    assert all(song["mattr"] for song in measures(sample_db))
    assert measure(sample_db, mattr_window=10, artist_words=100) == Measured(0, 41, 4)


def test_settings_are_kept_until_they_are_reset(sample_db):
    def settings():
        return sample_db.sql("from measure_settings").fetchall()

    measure(sample_db, mattr_window=10, coverage=80, artist_words=100)
    assert measure(sample_db) == Measured(0, 41, 4)
    measure(sample_db, hdd_draws=5)
    assert settings() == [(0.72, 10, 5, 80, 100)]
    assert "35,000 words" in run_cli("measure", "--db", sample_db.path, "--reset", "--hdd-draws", 6).stderr
    assert settings() == [(0.72, 50, 6, None, 35_000)]


def test_recleaning_hides_everything_only_if_the_rules_are_others(sample_db):
    measure(sample_db, artist_words=100)
    before = measures(sample_db), vocabularies(sample_db)
    sample_db.reclean()
    assert (measures(sample_db), vocabularies(sample_db)) == before
    with duckdb.connect(sample_db.path) as connection:
        connection.execute("update cleaning_rules set rules_version = rules_version + 1")
    assert (measures(sample_db), vocabularies(sample_db)) == ([], {})


def test_only_a_changed_text_is_measured_again(db):
    songs = [song | {"id": at} for at, song in enumerate(songs_by("Ana", [2000, 2001, 2002], 1).to_pylist())]
    db.load_lyrics(pa.Table.from_pylist(songs), name="songs")
    measure(db, artist_words=150)
    songs[0]["title"] = "Named"
    songs[1]["lyrics"] = " ".join(sorted(songs[1]["lyrics"].split()))  # The same bag.
    before = vocabularies(db)
    db.load_lyrics(pa.Table.from_pylist(songs), name="songs")
    assert ([song["song_id"] for song in measures(db)], vocabularies(db)) == ([1, 3], before)
    assert measure(db) == Measured(1, 2, 1)


def test_new_frequencies_hide_what_rests_on_them(sample_db):
    measure(sample_db)
    before = measures(sample_db)
    words = sample_db.sql("select word, 2 as document_count, 5 as word_count from words").arrow()
    sample_db.load_frequencies(words, documents=10)
    assert measures(sample_db) == [song | dict.fromkeys(FROM_FREQUENCIES) for song in before]
    measure(sample_db)
    assert [song["mean_zipf"] for song in measures(sample_db)] == pytest.approx([9 - math.log10(len(words))] * 41)


def test_an_artists_vocabulary_follows_loads_and_removals(db):
    later, earlier = songs_by("Ana", [2001, None, 2000], 1), songs_by("ANA", [1990], 2)
    db.load_lyrics([later, songs_by("Bo", [2000], 3)])
    measure(db, artist_words=300)
    assert vocabularies(db) == {"Ana": unique_words(later)}

    load = db.load_lyrics(earlier).load_id
    assert vocabularies(db) == {}
    measure(db, artist_words=400)
    assert vocabularies(db) == {"Ana": unique_words(later, earlier)}

    # As many songs, but other words.
    db.remove(load)
    assert len(measures(db)) == 4
    db.load_lyrics(other := songs_by("ANA", [1990], 4))
    assert vocabularies(db) == {}
    assert measure(db, artist_words=400) == Measured(1, 4, 1)
    assert vocabularies(db) == {"Ana": unique_words(later, other)}


def test_a_repeated_song_counts_once_towards_an_artists_words(db):
    songs = songs_by("Ana", [2000, 2001], 1)
    db.load_lyrics(songs.take([0, 0, 0, 1]))
    assert measure(db, artist_words=201).artists == 0
    measure(db, artist_words=200)
    assert vocabularies(db) == {"Ana": unique_words(songs)}


def test_songs_without_text_get_the_measures_that_need_no_order(db, tmp_path):
    db.load_lyrics([generated_songs(48), pa.table({"title": ["Silence"], "lyrics": [""]})])
    export(db, tmp_path / "release")
    bags = lnsdb.connect(tmp_path / "bags.duckdb")
    load_release(bags, tmp_path / "release")
    for database in (db, bags):
        database.load_lyrics(SAMPLE)
        assert measure(database, artist_words=60).songs == 90
    for found, song in zip(measures(bags), measures(db), strict=True):
        assert found == pytest.approx(song | dict.fromkeys(ORDERED if song["song_id"] <= 49 else ()))
    assert vocabularies(bags) == vocabularies(db) and "Act 00" in vocabularies(bags)


def test_a_releases_measures_of_order_outlive_other_settings(sample_db, db, tmp_path):
    measure(sample_db, mattr_window=10)
    export(sample_db, tmp_path / "release")
    load_release(db, tmp_path / "release")
    assert measure(db).songs == 0
    exclusion = db.load_corrections(pa.table({"action": ["exclude"], "kind": ["song"], "song_id": [1]}))
    measure(db, reset=True)
    db.remove(exclusion.load_id)
    for found, song in zip(measures(db), measures(sample_db), strict=True):
        assert found == pytest.approx(song | {"mattr": None})


def test_other_cleaning_rules_are_refused(sample_db):
    with duckdb.connect(sample_db.path) as connection:
        connection.execute("update cleaning_rules set rules_version = 0")
    with pytest.raises(LnsdbError, match="reclean"):
        measure(sample_db)


@pytest.mark.parametrize(
    "setting",
    [{"mtld_threshold": 72}, {"mtld_threshold": math.nan}, {"mattr_window": 0}, {"hdd_draws": 2.5}, {"coverage": 101}],
)
def test_a_bad_setting_is_named(sample_template, setting):
    with pytest.raises(LnsdbError, match=f"^{next(iter(setting))}="):
        measure(sample_template, **setting)


def test_the_command(sample_db):
    done = run_cli("measure", "--db", sample_db.path, "--mattr-window", 10)
    assert not done.stdout
    assert "41" in done.stderr
    assert cli_rows("sql", "select count(mattr) as songs from song_measures", "--db", sample_db.path) == [{"songs": 41}]


def test_a_releases_texts_are_measured_as_loaded_ones_are(sample_db, db, tmp_path):
    sample_db.export(tmp_path / "release", include="text")
    db.load_release(tmp_path / "release")
    assert db.measure() == sample_db.measure()
    assert measures(db) == measures(sample_db)
