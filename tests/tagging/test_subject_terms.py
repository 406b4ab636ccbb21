from lnsdb.meaning.encoder import chunks
from lnsdb.tagging.terms import passage, plain_lines, sung_lines, terms, without_names
from lnsdb.text import ENGLISH
from lnsdb.text.cleaner import Cleaner


def words_left(text, artist=None):
    return " ".join(word for line in without_names(plain_lines(text), artist) for word in line)


def test_lines_lose_their_residue_and_stay_with_their_song():
    texts = ["[Chorus]\nGreen kettles sing\nGreen kettles sing\nall night", None, "", "One more"]
    lines = sung_lines(texts, Cleaner(ENGLISH))
    assert [passage(each) for each in lines] == ["green kettles sing, all night", "", "", "one more"]


def test_prose_loses_numbers_user_ids_addresses_and_markup():
    text = "@kettle is right,<br/>fan_99 &amp; I agree: see https://example.org/song in 1999"
    assert plain_lines(text) == [["is", "right", "and", "i", "agree", "see", "in"]]


def test_terms_are_lemmas_without_stop_words():
    lines = plain_lines("The soldiers were marching to the cities of California and Paris")
    assert terms(lines, stop_words=False) == ["soldier", "march", "city", "california", "paris"]
    assert terms(plain_lines("weed gone"), stop_words=True) == ["weed", "gone"]
    assert "the" in terms(lines, stop_words=True)


def test_ngrams_stay_within_a_line():
    found = terms(plain_lines("red kettle song\nblue door"), stop_words=False, ngrams=3)
    assert [term for term in found if " " in term] == [
        "red kettle",
        "kettle song",
        "red kettle song",
        "blue door",
    ]


def test_people_go_and_places_stay():
    assert words_left("Michael and John met Sarah in Boston") == "and met in boston"
    assert words_left("Diego left San Diego for Georgia and New York") == "left san diego for georgia and new york"
    assert words_left("a rose for Jesus") == "a rose for jesus"


def test_a_songs_own_artist_goes_but_not_ordinary_words():
    assert words_left("the Green Kettles play a green tune", "The Green Kettles") == "the play a green tune"
    assert words_left("Zorblat sings of war", "Zorblat") == "sings of war"
    assert words_left("this war is long", "War") == "this war is long"


def test_chunks_cover_a_lyric_and_sample_a_book():
    words = [f"w{number}" for number in range(100_000)]
    assert " ".join(chunks(" ".join(words[:200]), 48)).split() == words[:200]
    sampled = chunks(" ".join(words), 48)
    assert len(sampled) == 32
    assert sampled[-1].endswith(words[-1])
    assert chunks(" ", 48) == chunks("\n", 48) == []
    assert chunks("A Title\na b c d", 2) == ["A Title. a b", "A Title. c d"]
