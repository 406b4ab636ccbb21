import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lnsdb.text import ENGLISH
from lnsdb.text.tokens.guesses import guess
from lnsdb.text.tokens.words import clean_token

STUBS = (ENGLISH.contraction_stubs - {"don"}) | {"isn", "wasn", "weren", "aren", "ain", "hadn", "gotta", "ve"}

# Each kind of rule, as "tokens -> words" cases parted by bars.
CASES = {
    "the paper's examples": """
        half-hearted -> half hearted | mis-heard -> misheard | you'll've -> you will have
        | gonna -> going to | 'til -> until | ne'er -> never | tryin' -> trying | mr. -> mister
        | colour -> color | recieve -> receive""",
    "punctuation": """
        (Home), -> home | "wait...stop!" -> wait stop | and/or -> and or | love—hate -> love hate
        | love--hate -> love hate | salt&pepper -> salt and pepper | & -> and | ... ♪ ❤️ ->
        | ❤️rain❤️ -> rain""",
    "hyphens": """
        twenty-one -> twenty one | ex-girlfriend -> ex girlfriend | re-arrange -> rearrange
        | Un-break -> unbreak | co-operate -> cooperate | non‑stop -> nonstop | a-rollin' -> a rolling
        | beau-ti-ful -> beautiful | be-cause -> because | R-A-I-N -> rain | b-b-boat -> boat
        | you-ou-ou -> you | ra-a-ain -> rain | la-la-la -> la la la | no-nonsense -> no nonsense""",
    "contractions": """
        isn't -> is not | WON'T -> will not | can't -> can not | ain't -> is not | I'd've -> i would have
        | shouldn't've -> should not have | y'all're -> you all are | rain'll -> rain will
        | it's -> it is | let's -> let us | where'd -> where did | mama'd -> mama would
        | gotta -> got to | I'mma -> i am going to | tell'em -> tell them | rock'n'roll -> rock and roll
        | 'Twas -> it was | could'nt -> could not | n't 'll -> not will""",
    "possessives": "sailor's -> sailor | sailors' -> sailors | neighbour's -> neighbor",
    "stripped apostrophes": """
        dont -> do not | Im -> i am | youre -> you are | thats -> that is | cant wont -> can not will not
        | isn t -> is not | we ll -> we will | Ill -> i will | Id -> i would""",
    "apostrophes of every shape": r"""
        don’t -> do not | don‘t -> do not | don´t -> do not | don`t -> do not | donʼt -> do not
        | don\'t -> do not | don''t -> do not | don?t -> do not | ‘round -> around""",
    "quotation marks": "'rain' -> rain | 'sin' thin' cabin' -> sin thin cabin | 'don't' -> do not",
    "dropped letters": """
        'cause -> because | 'magine -> imagine | mem'ry -> memory | heav'n -> heaven | lef' -> left
        | giv'n behin' -> given behind
        | ol' -> old | lovin nothin goin -> loving nothing going | takin -> taking | raisin' -> raising
        | feelins -> feelings | runin' -> running | hold'n -> holding | drown'd -> drowned
        | turn'd -> turned | she'd he'd man'd -> she would he would man would | twerkin' -> twerking""",
    "abbreviations": "Dr. Mrs. St. -> doctor missus saint | U.S.A. -> usa | w/ -> with | 2nite -> tonight",
    "spellings": """
        theatre favourite realise grey -> theater favorite realize gray | ya tha nite -> you the night
        | gangsta playaz -> gangster players | somthing -> something
        | boyz -> boys | numba -> number | definately -> definitely""",
    "numerals": "1,000 21st '80s 9mm 5am $40 III -> | home123 -> home | l0ve -> love",
    "mojibake": """
        donâ€™t -> do not | donÃ¢â‚¬â„¢t -> do not | don‚Äôt -> do not | donâ\x80\x99t -> do not
        | don\x92t -> do not | donât -> do not | don\ufffdt -> do not | cafÃ© -> cafe
        | â€œrainâ€ -> rain | rainâ€”snow -> rain snow | sailinâ€™ -> sailing | homÐµ -> home""",
    "look-alike letters": """
        Pap\u0435r hom\u0435 -> paper home | W\u0435'r\u0435 -> we are | b\u03bfat -> boat | \u0422he -> the
        | ｒａｉｎ 𝓻𝓪𝓲𝓷 ﬁre -> rain rain fire""",
    "odd and invisible spaces": """
        paper\u2005boats\u205fgo\xa0home -> paper boats go home | go\u200bhome -> go home
        | pa\u200bper -> paper | rain\u200bbow -> rainbow | \ufeffhome\u200e -> home
        | beau\xadtiful -> beautiful""",
    "accents": "café cafe\u0301 naïve belovèd déjà -> cafe cafe naive beloved deja",
    "glued words": """
        homeRain -> home rain | goOn -> go on | homeI'm -> home i am | don'tYou -> do not you
        | sailin'Home -> sailing home | HOMERain -> home rain | home.Rain -> home rain | inthe -> in the
        | McCoy iPhone HeLLo -> mccoy iphone hello""",
    "stretched words": """
        Sooooo goooood yeahhh -> so good yeah | toooo -> too | pleeease -> please | coooool -> cool
        | heyy youu -> hey you | ohhhh oooooh -> oh ooh | sailinnnn -> sailing | lalala -> la la la""",
    "masked words": """
        f**k F*CK f*** f--k f-ck f#@k -> fuck fuck fuck fuck fuck fuck | sh*t sh!t -> shit shit
        | f**kin' f*ing -> fucking fucking | b***h -> bitch | a$$ ca$h -> ass cash | ***** q***z *****s ->
        | ****ing ****in' -> | f-cking -> fucking
        | *sigh* **rain** rain* _rain_ -> sigh rain rain rain | *don't* -> do not | love*hate -> love hate""",
}
UNCHANGED = """
    ill hell shell well were wed its lets till cause round sin thin kin cabin raisin robin violin
    goes acre toke planed bee too loose good bookkeeper mama banana villa jazz into nowhere therapist
    homeboy mixtape rihanna shawty null nan false привет сор 사랑해 हिन्दी ελπίδα más tôi
"""

