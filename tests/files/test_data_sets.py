import sqlite3
from contextlib import closing

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lnsdb.errors import LnsdbError

SONGS = pa.table({"artist": ["Ada/Bo", None, "Cy"], "lyrics": ["la", None, "lo"]})


def test_a_row_of_nulls_keeps_its_place(db, tmp_path, read):
    pq.write_table(SONGS, tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", "position lyrics") == [(1, "la"), (2, None), (3, "lo")]
    assert db.load_lyrics(SONGS).statuses == {"too_short": 2, "empty": 1}


def test_an_arrow_stream(tmp_path, read):
    with pa.ipc.new_stream(tmp_path / "data.arrow", SONGS.schema) as stream:
        stream.write(SONGS)
    assert read(tmp_path, "artist") == SONGS["artist"].to_pylist()


def test_partitions_are_columns(tmp_path, read):
    pq.write_to_dataset(SONGS, tmp_path, partition_cols=["artist"])
    assert read(tmp_path, "artist lyrics") == [("Ada/Bo", "la"), ("Cy", "lo"), (None, None)]


def test_paths_from_a_generator(db, tmp_path, save):
    save("a.txt", "la")
    assert db.load_lyrics(tmp_path.glob("*.txt")).added == 1


def test_word_counts_beside_a_table_of_words(db, tmp_path):
    with closing(sqlite3.connect(tmp_path / "counts.db")) as connection:
        connection.executescript(
            "create table words as select 'rain' as word; create table lyrics (track_id, word, count);"
            "insert into lyrics values ('a', 'rain', 3), (null, null, null), ('b', 'rain', 1)"
        )
    assert db.load_lyrics(tmp_path / "counts.db").added == 2


def test_british_and_accented_frequencies_count_for_the_cleaned_word(db):
    words = {"the": 100, "colour": 40, "color": 2, "cafe\u0301": 9, "grey": 3, "gray": 5}
    db.load_frequencies(pa.table({"word": list(words), "df": list(words.values())}))
    counts = dict(db.sql("select word, document_count from frequencies"))
    assert (counts["color"], counts["cafe"], counts["gray"]) == (40, 9, 5)


def test_damaged_names_and_lists_of_artists_do_not_split_an_artist(db):
    credits = ["Zoë & Bo", "Zoë &amp; Bo", "ZoÃ« & Bo", "ZoÃ« & Bo", "Zoë & Bo;Cy", "['Zoë & Bo', 'Cy']"]
    db.load_lyrics(pa.table({"artist": credits, "lyrics": ["la"] * len(credits)}))
    assert db.sql("select distinct artist from song_scores").fetchall() == [("Zoë & Bo",)]


def test_an_lrclib_dump_needs_no_query(tmp_path, read):
    with closing(sqlite3.connect(tmp_path / "dump.sqlite3")) as connection:
        connection.executescript(
            "create table tracks (id, name, artist_name, album_name, last_lyrics_id);"
            "create table lyrics (id, plain_lyrics, synced_lyrics, track_id);"
            "insert into tracks values (7, 'Moss', 'Ada', 'Fen', 2), (8, 'Reed', 'Bo', 'Fen', 3);"
            "insert into lyrics values (1, 'old', null, 7), (2, 'la', '[00:01.00]la', 7), (3, '', '[00:01.00]lo', 8)"
        )
    found = read(tmp_path / "dump.sqlite3", "external_id artist title lyrics")
    assert found == [("7", "Ada", "Moss", "la"), ("8", "Bo", "Reed", "[00:01.00]lo")]


def test_a_beets_library_gives_its_current_genres_and_its_audio(db, tmp_path, read):
    with closing(sqlite3.connect(tmp_path / "library.db")) as connection:
        connection.executescript(
            "create table items (id, path, title, genre, genres, lyrics, mb_trackid);"
            "insert into items values (1, cast('/music/a.flac' as blob), 'Moss', 'Stale', 'Folk\\␀Pop', 'la', '')"
        )
    assert read(tmp_path / "library.db", "genre") == ["Folk; Pop"]
    db.load_lyrics(tmp_path / "library.db")
    assert db.sql("select audio_path from song_paths").fetchall() == [("/music/a.flac",)]


def test_sentences_show_which_column_has_the_lyrics(tmp_path, save, read):
    cells = {"lyrics_state": ["all done now"], "Lyrics_EN": ["we row the boat"], "SPOTIFY_URL": ["https://example.org"]}
    pq.write_table(pa.table(cells), tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", "lyrics") == read(pa.table(cells), "lyrics") == ["we row the boat"]
    with pytest.raises(LnsdbError, match="'lyrics': 'SUNG'"):
        read(save("a.csv", "TITLE,SUNG,SPOTIFY_URL\nMoss,we row the boat,https://example.org\n"))
