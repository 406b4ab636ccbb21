import openpyxl
import pyarrow as pa
import pytest
from corpus import cli_rows, generated_songs, give_tags, run_cli

from lnsdb import LnsdbError
from lnsdb.measures.coverage import read_word_list
from lnsdb.measures.measure import measure

SONG = "I don't mind the colour of your door\nWe walked along the river in the morning with two kettles"


def ids(rows):
    return sorted(rows.table["song_id"].to_pylist())


@pytest.mark.parametrize(
    ("filters", "condition"),
    [
        ({"min_lns": 20, "max_lns": 60.5}, "lns between 20 and 60.5"),
        ({"artist": "TIN-HERONS"}, "artist = 'Tin Herons'"),
        ({"artist": ["porch lights", "Tin Herons"], "year": "2009-2011"}, "year in (2009, 2011)"),
        ({"genre": ["Pop", "COUNTRY"], "max_lns": 50}, "genre in ('pop', 'country') and lns <= 50"),
        ({"year": 1994}, "year = 1994"),
        ({"where": "unique_words > 25", "genre": "country"}, "unique_words > 25 and genre = 'country'"),
        ({"year": "1990s"}, "year between 1990 and 1999"),
        ({"year": "2011-"}, "year >= 2011"),
        ({"year": (None, 1998)}, "year <= 1998"),
    ],
)
def test_song_filters(sample_template, filters, condition):
    expected = sample_template.sql(f"from song_scores where {condition}")
    assert 0 < len(expected) < 41
    assert ids(sample_template.top("songs", limit=None, **filters)) == ids(expected)


def test_subjects_filter(sample_db):
    with pytest.raises(LnsdbError, match="tag_subjects"):
        sample_db.top("songs", subject="places")
    tags = "values (1, ['war', 'places'], [0.5, 0.25]), (2, ['places'], [0.75]), (3, ['ex-lover'], [0.5])"
    give_tags(sample_db, tags)
    rows = sample_db.top("songs", subject="Places").dicts()
    assert {row["song_id"]: row["subject_score"] for row in rows} == {1: 0.25, 2: 0.75}
    assert ids(sample_db.top("songs", subject=["war", "ex lover"])) == [1, 3]
    with pytest.raises(LnsdbError, match='Did you mean "places"'):
        sample_db.top("songs", subject="plaecs")


@pytest.mark.parametrize("coverage", [95, "95%", 0.95, None])
def test_coverage_needs_no_measure_and_agrees_with_it(sample_db, coverage):
    picked = sample_db.top("songs", limit=None, coverage=coverage, commonest=2000)
    measure(sample_db)
    assert 0 < len(picked) < 41
    assert ids(picked) == ids(sample_db.sql("from song_measures where vocabulary_95 <= 2000"))


def test_coverage_against_a_word_list(db):
    db.load_lyrics(pa.table({"lyrics": [SONG]}))
    known = ["I", "don't", "mind", "the", "Colour", "of your", "door", "we", "walk", "along", "in", "with", "two"]

    def covered(**options):
        [row] = db.top("songs", word_list=known, coverage=50, **options).dicts()
        return round(row["coverage"] / 100 * 20, 9), row["new_words"]

    assert covered() == (16, "kettles morning river")
    assert covered(inflections=True) == (17, "kettles morning river")
    assert covered(commonest=3000) == (19, "kettles")
    assert len(db.top("songs", word_list=known, coverage=80)) == 1
    assert db.top("songs", word_list=known, coverage=80.1).notes == ["No song passes these filters. Loosen one."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", b"Colour\nchorus\n\ncaf\xc3\xa9\n"),
        ("list", b"\xef\xbb\xbf1. colour\r\n2. Chorus \r\n3. cafe\r\n"),
        ("list.txt", "colour\nchorus\ncafé".encode("utf-16")),
        ("list.txt", "colour, chorus, café".encode("cp1252")),
        ("list.csv", b"colour\nchorus\ncafe\n"),
        ("list.csv", b"Word\ncolour\nchorus\ncafe\n"),
        ("list.csv", b"German;English\nFarbe;colour\nRefrain;chorus\nKaffeehaus;cafe\n"),
        ("list.txt", b"level\tword\neasy\tcolour\nhard\tchorus\neasy\tcafe\n"),
    ],
)
def test_word_lists_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_word_list(tmp_path / name, None) == {"color", "chorus", "cafe"}


