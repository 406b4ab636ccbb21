import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lnsdb.errors import LnsdbError
from lnsdb.files.readers import decoding


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nartist;lyrics\nAda;la, la\nBo;\n",
        'Lyrics\n\nartist,lyrics\n\nAda,"la, la"\n,\n  \nBo,',
        'My songs, 2020,,\n Artist , LYRICS ,,\nAda,"la, la",,\nBo,,,\n',
        'artist, lyrics\nAda, "la, la"\nBo\n',
        'artist,lyrics\r\nAda,"la, la"\r\nBo\r\n',
        'artist,lyrics\nAda,"la, la",\nBo,,\n',
        'artist,lyrics\nAda,"la, la"\nartist,lyrics\nBo,\n',
        '```csv\nartist,lyrics\nAda,"la, la"\nBo,\n```\n',
    ],
)
def test_layouts(text, save, read):
    assert read(save("a.csv", text), "position artist lyrics") == [(1, "Ada", "la, la"), (2, "Bo", "")]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ('title,lyrics\nMoss 12" mix,la\n', 'Moss 12" mix'),
        ('title\tlyrics\n"Moss" live\tla\n', '"Moss" live'),
        ('"title","lyrics"\n"say "moss", then go","la"\n', 'say "moss", then go'),
    ],
)
def test_quotes_that_have_one_reading(text, title, save, read):
    assert read(save("a.csv", text), "title lyrics") == [(title, "la")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("block", [64, 1 << 20])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ('Bo,"never closed\nCy,la\n', "never closes"),
        ('Bo,"never closed\nCy,"la"\n', "stray quote on line 103"),
        ('Bo,"say "moss"\nand go"\n', "stray quote"),
        ("Bo,la, la\n", "3 fields, but the header has 2"),
    ],
)
def test_faults_are_named_by_line(fault, cause, block, line_end, save, read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", block)
    text = "artist,lyrics\n" + 'Ada,"la\nla"\n' * 50 + fault
    with pytest.raises(LnsdbError, match=rf"a\.csv, line 102: .*{cause}"):
        read(save("a.csv", text.replace("\n", line_end)))


def test_an_unclosed_quote_does_not_swallow_a_long_file(save, read):
    with pytest.raises(LnsdbError, match="line 2: this record is over 16 MB"):
        read(save("a.csv", 'artist,lyrics\nAda,"la\n' + ("Bo," + "la " * 1000 + "\n") * 8000))


def test_a_quote_and_another_encoding_that_come_late(save, read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 256)
    data = ("artist,lyrics\n" + "Zoë,la\n" * 500).encode() + 'Öde,"it’s, la\nla"\n'.encode("cp1252")
    assert read(save("a.csv", data), "artist lyrics")[-2:] == [("Zoë", "la"), ("Öde", "it’s, la\nla")]


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rows=st.lists(st.lists(st.text('ab,;\t"\n\ré’', max_size=12), max_size=2), max_size=25),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    block=st.integers(48, 200),
    finished=st.booleans(),
)
def test_what_is_written_is_read(rows, separator, line_end, encoding, block, finished, save, read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", block)
    lines = []
    for row in [["id", "lyrics", "x"], *([str(number), *row] for number, row in enumerate(rows))]:
        csv.writer(line := io.StringIO(), delimiter=separator).writerow(row)
        lines.append(line.getvalue()[:-2])
    path = save("a.csv", (line_end.join(lines) + line_end * finished).encode(encoding))
    assert read(path, "external_id lyrics") == [(str(number), [*row, ""][0]) for number, row in enumerate(rows)]


def test_a_lone_return_in_an_unquoted_field_is_text(save, read):
    path = save("a.csv", 'artist,lyrics\nAda,la\r\rlo\rli\nBo,"la\rlo"\r\r\nCy,la\r')
    assert read(path, "artist lyrics") == [("Ada", "la\r\rlo\rli"), ("Bo", "la\rlo"), ("Cy", "la")]


def test_unquoted_lines_of_a_lyric_are_refused(save, read):
    with pytest.raises(LnsdbError, match=r"line 3: .*line breaks"):
        read(save("a.csv", "artist,title,lyrics\nAda,Moss,la la\nthe kettle hums\nwe fold the maps\n"))


def test_a_record_is_not_taken_for_the_header(save, read):
    with pytest.raises(LnsdbError, match='among "who", "what"'):
        read(save("a.csv", "who,what\nAda,Moss\nBand,Text\nCy,Fen\n"))


@pytest.mark.parametrize("block", [40, 1 << 20])
@pytest.mark.parametrize(
    ("field", "lyrics"),
    [
        (r'"say \"moss\", then \\ go \"on\""', r'say "moss", then \ go "on"'),
        ('"say \\"moss\\" now\n' + "we fold the maps\n" * 9 + '"', 'say "moss" now\n' + "we fold the maps\n" * 9),
        ('"say ""moss""\nla"  ', 'say "moss"\nla'),
    ],
)
def test_backslashes_before_quotes_and_spaces_after_them(field, lyrics, block, save, read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", block)
    text = "artist,lyrics,title\n" + f"Ada,{field},Moss\n" * 3
    assert read(save("a.csv", text), "artist lyrics title") == [("Ada", lyrics, "Moss")] * 3
    with pytest.raises(LnsdbError, match=f"line {text.count(chr(10)) + 1}: "):
        read(save("a.csv", text + f"Ada,{field},Moss,more\n"))


def test_files_joined_end_to_end(save, read):
    assert read(save("a.csv", '\ufeff"artist","lyrics"\nAda,la\n' * 2), "artist") == ["Ada", "Ada"]
    with pytest.raises(LnsdbError, match="another order"):
        read(save("a.csv", "artist,title,lyrics\nAda,Moss,la\ntitle,artist,lyrics\nFen,Bo,la\n"))


def test_leading_spaces_are_text_except_before_a_quote(db, tmp_path):
    (tmp_path / "songs.csv").write_text('title,lyrics\nA,  la la\nB, "lo, lo\nlo"\nC, li\nD," ""lu"""\n')
    db.load_lyrics(tmp_path / "songs.csv")
    texts = db.sql("select lyrics from song_texts order by song_id").fetchall()
    assert texts == [("  la la",), ("lo, lo\nlo",), (" li",), (' "lu"',)]


@pytest.mark.parametrize("total", ["Total,,,12", ",Grand total:,2,12", "SUM,,,"])
def test_a_row_of_totals_is_no_song(total, save, read):
    path = save("a.csv", f"artist,title,lyrics,plays\nAda,Total,,5\nTotal,Moss,,7\n,Total,la,0\n{total}\n")
    assert read(path, "artist title") == [("Ada", "Total"), ("Total", "Moss"), (None, "Total")]
