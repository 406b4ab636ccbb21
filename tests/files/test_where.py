import pytest

from lnsdb.errors import LnsdbError

SONGS = """Band,Territory,views,explicit,Release Date,my id,lyrics
Ada,US ,"1,200",True,1999-03-14,9007199254740993,la
Bo,GB,999.5,0,2004-11-25,9007199254740992,lo
Cy,,n/a,,,1,
"""


@pytest.mark.parametrize(
    ("condition", "positions"),
    [
        ("territory = 'US' and views > 1000", [1]),
        ("1000 > views", [2]),
        ("views / 2 between 400 and 599.9", [2]),
        ("views in (1200, 7)", [1]),
        ("coalesce(views, 0) < 1", [3]),
        ("views > year - 1000", [1]),
        ('views < "my id"', [1, 2]),
        ("explicit", [1]),
        ("not explicit", [2]),
        ("explicit = false or explicit is true", [1, 2]),
        ("territory is null", [3]),
        ("year >= 2000 and artist = band", [2]),
        ("\"release date\" < date '2000-01-01'", [1]),
        ('year("Release Date") = 2004', [2]),
        ('"my id" = 9007199254740993', [1]),
        ("lower(band) like 'c%' or length(lyrics) > 5", [3]),
        ("regexp_matches(lyrics, 'o') -- a comment", [2]),
        ("contains(lyrics, 'a')", [1]),
        ("true", [1, 2, 3]),
    ],
)
def test_conditions(condition, positions, save, read):
    assert read(save("a.csv", SONGS), "position", where=condition) == positions
    assert read.reader.filtered_out == 3 - len(positions)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("country = 'US'", 'no column "country" among .*"Territory".*"artist"'),
        ("territory = US", "single quotes"),
        ("views >", "not one SQL condition"),
        ("true; select 1", "not one SQL condition"),
        ("count(*) > 1", "each row by itself"),
        ("nothing(views)", "nothing"),
    ],
)
def test_mistakes(condition, message, save, read):
    with pytest.raises(LnsdbError, match=message):
        read(save("a.csv", SONGS), where=condition)


def test_a_condition_reads_no_file(save, read):
    path = save("a.csv", SONGS)
    with pytest.raises(LnsdbError, match="Permission"):
        read(path, where=f"exists (from read_text('{path}'))")
