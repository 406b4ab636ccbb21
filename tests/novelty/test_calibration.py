import os
import shutil
import signal
import subprocess
import sys

import duckdb
import numpy as np
import pytest
from corpus import generated_songs, plain_words, run_unprivileged

from lnsdb import LnsdbError, connect
from lnsdb.resources import DATA
from lnsdb.text import ENGLISH

SCORES = "select external_id, status, idf_trimean, lns from song_scores order by external_id"


@pytest.fixture
def own_frequencies(tmp_path):
    rows = [f"{word.title()};{1000 // (1 + rank // 20) + 1}" for rank, word in enumerate(plain_words())]
    path = tmp_path / "counts.csv"
    path.write_text("\n".join(["Word;CDcount", *rows, "null;7", "FALSE;8", "don;900", f"{plain_words()[0]};3"]))
    return path


def test_a_database_switches_between_its_own_and_the_reference(generated_db):
    by_reference = generated_db.sql(SCORES).fetchall()
    [record] = generated_db.calibrate(draws=5000, seed=4).dicts()
    assert (record["name"], record["lyrics"], record["draws"], record["seed"]) == ("own", 720, 5000, 4)
    by_own = generated_db.sql(SCORES).fetchall()
    assert by_own != by_reference
    assert np.mean([lns for *_, lns in by_own]) == pytest.approx(50, abs=10)
    assert generated_db.score(generated_songs()["lyrics"][0].as_py()).lns == by_own[0][-1]
    generated_db.use_calibration("reference")
    assert generated_db.sql(SCORES).fetchall() == by_reference
    generated_db.use_calibration("own")
    assert generated_db.sql(SCORES).fetchall() == by_own


def test_load_order_does_not_move_a_calibration(generated_db, tmp_path):
    backwards = connect(tmp_path / "backwards.duckdb")
    backwards.load_lyrics(generated_songs().take(np.arange(720)[::-1]))
    records = [database.calibrate(draws=2000).dicts()[0] for database in (generated_db, backwards)]
    assert records[0]["corpus_sha256"] == records[1]["corpus_sha256"]
    assert backwards.sql(SCORES).fetchall() == generated_db.sql(SCORES).fetchall()


def test_a_small_corpus_is_refused_with_what_it_lacks(sample_db):
    with pytest.raises(LnsdbError, match=r"500 distinct.*20 of them with more than 275.*has 41 and 0"):
        sample_db.calibrate()


def test_new_frequencies_are_never_scored_against_an_old_calibration(generated_db, own_frequencies):
    before = generated_db.sql(SCORES).fetchall()
    assert generated_db.load_frequencies(own_frequencies, documents=2000).calibration is None
    kept = "select distinct status, idf_trimean is null, lns from song_scores"
    assert generated_db.sql(kept).fetchall() == [("uncalibrated", False, None)]
    assert generated_db.score(generated_songs()["lyrics"][0].as_py()).status == "uncalibrated"
    with pytest.raises(LnsdbError, match="No calibration 'reference'"):
        generated_db.use_calibration("reference")

    generated_db.calibrate(draws=2000)
    assert generated_db.sql("select distinct status from song_scores").fetchall() == [("scored",)]
    assert generated_db.load_frequencies(None).calibration == "reference"
    assert generated_db.sql(SCORES).fetchall() == before


def test_scores_do_not_depend_on_when_frequencies_were_loaded(generated_db, db, own_frequencies):
    generated_db.load_frequencies(own_frequencies)
    db.load_frequencies(own_frequencies)
    db.load_lyrics(generated_songs())
    query = "from lyric_statistics order by lyric_id"
    assert db.sql(query).fetchall() == generated_db.sql(query).fetchall()


def test_a_frequency_table_is_folded_as_the_papers_is(db, own_frequencies):
    assert db.load_frequencies(own_frequencies).documents == 1001
    counts = dict(db.sql("select word, document_count from word_idfs"))
    assert (counts["null"], counts["false"], counts[plain_words()[0]]) == (7, max(8, counts["false"]), 1001)
    assert "don" not in counts


