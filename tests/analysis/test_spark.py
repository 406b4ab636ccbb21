import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lnsdb


@pytest.mark.skipif(not find_spec("pyspark"), reason="needs the spark extra")
@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
def test_the_example_on_a_local_spark(songs, loaded, tmp_path):
    [example] = re.findall(
        r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/spark.md").read_text("utf-8"), re.S
    )
    example += 'lnsdb.connect("frame.duckdb").load_lyrics(result, columns={"id": "isrc"})'
    songs = songs.append_column("isrc", [range(len(songs))])
    (tmp_path / "songs.parquet").mkdir()
    for name, part in {"a": songs[:30], "b": songs[:0], "c": songs[30:]}.items():
        pq.write_table(part, tmp_path / "songs.parquet" / f"{name}.parquet")
    local = {
        "PYSPARK_PYTHON": sys.executable,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_SUBMIT_ARGS": "--master local[1] --conf spark.ui.enabled=false "
        "--conf spark.sql.files.maxPartitionBytes=1m pyspark-shell",
    }
    # In a process of its own, with which Java ends.
    done = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, env=os.environ | local, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()

    assert len(list(tmp_path.glob("analysed/part-*"))) > 1
    expected = pa.Table.from_batches(lnsdb.analyse_batches(songs.to_batches()))
    assert pq.read_table(tmp_path / "analysed").sort_by("isrc").to_pylist() == expected.to_pylist()
    query = "select external_id, title, status, unique_words, lns from song_scores order by all"
    for name in "catalogue", "frame":
        assert lnsdb.connect(tmp_path / f"{name}.duckdb").sql(query).fetchall() == loaded.sql(query).fetchall()
