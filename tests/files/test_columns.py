import pyarrow as pa
import pytest

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.headers import ARTIST_HEADERS
from lnsdb.files.readers.numbers import numbers
from lnsdb.files.readers.tables import read_table

CHART = {"artist": ARTIST_HEADERS, "rank": ["rank"]}


def test_usual_pairs_resolve(save, read):
    text = "song_id,id,name,title,text,lyrics,release_date,year\n"
    text += "a,b,c,d,e,f,2001-02-03,1999\n,,,,,,2001-02-03,\n"
    first, second = read(save("a.csv", text), "external_id title lyrics year extra")
    assert first == ("b", "d", "f", 1999, {"song_id": "a", "name": "c", "text": "e", "release_date": "2001-02-03"})
    assert second[3] == 2001


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("Lyrics,lyric", 'any of "Lyrics", "lyric"'),
        ("lyrics,lyrics", r'any of "lyrics", "lyrics \(2\)"'),
        ("singer,band,text", 'artist column could be any of "singer", "band"'),
        ("Band,Track,Words sung", 'among "Band", "Track", "Words sung". Name it with columns=..lyrics.: .Words sung'),
    ],
)
def test_unclear_headers_list_the_candidates(header, message, save, read):
    with pytest.raises(LnsdbError, match=message):
        read(save("a.csv", f"{header}\na,b\n"))


def test_the_user_names_columns(save, read):
    path = save("a.csv", "name,text,Words sung,date\nAda,x,la,2020\n")
    columns = {"lyrics": "words sung", "artist": "name", "year": ""}
    assert read(path, "artist title lyrics year", columns=columns) == [("Ada", None, "la", None)]
    for columns, message in [({"album": "Record"}, 'no column "Record"'), ({"singer": "name"}, "no role")]:
        with pytest.raises(LnsdbError, match=message):
            read(path, columns=columns)


def test_lists_as_pandas_writes_them(read):
    table = pa.table({"artists": ["['Ada', 'Bo']", "['Tis] Cy"], "lyrics": ["['la', 'lo']", '["Moss" sample]\nla']})
    assert read(table, "artist lyrics") == [("Ada; Bo", "la\nlo"), ("['Tis] Cy", '["Moss" sample]\nla')]


def test_years(read):
    spellings = [
        "1987", "1987.0", "1,987", "1987-01-22", "22/01/1987", "1/22/87", "22-Jan-87", "January 22nd, 1987",
        "19870122", "1987-01-22T10:00:00+1000", "31799", "538272000", "538272000000", "c. 1987", "'87",
    ]  # fmt: skip
    nonsense = ["0", "-1", "702", "9999", "0000-00-00", "1980s", "unknown", "nan", "9" * 400]
    songs = read(pa.table({"date": spellings + nonsense}).append_column("lyrics", pa.nulls(24)), "year extra")
    assert [year for year, _ in songs] == [1987] * len(spellings) + [None] * len(nonsense)
    assert [extra.get("date") for _, extra in songs] == [None, None, *spellings[2:], *nonsense]
    assert read(pa.table({"year": ["19999"], "lyrics": ["la"]}), "year") == [None]


def test_two_digits_are_a_year_only_under_that_header(read):
    cells = {"lyrics": ["la"] * 4}
    assert read(pa.table(cells | {"Year": ["68", "05", "99.0", "00"]}), "year") == [1968, 2005, 1999, 2000]
    dated = {"year": [25, 5, 0, 12], "release date": ["1925-03-01", None, None, "soon"]}
    assert read(pa.table(cells | dated), "year") == [1925, 2005, None, 2012]
    assert read(pa.table(cells | {"date": ["12", "05", "30", "31"]}), "year") == [None] * 4


@pytest.mark.parametrize("header", ["Artist\n", "My chart\n\nartist\n", ""])
def test_a_list_in_one_column(header, save):
    artists = ["Yes", "Salt, Rope & Tar", "null", "Band", '"Odd" Ada', "NA"]
    table = read_table(save("a.txt", header + "\n".join(artists)), CHART, required=["artist"])
    assert table.to_pydict() == {"artist": artists, "rank": [None] * 6, "position": [1, 2, 3, 4, 5, 6]}


@pytest.mark.parametrize(("last", "rows"), [("Total,30", 2), ("total,7", 3)])
def test_a_row_of_totals_is_no_record(last, rows, save):
    path = save("a.csv", f"word,count\nmoss,10\nfen,20\n{last}\n")
    assert read_table(path, {"word": ["word"], "count": ["count"]}, required=["word", "count"]).num_rows == rows


def column_of(texts):
    return pa.table({"rank": pa.array(texts, pa.string()), "position": range(1, len(texts) + 1)})


@pytest.mark.parametrize(
    ("texts", "whole", "expected"),
    [
        (
            ["1,234", "1 234", "1\u202f234", "12.0", None, "1e3", "#4", "2nd", "3."],
            True,
            [1234, 1234, 1234, 12, None, 1000, 4, 2, 3],
        ),
        (["999", "1.000", "1.234"], True, [999, 1000, 1234]),
        (["1.000", "2.000"], True, [1, 2]),
        (["1.234", "-0.5"], False, [1.234, -0.5]),
        (["1.234", "0,5", "1.234,5"], False, [1234, 0.5, 1234.5]),
        ([None], True, [None]),
        (["3E+00", "1.200E+03"], True, [3, 1200]),
        (["NA", "#N/A", "NaN", "3"], True, [None, None, None, 3]),
    ],
)
def test_numbers_as_people_type_them(texts, whole, expected):
    assert numbers(column_of(texts), "rank", "a.csv", whole=whole).to_pylist() == expected


@pytest.mark.parametrize("text", ["many", "inf", "1.5", "1,23,4", "9" * 30])
def test_what_is_no_whole_number_is_named(text):
    with pytest.raises(LnsdbError, match=f'a.csv, record 2: the rank "{text}"'):
        numbers(column_of(["1", text]), "rank", "a.csv", whole=True)
