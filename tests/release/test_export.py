import csv
import hashlib
import json
import os
import subprocess
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml
from corpus import generated_songs, run_cli

import lnsdb
from lnsdb import LnsdbError
from lnsdb.release.export import export
from lnsdb.tagging.load_interpretations import load_interpretations

LINE = "velvet walrus juggles copper thunder"
LYRIC = f"{LINE} while seven tired sailors count their broken spoons beneath a yellow moon"
SECRETS = (LINE, "hushfolder", "hushcolumn", "hushcell", "hushremark", "hushcounts", "hushfilter")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def all_text(folder):
    """Every file, with Parquet's cells and metadata spelled out, since compression would hide them."""
    texts = [f"{name} {data.decode(errors='replace')}" for name, data in contents(folder).items()]
    for path in folder.glob("*.parquet"):
        if path.stem != "calibration":
            texts.append(str(pq.read_table(path).to_pydict()))
    return "\n".join(texts)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hushfolder")
    (folder / "songs.csv").write_text(
        "id,artist,title,hushcolumn,lyrics\n"
        f"a,AC/DC Tribute,=1+1,hushcell,{LYRIC}\n"
        f"{folder}/b.txt,Other,C:\\hushfolder\\b,hushcell,{LYRIC} again with a zeppelin\n"
    )
    (folder / "Somebody - A File.txt").write_text(f"{LYRIC} tonight")
    db = lnsdb.connect(folder / "hushfolder.duckdb")
    db.load_lyrics([folder / "songs.csv", folder / "Somebody - A File.txt"], where="title <> 'hushfilter'")
    load_interpretations(db, pa.table({"id": ["a"], "interpretation": ["hushremark on what it means"]}))
    return db


@pytest.mark.parametrize(("file_format", "where"), [("parquet", None), ("csv", "hushcolumn <> 'hushfilter'")])
def test_nothing_private_leaves_by_default(planted, tmp_path, file_format, where):
    exported = export(planted, tmp_path / "hushfolder", format=file_format, where=where)
    text = all_text(exported.folder)
    assert [secret for secret in SECRETS if secret in text] == []
    assert "walrus" in text and "AC/DC Tribute" in text
    assert any("File paths left out of external_id" in note for note in exported.notes)


def test_what_is_named_does_leave(planted, tmp_path):
    export(planted, tmp_path / "all", include=["text", "interpretations", "paths"], columns="HushColumn")
    text = all_text(tmp_path / "all")
    assert [secret for secret in SECRETS if secret in text] == list(SECRETS[:5])


def test_titles_from_file_names_are_pointed_out_and_can_be_withheld(planted, tmp_path):
    assert "Titles taken from file names: 1" in " ".join(export(planted, tmp_path / "with").notes)
    export(planted, tmp_path / "without", omit="title")
    assert pq.read_table(tmp_path / "without/song_scores.parquet")["title"].null_count == 3


def test_the_name_of_a_frequency_file_stays_behind(sample_db, tmp_path):
    (tmp_path / "hushcounts.csv").write_text("word,documents\nthe,9\nrain,2\n")
    sample_db.load_frequencies(tmp_path / "hushcounts.csv")
    exported = export(sample_db, tmp_path / "release")
    assert "hushcounts" not in all_text(exported.folder)
    assert "uncalibrated" in exported.notes[0]


def test_word_order_changes_no_byte(tmp_path):
    releases = []
    for name, words in (("forward", LYRIC.split()), ("backward", LYRIC.split()[::-1])):
        db = lnsdb.connect(tmp_path / f"{name}.duckdb")
        db.load_lyrics(pa.table({"lyrics": [" ".join(words)]}))
        releases.append(contents(export(db, tmp_path / name).folder))
    assert releases[0] == releases[1]


def test_a_subset_has_only_its_own_words(planted, tmp_path):
    export(planted, tmp_path / "one", where="external_id = 'a'")
    words = pq.read_table(tmp_path / "one/words.parquet")
    assert words["word"].to_pylist() == sorted(LYRIC.split())
    assert set(words["corpus_lyrics"].to_pylist()) == {1}


def test_a_formula_stays_text_in_csv(planted, tmp_path):
    run_cli("export", tmp_path / "release", "--db", planted.path, "--format", "csv")
    with (tmp_path / "release/song_scores.csv").open() as file:
        assert next(csv.DictReader(file))["title"] == "'=1+1"


def test_the_tables_agree_with_the_database(generated_db, tmp_path, monkeypatch):
    generated_db.load_lyrics(generated_songs().slice(3, 1).drop_columns("id"))
    folder = export(generated_db, tmp_path / "release").folder
    assert contents(folder) == contents(export(generated_db, tmp_path / "again").folder)
    monkeypatch.chdir(folder)
    for released, stored in (
        (
            "select lyric_id, word, count, idf from 'bags.parquet' join 'words.parquet' using (word_id)",
            "from lyric_words",
        ),
        (
            "select word, corpus_lyrics, corpus_count from 'words.parquet'",
            "select word, count(*), sum(count) from lyric_words group by word",
        ),
        ("select artist, lyrics, lns from 'artist_scores.parquet'", "from artist_scores"),
        ("from 'duplicates.parquet'", "from (values (4, 4, 4), (4, 4, 721))"),
    ):
        rows = generated_db.sql(f"{released} order by all", files=True).fetchall()
        assert rows == generated_db.sql(f"{stored} order by all").fetchall()


