import json

import numpy as np
import pyarrow as pa
import pytest
from corpus import cli_rows, generated_lyric, run_cli

import lnsdb
from lnsdb.compare.load_chart import chart, load_chart
from lnsdb.errors import LnsdbError

SONGS = [
    ("The Paper Kites Club", "Don't Look Down - 2011 Remaster"),
    ("Mía Solano feat. Big Heron", "Amber Road"),
    ("Otis Vale", "Harbour Lights"),
    ("June & the Junipers", "Tin Roof"),
]


@pytest.fixture(scope="module")
def named_db(tmp_path_factory):
    rng = np.random.default_rng(0)
    rows = [{"artist": artist, "title": title, "lyrics": generated_lyric(rng, 150)} for artist, title in SONGS]
    database = lnsdb.connect(tmp_path_factory.mktemp("named") / "named.duckdb")
    database.load_lyrics(pa.Table.from_pylist([*rows, {"artist": "Otis Vale", "title": "Hum", "lyrics": "oh my"}]))
    return database


def test_only_certain_matches_are_made(named_db):
    expected = [
        ("paper kites club", "DONT LOOK DOWN", "scored", None),
        ("Mia Solano", "Amber Road (Live)", "scored", None),
        ("Big Heron with Mia Solano", "Amber Road", "scored", None),
        ("June and The Junipers", "Tin Roof!", "scored", None),
        ("Otis Vale", "Hum", "too_short", None),
        ("Otis Vale", "Harbor Lights", "unmatched", "Otis Vale - Harbour Lights"),
        ("Otis Vale & His Orchestra", "Harbour Lights", "unmatched", "Otis Vale - Harbour Lights"),
        ("June", "Tin Roof", "unmatched", "June & the Junipers - Tin Roof"),
        (None, "Harbour Lights", "unmatched", "Otis Vale - Harbour Lights"),
        ("Otis Vale", None, "unmatched", None),
        ("Nobody", "Nothing", "unmatched", None),
        ("Somebody Else", "Harbour Lights", "unmatched", None),
        ("Otto Vane", "Harbour Lights", "unmatched", None),
        ("Otis Vales", "Harbour Lights", "unmatched", "Otis Vale - Harbour Lights"),
    ]
    entries = pa.Table.from_pylist([{"artist": row[0], "title": row[1]} for row in expected])
    loaded = load_chart(named_db, "mixed", entries)
    rows = chart(named_db, "MIXED").dicts()
    assert [(row["artist"], row["title"], row["status"], row["nearest"]) for row in rows] == expected
    assert loaded.statuses == {"scored": 4, "too_short": 1, "unmatched": 9}
    assert [row["position"] for row in loaded.left_out.dicts()] == list(range(5, 15))


def test_a_bare_list_is_of_artists(named_db, tmp_path):
    (path := tmp_path / "artists.txt").write_text("otis vale\nOtis Veil\n")
    loaded = load_chart(named_db, "bare", path)
    assert loaded.level == "artist"
    assert [(row["status"], row["nearest"]) for row in loaded.left_out.dicts()] == [
        ("too_few_lyrics", None),
        ("unmatched", "Otis Vale"),
    ]


def test_ranks_as_charts_write_them(named_db, tmp_path):
    ranks = ["#1", "2nd", "Tie", "=4", "T4", "4 (tie)", "7.", "-", "", "=", "1000"]
    (path := tmp_path / "ranks.csv").write_text("Pos;Band\n" + "".join(f"{rank};Otis Vale\n" for rank in ranks))
    load_chart(named_db, "ranks", path)
    assert [row["rank"] for row in chart(named_db, "ranks").dicts()][:9] == [1, 2, 2, 4, 4, 4, 7, None, None]


def test_the_same_name_replaces_and_remove_takes_away(sample_db):
    load_chart(sample_db, "List", pa.table({"artist": ["A", "B"]}))
    load_id = load_chart(sample_db, "list", pa.table({"artist": ["C"]})).load_id
    assert sample_db.sql("select name, artist from charts full join chart_entries using (load_id)").fetchall() == [
        ("list", "C")
    ]
    sample_db.remove(load_id)
    with pytest.raises(LnsdbError, match="no chart"):
        chart(sample_db, "list")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rank,artist\n", "no entries"),
        ("rank,title\n1,Hum\n", "no artist column"),
        ("rank,artist\n1,A\nfirst,B\n", 'record 2: the rank "first"'),
    ],
)
def test_a_bad_file_is_refused_and_makes_no_database(db, tmp_path, text, message):
    (path := tmp_path / "chart.csv").write_text(text)
    with pytest.raises(LnsdbError, match=message):
        load_chart(db, "bad", path)
    assert not db.path.exists()


def test_the_command_lists_what_it_could_not_match(named_db, tmp_path):
    entries = [{"artist": "Otis Vale", "song": title} for title in ("Harbour Lights", "Harbor Light")]
    (path := tmp_path / "chart.json").write_text(json.dumps(entries))
    done = run_cli("load", "chart", "pair", path, "--db", named_db.path)
    assert "Harbor Light " in done.stdout
    assert "Otis Vale - Harbour Lights" in done.stdout
    assert "matched 1 of 2 songs" in done.stderr
    assert [row["status"] for row in cli_rows("chart", "pair", "--db", named_db.path)] == ["scored", "unmatched"]


def test_the_command_prints_only_the_first_misses(named_db, tmp_path):
    (path := tmp_path / "long.csv").write_text("artist,title\n" + "".join(f"Nobody,Miss {n}\n" for n in range(40)))
    done = run_cli("load", "chart", "long", path, "--db", named_db.path)
    assert done.stdout.count("Miss") == 5
    assert "the first 5 of 40" in done.stderr
    assert "`lnsdb chart long`" in done.stderr
    assert len(cli_rows("load", "chart", "long", path, "--db", named_db.path)) == 40
