"""Other sites, other programs, and queries that ask too much."""

import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import duckdb
import psutil
import pytest
from corpus import SAMPLE

import lnsdb
from lnsdb.web import create_app, limited_query, prepare

NEW_SONG = {
    "artist": "Late Arrivals",
    "title": "Quince Harvest",
    "lyrics": "We carried baskets up the orchard road before the frost\nand counted what the winter would have cost",
}
HOLD = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"


@contextmanager
def held_by_a_writer(path):
    with subprocess.Popen([sys.executable, "-c", HOLD, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        yield


def query(client, sql, ending="", **fields):
    return client.get(f"/sql{ending}", query_string={"q": sql, **fields})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:9"}, 200),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "http://localhost"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Referer": "http://localhost.other.example/"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_only_its_own_pages_and_programs_are_answered(client, headers, status):
    answers = client.get("/song/1", headers=headers), client.post("/lyric", data={"text": "la"}, headers=headers)
    for answer in answers:
        assert answer.status_code == status
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]


@pytest.mark.parametrize("headers", [{"Host": "other.example"}, {"Origin": "http://other.example"}])
def test_a_program_that_is_refused_gets_json(client, headers):
    answer = client.post("/lyric.json", json={"text": "la"}, headers=headers)
    assert (answer.status_code, "The explorer" in answer.json["error"]) == (403, True)


def test_another_sites_link_opens_the_home_page_and_asks_before_any_other(client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/", headers=link).status_code == 200
    assert 'href="http://localhost/song/1">Go on' in client.get("/song/1", headers=link).text
    assert client.get("/", headers=link | {"Sec-Fetch-Dest": "image"}).status_code == 403


def test_a_writer_gets_the_file_between_requests_and_its_songs_show_at_once(own_db):
    client = create_app(own_db).test_client()
    assert client.get("/index.json").json["counts"][0] == {"stage": "records", "count": 47}
    assert client.get("/artist?name=The+Porch+Lights").status_code == client.get("/search").status_code == 200
    with held_by_a_writer(own_db.path):
        busy = client.get("/search?q=rain")
        assert (busy.status_code, "is busy" in busy.text, busy.headers["Retry-After"]) == (503, True, "3")
        assert "Another program" in client.get("/sql.json?q=select 1").json["error"]
    own_db.sync([NEW_SONG], name="late")
    assert client.get("/index.json").json["counts"][0]["count"] == 48
    assert client.get("/search.json?q=quince harvest").json["rows"][0]["song_id"] == 48
    assert "Not tagged yet" in client.get("/song/48").text
    assert client.get("/artist.json?name=Late+Arrivals").json["similar"]


def test_an_older_file_is_not_upgraded_by_a_request(own_db):
    with duckdb.connect(own_db.path) as connection:
        connection.execute("delete from lnsdb_build")
    before = own_db.path.read_bytes()
    assert create_app(own_db).test_client().get("/song/1").status_code == 200
    assert own_db.path.read_bytes() == before


def test_a_prepared_database_is_not_written_again(explored):
    stamp = explored.stamp()
    assert prepare(explored).notes == []
    assert explored.stamp() == stamp


def test_steps_are_skipped_with_a_note_on_a_read_only_file(sample_db):
    sample_db.may_write = False
    assert [note.endswith("is read-only.") for note in prepare(sample_db, SAMPLE).notes] == [True] * 3


def test_the_command_prepares_listens_on_loopback_and_stops_at_ctrl_c(serving, tmp_path):
    path = tmp_path / "new.duckdb"
    with serving(SAMPLE, "--db", path) as (process, url):
        port = urlsplit(url).port
        assert [each.laddr for each in psutil.Process(process.pid).net_connections()] == [("127.0.0.1", port)]
        assert b"Stay a While" in build_opener(ProxyHandler({})).open(f"{url}song/1").read()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (0, "")
    counts = "select (select count(*) from song_measures), (select count(*) from current_tags)"
    assert lnsdb.connect(path).sql(counts).fetchall() == [(41, 41)]


def test_a_terminated_explorer_leaves_no_lyrics_behind(serving, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with serving(SAMPLE) as (process, _):
        assert list(tmp_path.rglob("*.duckdb"))
        process.terminate()
        process.wait(60)
    assert not list(tmp_path.rglob("*.duckdb"))


def test_a_port_in_use_is_named_before_anything_is_loaded(db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(lnsdb.LnsdbError, match=f"Port {port} is in use"):
            lnsdb.serve(SAMPLE, db=db, port=port)
    assert not db.path.exists()


def test_the_python_twin_tells_its_address(explored):
    def stop(url):
        told.append(url)
        raise KeyboardInterrupt

    told = []
    lnsdb.serve(db=explored, port=0, ready=stop)
    assert told[0].startswith("http://127.0.0.1:")


def test_files_to_look_at_stay_out_of_the_usual_database(own_db, monkeypatch, tmp_path):
    def stop(url):
        made.extend(scratch.glob("*/*.duckdb"))
        raise KeyboardInterrupt

    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setenv("LNSDB_DB", str(own_db.path))
    made, stamp = [], own_db.stamp()
    lnsdb.serve([NEW_SONG], port=0, ready=stop)
    assert (own_db.stamp(), len(made), list(scratch.iterdir())) == (stamp, 1, [])


def test_the_command_does_not_choose_between_two_databases(tmp_path):
    command = [sys.executable, "-m", "lnsdb", "serve", "one.duckdb", "--db", "other.duckdb"]
    assert "Name one database" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr


def test_a_query_takes_parameters(client):
    assert "Give each parameter a value" in query(client, "select $word").text
    assert query(client, "select $word as said", ".csv", **{"p.word": "=1+1"}).text == "said\n'=1+1\n"


def test_a_query_can_neither_write_nor_read_a_file(client, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("not for pages")
    for sql in ("delete from songs", f"from read_text('{secret}')", f"copy songs to '{tmp_path / 'out.csv'}'"):
        answer = query(client, sql, ".json")
        assert (answer.status_code, "refused" in answer.json["error"]) == (400, True)
    assert list(tmp_path.iterdir()) == [secret]


def test_a_page_cuts_rows_and_cells_and_a_file_refuses_them(client):
    page = query(client, "select range, if(range = 0, repeat('x', 5000), '') from range(10000000000)").text
    assert "The first 500 rows" in page
    assert f">{'x' * 2000}…<" in page
    assert "Add a LIMIT" in query(client, "from range(100001)", ".json").json["error"]
    assert "A cell is over" in query(client, "select repeat('x', 2000000)", ".json").json["error"]


def test_a_query_is_ended_when_it_takes_too_much_memory(client, monkeypatch):
    monkeypatch.setattr(limited_query, "MEMORY", 500 << 20)
    assert "MB of memory" in query(client, "select length(repeat('x', 900000000))", ".json").json["error"]


def test_a_query_is_ended_when_its_time_is_up(client, monkeypatch):
    monkeypatch.setattr(limited_query, "SECONDS", 1)
    endless = "select sum(hash(range)) from range(1000000000000000)"
    assert "stopped after 1 seconds" in query(client, endless, ".json").json["error"]
    assert not [child for child in psutil.Process().children() if "limited_query" in " ".join(child.cmdline())]
