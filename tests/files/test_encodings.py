import pytest

from lnsdb.errors import LnsdbError
from lnsdb.files import read_table
from lnsdb.files.readers import decoding


@pytest.mark.parametrize(("encoding", "word"), [("cp1251", "мох"), ("shift_jis", "表の苔"), ("utf-16-le", "mosé")])
@pytest.mark.parametrize(
    ("name", "form"), [("a.txt", "%s"), ("a.csv", "lyrics\n%s\n"), ("a.json", '[{"lyrics": "%s"}]')]
)
def test_a_named_encoding(encoding, word, name, form, save, read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 33)
    assert read(save(name, (form % (word * 40)).encode(encoding)), "lyrics", encoding=encoding) == [word * 40]
    chart = save("chart.csv", f"artist\n{word}\n".encode(encoding))
    assert read_table(chart, {"artist": ["artist"]}, required=["artist"], encoding=encoding)[0].to_pylist() == [word]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "not text in utf-8"), ("hex", "no such encoding")])
def test_a_wrong_encoding_is_named(name, encoding, cause, save, read):
    with pytest.raises(LnsdbError, match=cause):
        read(save(name, b"lyrics\ncaf\xe9 la\n"), encoding=encoding)
