"""The batch engine, against a literal version and under any batching."""

import math
import operator
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lnsdb import loops
from lnsdb.text import ENGLISH
from lnsdb.text.cleaner import PAGE_PASSES, Cleaner
from lnsdb.text.lines import CLAUSE_MARKS, read_lines, split_lines, split_tokens
from lnsdb.text.memo import Memo
from lnsdb.text.tokens.table import Tokens
from lnsdb.text.tokens.words import clean_token
from lnsdb.text.unsung import lists
from lnsdb.text.unsung.rules import OTHER_PAGE, line_rules, page_rules
from lnsdb.text.unsung.signs import FIRST_LINE, LAST_LINE

CASES = tomllib.loads((Path(__file__).parent / "unsung_cases.toml").read_text(encoding="utf-8"))
TEXTS = [case if isinstance(case, str) else case[0] for cases in CASES.values() for case in cases]
LINES = sorted({line for text in TEXTS for line in text.splitlines()})
SCRAPS = [*"[](){}<>*:&|\\-_\n\r\t\0 \u2005é", "x2", "Chorus", "Lyrics", "Embed", "[00:01]", "&amp;", "row"]
CLEANER = Cleaner(ENGLISH)

seeded = settings(derandomize=True, deadline=None, max_examples=150)
pieces = st.sampled_from(LINES) | st.sampled_from(SCRAPS) | st.text(max_size=6)
messy = st.builds(str.join, st.sampled_from(["\n", " ", "", "\r\n"]), st.lists(pieces, max_size=12))


def clean(texts, cleaner=CLEANER):
    """For each text, its lines of words and whether it is no lyric."""
    cleaned = cleaner.clean(texts if isinstance(texts, pa.Array) else pa.array(texts, pa.string()))
    words = [cleaner.words[word] for word in cleaned.word_ids]
    cuts = cleaned.line_offsets.tolist()
    return [
        ([words[a:b] for a, b in pairwise(cuts[cuts.index(start) : cuts.index(end) + 1])], not_a_lyric)
        for (start, end), not_a_lyric in zip(pairwise(cleaned.offsets), cleaned.not_a_lyric, strict=True)
    ]


def traced(text):
    trace = CLEANER.trace(text)
    return [[word for _, words in line for word in words] for line in trace.lines], trace.not_a_lyric


def every_rule_for(rules, place):
    """The rules that a line in this place could call for, whatever it shows."""
    places = FIRST_LINE | LAST_LINE
    return sum({bit for _, wanted, bit in rules._conditions if wanted & places & ~place == 0})


def literal(text):
    """No signs, caches or arrays: every rule is tried on every line."""
    for _ in range(PAGE_PASSES):
        text = page_rules(ENGLISH).mend(text, -1, [])
    lines, dropped, sung = split_lines(text), [], []
    for number, line in enumerate(lines, 1):
        place = FIRST_LINE * (number == 1) | LAST_LINE * (number == len(lines))
        mended = line_rules(ENGLISH).mend(line, every_rule_for(line_rules(ENGLISH), place), dropped)
        sung.append([word for token in mended.split() for word in clean_token(ENGLISH, token)])
    if any(kind == OTHER_PAGE for kind, _ in dropped) or (lines and lists.is_list(ENGLISH, text)):
        return [], True
    return [line for line in sung if line], bool(dropped) and not any(sung)


def test_the_signs_miss_nothing_that_a_rule_would_find():
    assert clean(TEXTS) == [literal(text) for text in TEXTS]


@seeded
@given(messy | st.sampled_from(TEXTS))
def test_every_match_has_a_piece_that_its_rule_needs(text):
    for rule in line_rules(ENGLISH)._rules + page_rules(ENGLISH)._rules:
        for found in rule._pattern.finditer(text) if rule._needed else ():
            assert any(piece in found[0].casefold() for piece in rule._needed)


@seeded
@given(st.lists(messy, max_size=6))
def test_a_batch_equals_its_lyrics_traced_one_by_one(texts):
    assert clean(texts) == [traced(text) for text in texts]


@seeded
@given(st.lists(messy | st.none(), max_size=8), st.randoms(use_true_random=False))
def test_order_and_batch_size_do_not_matter(texts, random):
    expected = dict(zip(texts, clean(texts), strict=True))
    random.shuffle(texts)
    shuffled, cut = pa.array(texts, pa.string()), random.randint(0, len(texts))
    cleaner = Cleaner(ENGLISH)
    assert clean(shuffled[:cut], cleaner) + clean(shuffled[cut:], cleaner) == [expected[t] for t in texts]


