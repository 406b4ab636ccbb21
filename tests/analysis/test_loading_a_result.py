"""What `analyse_batches` gives loads as its songs would, and without being cleaned."""

import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lnsdb
from lnsdb import LnsdbError
from lnsdb.ingest.sealed_bags import seal
from lnsdb.text import RULES_VERSION

QUERIES = (
    "select * exclude (load_id) from songs",
    "from song_scores",
    "from lyric_words",
    "from lyric_families",
    "from song_texts",
    "from song_vectors",
    "from song_audience",
)
TEXT = "we row the boat"


def contents(database):
    return [database.sql(f"from ({query}) order by all").fetchall() for query in QUERIES]


def analysed(songs, **options):
    return pa.Table.from_batches(lnsdb.analyse_batches(songs.to_batches(), **options))


def words(database):
    query = "select title, word, count from songs join lyric_words using (lyric_id) order by all"
    return database.sql(query).fetchall()


def with_cell(table, column, row, value):
    cells = table[column].to_pylist()
    cells[row] = value
    return table.set_column(table.column_names.index(column), column, pa.array(cells, pa.string()))


def with_other_words(contents="L zebra:7", rules_version=RULES_VERSION):
    """A song whose bag no cleaning would give."""
    song = pa.record_batch({"title": ["Oars"], "lyrics": [TEXT], "prose": [False]})
    bag = seal(song, pa.array([contents]), rules_version)
    return pa.table({"title": song["title"], "lyrics": song["lyrics"], "lnsdb_bag": bag})


@pytest.fixture(scope="module")
def own(songs):
    """With a user's columns, and cells that the reader changes."""
    lines = songs["lyrics"][-1].as_py().splitlines()
    changed = {"title": [" Timed\xa0One ", '{"name": "Listed"}'], "lyrics": ["[00:01.00]" + lines[0], str(lines)]}
    songs = pa.concat_tables([songs, pa.table(changed)])
    return songs.append_column("id", [range(len(songs))]).append_column("plays", [[1.5] * len(songs)])


@pytest.fixture(scope="module")
def result(own):
    return analysed(own)


@pytest.fixture(scope="module")
def plain(own, tmp_path_factory):
    database = lnsdb.connect(tmp_path_factory.mktemp("plain") / "plain.duckdb")
    database.load_lyrics(own)
    return database


def as_spark_writes(table, folder, job="a"):
    folder.mkdir(exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    for number, part in enumerate([table.slice(0, 0), table.slice(0, 20), table.slice(20)]):
        pq.write_table(part, folder / (name := f"part-{number:05}-{job}-c000.snappy.parquet"))
        (folder / f".{name}.crc").write_bytes(b"crc\0")
    (folder / "_SUCCESS").touch()
    return folder


def in_capitals(table):
    return table.rename_columns([header.upper() for header in table.column_names])


def as_json(table, folder):
    polars.from_arrow(table).write_ndjson(path := folder.with_suffix(".jsonl"))
    return path


@pytest.mark.parametrize(
    "saved",
    [as_spark_writes, as_json, lambda table, _: table.to_pandas(), lambda table, _: iter(table.to_batches(20))],
    ids=["parts", "json", "pandas", "batches"],
)
def test_the_rows_are_a_plain_loads(db, result, plain, tmp_path, saved):
    notes = db.load_lyrics(saved(result, tmp_path / "result")).notes
    assert not [note for note in notes if "cleaned again" in note]
    assert contents(db) == contents(plain)


@pytest.mark.parametrize(
    "saved",
    [in_capitals, lambda table: pa.table({"song": table.to_struct_array()})],
    ids=["capitals", "wrapped"],
)
def test_the_columns_are_known_under_changed_headers(db, saved):
    song = analysed(with_other_words()).drop_columns("lnsdb_bag")
    db.load_lyrics(saved(song.append_column("lnsdb_bag", with_other_words()["lnsdb_bag"])))
    assert words(db) == [("Oars", "zebra", 7)]
    assert db.sql("select count(*) from songs where cardinality(extra) > 0").fetchall() == [(0,)]


def test_a_second_pass_replaces_columns_in_capitals():
    first = analysed(with_other_words())
    assert analysed(in_capitals(first)).column_names == ["TITLE", "LYRICS", *first.column_names[2:]]


def test_nothing_of_the_pass_is_released(db, result, plain, tmp_path):
    db.load_lyrics(result)
    ours, theirs = (each.export(tmp_path / name).folder for name, each in (("ours", db), ("theirs", plain)))
    assert len(files := list(theirs.glob("*.parquet"))) > 3
    assert [pq.read_table(ours / file.name) for file in files] == list(map(pq.read_table, files))


def test_a_sealed_bag_is_taken_as_it_is_and_the_songs_beside_it_are_cleaned(db):
    songs = [{"title": "None", "lyrics": "la la"}, *with_other_words().to_pylist()]
    notes = db.load_lyrics([*songs, {"title": "Cut", "lyrics": "lo", "lnsdb_bag": "é"}]).notes
    assert words(db) == [("Cut", "lo", 1), ("None", "la", 2), ("Oars", "zebra", 7)]
    assert [note[-4:] for note in notes if "cleaned again" in note] == [": 1."]


@pytest.mark.parametrize(
    ("song", "prose"),
    [
        (with_other_words(rules_version=RULES_VERSION - 1), False),
        (with_cell(with_other_words(), "lyrics", 0, f"{TEXT}!"), False),
        (with_cell(with_other_words(), "title", 0, "Oar"), False),
        (with_cell(with_other_words(), "lnsdb_bag", 0, with_other_words()["lnsdb_bag"][0].as_py() + "0"), False),
        (with_other_words(), True),
    ],
    ids=["rules", "text", "title", "bag", "prose"],
)
def test_a_bag_of_anything_else_is_cleaned_again(db, song, prose):
    [note] = db.load_lyrics(song, prose=prose).notes
    assert "cleaned again" in note
    assert [word for _, word, _ in words(db)] == sorted(TEXT.split())


def test_a_sync_follows_a_new_pass(db, own, result, tmp_path):
    db.sync(folder := as_spark_writes(result, tmp_path / "result"))
    later = analysed(with_cell(own, "lyrics", 10, TEXT).take(list(range(len(own) - 2, -1, -1))))
    done = db.sync(as_spark_writes(later, folder, job="b"))
    assert (done.added, done.changed, done.removed) == (0, 1, 1)
    assert db.sql(
        "select words from songs join lyric_statistics using (lyric_id) where external_id = '10'"
    ).fetchall() == [(4,)]


def test_the_databases_own_frequencies_score_it(result, own, tmp_path):
    databases = [lnsdb.connect(tmp_path / f"{name}.duckdb") for name in "ab"]
    (tmp_path / "counts.csv").write_text("word,document_count\nthe,90\nand,40\nriver,3\n")
    for database, songs in zip(databases, (result, own), strict=True):
        database.load_frequencies(tmp_path / "counts.csv", documents=100)
        database.load_lyrics(songs, where="plays > 1 and id <> 9")
    assert contents(databases[0]) == contents(databases[1])


def test_the_other_readers_pass_the_columns_by(result, own):
    assert lnsdb.score_songs(result).arrow() == lnsdb.score_songs(own).arrow()


def test_a_result_without_its_texts_is_refused(db, result):
    with pytest.raises(LnsdbError, match="no lyrics column") as refusal:
        db.load_lyrics(result.drop_columns("lyrics"))
    assert "lnsdb_" not in str(refusal.value)
