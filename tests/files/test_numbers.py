"""One rule for numbers: a filter, the stored column and the other inputs agree on every column."""

import duckdb
import pyarrow as pa
import pytest

import lnsdb
from lnsdb.errors import LnsdbError
from lnsdb.files import numbers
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


@pytest.mark.parametrize(("last", "kept"), [("0,5", 0), ("0.5", 20_000)])
def test_a_late_cell_settles_the_earlier_batches(last, kept, read):
    stream = songs_with(["1,250"] * 20_000 + [last] + ["3"] * 9000).to_reader()
    assert read(stream, "position", where="x > 2") == [*range(1, kept + 1), *range(20_002, 29_002)]
    assert not read.reader.notes


def test_a_column_with_two_readings_is_noted(read, db):
    assert read(songs_with(["1,250", "950"]), "position", where="x > 1000") == [1]
    assert "1,250 was read as 1250" in read.reader.notes[0]
    assert db.load_lyrics(songs_with(["1,250", "950"])).notes == read.reader.notes[:1]


def test_a_column_with_both_marks_is_not_guessed_at(read, db):
    with pytest.raises(LnsdbError, match=r"points \(0.5\) and commas \(0,5\)"):
        read(songs_with(["0.5"] * 9000 + ["0,5"]), where="x > 0")
    assert "stays text" in db.load_lyrics(songs_with(["0.5", "0,5"])).notes[0]
    assert db.sql("select x from song_columns order by song_id").fetchall() == [("0.5",), ("0,5",)]


@pytest.mark.parametrize("cells", [["007", "12"], ["NA", "NA"], ["1" * 19, "2"]])
def test_codes_stay_text(cells, db):
    db.load_lyrics(songs_with(cells))
    assert [x for (x,) in db.sql("select x from song_columns order by song_id").fetchall()] == cells
