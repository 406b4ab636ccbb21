"""No piece of a line, and no file's path, leaves in a release or on a report's page."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from corpus import generated_lyric

import lnsdb
from lnsdb.catalogue import is_private, public_rows

LINES = [
    "我把蓝色的水壶留在港口的台阶上",
    "セイウチは提灯の下で星を数える",
    "ฉันวางกาสีฟ้าไว้ที่บันไดท่าเรือ",
    "ileftmybluekettleontheharborsteps",
]
PATH = "/hushhome/music/a.txt"


def invented(seed, words=60):
    return generated_lyric(np.random.default_rng(seed), words)


def released_text(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in folder.glob("*.csv"))


def spelled(db, folder):
    return set(pq.read_table(db.export(folder).folder / "words.parquet")["word"].drop_null().to_pylist())


@pytest.fixture
def unspaced(db):
    """Long lyrics, whose draws rest on their words' hashes, each with a near-identical version."""
    lyrics = [f"{invented(seed // 2, 1500)}\n{LINES[seed % 4]}\n{LINES[0]}" for seed in range(24)]
    db.load_lyrics(pa.table({"artist": [f"Act {seed // 8}" for seed in range(24)], "lyrics": [*lyrics[:-1], LINES[1]]}))
    return db


@pytest.mark.parametrize("file_format", ["parquet", "csv"])
def test_unspaced_lines_stay_behind_and_scores_come_back_equal(unspaced, tmp_path, file_format):
    assert set(LINES) <= set(unspaced.sql("select word from words").table["word"].to_pylist())
    exported = unspaced.export(tmp_path / "release", format=file_format)
    assert "piece of a line: 4." in " ".join(exported.notes)
    loaded = lnsdb.connect(tmp_path / "loaded.duckdb")
    loaded.load_release(exported.folder)
    assert not set(LINES) & set(loaded.sql("select word from words").table["word"].to_pylist())
    for relation in ("song_scores", "artist_catalogues", "lyric_families", "lyric_sketches"):
        query = f"from {relation} order by all"
        assert loaded.sql(query).fetchall() == unspaced.sql(query).fetchall()

    again = loaded.export(tmp_path / "again", format=file_format).folder
    assert (again / f"words.{file_format}").read_bytes() == (exported.folder / f"words.{file_format}").read_bytes()


def test_a_withheld_word_is_spelled_once_a_lyric_shows_it(unspaced, tmp_path):
    loaded = lnsdb.connect(tmp_path / "loaded.duckdb")
    loaded.load_release(unspaced.export(tmp_path / "release").folder)
    loaded.load_lyrics(pa.table({"title": ["New"], "lyrics": [LINES[1]]}))
    assert loaded.sql("select word from words where word in ?", [LINES]).fetchall() == [(LINES[1],)]


def test_an_unlisted_word_needs_three_unrelated_artists(db, tmp_path):
    songs = [
        *({"artist": f"Act {n}", "lyrics": f"{invented(n)} skrtz"} for n in range(3)),
        *({"artist": f"Act {n}", "lyrics": f"{invented(10 + n)} twixzo"} for n in range(2)),
        *({"artist": f"Act {n}", "lyrics": f"{invented(20, 200)} covrzed {'rain ' * n}"} for n in range(4)),
        *({"artist": "Act 0", "lyrics": f"{invented(30 + n)} minezq"} for n in range(4)),
    ]
    db.load_lyrics(pa.Table.from_pylist(songs))
    assert spelled(db, tmp_path / "release") & {"skrtz", "twixzo", "covrzed", "minezq"} == {"skrtz"}


@pytest.mark.parametrize("where", [None, "artist = 'Act 0'"])
def test_a_frequency_table_counted_from_the_lyrics_gives_no_line_away(unspaced, tmp_path, where):
    unspaced.load_lyrics(pa.table({"lyrics": [f"{invented(99)} holdmykettle"]}))
    counts = unspaced.sql("select word, count(*) as df from lyric_words group by word").arrow()
    elsewhere = pa.table({"word": ["港口的台阶上", "skrtz"], "df": [2, 2]})
    unspaced.load_frequencies(pa.concat_tables([counts, elsewhere]))
    text = released_text(unspaced.export(tmp_path / "release", format="csv", where=where).folder)
    assert [line for line in (*LINES, "holdmykettle", "港口") if line in text] == []
    assert "skrtz" in text

    loaded = lnsdb.connect(tmp_path / "loaded.duckdb")
    loaded.load_release(tmp_path / "release")
    query = f"select song_id, unique_words, idf_trimean from song_scores where {where or 'true'} order by all"
    assert loaded.sql(query).fetchall() == unspaced.sql(query).fetchall()
    again = loaded.export(tmp_path / "again", format="csv").folder
    for name in ("words.csv", "frequencies.csv"):
        assert (again / name).read_bytes() == (tmp_path / "release" / name).read_bytes()


def test_names_that_hold_lyrics_or_paths_and_conditions_that_quote_them_stay_behind(db, tmp_path):
    titles = ["hushline one\nand two\n\nand three", "Rain (/home/hushuser/rain)", "Users/hushuser/rain", "Home/Away"]
    lyrics = [f"{invented(seed)}\nblue kettle on the steps" for seed in range(4)]
    db.load_lyrics(pa.table({"title": titles * 2, "lyrics": [*lyrics, *map(invented, range(4, 8))]}))
    sings = "song_id in (select song_id from song_texts where lyrics like '%blue kettle on the steps%')"
    db.compare(sings, name="kettles", tests=10)
    db.compare("song_id < 5 and title not like '%/srv/hushuser/%'", name="early", tests=10)
    page = db.report(tmp_path / "report.html").page.read_text(encoding="utf-8")
    for text in (page, released_text(db.export(tmp_path / "release", format="csv").folder)):
        assert "Home/Away" in text
        assert [secret for secret in ("hushline", "hushuser", "blue kettle") if secret in text] == []


