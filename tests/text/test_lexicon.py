import csv
import hashlib
import math

import pytest

from lnsdb.text import ENGLISH


def test_the_idfs_are_the_papers():
    words = ["government", "governor", "governing", "governance"]
    idfs = [math.log10(ENGLISH.document_total / ENGLISH.document_counts[word]) for word in words]
    assert idfs == pytest.approx([0.74, 1.32, 2.58, 3.22], abs=0.005)


def test_subtlex_is_whole_but_for_the_stubs():
    assert len(ENGLISH.document_counts) + len(ENGLISH.contraction_stubs) == 74_286
    assert ENGLISH.contraction_stubs.isdisjoint(ENGLISH.document_counts)
    assert {"null", "nan", "false", "i"} <= ENGLISH.document_counts.keys()
    assert ENGLISH.document_counts["the"] == ENGLISH.document_total


def test_the_tables_hold_what_a_csv_reader_finds():
    def rows(path):
        with path.open(encoding="utf-8") as file:
            return {row[0]: int(row[1]) for row in list(csv.reader(file, delimiter="\t"))[1:]}

    assert ENGLISH.document_counts == rows(ENGLISH.frequencies_file)
    assert {word: ENGLISH.is_name(word) for word in ENGLISH.dictionary} == rows(ENGLISH.lexicon / "dictionary.tsv")


def test_a_word_has_its_count_or_none():
    assert (ENGLISH.document_counts.get("rain"), ENGLISH.document_counts.get("rainq")) == (1446, None)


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
