from pathlib import Path

import duckdb
import pytest
from corpus import SAMPLE, run_cli

from lnsdb import LnsdbError

HEADERS, BLOCK = 3 * 4096, 256 * 1024


def spoil(path, *places):
    data = bytearray(path.read_bytes())
    for place in places:
        data[place] ^= 255
    path.write_bytes(data)


def spoil_table(db, table, last=False):
    blocks = db.sql(f"select distinct block_id from pragma_storage_info('{table}') where block_id >= 0 order by 1")
    spoil(db.path, *(HEADERS + block * BLOCK + 100 for (block,) in blocks.fetchall()[-1 if last else 0 :]))


def refusal(db, verb):
    with pytest.raises(LnsdbError) as raised:
        verb()
    assert str(raised.value).startswith(f"{db.path}: ")
    return str(raised.value)


@pytest.mark.parametrize("table", ["songs", "lyric_statistics", "lyric_percentiles"])
def test_a_damaged_table(sample_db, tmp_path, table):
    spoil_table(sample_db, table)
    for verb in (
        lambda: sample_db.top("songs"),
        lambda: sample_db.sql("from song_scores"),
        lambda: sample_db.sql("create table mine as from song_scores", write=True),
        lambda: sample_db.remove(where="lns > 1 and unique_words > 1"),
        lambda: sample_db.export(tmp_path / "release"),
    ):
        assert "is damaged" in refusal(sample_db, verb)
    assert "is damaged" in run_cli("top", "songs", "--db", sample_db.path, check=False).stderr


def test_damage_late_in_a_stream(sample_db, tmp_path):
    sample_db.sql("create table mine as select hash(range) as x from range(2_000_000)", write=True)
    spoil_table(sample_db, "mine", last=True)
    with sample_db.sql_batches("from mine") as batches:
        assert len(batches.read_next_batch())
        assert "is damaged" in refusal(sample_db, batches.read_all)
    assert "is damaged" in refusal(sample_db, lambda: sample_db.sql_to_file("from mine", tmp_path / "rows.parquet"))


@pytest.mark.parametrize("size", [10, 5000, HEADERS, 20 * BLOCK])
def test_a_file_that_is_cut_short(sample_db, size):
    sample_db.path.write_bytes(sample_db.path.read_bytes()[:size])
    for verb in (lambda: sample_db.sql("from song_scores"), sample_db.reclean):
        assert "is damaged" in refusal(sample_db, verb)


@pytest.mark.parametrize("place", [0, 8, 100, 4096 + 20, 8192 + 20])
def test_a_damaged_header(sample_db, place):
    spoil(sample_db.path, place)
    before = sample_db.path.read_bytes()
    for verb in (sample_db.info, lambda: sample_db.load_lyrics(SAMPLE)):
        assert "is damaged" in refusal(sample_db, verb)
    assert sample_db.path.read_bytes() == before


def test_a_damaged_log(sample_db):
    with duckdb.connect(sample_db.path) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown")
        connection.execute("create table mine as select hash(range) from range(1000)")
        connection.execute("insert into mine from mine")
    log = Path(f"{sample_db.path}.wal")
    spoil(log, log.stat().st_size // 4)
    for verb in (sample_db.info, sample_db.reclean):
        assert f"{log}, is damaged" in refusal(sample_db, verb)


def test_damage_in_an_attached_database_is_not_blamed_on_the_open_one(sample_db, generated_db):
    spoil_table(generated_db, "songs")
    with pytest.raises(LnsdbError, match=r"^An attached database, or else .* has a damaged block"):
        sample_db.sql(f"attach '{generated_db.path}' as other (read_only); from other.songs", files=True)