PIECES = [*"ainstdIM'’-.*$&07/!?`éâ€™Ã©İßΣ\u0435ж\u0301\u200b\xad\x92\ufffd사"]
PIECES += ["in", "ing", "re", "un", "the", "you", "don", "rain", "Rain", "oo", "aaa", "ll"]


def clean(text):
    return [word for token in text.split(" ") for word in clean_token(ENGLISH, token)]


def assert_clean(words):
    for word in words:
        assert clean_token(ENGLISH, word) == (word,)
        assert word == word.lower()
        assert word not in STUBS


@pytest.mark.parametrize("kind", CASES)
def test_each_kind_of_rule(kind):
    cases = [case.split("->") for case in CASES[kind].split("|")]
    written = [tokens.strip(" \n") for tokens, _ in cases]
    expected = [words.split() for _, words in cases]
    assert dict(zip(written, map(clean, written), strict=True)) == dict(zip(written, expected, strict=True))


def test_words_that_look_like_a_mess_stay():
    assert [clean_token(ENGLISH, word) for word in UNCHANGED.split()] == [(word,) for word in UNCHANGED.split()]


def test_only_a_list_rewrites_a_dictionary_word():
    assert [
        word for word in ENGLISH.dictionary if word not in ENGLISH.meanings and clean_token(ENGLISH, word) != (word,)
    ] == []


def test_no_guess_splits_or_respells_a_word_of_subtlex():
    guessed = {
        word: guess(ENGLISH, word)
        for word in ENGLISH.document_counts
        if not ENGLISH.in_dictionary(word) and word not in ENGLISH.meanings
    }
    others = {word: meant for word, meant in guessed.items() if meant and "ing" not in meant}
    assert {word: meant for word, meant in others.items() if set(meant) - set(word + "h")} == {}


def test_every_listed_form_gives_clean_words():
    for form in ENGLISH.meanings:
        assert_clean(clean_token(ENGLISH, form))


def test_every_rule_can_be_reached():
    for name in ENGLISH.rule_lists:
        for form, meant in ENGLISH.rewrites[name].items():
            assert list(clean_token(ENGLISH, form)) == clean(meant), form


def test_no_form_has_two_rules():
    lines = [
        line
        for name in ENGLISH.rule_lists
        for line in (ENGLISH.rules / "words" / f"{name}.txt").read_text("utf-8").split("\n")
    ]
    forms = [form for line in lines if not line.startswith("#") for form in line.split("->")[0].split()]
    assert sorted(forms) == sorted(set(forms))


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(st.text(st.characters()) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_token_gives_words_that_clean_to_themselves(token):
    assert_clean(clean_token(ENGLISH, token))


@pytest.mark.parametrize(
    "unit", ["o", "la", "'", "a's", "a-", "re-", "aB", "a.", "a*", "(", "7a", "\u0301\u0316", "a\u200b", "â€™"]
)
def test_an_endless_token_is_cleaned(unit):
    assert_clean(set(clean_token(ENGLISH, "n" + unit * 20_000)))
