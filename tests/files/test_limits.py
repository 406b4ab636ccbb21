import gzip
import json
import subprocess
import sys
import tracemalloc

import pytest

from lnsdb.errors import LnsdbError


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        ('{"lyrics": "la"}\n{"lyrics": "', "a"),
        ('[{"lyrics": "', "é"),
        ('{"songs": [{"lyrics": "', "a"),
        ('{"lyrics": "la", "x": [', '"la la la la la la la la la la la la la la la la la la la la la la la",'),
    ],
)
@pytest.mark.parametrize("compressed", [True, False])
def test_a_long_json_record_is_refused_before_it_is_held(start, filler, compressed, save, read):
    part = (filler * ((1 << 20) // len(filler))).encode()
    data = gzip.compress(start.encode()) + gzip.compress(part) * 1000 if compressed else start.encode() + part * 50
    path = save("a.json", data)
    tracemalloc.start()
    try:
        with pytest.raises(LnsdbError, match=r"a\.json, line \d: this record is over 16 MB"):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < 200 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "document",
    [
        lambda lyrics: {"songs": [{"lyrics": lyric} for lyric in lyrics], "artist": "Ada"},
        lambda lyrics: {"artist": dict.fromkeys(range(len(lyrics)), "Ada"), "lyrics": dict(enumerate(lyrics))},
    ],
)
def test_a_document_of_many_songs_may_be_longer_than_a_record(document, save, read):
    lyrics = [f"{n} " + "la " * 10_000 for n in range(800)]
    assert read(save("a.json", json.dumps(document(lyrics))), "artist lyrics") == [("Ada", each) for each in lyrics]


def test_the_hosts_limit_on_csv_fields_is_neither_changed_nor_obeyed(save):
    script = """
import csv, sys
csv.field_size_limit(10)
from lnsdb.files import SongReader
[batch] = SongReader([sys.argv[1]])
print(len(batch["lyrics"][0].as_py()), csv.field_size_limit())
"""
    path = save("a.csv", "lyrics\n" + "a" * 200_000)
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "200000 10\n"