def test_the_documents_describe_the_release(sample_db, tmp_path):
    title = 'Pop: "a" <b>study</b>\n---\n# é'
    folder = export(sample_db, tmp_path / "r", title=title, authors=["Doe, Jo", "The Lab"], license="cc-by-4.0").folder
    files = contents(folder)
    sums = {name: sha256 for sha256, name in map(str.split, files.pop("SHA256SUMS").decode().splitlines())}
    assert sums == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert {"licences/CC-BY-SA-4.0.txt", "cleaning_rules/words/contractions.txt"} <= files.keys()

    _, metadata, card = files["README.md"].decode().split("---\n", 2)
    metadata = yaml.safe_load(metadata)
    assert (metadata["license"], metadata["size_categories"]) == (["cc-by-4.0", "cc-by-sa-4.0"], ["n<1K"])
    assert metadata["configs"][0] == {
        "config_name": "song_scores",
        "data_files": "song_scores.parquet",
        "default": True,
    }
    assert "<b>" not in card and "1,000,000 draws" in card

    citation = yaml.safe_load(files["CITATION.cff"])
    assert citation["title"] == metadata["pretty_name"] == " ".join(title.split())
    assert citation["authors"] == [{"family-names": "Doe", "given-names": "Jo"}, {"name": "The Lab"}]

    for resource in json.loads(files["datapackage.json"])["resources"]:
        table, fields = pq.read_table(folder / resource["path"]), resource["schema"]["fields"]
        assert (resource["rows"], [field["name"] for field in fields]) == (len(table), table.column_names)
        assert all(field["description"] for field in fields)


def test_the_publishers_licence_covers_only_what_the_publisher_made(sample_db, tmp_path):
    folder = export(sample_db, tmp_path / "release", license="CC0-1.0", include="text").folder
    package = json.loads((folder / "datapackage.json").read_text(encoding="utf-8"))
    assert package["$schema"].endswith("/2.0/datapackage.json") and "licenses" not in package
    licences = {table["name"]: table.get("licenses", []) for table in package["resources"]}
    assert (licences["song_scores"], licences["song_texts"]) == ([{"name": "CC0-1.0"}], [])
    assert [each["name"] for each in licences["frequencies"]] == ["CC-BY-SA-4.0"]
    assert [(folder / each["path"]).stem for each in licences["words"][1:]] == ["CC-BY-SA-4.0", "SCOWL"]
    notice = (folder / "licences/MIT.txt").read_text()
    assert "WITHOUT WARRANTY" in notice and (Path(__file__).parents[2] / "LICENSE").read_text().startswith(notice)


def test_the_card_of_a_csv_release_declares_its_types(sample_db, tmp_path):
    folder = export(sample_db, tmp_path / "release", format="csv", omit="year").folder
    card = (folder / "README.md").read_text(encoding="utf-8")
    features = yaml.safe_load(card.split("---\n")[1])["configs"][0]["features"]
    types = {feature["name"]: feature["dtype"] for feature in features}
    assert (types["external_id"], types["song_id"], types["year"]) == ("string", "int64", "float64")


def test_a_release_overwrites_nothing(sample_db, tmp_path):
    (folder := tmp_path / "release").mkdir()
    (folder / "notes.txt").write_text("mine")
    for target in (folder, folder / "notes.txt"):
        with pytest.raises(LnsdbError, match="overwrites nothing"):
            export(sample_db, target)
    assert contents(folder) == {"notes.txt": b"mine"}
    (folder / "notes.txt").unlink()
    assert export(sample_db, folder).rows["song_scores"] == 41


def test_an_interrupted_export_leaves_nothing(sample_db, tmp_path):
    def interrupt(step, done, total):
        assert not (tmp_path / "release").exists()
        if step == "Writing calibration":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export(sample_db, tmp_path / "release", progress=interrupt)
    assert list(tmp_path.iterdir()) == [sample_db.path]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "year < 0"}, "no song meets it"),
        ({"where": "yeer > 0"}, "yeer"),
        ({"where": "true; drop table songs"}, "drop table"),
        ({"where": "exists (from read_text('private.txt'))"}, "Permission"),
        ({"include": "everything"}, 'Choose from "text"'),
        ({"columns": "views"}, 'no "views"'),
        ({"format": "xlsx"}, 'Choose from "parquet"'),
    ],
)
def test_wrong_options_are_refused(sample_db, tmp_path, options, message):
    with pytest.raises(LnsdbError, match=message):
        export(sample_db, tmp_path / "release", **options)
    assert not (tmp_path / "release").exists()


@pytest.mark.skipif("LNSDB_TEST_TOOLS" not in os.environ, reason="needs LNSDB_TEST_TOOLS, a Python with frictionless")
def test_frictionless_validates_the_sample(sample_db, tmp_path):
    export(sample_db, tmp_path / "release", format="csv", authors="Doe, Jo", license="CC0-1.0")
    arguments = [os.environ["LNSDB_TEST_TOOLS"], "-m", "frictionless", "validate", "--json", "datapackage.json"]
    report = json.loads(subprocess.run(arguments, cwd=tmp_path / "release", stdout=subprocess.PIPE).stdout)
    assert report["valid"] and len(report["tasks"]) >= 8, report


@pytest.mark.parametrize(
    ("omitted", "name", "charts"), [("title", "Stay a While", 1), ("artist", "The Porch Lights", 0)]
)
def test_charts_do_not_give_away_what_is_omitted(sample_db, tmp_path, omitted, name, charts):
    sample_db.load_chart("songs", pa.table({"artist": ["The Porch Lights"], "title": ["Stay a While"]}))
    sample_db.load_chart("acts", pa.table({"artist": ["The Porch Lights"]}))
    exported = export(sample_db, tmp_path / "release", format="csv", omit=omitted)
    assert exported.rows.get("charts", 0) == charts
    assert not [path for path in exported.folder.glob("*.csv") if name in path.read_text(encoding="utf-8")]