def test_another_saving_of_subtlex_keeps_its_calibration(sample_db, tmp_path):
    header, *rows = ENGLISH.frequencies_file.read_text().replace("\t", ",").upper().splitlines()
    (tmp_path / "subtlex.csv").write_text("\r\n".join([header, *rows[::-1]]))
    assert sample_db.load_frequencies(tmp_path / "subtlex.csv").calibration == "reference"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,df\nrain,5\nsun,-2", "record 2"),
        ("word,df\nrain,5\nsun,many", "many"),
        ("word,df\nrain,1", "more than one"),
    ],
)
def test_a_bad_frequency_table_changes_nothing(sample_db, tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(LnsdbError, match=message):
        sample_db.load_frequencies(tmp_path / "bad.csv")
    assert sample_db.sql("select name from frequency_table").fetchone() == ("SUBTLEX-US",)


def test_two_versions_of_the_rules_never_mix(generated_db):
    before = generated_db.sql(SCORES).fetchall()
    generated_db.calibrate(draws=1000)
    with duckdb.connect(generated_db.path) as connection:
        connection.execute("update cleaning_rules set rules_version = 0; update calibrations set rules_version = 0")
    with pytest.raises(LnsdbError, match=r"Run reclean\(\) first"):
        generated_db.load_lyrics(generated_songs(songs=3, seed=9))
    assert generated_db.reclean() == 720
    assert generated_db.sql(SCORES).fetchall() == before
    assert generated_db.load_lyrics(generated_songs(songs=3, seed=9)).changed == 3


def test_ctrl_c_ends_a_calibration_that_would_take_hours(generated_db):
    script = """
import signal, sys, threading, time, lnsdb
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits ignoring it.
def announce():
    while not any(thread.name.startswith("ThreadPoolExecutor") for thread in threading.enumerate()):
        time.sleep(0.05)
    print("simulating", flush=True)
threading.Thread(target=announce, daemon=True).start()
try:
    lnsdb.connect(sys.argv[1]).calibrate(draws=10**9)
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", script, generated_db.path], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"simulating"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0].strip() == b"stopped"
        finally:
            process.kill()
    assert generated_db.sql("select name from calibrations").fetchall() == [("reference",)]


def test_kernels_run_where_no_folder_can_cache_them(generated_db, tmp_path):
    install = tmp_path / "install"
    shutil.copytree(DATA.parent / "lnsdb", install / "lnsdb", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("data", "migrations", "sql"):
        (install / name).symlink_to(DATA.parent / name)
    for folder in [install, install / "lnsdb", *install.glob("lnsdb/*/")]:
        folder.chmod(0o555)
    environment = {"PATH": os.environ["PATH"], "HOME": str(install)}
    for arguments in (["calibrate", "--draws", 100], ["measure"]):
        run_unprivileged(*arguments, "--db", generated_db.path, cwd=install, env=environment)
    assert not list(install.rglob("*.nbi"))
    assert generated_db.sql("select name from calibrations where active").fetchone() == ("own",)
    assert generated_db.sql("select count(mtld) from song_measures").fetchone()[0] > 0


def test_an_own_calibration_says_what_it_rests_on(generated_db, tmp_path):
    def rests_on():
        return {row["name"]: row["rests_on"] for row in generated_db.info("calibrations")["calibrations"].dicts()}

    generated_db.calibrate(draws=100)
    assert rests_on() == {"reference": "the reference corpus", "own": "this database's lyrics"}
    generated_db.remove(1)
    assert rests_on()["own"] == "lyrics that have all been removed"
    generated_db.load_lyrics(generated_songs(12))
    assert rests_on()["own"] == "this database's earlier lyrics, not the 12 that it has now"
    assert generated_db.sql("select name from calibrations where active").fetchall() == [("own",)]
    page = generated_db.report(tmp_path / "report.html").page
    assert "earlier lyrics, not the 12 that it has now" in page.read_text(encoding="utf-8")
