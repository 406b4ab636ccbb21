"""Pages that are no songs, and lines in other languages."""

import tomllib
from collections import Counter
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from corpus import generated_songs

from lnsdb.text import ENGLISH, Bags, Cleaner, Sifter
from lnsdb.text.pages.classifier import page_model
from lnsdb.text.pages.features import CloseLook

TEXTS = tomllib.loads(Path(__file__).with_name("pages.toml").read_text("utf-8"))
PAGES, SONGS = TEXTS["pages"], TEXTS["songs"]
ENGLISH_PART = SONGS["ballad"] + SONGS["rap"] + SONGS["metal"]
VERSES = [
    "Je regarde la mer avec toi ce soir\nOn chante comme deux enfants dans le port",
    "Quiero bailar contigo junto al mar\nLa noche es larga mi corazón",
    "Ich warte hier auf dich\nDie Nacht ist kalt und mein Herz ist schwer",
    "Я жду тебя у моря",
]


def flattened(text):
    return " ".join(text.lower().split())


def with_stops(text):
    return ". ".join(text.strip().splitlines()) + "."


def count(texts, titles=None, prose=False):
    """Each text's bag, or None for a page."""
    sifter = Sifter(ENGLISH)
    titles = pa.array(titles or [None] * len(texts), pa.string())
    cleaned = sifter.judge_and_clean(pa.array(texts, pa.string()), titles, np.full(len(texts), prose))
    is_page, bags = cleaned.not_a_lyric, Bags.count(cleaned.word_ids, cleaned.offsets)
    assert not bags.sizes[is_page].any()
    entries = [(sifter.words[word_id], uses) for word_id, uses in zip(bags.word_ids, bags.counts, strict=True)]
    spans = zip(is_page, pairwise(bags.offsets), strict=True)
    return [None if page else Counter(dict(entries[start:end])) for page, (start, end) in spans]


def whole(text):
    return Counter(word for line in Cleaner(ENGLISH).trace(text).lines for _, words in line for word in words)


@pytest.mark.parametrize("form", [str, flattened])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_set_aside_unless_it_is_prose_on_purpose(name, form):
    text = form(PAGES[name])
    assert count([text]) == [None]
    assert Sifter(ENGLISH).trace(text).reasons
    assert count([text], prose=True) == [whole(text)]


@pytest.mark.parametrize("form", [str, flattened, with_stops])
@pytest.mark.parametrize("name", SONGS)
def test_a_hard_song_stays(name, form):
    assert count([form(SONGS[name])]) == [whole(SONGS[name])]


@pytest.mark.parametrize("form", [str, flattened])
@pytest.mark.parametrize("title", ["Interview", "Tour Dates"])
def test_a_title_alone_condemns_no_song(title, form):
    assert None not in count([form(text) for text in SONGS.values()], [title] * len(SONGS))


def test_words_in_no_order_are_no_page():
    assert None not in count(generated_songs()["lyrics"].to_pylist())


@pytest.mark.parametrize("verse", VERSES)
def test_a_foreign_verse_is_left_out(verse):
    text = f"{SONGS['ballad']}{verse}\n{SONGS['rap']}{SONGS['metal']}"
    assert count([text]) == count([text], prose=True) == [whole(ENGLISH_PART)]
    assert Sifter(ENGLISH).trace(text).dropped == [("other language", line) for line in verse.splitlines()]
    [on_one_line] = count([flattened(text)])
    # Without line breaks, only the verse's look-alikes of English may stay, and only neutral words beside it may go.
    assert on_one_line.keys() - whole(ENGLISH_PART).keys() <= {"port"}
    assert (whole(ENGLISH_PART) - on_one_line).keys() <= {"you", "cartographer"}


@pytest.mark.parametrize(
    "line",
    [
        "Hasta la vista baby, I am gone",
        "She said c'est la vie and closed the door",
        "Mi amor, mi amor, come home to me",
        "Skrrt skrrt, finna pull up wit da opps, no cap",
        "Giuseppe, Balenciaga, Margiela, Givenchy",
        "Pablo, Juanita, Diego and Carlos",
        "Sha la la, doo wop, na na na, shoo be doo",
        "Mi seh di gyal dem a wine pon di floor",
    ],
)
def test_slang_names_and_borrowed_words_stay(line):
    text = f"{ENGLISH_PART}{line}"
    assert count([text]) == [whole(text)]


def test_the_dictionary_test_is_made_on_the_whole_lyric():
    text = "\n".join([SONGS["ballad"], *VERSES])
    [bag] = count([text])
    assert bag == whole(text)
    assert sum(map(ENGLISH.in_dictionary, bag)) < 0.8 * len(bag)


def mixtures(number):
    rng = np.random.default_rng(0)
    lines = [line for text in [*PAGES.values(), *SONGS.values(), *VERSES] for line in text.splitlines()]
    starts = rng.integers(len(lines), size=number)
    texts = ["\n".join(np.roll(lines, start)[: rng.integers(30)]) for start in starts]
    return [flattened(text) if rng.random() < 0.3 else text for text in texts]


def test_batches_single_texts_ordered_words_and_traces_agree():
    texts = mixtures(120)
    bags, sifter = count(texts), Sifter(ENGLISH)
    assert count(texts[::-1]) == bags[::-1]
    assert None in bags and any(bag and bag != whole(text) for bag, text in zip(bags, texts, strict=True))
    cleaned = sifter.clean(pa.array(texts))
    words = [sifter.words[word_id] for word_id in cleaned.word_ids]
    traced = []
    for text, bag, (start, end) in zip(texts, bags, pairwise(cleaned.offsets), strict=True):
        assert sifter.trace(text).not_a_lyric == (bag is None)
        lines = [[word for _, meant in line for word in meant] for line in sifter.trace(text, prose=True).lines]
        assert [*chain(*lines)] == words[start:end]
        assert bag in (None, Counter(words[start:end]))
        traced += lines
    assert traced == [words[start:end] for start, end in pairwise(cleaned.line_offsets)]


def test_features_are_those_of_each_text_alone():
    texts, cleaner = [text for text in mixtures(60) if text], Cleaner(ENGLISH)

    def features(texts):
        titles = pa.nulls(len(texts), pa.string())
        return CloseLook(ENGLISH, cleaner.words).features(cleaner.clean(pa.array(texts)), pa.array(texts), titles)

    texts += [text + "\n" + text for text in texts[:10]]
    together = features(texts)
    assert together.keys() | {"wording", "length", "variety"} == page_model(ENGLISH).second.coefficients.keys()
    for number, text in enumerate(texts):
        assert {name: column[number] for name, column in together.items()} == {
            name: column[0] for name, column in features([text]).items()
        }
        words = cleaner.clean(pa.array([text])).word_ids.tolist()
        phrases = [tuple(words[start : start + 4]) for start in range(len(words) - 3)]
        assert together["repeats"][number] ** 2 == pytest.approx((len(phrases) - len(set(phrases))) / len(words))
