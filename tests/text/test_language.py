"""A second language beside English, in one process."""

import shutil

import pyarrow as pa
import pytest

from lnsdb.novelty import Frequencies, WordCounter
from lnsdb.text import ENGLISH, Cleaner, Language, Workers


@pytest.fixture
def spanish(tmp_path):
    shutil.copytree(ENGLISH.rules, tmp_path, dirs_exist_ok=True)
    for path in (tmp_path / "words").iterdir():
        path.write_text("")
    (tmp_path / "words" / "informal.txt").write_text("pa -> para\nxq -> porque\n")
    for path in (tmp_path / "unsung").glob("*.ini"):
        path.write_text(path.read_text("utf-8").replace("chorus", "cantito"), "utf-8")
    words = ["la", "noche", "para", "porque", "sol", "y"]
    (tmp_path / "counts.tsv").write_text("word\tdocuments\n" + "".join(f"{word}\t9\n" for word in words))
    (tmp_path / "dictionary.tsv").write_text("word\tis_name\n" + "".join(f"{word}\t0\n" for word in words))
    (tmp_path / "very_common.tsv").write_text("word\nla\nnoche\n")
    return Language(
        lexicon=tmp_path,
        rules=tmp_path,
        frequencies_file=tmp_path / "counts.tsv",
        frequencies_name="tiny",
        document_total=10,
        familiar=1,
        common=3,
        everyday=8,
        longest_word=25,
        vowels="aeiou",
        ampersand="y",
        rule_lists=("informal",),
    )


@pytest.mark.parametrize("text_bytes", [0, 10**8], ids=["here", "in workers"])
def test_each_language_cleans_by_its_own_lists_and_rules(spanish, text_bytes):
    text = "Cantito\nPa lanoche & colour\nChorus\nxq paraaa"
    expected = {
        ENGLISH: "cantito pa lanoche and color xq para",
        spanish: "para la noche y colour chorus porque para",
    }
    with Workers() as workers:
        workers.expect(text_bytes)
        for language in (ENGLISH, spanish, ENGLISH):
            cleaner = Cleaner(language, workers)
            word_ids = cleaner.clean(pa.array([text])).word_ids
            assert " ".join(cleaner.words[word_id] for word_id in word_ids) == expected[language]


def test_each_language_counts_by_its_own_dictionary(spanish):
    for language, known in ((spanish, 2), (ENGLISH, 3)):
        counter = WordCounter(language, Frequencies(language.document_counts, language.document_total))
        song = {"lyrics": ["noche porque rain boat home"], "title": ["Noche"], "prose": [False]}
        *_, statistics = counter.statistics(pa.record_batch(song))
        assert statistics["dictionary_words"].tolist() == [known]
