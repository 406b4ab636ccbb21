import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from lnsdb import LnsdbError

PLAYS = pa.table({"id": ["s13", "none"], "plays": [120, 7]})
QUERY = "select title, plays from song_scores join mine on external_id = id where plays in (select plays from mine)"
KINDS = [pa.table, pa.Table.to_reader, pa.Table.to_pylist, pl.DataFrame, pl.LazyFrame, pa.Table.to_pandas]


@pytest.mark.parametrize("kind", [*KINDS, lambda table: table.to_pandas().set_index("id")["plays"]])
def test_a_frame_is_queried_by_name(sample_template, kind):
    assert sample_template.sql(QUERY, frames={"mine": kind(PLAYS)}).fetchall() == [("Late Shift", 120)]


def test_a_frame_lasts_one_call_and_opens_no_files(sample_db, tmp_path):
    frames = {"mine": sample_db.sql("select 's13' as id, 1 as plays")}
    with sample_db.sql_batches(QUERY, frames=frames) as batches:
        with pytest.raises(LnsdbError, match='No table or view "mine"'):
            sample_db.sql("from mine")
        assert len(batches.read_all()) == 1
    assert sample_db.sql_to_file(QUERY, tmp_path / "rows.csv", frames=frames) == 1
    with pytest.raises(LnsdbError, match="uses other files"):
        sample_db.sql(f"from mine, read_csv('{tmp_path}/rows.csv')", frames=frames)
    with pytest.raises(LnsdbError, match="is no frame"):
        sample_db.sql("from mine", frames={"mine": str(tmp_path / "rows.csv")})
    sample_db.sql("create table kept as from mine", frames=frames, write=True)
    assert sample_db.sql("from kept").fetchall() == [("s13", 1)]


def test_a_frame_cannot_stand_in_for_a_table(sample_template):
    with pytest.raises(LnsdbError, match='called "Songs" already'):
        sample_template.sql("from song_scores", frames={"Songs": PLAYS})


def test_a_mixed_column_is_text(sample_template):
    frames = {"my ids": pd.DataFrame({"id": [10**40, "b", None]})}
    assert sample_template.sql('from "my ids"', frames=frames).fetchall() == [(str(10**40),), ("b",), (None,)]
