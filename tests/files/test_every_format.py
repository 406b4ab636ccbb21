"""One contract over every format: the same songs, however they were saved."""

import gzip
import hashlib
import json
import sqlite3
from contextlib import closing

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.songs import SongReader

FRAME = pd.DataFrame(
    {
        "Song ID": [7, 8, 12345678901],
        "ARTIST_NAME": ["Zoë Marsh", "Yes", "null"],
        "song title": ['Tin "Roof", again', "1999-12-31", "NaN"],
        "Release Date": ["1999-03-14", None, "2011"],
        "tag": ["folk", "FALSE", None],
        "Lyric": ["the kettle’s late;\nwe fold the maps", 'wires "sing"', None],
        "views": [12, None, 0.5],
    }
)
FIELDS = "position external_id artist title year genre lyrics extra"
EXPECTED = [
    (
        1,
        "7",
        "Zoë Marsh",
        'Tin "Roof", again',
        1999,
        "folk",
        FRAME.Lyric[0],
        {"Release Date": "1999-03-14", "views": "12"},
    ),
    (2, "8", "Yes", "1999-12-31", None, "FALSE", 'wires "sing"', {}),
    (3, "12345678901", "null", "NaN", 2011, None, None, {"views": "0.5"}),
]


def to_sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        FRAME.to_sql('my "songs"', connection, index=False)


def to_csv(**options):
    return lambda path: FRAME.to_csv(path, index=False, **options)


def to_json(orient, **options):
    return lambda path: FRAME.to_json(path, orient=orient, **options)


WRITERS = {
    "plain [Live]*.csv": to_csv(),
    "excel.csv": to_csv(sep=";", encoding="cp1252", lineterminator="\r\n"),
    "bom.CSV": to_csv(encoding="utf-8-sig", quoting=1),
    "mac.csv": to_csv(lineterminator="\r", quoting=1),
    "pipes.csv": to_csv(sep="|"),
    "unicode.txt": to_csv(sep="\t", encoding="utf-16"),
    "packed.tsv.gz": to_csv(sep="\t"),
    "packed.csv.bz2": to_csv(),
    "no extension": to_csv(),
    "records.json": to_json("records", indent=2),
    "columns.json": to_json("columns"),
    "split.json": to_json("split"),
    "table.json": to_json("table", index=False),
    "lines.jsonl": to_json("records", lines=True),
    "lines.json.gz": to_json("records", lines=True),
    "lines.txt": to_json("records", lines=True),
    "lists.json": lambda path: path.write_text(json.dumps(FRAME.to_dict("list"))),
    "python.jsonl": lambda path: path.write_text("\n".join(map(json.dumps, FRAME.to_dict("records")))),
    "plain [Live].parquet": FRAME.to_parquet,
    "part-0": FRAME.to_parquet,
    "songs.feather": FRAME.to_feather,
    "songs.xlsx": lambda path: FRAME.to_excel(path, index=False, startrow=2, startcol=1),
    "what? #1.db": to_sqlite,
}


def without_blanks(songs):
    return [tuple(value if value != "" else None for value in song) for song in songs]


@pytest.mark.parametrize("name", WRITERS)
def test_files_give_the_same_songs(name, tmp_path, read):
    path = tmp_path / name
    WRITERS[name](path)
    assert without_blanks(read(path, FIELDS)) == EXPECTED
    [file] = read.reader.files
    assert (file.path, file.size) == (str(path), path.stat().st_size)
    assert file.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()
    assert read.reader.fraction_read == 1


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame,
        lambda frame: frame.set_index("Song ID"),
        lambda frame: frame.astype({"ARTIST_NAME": "category"}),
        pl.from_pandas,
        lambda frame: pl.from_pandas(frame).with_columns(pl.col("tag").cast(pl.Categorical)).lazy(),
        pa.table,
        lambda frame: duckdb.connect().from_arrow(pa.table(frame)),
        lambda frame: pa.table(frame).to_reader(max_chunksize=2),
    ],
)
def test_frames_give_the_same_songs(convert, read):
    assert read(convert(FRAME), FIELDS) == EXPECTED
    assert read.reader.files[0].path.startswith("<")


def test_a_frame_may_mix_types(read):
    frame = pd.DataFrame({"title": ["Moss", 1979, None], "lyrics": "la", "day": pd.Timestamp("2001-02-03")})
    assert read(frame, "title extra") == [(title, {"day": "2001-02-03"}) for title in ("Moss", "1979", None)]


def test_nested_values_are_json_and_lend_their_names(read):
    table = pa.table({"lyrics": [["one", "two"]], "tags": [["a", "é"]], "meta": [{"artist": {"name": "Öde"}}]})
    [(artist, lyrics, extra)] = read(table, "artist lyrics extra")
    assert (artist, lyrics, extra["tags"]) == ("Öde", "one\ntwo", '["a","é"]')


@pytest.mark.parametrize(
    "name", ["packed.tsv.gz", "lines.json.gz", "part-0", "songs.xlsx", "what? #1.db", "records.json"]
)
def test_a_truncated_file_is_refused_by_name(name, tmp_path, read):
    path = tmp_path / name
    WRITERS[name](path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3 // 1024 * 1024 or -20])
    with pytest.raises(LnsdbError) as error:
        read(path)
    assert name in str(error.value) and "\n" not in str(error.value)


def test_batches_are_bounded():
    table = pa.table({"lyrics": ["la " * 100_000] * 50 + ["la"] * 20_000})
    batches = list(SongReader([table]))
    assert max(batch.num_rows for batch in batches) <= 8192
    assert max(batch.nbytes for batch in batches) <= 10 << 20
    assert pa.Table.from_batches(batches)["position"].to_pylist() == list(range(1, 20_051))


def test_a_long_lyric_is_refused_by_file_and_record(save, read):
    assert len(read(save("a.csv", "lyrics\nla\n" + "a" * 2**20))) == 2
    with pytest.raises(LnsdbError, match=r"b\.csv, record 2: .* 1 MB"):
        read(save("b.csv", "lyrics\nla\n" + "a" * (2**20 + 1)))
    with pytest.raises(LnsdbError, match=r"c\.txt\.gz: .* 1 MB"):
        read(save("c.txt.gz", gzip.compress(b"a" * 2**22)))


def test_mistaken_sources_and_options(tmp_path, save, read):
    for source, options, message in [
        (tmp_path / "*.csv", {}, "no such file"),
        (42, {}, "<int> cannot be read"),
        (save("empty.json", ""), {}, "empty"),
        (save("a.pdf", "%PDF-1.4"), {}, "PDF, which lnsdb does not read"),
        (FRAME, {"query": "select 1"}, "query applies to SQLite"),
        (FRAME, {"table": "songs"}, "table applies to"),
    ]:
        with pytest.raises(LnsdbError, match=message):
            read(source, **options)
