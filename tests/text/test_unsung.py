"""Text that was not sung goes, and sung text that looks like it stays."""

import json
import tomllib
from pathlib import Path

import pyarrow as pa
import pytest

from lnsdb.text import ENGLISH
from lnsdb.text.cleaner import Cleaner
from lnsdb.text.tokens.words import clean_token

HERE = Path(__file__).parent
REPORTED = [json.loads(line) for line in (HERE / "messy_lyrics.jsonl").read_bytes().splitlines()]
CASES = tomllib.loads((HERE / "unsung_cases.toml").read_text(encoding="utf-8"))
SUNG, NOT_LYRICS = CASES.pop("sung"), CASES.pop("not a lyric")
CLEANER = Cleaner(ENGLISH)


def clean(text):
    cleaned = CLEANER.clean(pa.array([text]))
    return " ".join(CLEANER.words[word] for word in cleaned.word_ids), bool(cleaned.not_a_lyric[0])


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["kind"])
def test_reported_mess(case):
    assert clean(case["input"]) == (case["words"], case["kind"].startswith("placeholder"))


@pytest.mark.parametrize(("text", "words"), [case for cases in CASES.values() for case in cases])
def test_only_the_sung_words_are_left(text, words):
    assert clean(text) == (words, False)


@pytest.mark.parametrize("text", SUNG)
def test_sung_words_stay(text):
    assert clean(text) == (" ".join(word for token in text.split() for word in clean_token(ENGLISH, token)), False)


@pytest.mark.parametrize("text", NOT_LYRICS)
def test_a_page_that_is_no_song_has_no_words(text):
    assert clean(text) == ("", True)


@pytest.mark.parametrize("text", [None, "", " \n ", "...", "123", "<br>"])
def test_an_empty_text_is_not_called_another_kind_of_page(text):
    cleaned = CLEANER.clean(pa.array([text], pa.string()))
    assert not len(cleaned.word_ids)
    assert not cleaned.not_a_lyric[0]


def test_credits_before_a_lyric_on_one_line():
    lyric = "go home " * 30
    assert clean(f"Written by A. Example, Bo Example and Cy Example {lyric}") == (lyric.strip(), False)


def test_a_line_with_thousands_of_stamps_and_words_is_sung_once():
    assert clean("[00:01.00]" * 3000 + "row " * 3000) == (" ".join(["row"] * 3000), False)
