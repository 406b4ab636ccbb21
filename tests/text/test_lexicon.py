import csv
import hashlib
import math

import pytest

from lnsdb.text import ENGLISH, lexicon
from lnsdb.text.lexicon import WordTable


def test_the_idfs_are_the_papers():
    words = ["government", "governor", "governing", "governance"]
    idfs = [math.log10(ENGLISH.document_total / ENGLISH.document_counts[word]) for word in words]
    assert idfs == pytest.approx([0.74, 1.32, 2.58, 3.22], abs=0.005)


def test_subtlex_is_whole_but_for_the_stubs():
    assert len(ENGLISH.document_counts) + len(ENGLISH.contraction_stubs) == 74_286
    assert ENGLISH.contraction_stubs.isdisjoint(ENGLISH.document_counts)
    assert {"null", "nan", "false", "i"} <= ENGLISH.document_counts.keys()
    assert ENGLISH.document_counts["the"] == ENGLISH.document_total


@pytest.mark.parametrize("path", [ENGLISH.frequencies_file, ENGLISH.lexicon / "dictionary.tsv"])
def test_searching_finds_what_reading_the_file_does(path, monkeypatch):
    monkeypatch.setattr(lexicon, "_SEARCHES_BEFORE_PARSING", math.inf)
    with path.open(encoding="utf-8") as file:
        rows = {row[0]: int(row[1]) for row in list(csv.reader(file, delimiter="\t"))[1:]}
    table = WordTable(path)
    words = [*list(rows)[::7], max(rows)]
    words += [word + "q" for word in words] + ["", "A", "é", "the\t8388", "a\nb", "zzzzzz"]
    assert [table.get(word) for word in words] == [rows.get(word) for word in words]
    assert dict(table._rows) == rows


def test_answers_stay_the_same_once_the_file_is_parsed():
    table = WordTable(ENGLISH.frequencies_file)
    answers = {(table.get("rain"), table.get("rainq")) for _ in range(lexicon._SEARCHES_BEFORE_PARSING)}
    assert answers == {(1446, None)}


def test_the_dictionary_tells_names_from_words():
    assert all(map(ENGLISH.in_dictionary, ["boat", "london", "cafe", "i"]))
    assert not any(map(ENGLISH.in_dictionary, ["quiero", "boat's", "привет", ""]))
    assert ENGLISH.is_name("london")
    assert not any(map(ENGLISH.is_name, ["boat", "rose", "quiero"]))


def test_the_lists_match_their_checksums():
    recorded = dict(line.split()[::-1] for line in (ENGLISH.lexicon / "SHA256SUMS").read_text().splitlines())
    assert recorded == {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in ENGLISH.lexicon.glob("*.tsv")
    }