@pytest.mark.parametrize("column", ["id", "artist", "title", "album", "genre"])
def test_a_path_in_any_column_is_in_no_table_and_on_no_page(db, tmp_path, column):
    plain = {"id": "a", "artist": "AC/DC", "title": None if column == "id" else "Rain", "album": "One", "genre": "pop"}
    names = [plain | {column: PATH}] * 12 + [plain | {"artist": "Other", "title": "Sun"}] * 12
    songs = pa.Table.from_pylist([song | {"lyrics": invented(seed)} for seed, song in enumerate(names)])
    db.load_lyrics(songs)
    db.load_chart("hits", songs.select(["artist", "title"]).slice(0, 1))
    db.load_chart(PATH, pa.table({"artist": ["Other"], "title": ["Sun"]}))
    db.load_subjects(pa.table({"artist": ["Other"], "title": ["Sun"], "subject": [PATH]}))
    db.compare(f"title = 'Sun' and title <> '{PATH}'", name="sunny", tests=10)

    text = released_text(db.export(tmp_path / "release", format="csv").folder)
    db.report(tmp_path / "report.html", figures=tmp_path / "figures", figure_formats="svg")
    page = re.sub('base64,[^"]*', "", (tmp_path / "report.html").read_text(encoding="utf-8"))
    figures = "".join(f"{path.name} {path.read_text(encoding='utf-8')}" for path in (tmp_path / "figures").iterdir())
    assert "Other" in text and "Other" in page
    assert "hushhome" not in text + page + figures
    assert "hushhome" in released_text(db.export(tmp_path / "asked", format="csv", include="paths").folder)
    assert lnsdb.connect(tmp_path / "loaded.duckdb").load_release(tmp_path / "release").added == 24


def test_a_relative_path_needs_no_extension_to_stay_behind(db, tmp_path):
    paths = ["lyrics/hush", "Music/Hush/Moss", "hush/Ada Finch/Moss", "Hush_2024/Moss", "Hush\\Ada\\Moss"]
    titles = ["Rain/Sun/Snow", "Music/Dance", "4/20/02", "w/o you", "Rain\\Sun", "b/w/x", "rain / sun / snow"]
    ids = ["Xq/9a/Zk+Q==", "10.1000/a-b/1", "https://example.org/a-b/c", "spotify:track:1", "track/7"]
    path_ids = [*paths, "Hush Work/Moss", "H/Hush/Paper Boats"]
    names = [*({"title": each} for each in paths + titles), *({"id": each} for each in ids + path_ids)]
    db.load_lyrics([each | {"genre": "pop/folk/soul", "lyrics": invented(seed)} for seed, each in enumerate(names)])
    db.compare("title = 'hush/Ada Finch/Moss'", name="moss", tests=10)
    released = pq.read_table(db.export(tmp_path / "release").folder / "song_scores.parquet")
    assert [released[name].drop_null().to_pylist() for name in ("title", "external_id")] == [titles, ids]
    assert released["genre"].null_count == 0
    page = db.report(tmp_path / "report.html").page.read_text(encoding="utf-8")
    assert "hush" not in re.sub('base64,[^"]*', "", page).lower()


def test_lists_of_genres_and_subjects_are_no_relative_paths():
    lists = ["music/dance", "songs/ballads", "Library/Funk/Jazz", "love/loss/grief"]
    rows = pa.table(dict.fromkeys(("genre", "subject", "predicted"), lists))
    assert public_rows(rows) == rows


@pytest.mark.parametrize(
    ("condition", "is_withheld"),
    [
        ("play_count/listeners > 2", False),
        ("subject in ('war', 'love/loss/grief')", False),
        ("title <> 'x' and genre = 'pop/folk/soul'", False),
        ("genre = 'pop' and title in ('x', 'hush/Ada Finch/Moss')", True),
        ("title = 'hush/Any genre/Moss'", True),
    ],
)
def test_a_condition_is_judged_by_the_column_that_each_text_is_for(condition, is_withheld):
    assert is_private(condition) == is_withheld


@pytest.mark.parametrize("column", ["id", "artist", "title", "album", "genre"])
@pytest.mark.parametrize("between", [" ", " / "])
def test_a_lyric_on_one_line_under_a_names_header_stays_behind(db, tmp_path, column, between):
    lyric = between.join(["the hushed kettle sings on the harbor steps"] * 12)
    db.load_lyrics([{column: lyric, "lyrics": invented(0)}, {column: "Moss", "lyrics": invented(1)}])
    exported = db.export(tmp_path / "release", format="csv")
    db.report(page := tmp_path / "report.html")
    assert "kettle sings" not in (released_text(exported.folder) + page.read_text(encoding="utf-8")).lower()
    assert "moss" in released_text(exported.folder).lower()
    assert "Texts as long as a lyric left out" in " ".join(exported.notes)


def test_long_names_go_out_but_no_lyric_without_spaces():
    long_names = {"title": "la " * 30, "genre": "indie rock;" * 60, "artist": "Ada Finch & " * 20}
    names = pa.Table.from_pylist([long_names, dict.fromkeys(long_names, LINES[0] * 30)])
    assert public_rows(names).to_pylist() == [long_names, dict.fromkeys(long_names)]
