import csv
import io
import json
import os
import re
import subprocess
from pathlib import Path

import pyarrow as pa
import pytest
from corpus import cli_rows, generated_songs, give_tags, run_cli

from lnsdb import LnsdbError
from lnsdb.measures.measure import measure
from lnsdb.store.comments import public_relations

DOCS = Path(__file__).parents[2] / "docs"
READ_IN_OLD_DUCKDB = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
results = [connection.execute(query).fetchall() for query in sys.argv[2:]]
print(json.dumps([duckdb.__version__, results]))
"""


def test_every_public_relation_and_column_is_described(sample_db):
    described = {name: text for name, kind, text in sample_db.info()["relations"] if kind != "macro"}
    assert described == public_relations()
    assert all(text.startswith("One row") for text in described.values())
    columns = sample_db.info("columns")["columns"]
    assert [(relation, column) for relation, column, _, text in columns if not text] == [], "add to sql/glossary.toml"
    assert {relation for relation, *_ in columns} == described.keys()


def test_info_in_each_format(sample_db):
    assert {"section": "funnel", "stage": "scored", "count": 41} in cli_rows("info", "--db", sample_db.path)
    values = csv.reader(io.StringIO(run_cli("info", "--db", sample_db.path, "--format", "csv").stdout))
    assert ["frequencies", "SUBTLEX-US", "documents", "8388"] in values
    assert "The lexical novelty score" in run_cli("info", "artist_scores", "--db", sample_db.path).stdout
    with pytest.raises(LnsdbError, match='Did you mean "song_scores"'):
        sample_db.info("song_score")


def test_the_cookbook_answers_its_questions(generated_db, sample_template):
    songs = generated_songs().to_pylist()
    career = [song | {"id": None, "artist": "Fader", "year": 2020 - int(song["artist"][-2:])} for song in songs[24:48]]
    generated_db.load_lyrics(pa.Table.from_pylist([*career, songs[0] | {"id": "new", "lyrics": "la"}]))
    give_tags(generated_db, "select song_id, [genre], [1] from song_scores")
    answers = {}
    for recipe in (DOCS / "sql.md").read_text("utf-8").split("\n### ")[1:]:
        [query] = re.findall(r"```sql\n(.*?)```", recipe, re.DOTALL)
        parameters = {"artist": "Act 23"} if "$artist" in query else None
        answers[recipe.partition("\n")[0]] = generated_db.sql(query, parameters).dicts()
        sample_template.sql(query, parameters)  # It has no tags, and no column of its own.
    assert len(answers) >= 10
    assert [question for question, rows in answers.items() if not rows] == []
    assert answers["Who grew plainer"][0]["change_in_lns"] < 0
    assert [row["subject"] for row in answers["Novelty by subject"]] == ["metal", "folk", "pop"]
    assert answers["Whether an artist differs from the rest"][0]["z"] > 2
    assert answers["Whether novelty goes with a column of your own"][0]["r"] < 0


@pytest.mark.skipif("LNSDB_TEST_TOOLS" not in os.environ, reason="needs LNSDB_TEST_TOOLS, a Python with DuckDB 1.4")
def test_duckdb_1_4_gives_the_same_rows(generated_db):
    measure(generated_db, artist_words=1000)
    generated_db.load_subjects(pa.table({"id": [f"g{number}" for number in range(10)], "subject": ["a", "b"] * 5}))
    generated_db.load_interpretations(pa.table({"id": [f"g{number}" for number in range(10)], "text": ["rain"] * 10}))
    generated_db.evaluate_subjects(method="paper", classifiers=["naive_bayes"], folds=2)
    generated_db.train_subjects(method="paper")
    generated_db.tag_subjects(min_score=0)
    generated_db.load_chart("hits", generated_songs(12).select(["artist", "title"]))
    generated_db.compare("hits", "views > 900 and lns > 1", measure="mtld", tests=5)
    generated_db.compare("song_id in (select song_id from subject_labels)", tests=5)
    assert len(generated_db.sql("from current_comparisons")) == 2
    queries = [f"select columns(*)::varchar from (from {name} order by all limit 50)" for name in public_relations()]
    queries += ["select lns(50, 0.25), trimean(lns) from song_scores", "select count(comment) from duckdb_columns()"]
    arguments = [os.environ["LNSDB_TEST_TOOLS"], "-c", READ_IN_OLD_DUCKDB, generated_db.path, *queries]
    version, results = json.loads(subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout)
    assert version.startswith("1.4.")
    for query, rows in zip(queries, results, strict=True):
        assert cells(rows) == pytest.approx(cells(generated_db.sql(query))), query


def cells(rows):
    """The versions may differ in a quantile's last bit."""
    return [float(cell) if re.fullmatch(r"-?\d+\.\d+", str(cell)) else cell for row in rows for cell in row]