@seeded
@given(st.lists(st.sampled_from(TEXTS).filter(lambda text: literal(text)[0]), max_size=4))
def test_cleaning_cleaned_text_changes_nothing(texts):
    [(lines, _)] = clean(["\n".join(texts)])
    words = [word for line in lines for word in line]
    assert clean([" ".join(words)]) == [([words] if words else [], False)]


@pytest.mark.parametrize("is_compiled", [False, True])
@seeded
@given(st.lists(messy | st.text(" \n\r\x1f\x85ab,é"), max_size=6))
def test_the_loops_cut_as_the_patterns_do(is_compiled, texts):
    tokens = Tokens(ENGLISH, operator.call)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loops, "_ITEMS_WORTH_COMPILING", -1 if is_compiled else math.inf)
        lines = read_lines(pa.array(["before", *texts], pa.string())[1:], tokens.meanings)
    expected = [line for text in texts for line in split_lines(text)]
    assert np.diff(lines.offsets).tolist() == [len(split_lines(text)) for text in texts]
    assert lines.texts(np.arange(len(expected))).to_pylist() == expected
    assert [[tokens.words[word] for word in np.frombuffer(line, np.int32)] for line in lines.words.to_pylist()] == [
        [word for token in split_tokens(line) for word in clean_token(ENGLISH, token.strip(CLAUSE_MARKS))]
        for line in expected
    ]


def test_a_token_is_known_again_once_the_loops_are_compiled(monkeypatch):
    worked_out = []
    tokens = Tokens(ENGLISH, lambda work, language, new: worked_out.append(len(new)) or work(language, new))
    for limit in (math.inf, -1):
        monkeypatch.setattr(loops, "_ITEMS_WORTH_COMPILING", limit)
        read_lines(pa.array(["row the café ferry homeward, row!"]), tokens.meanings)
    assert worked_out == [5]


def test_there_is_room_for_hundreds_of_signs_and_rules(tmp_path):
    rules = shutil.copytree(ENGLISH.rules, tmp_path / "rules")
    marks = ["zq" + "".join(pair) for pair in combinations("bcdfghjklmnprstv", 2)]
    signs, lines = rules / "unsung" / "signs.ini", rules / "unsung" / "lines.ini"
    added = "".join(f"{mark} = {mark}\n" for mark in marks)
    signs.write_text(signs.read_text("utf-8").replace("[pieces]\n", f"[pieces]\n{added}"), "utf-8")
    added = "".join(f"\n[{mark}]\nkind = label\nsigns = {mark}\nfind = {mark} \\w+\n" for mark in marks)
    lines.write_text(lines.read_text("utf-8") + added, "utf-8")
    texts = [*TEXTS, *(f"row {mark} never home" for mark in marks)]
    expected = clean(TEXTS) + [([["row", "home"]], False)] * len(marks)
    assert clean(texts, Cleaner(replace(ENGLISH, rules=rules))) == expected


def test_threads_change_nothing():
    random = Random(1)
    batches = [random.sample(TEXTS, 40) for _ in range(24)]
    expected = [clean(batch) for batch in batches]
    cleaner = Cleaner(ENGLISH)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda batch: clean(batch, cleaner), batches)) == expected
    assert len(set(cleaner.words)) == len(cleaner.words)


def test_a_memo_stays_within_its_limit():
    squares = Memo(lambda number: number**2, limit=10)
    assert [squares[number] for number in range(95)] == [number**2 for number in range(95)]
    assert len(squares) <= 10


def test_a_null_has_no_words_even_if_its_slot_holds_text():
    _, offsets, data = pa.array(["row", "home"]).buffers()
    texts = pa.Array.from_buffers(pa.string(), 2, [pa.py_buffer(b"\x02"), offsets, data])
    assert clean(texts) == [([], False), ([["home"]], False)]


def test_trace_shows_tokens_and_what_was_dropped():
    trace = CLEANER.trace("Tin Lyrics[Verse 1]\nDon't go, x2\n\nRow3Embed")
    assert trace.lines == [[("Don't", ("do", "not")), ("go,", ("go",))], [("Row3", ("row",))]]
    assert trace.dropped == [
        ("page head", "Tin Lyrics"),
        ("label", "[Verse 1]"),
        ("repeat mark", "x2"),
        ("page tail", "Embed"),
    ]


@pytest.mark.parametrize("piece", ["a", "[", "(", "<", "{", " ", "1", "[a\n", "<script>", "&amp;", "G ", "_"])
def test_a_long_run_of_one_piece_leaves_the_lyric_whole(piece):
    [(lines, _)] = clean([f"Row home\nChorus: x2 {piece * 100_000}\n\nRain falls"])
    assert (lines[0], lines[-1]) == (["row", "home"], ["rain", "falls"])