def test_a_word_list_in_a_workbook_with_its_own_header(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Unit", "Learn"), (1, "colour"), (2, "door")]:
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    with pytest.raises(LnsdbError, match=r"columns=\{'word': "):
        read_word_list(tmp_path / "list.xlsx", None)
    assert read_word_list(tmp_path / "list.xlsx", {"word": "Learn"}) == {"color", "door"}


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "no such file"), (b"", "no words"), (b"\x89PNG\0\0", "not plain text"), (b"door\tTuer\n", "columns=")],
)
def test_unusable_word_lists(tmp_path, content, message):
    if content is not None:
        (tmp_path / "list.txt").write_bytes(content)
    with pytest.raises(LnsdbError, match=message):
        read_word_list(tmp_path / "list.txt", None)


@pytest.mark.parametrize(
    ("what", "options", "message"),
    [
        ("albums", {"measure": "vocabulary"}, "applies to artists, not to albums"),
        ("artists", {"artist_words": 100}, "artist_words applies to measure='vocabulary'"),
        ("artists", {"artist_words": 0, "measure": "vocabulary"}, "artist_words=0"),
        ("artists", {"by_year": True}, "by_year applies to albums, years"),
        ("artists", {"measure": "mtld"}, r"lack 41 scored songs. Run measure\(\) first"),
        ("years", {"measure": "beauty"}, 'no "beauty". Choose from'),
        ("artists", {"measure": "vocab"}, 'Choose from .*"vocabulary"'),
        ("subjects", {}, "tag_subjects"),
        ("genres", {"where": "colour = 1"}, "colour"),
        ("songs", {"offset": -1}, "offset=-1"),
        ("songs", {"min_lyrics": 3}, "min_lyrics applies"),
        ("genres", {"seed": 0}, "seed applies"),
        ("songs", {"coverage": 95}, "commonest=2000 or word_list"),
        ("songs", {"inflections": True, "commonest": 10}, "word_list"),
        ("songs", {"coverage": "most", "commonest": 10}, "coverage='most'"),
        ("songs", {"year": "1999-1990"}, "year="),
        ("songs", {"year": "-"}, "year="),
        ("songs", {"min_lns": 60, "max_lns": 40}, "rising range"),
        ("songs", {"genre": "contry"}, 'Did you mean "country"'),
        ("songs", {"limit": -1}, "limit=-1"),
    ],
)
def test_a_filter_that_cannot_apply_is_an_error(sample_template, what, options, message):
    with pytest.raises(LnsdbError, match=message):
        sample_template.top(what, **options)


def test_groups_by_range_and_albums_by_artist(sample_template):
    albums = sample_template.top("albums", artist="tin herons")
    assert [row["artist"] for row in albums.dicts()] == ["Tin Herons"] * 2
    assert [row["genre"] for row in sample_template.top("genres", max_lns=20).dicts()] == ["pop"]
    assert [row["artist"] for row in sample_template.top("artists", max_lns=20).dicts()] == ["The Porch Lights"]


def test_artists_are_artist_scores_with_intervals_of_their_own(generated_template, db):
    ranking = generated_template.top("artists", limit=None, seed=3)
    assert [row[:3] for row in ranking] == generated_template.sql("from artist_scores order by lns desc").fetchall()
    assert all(low <= lns <= high for _, _, lns, low, high, _ in ranking)
    db.load_lyrics(generated_songs(), where="artist = 'Act 05'")
    assert db.top("artists", seed=3).fetchone()[:5] in [row[:5] for row in ranking]
    assert db.top("artists", seed=4).fetchone()[:5] not in [row[:5] for row in ranking]


def test_the_command(sample_template, tmp_path):
    (tmp_path / "class.txt").write_text("dust\nyard\n")
    arguments = ["--genre", "country", "--year", "1994", "--commonest", 2000, "--word-list", tmp_path / "class.txt"]
    [row] = cli_rows("top", "songs", "--db", sample_template.path, "--coverage", 100, *arguments)
    assert (row["title"], row["coverage"], row["new_words"]) == ("Dry Summer", 100, "")
    assert len(cli_rows("top", "songs", "--all", "--db", sample_template.path)) == 41
    refused = run_cli("top", "artists", "--by-year", "--db", sample_template.path, check=False)
    assert (refused.returncode, refused.stdout) == (1, "")


def test_a_genre_is_found_within_a_list_of_genres(db):
    genres = ["60s;rock", "Rock", "pop, ROCK", "pop rock", "punk | rock", "singer/songwriter", "rockabilly", None]
    songs = generated_songs()[: len(genres)].select(["lyrics"]).append_column("genre", [genres])
    db.load_lyrics(songs)
    assert ids(db.top("songs", genre="rock")) == [1, 2, 3, 5]
    assert ids(db.top("songs", genre=["60s;Rock", "Pop-Rock", "singer songwriter"])) == [1, 4, 6]
    with pytest.raises(LnsdbError, match='Did you mean "punk"'):
        db.top("songs", genre="punks")
    assert "The songs have no albums" in db.top("albums").notes[0]
