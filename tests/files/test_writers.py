import csv
import io
import json
import subprocess
import sys
from decimal import Decimal
from subprocess import PIPE

import duckdb
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lnsdb.cli.output import print_rows
from lnsdb.files import staged
from lnsdb.files.writers.cells import without_formula_guard
from lnsdb.files.writers.tables import csv_chunks, json_chunks
from lnsdb.store.rows import Rows

TEXTS = st.text("=+-@'\",;\\ \t\r\n\x1b\x85a1é𝄞")


@pytest.fixture
def printed(capsys):
    def printed(query, output_format):
        print_rows(Rows(duckdb.connect().sql(query).to_arrow_table()), output_format)
        return capsys.readouterr().out

    return printed


@pytest.mark.parametrize(
    ("value", "in_json", "in_csv"),
    [
        ("12345678901234567890.10::decimal(38, 2)", Decimal("12345678901234567890.10"), "12345678901234567890.10"),
        ("0::decimal(18, 10)", 0, "0.0000000000"),
        ("-45::double", Decimal("-45.0"), "-45.0"),
        ("'nan'::double", None, "nan"),
        ("['inf'::double, 0.5]", [None, Decimal("0.5")], "[null,0.5]"),
        ("{'NaN': '-inf'::double, 'a': '\" NaN'}", {"NaN": None, "a": '" NaN'}, r'{"NaN":null,"a":"\" NaN"}'),
        ("0.1::float", Decimal("0.1"), "0.1"),
        ("date '2013-08-02'", "2013-08-02", "2013-08-02"),
        ("timestamp '2013-08-02 10:20:30'", "2013-08-02 10:20:30", "2013-08-02 10:20:30"),
        ("interval 90 minute", "01:30:00", "01:30:00"),
        ("[['a'], null, []]", [["a"], None, []], '[["a"],null,[]]'),
        ("map {1: {'on': true}}", {"1": {"on": True}}, '{"1":{"on":true}}'),
        ("null::map(varchar, integer)", None, ""),
        ("'ab'::blob", "6162", "6162"),
        ("'=x'::enum('=x')", "=x", "'=x"),
        ("'=1+1'", "=1+1", "'=1+1"),
        ("' @home'", " @home", "' @home"),
        ("'-5'", "-5", "-5"),
        ("'''Til Dawn'", "'Til Dawn", "'Til Dawn"),
    ],
)
def test_each_type(printed, value, in_json, in_csv):
    query = f"select {value} as value"
    assert json.loads(printed(query, "json"), parse_float=Decimal, parse_constant=str) == [{"value": in_json}]
    assert list(csv.reader(io.StringIO(printed(query, "csv")))) == [["value"], [in_csv]]
    assert len(printed(query, "table").splitlines()) == 3


def test_no_rows(printed):
    outputs = [printed("select 1 as n limit 0", each) for each in ("table", "csv", "json")]
    assert outputs == ["n\n-\n", "n\n", "[]\n"]


def test_repeated_names_lose_no_column():
    assert Rows(pa.table([[1], [2], [3]], ["n", "n", "n_1"])).dicts() == [{"n": 1, "n_2": 2, "n_1": 3}]


def test_a_table_is_aligned_and_cannot_drive_the_terminal(printed):
    query = "from (values ('歌', 5::double, 3e-9), (chr(27) || 'abc', 100, 0.5)) t(title, lns, p)"
    assert printed(query, "table").splitlines() == [
        "title     lns        p",
        "-----  ------  -------",
        "歌       5.00  3.0e-09",
        " abc   100.00   0.5000",
    ]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "text": st.none() | TEXTS,
                "number": st.floats(allow_nan=False, allow_infinity=False),
                "texts": st.none() | st.lists(st.none() | TEXTS, max_size=3),
            }
        )
    )
)
def test_python_reads_back_what_is_written(rows):
    schema = pa.schema({"text": pa.string(), "number": pa.float64(), "texts": pa.list_(pa.string())})
    batches = pa.Table.from_pylist(rows, schema).to_batches(3)
    assert json.loads(b"".join(json_chunks(batches))) == rows
    read = list(csv.DictReader(io.StringIO(b"".join(csv_chunks(schema.names, batches)).decode(), newline="")))
    texts = [row["text"] for row in read]
    assert not any(text.lstrip().startswith(("=", "+", "@")) for text in texts)
    assert without_formula_guard(pa.array(texts, pa.string())).to_pylist() == [row["text"] or "" for row in rows]
    assert [float(row["number"]) for row in read] == [row["number"] for row in rows]


WRITER = """
import pathlib, sys
from lnsdb.files import staged
with staged(pathlib.Path(sys.argv[1])) as new:
    new.write_text("whole")
    print(flush=True)
    sys.stdin.read()
"""


def test_a_write_clears_a_killed_writers_folder_and_spares_a_running_one(tmp_path):
    def writer(name):
        process = subprocess.Popen([sys.executable, "-c", WRITER, tmp_path / name], stdin=PIPE, stdout=PIPE)
        process.stdout.readline()
        return process

    with writer("running"):
        with writer("killed") as killed:
            killed.kill()
        assert len(list(tmp_path.glob(".lnsdb-unfinished-*"))) == 2
        with staged(tmp_path / "outer") as outer:
            outer.write_text("whole")
            with staged(tmp_path / "inner") as inner:
                inner.write_text("whole")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(
        ["running", "outer", "inner"], "whole"
    )
