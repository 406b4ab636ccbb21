"""One rule for numbers: a filter, the stored column and the other inputs agree on every column."""

import duckdb
import pyarrow as pa
import pytest

import lnsdb
from lnsdb.errors import LnsdbError
from lnsdb.files import numbers, reading_notes
from lnsdb.query.conditions import song_numbers


def songs_with(cells):
    return pa.table({"title": [f"t{n}" for n in range(len(cells))], "lyrics": ["rain"] * len(cells), "x": cells})


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,125", "0,9", "0,75"], [0.125, 0.9, 0.75]),
        (["1,250", "0,25", "1.000,5"], [1.25, 0.25, 1000.5]),
        (["1,250", "0.25", "n/a"], [1250, 0.25, None]),
        (["1.250", "2.000.000", "0"], [1250, 2_000_000, 0]),
        (["1\u202f250", "−3", "1'000"], [1250, -3, 1000]),
        ([".75", "1e-300", "+2E3"], [0.75, 1e-300, 2000]),
        (["120.", "1_000", "1E100"], [120, 1000, 1e100]),
        (["120.031", "98", "7"], [120.031, 98, 7]),
        (["120.031", "98.500", "7.000"], [120.031, 98.5, 7]),
        (["7", "NA", "0"], [7, None, 0]),
    ],
)
def test_every_use_reads_the_same_numbers(cells, values, read, tmp_path):
    songs = songs_with(cells)
    assert numbers(songs.append_column("position", [[1, 2, 3]]), "x", "a.csv").to_pylist() == values
    above = [n for n, value in enumerate(values, 1) if value and value > 0.5]
    assert read(songs, "position", where="x > 0.5") == above
    assert not read.reader.notes
    with lnsdb.connect(tmp_path / "a.duckdb") as db:
        assert not db.load_lyrics(songs).notes
    with duckdb.connect(tmp_path / "a.duckdb", read_only=True) as client:
        assert [x for (x,) in client.sql("select x from song_columns order by song_id").fetchall()] == values
        met = song_numbers(client, "x", "x > 0.5").sort_by("song_id").to_pydict()
        assert met == {"song_id": above, "number": [values[n - 1] for n in above]}


@pytest.mark.parametrize(("late", "kept"), [("0,5", 0), ("0.5", 10_000)])
def test_late_cells_settle_the_earlier_batches(late, kept, read):
    stream = songs_with(["1,250"] * 10_000 + [late] * 10_000 + ["3"] * 9000).to_reader()
    assert read(stream, "position", where="x > 2") == [*range(1, kept + 1), *range(20_001, 29_001)]
    assert not read.reader.notes


def test_a_column_with_two_readings_is_noted(read, db):
    assert read(songs_with(["1,250", "950"]), "position", where="x > 1000") == [1]
    assert "1,250 was read as 1250" in read.reader.notes[0]
    assert db.load_lyrics(songs_with(["1,250", "950"])).notes == read.reader.notes[:1]


def test_points_that_may_part_thousands_are_noted(read, db):
    assert read(songs_with(["1.250", "950", "1.111"]), "position", where="x < 2") == [1, 3]
    assert "1.250 was read as a decimal" in read.reader.notes[0]
    assert db.load_lyrics(songs_with(["1.250", "950"])).notes == read.reader.notes[:1]


def test_a_column_with_both_marks_is_not_guessed_at(read, db):
    with pytest.raises(LnsdbError, match=r"points \(0.5\) and commas \(0,5\)"):
        read(songs_with(["0.5"] * 9000 + ["0,5"]), where="x > 0")
    assert "stays text" in db.load_lyrics(songs_with(["0.5", "0,5"])).notes[0]
    assert db.sql("select x from song_columns order by song_id").fetchall() == [("0.5",), ("0,5",)]


@pytest.mark.parametrize("cells", [["007", "12"], ["NA", "NA"], ["1" * 19, "2"]])
def test_codes_stay_text(cells, db):
    db.load_lyrics(songs_with(cells))
    assert [x for (x,) in db.sql("select x from song_columns order by song_id").fetchall()] == cells


def saved(path, **cells):
    rows = [f'{title},{title},rain on {title},"{cell}"\n' for title, cell in cells.items()]
    path.write_text("id,title,lyrics,x\n" + "".join(rows))
    return path


def stored(db):
    return dict(db.sql("select title, x from songs join song_columns using (song_id)").fetchall())


@pytest.mark.parametrize("together", [True, False])
def test_each_file_decides_its_own_mark(together, read, db, tmp_path):
    files = [saved(tmp_path / "us.csv", a="120.031", b="98.500"), saved(tmp_path / "de.csv", c="101,5", d="140,250")]
    assert read(files, "title", where="x < 130") == ["a", "b", "c"]
    for sources in [files] if together else files:
        assert not db.load_lyrics(sources).notes
    assert stored(db) == {"a": 120.031, "b": 98.5, "c": 101.5, "d": 140.25}
    db.load_lyrics(saved(tmp_path / "words.csv", e="fast"))
    db.close()
    with duckdb.connect(db.path, read_only=True) as client:
        assert song_numbers(client, "x", None).sort_by("song_id")["number"].to_pylist() == [
            120.031,
            98.5,
            101.5,
            140.25,
        ]


def test_a_song_keeps_its_mark_when_the_cell_that_decided_it_is_filtered_out(db, tmp_path):
    db.load_lyrics(saved(tmp_path / "de.csv", a="1,250", b="0,5"), where="title = 'a'")
    assert stored(db) == {"a": 1.25}


def test_a_corrected_file_is_read_as_a_new_one_until_that_load_is_removed(db, tmp_path):
    db.load_lyrics(saved(tmp_path / "a.csv", a="1,250", b="0,5"))
    second = db.load_lyrics(saved(tmp_path / "a.csv", a="1,250", b="0.5"))
    assert stored(db) == {"a": 1250, "b": 0.5}
    db.remove(second.load_id)
    assert stored(db) == {"a": 1.25, "b": 0.5}


@pytest.mark.parametrize("usual", [["1,234", "25,000"], ["120.031"] * 9000])
def test_one_slip_does_not_overturn_a_file(usual, read, db):
    songs = songs_with(["3,10", *usual])
    with pytest.raises(LnsdbError, match="has 3,10, which would change"):
        read(songs, where="x > 1000")
    with pytest.raises(LnsdbError, match='"3,10" is not a number'):
        numbers(songs.append_column("position", [range(len(songs))]), "x", "a.csv")
    assert "has 3,10, which would change" in db.load_lyrics(songs).notes[0]
    assert stored(db)["t1"] == usual[0]


def test_decimal_commas_that_mostly_have_three_digits_after_them(read, db):
    tempos = [round(90 + at * 1.037, 3) for at in range(60)]
    songs = songs_with([str(tempo).replace(".", ",") for tempo in tempos])
    assert len(read(songs, where="x > 120")) == sum(tempo > 120 for tempo in tempos)
    db.load_lyrics(songs)
    assert list(stored(db).values()) == tempos


@pytest.mark.parametrize("bound", ["100", "100.0", "1234567890123456789"])
def test_a_filter_reads_what_programs_print_and_counts_the_rest(bound, read):
    songs = songs_with(["inf", "1E100", "2_000_000_000_000_000_000", "-Infinity", "1.e+00", "fast", "NA", ""])
    assert read(songs, "position", where=f"x > {bound}") == [1, 2, 3]
    assert reading_notes(read.reader) == ["where left out 5 records. Filled cells among them that were no number: 1."]
