import pyarrow as pa
import pytest
from corpus import plain_words

import lnsdb


def lyric(*spans):
    return " ".join(word for first, stop in spans for word in plain_words()[first:stop])


def song(artist, title, year, *spans):
    return {"artist": artist, "title": title, "year": year, "lyrics": lyric(*spans)}


SONGS = [
    song("Ada", "Ferry", 1990, (100, 200)),
    song("Ada", None, 1980, (100, 200)),
    song("Ada", "248", 1980, (100, 200)),
    song(None, "Ferry", 1980, (100, 199)),
    song("Ada", "Ferry (Live)", 1985, (100, 198)),
    song("Bo", "The Boat", 2001, (100, 197)),
    # Too far from the first for one family.
    song("Cy", "ferry!", 2002, (100, 165), (3000, 3035)),
    song("Ada", "Ferry - Club Mix", 1991, (100, 130), (4000, 4070)),
    # Other songs, despite their titles.
    song("Di", "Ferry", 1970, (100, 125), (1000, 1075)),
    song("Ada", "Intro", 1990, (1500, 1600)),
    song("Ada", "Intro", 1995, (2000, 2100)),
]
DISTINCT = [("Ada", "Ferry", 1990), ("Ada", "Intro", 1990), ("Ada", "Intro", 1995), ("Di", "Ferry", 1970)]


def names(rows):
    return sorted((row["artist"], row["title"], row["year"]) for row in rows.dicts())


@pytest.fixture(scope="module", params=["at once", "backwards in parts"])
def versions(request, tmp_path_factory):
    database = lnsdb.connect(tmp_path_factory.mktemp("versions") / "versions.duckdb")
    songs = [each | {"id": str(at)} for at, each in enumerate(SONGS)]
    for part in [songs] if request.param == "at once" else [songs[:5:-1], songs[5::-1]]:
        database.load_lyrics(pa.Table.from_pylist(part))
    return database


def test_every_ranking_shows_the_same_version_once(versions):
    assert names(versions.sql("from distinct_songs")) == DISTINCT
    assert versions.sql("select max(versions), sum(versions) from distinct_songs").fetchone() == (8, len(SONGS))
    assert names(versions.top("songs")) == names(versions.top("songs", lowest=True)) == DISTINCT
    assert names(versions.similar(external_id="8")) == DISTINCT[:3]
    assert names(versions.similar(external_id="6")) == DISTINCT[1:]


def test_a_filter_shows_the_best_version_that_passes(versions):
    assert names(versions.top("songs", artist=["Bo", "Cy"])) == [("Bo", "The Boat", 2001)]
    assert names(versions.top("songs", year=1991)) == [("Ada", "Ferry - Club Mix", 1991)]


def test_the_report_shows_a_song_once(versions, tmp_path):
    versions.report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "4 songs ranked" in page and "Club Mix" not in page and "The Boat" not in page


def test_an_original_with_a_note_in_its_title_stands_for_later_covers(db):
    originals = ["Ferry (It Has Flown)", "Gull - 2009 Remaster", "Tide (feat. Olive)"]
    songs = [
        song(artist, name, year, (first, first + 100))
        for first, title in zip((100, 1000, 2000), originals, strict=True)
        for artist, name, year in (("Bo", title.split()[0], 2005), ("Cy", title, 1965), ("Ada", title, None))
    ]
    db.load_lyrics(pa.Table.from_pylist(songs))
    assert names(db.top("songs")) == [("Cy", title, 1965) for title in originals]


def test_versions_part_when_what_joined_them_goes(db):
    db.load_lyrics(pa.Table.from_pylist([SONGS[0], SONGS[5], SONGS[6]]))
    assert len(db.top("songs")) == 1
    db.remove(song_id=1)
    assert len(db.top("songs")) == 2
    db.reclean()
    assert len(db.top("songs")) == 2
