import duckdb
import pytest
from corpus import SAMPLE, cli_rows, run_cli

from lnsdb import LnsdbError
from lnsdb.query import guard

# Each statement, and what the friendly refusal says.
FORBIDDEN = {
    "drop table songs": "DROP is refused.*write=True",
    "/* tidy */ DELETE from songs": "DELETE is refused.*write=True",
    "with gone as (select 1) update songs set title = 'x'": "UPDATE is refused",
    "create table mine as pivot songs on genre using count(*)": "CREATE is refused",
    "copy songs to 'out.csv'": "COPY is refused.*files=True",
    "explain analyze copy songs to 'out.csv'": "COPY is refused",
    "explain (analyze, format json) delete from songs": "DELETE is refused",
    "export database 'dump'": "EXPORT is refused",
    "attach 'other.duckdb'": "ATTACH is refused.*files=True",
    "install nothing from './extensions'": "INSTALL is refused.*files=True",
    "set enable_external_access = true": "SET is refused",
    "select 1; drop table songs": "DROP is refused",
}


@pytest.fixture
def untouched(sample_db, tmp_path, monkeypatch):
    """The sample, in a working folder whose files the test must leave as they were."""

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "extensions").mkdir()
    (tmp_path / "private.csv").write_text("note\nhush\n")
    duckdb.connect(tmp_path / "other.duckdb").close()
    before = contents()
    yield sample_db
    assert contents() == before


@pytest.mark.parametrize("statement", FORBIDDEN)
def test_the_check_alone_refuses(statement):
    with pytest.raises(LnsdbError, match=FORBIDDEN[statement]):
        guard.check(duckdb.connect(), statement)


def test_duckdb_alone_refuses(untouched, monkeypatch):
    monkeypatch.setattr(guard, "check", lambda *arguments, **options: None)
    for statement in FORBIDDEN:
        with pytest.raises(LnsdbError, match=r"changes a database|uses other files|has been locked"):
            untouched.sql(statement)


def test_the_command_refuses_in_one_line(untouched):
    for statement in ("drop table songs", "select 1; select 2"):
        done = run_cli("sql", statement, "--db", untouched.path, check=False)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert "refused" in done.stderr


def test_a_query_reads_no_other_file_and_changes_nothing(untouched):
    for query in (
        "from 'private.csv'",
        "from read_text('private.csv')",
        "from glob('*')",
        "with gone as (delete from songs returning *) from gone",
    ):
        with pytest.raises(LnsdbError, match="refused"):
            untouched.sql(query)


def test_nothing_is_written_where_duckdb_spills(sample_db):
    folder = sample_db.path.with_name(f"{sample_db.path.name}.tmp")
    folder.mkdir()
    copy = f"with saved as (copy songs to '{folder}/songs.csv') select 1"
    hidden = f"from json_execute_serialized_sql(json_serialize_sql($a${copy}$a$))"
    built = f"""from "Query" -- in pieces\n($b${hidden[:9]}$b$ || $b${hidden[9:]}$b$)"""
    for query in (copy, f"explain analyze {copy}", f"prepare later as {copy}; execute later", hidden, built):
        for write in (False, True):
            with pytest.raises(LnsdbError, match="refused"):
                sample_db.sql(query, write=write)
        for verb, parameter in ((sample_db.trend, "where"), (sample_db.correlate, "column")):
            with pytest.raises(LnsdbError, match=r"refused|top level|Parser Error"):
                verb(**{parameter: f"exists ({query})"})
    assert not list(folder.iterdir())


def test_a_condition_on_a_file_writes_nothing(sample_db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".tmp").mkdir()
    copy = "with saved as (copy (select 1) to ''.tmp/one.csv'') select 1"
    with pytest.raises(LnsdbError):
        sample_db.load_lyrics(SAMPLE, where=f"exists (from json_execute_serialized_sql(json_serialize_sql('{copy}')))")
    assert not list((tmp_path / ".tmp").iterdir())


def test_a_large_query_still_spills(sample_db, monkeypatch):
    monkeypatch.setenv("LNSDB_MEMORY", "100MB")
    query = "with big as materialized (select repeat('la', 100) || range as line from range(1000000)) "
    assert sample_db.sql(query + "select count(line) from big").fetchall() == [(1_000_000,)]


def test_duckdbs_own_syntax_runs(untouched):
    for query in (
        "describe song_scores",
        "summarize song_scores",
        "pivot song_scores on genre using count(*) group by status",
        "from song_scores select title limit 1",
        "explain select * from song_scores",
        "explain analyze from artist_scores",
        "explain (from artist_scores)",
        "show tables",
        "with copy as (select 1 as copy, 2 as query) select (copy), query -- (copy)\nfrom copy",
        "pragma table_info('songs')",
        "select 'drop table songs; copy' as text; -- and a comment",
        "select score: lns, title.upper(), [n + 1 for n in [1, 2]], #1 from song_scores using sample 2 rows",
        "with recursive t(n, m) using key (n) as (select 1, 1 union all from t where false) from t",
    ):
        assert len(untouched.sql(query))


def test_write_allows_a_script_but_no_files(sample_db, tmp_path):
    script = "create table mine as select $n::integer as n; insert into mine values (2); select sum(n) from mine"
    assert sample_db.sql(script, {"n": 1}, write=True).fetchall() == [(3,)]
    assert cli_rows("sql", "select count(*) as rows from mine", "--db", sample_db.path) == [{"rows": 2}]
    (tmp_path / "private.csv").write_text("n\n7\n")
    with pytest.raises(LnsdbError, match="files=True"):
        sample_db.sql(f"insert into mine from '{tmp_path}/private.csv'", write=True)


def test_a_failed_script_changes_nothing(sample_db):
    for script in ("delete from songs; select error('no')", "delete from songs; commit; select 1"):
        with pytest.raises(LnsdbError):
            sample_db.sql(script, write=True)
    assert len(sample_db.sql("from songs")) == 41


def test_files_allows_files_but_no_changes(sample_db, tmp_path):
    sample_db.sql(f"copy artist_scores to '{tmp_path}/artists.csv'", files=True)
    assert len(sample_db.sql(f"from '{tmp_path}/artists.csv'", files=True)) == 4
    with pytest.raises(LnsdbError, match="write=True"):
        sample_db.sql("drop table songs", files=True)
