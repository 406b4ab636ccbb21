import json
import logging
import subprocess
import sys

import duckdb
import pyarrow.parquet as pq
import pytest
from corpus import cli_rows, command, run_cli

from lnsdb import LnsdbError
from lnsdb.query.sql import sql_to_file


def test_the_query_comes_from_an_argument_a_file_or_standard_input(sample_db, tmp_path):
    query = "-- How many?\r\nselect count(*) as songs, 'é' as text from song_scores;\r\n"
    (file := tmp_path / "my question.sql").write_text(query, encoding="utf-8-sig")
    for arguments in ([query], [file], ["--file", file], ["-"], []):
        assert cli_rows("sql", *arguments, "--db", sample_db.path, stdin=query) == [{"songs": 41, "text": "é"}]


def test_parameters_are_values_and_never_sql(sample_db):
    hostile = "x'; drop table songs; --"
    query = "select $text as text, $code as code from song_scores where year > $since limit $n"
    values = ("-p", f"text={hostile}", "-p", "code=007", "-p", "since=1900", "-p", "n=1")
    assert cli_rows("sql", query, *values, "--db", sample_db.path) == [{"text": hostile, "code": "007"}]
    assert cli_rows("sql", "select ? as text", "-p", "a=b", "--db", sample_db.path) == [{"text": "a=b"}]
    assert sample_db.sql("select ? + ?", [1, 2]).fetchone() == (3,)


@pytest.mark.parametrize(
    ("dialect", "query"),
    [
        ("postgres", "select title from song_scores where title ~ '.' order by song_id fetch first 1 rows only"),
        ("mysql", 'select `title` from song_scores where status = "scored" order by song_id limit 0, 1'),
        ("bigquery", "select title from `song_scores` where safe_cast(song_id as int64) = 1"),
        ("snowflake", "select iff(true, title, null) from song_scores where song_id = 1"),
        ("spark", "select title from song_scores where song_id = size(array(lns(50, 0.25)))"),
        ("tsql", "select top 1 [title] from song_scores order by song_id"),
    ],
)
def test_dialects_are_translated(sample_db, dialect, query):
    expected = sample_db.sql("select title from song_scores where song_id = 1").fetchall()
    assert sample_db.sql(query, dialect=dialect).fetchall() == expected


def test_translating_is_silent_and_leaves_logging_as_it_was(sample_db, caplog):
    logger = logging.getLogger("sqlglot")
    assert sample_db.sql("show tables", dialect="postgres").fetchall()
    assert (caplog.records, logger.level, logger.filters) == ([], logging.NOTSET, [])


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("select lsn from song_scores", {}, 'No column "lsn". Did you mean "lns"'),
        ("select s.titel from song_scores s", {}, 'Did you mean "title"'),
        ("select idf_q1 from song_scores", {}, "It is in lyric_scores"),
        ('from song_scores where artist = "Nobody"', {}, "single quotes"),
        ("from artist_score", {}, 'Did you mean "artist_scores"'),
        ("select $missing", {}, "parameters="),
        ("select 1\nfrom from", {}, r"syntax error.*\(line 2\)"),
        (" -- nothing", {}, "empty"),
        ("select if(n = 900000, error('late'), n) from range(1000000) t(n)", {}, "late"),
        ("select 1", {"dialect": "cobol"}, "Choose from.*postgres"),
        ("select (1", {"dialect": "mysql"}, "Not valid mysql"),
        ("drop table `songs`", {"dialect": "mysql"}, "DROP is refused"),
    ],
)
def test_mistakes_get_one_helpful_line(sample_db, query, options, message):
    with pytest.raises(LnsdbError, match=message) as raised:
        sample_db.sql(query, **options)
    assert "\n" not in str(raised.value)


def test_a_missing_database_is_named_and_not_made(db):
    with pytest.raises(LnsdbError, match="no such database"):
        db.sql("select 1")
    assert not db.path.exists()


def test_macros_and_udfs_are_there(generated_db):
    query = """
        select
            (select trimean(x) from unnest([1, 2, 3, 4, 10]) t(x)),
            MANN_WHITNEY([1, 2], [3, 4]).u,
            len(monte_carlo(
                list(word_ids), list(counts),
                (select list(document_count order by word_id) from word_document_counts), 8388, 10, 0
            ))
        from lyric_bags
    """
    assert generated_db.sql(query).fetchone() == (3, 0, 264)


def test_a_plain_query_imports_nothing_heavy(sample_db):
    arguments = [sys.executable, "-X", "importtime", *command("sql", "select 1", "--db", sample_db.path)[1:]]
    log = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"sqlglot", "scipy", "numba", "pandas.core"}


def test_rows_go_to_frames_with_every_column(sample_db):
    rows = sample_db.sql("select * from (select sum(1) as n, 2 as m) cross join (select 3 as n, 4 as n_1)")
    assert len(set(rows.columns)) == 4
    assert rows.df().to_numpy().tolist() == [[1, 2, 3, 4]] == [list(rows.pl().row(0))]
    assert rows.df()["n"].dtype == "int64"


@pytest.mark.parametrize("output_format", ["table", "csv", "json"])
def test_an_endless_result_streams_and_a_closed_pipe_is_quiet(sample_db, output_format):
    arguments = command("sql", "from range(1000000000000)", "--db", sample_db.path, "--format", output_format)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_output_files(sample_db, tmp_path):
    query = "from artist_scores order by artist"
    expected = sample_db.sql(query).dicts()
    run_cli("sql", query, "--db", sample_db.path, "-o", tmp_path / "a.parquet")
    for name in ("a.json", "a.jsonl"):
        assert sql_to_file(sample_db, query, tmp_path / name) == 4
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == expected
    assert json.loads((tmp_path / "a.json").read_text()) == expected
    assert list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())) == expected


def test_output_replaces_a_file_only_when_asked_and_only_when_complete(sample_db, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (file := folder / "a.csv").write_text("mine")
    with pytest.raises(LnsdbError, match="overwrite=True"):
        sql_to_file(sample_db, "select 1", file)
    with pytest.raises(LnsdbError, match="late"):
        sql_to_file(sample_db, "select if(n = 900000, error('late'), n) from range(1000000) t(n)", file, overwrite=True)
    assert (list(folder.iterdir()), file.read_text()) == ([file], "mine")
    sql_to_file(sample_db, "select '=1+1' as sum", file, overwrite=True, exact=True)
    assert file.read_text() == "sum\n=1+1\n"


def test_types_that_arrow_lacks_come_as_text(sample_db):
    assert sample_db.sql("select 'a'::variant, '101'::bit, 7::bignum, 7").fetchone() == ("a", "101", "7", 7)


def test_rows_are_fetched_as_from_duckdb(sample_template):
    query = "select range as n, nullif(range, 1)::integer as gap, 1.5 as fraction from range(5)"
    ours, theirs = sample_template.sql(query), duckdb.connect().execute(query)
    for fetch in ("fetchone", "fetchone", "fetchmany", "fetchall"):
        assert getattr(ours, fetch)() == getattr(theirs, fetch)()
    assert len(list(iter(ours.fetchone, None))) == 5
    assert ours.df().equals(duckdb.connect().sql(query).df())
