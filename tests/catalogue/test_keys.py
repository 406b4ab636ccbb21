import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lnsdb.catalogue.keys import artist_key, main_artist, may_have_title_key, name_key, spelling_rank, title_key

# One artist a row, the best spelling first.
ARTISTS = [
    ["The Tin Herons", "Tin Herons, The", "THE TIN HERONS", "tin herons", "the-tin-herons", "tin_herons"],
    ["Guns N' Roses", "guns n’ roses", "guns-n-roses", "gunsnroses"],
    ["Beyoncé", "Beyonce", "BEYONCÉ", "beyonce\u0301"],
    ["Simon & Garfunkel", "simon and garfunkel", "simon-garfunkel"],
    ["A$AP Rocky", "asap-rocky"],
    ["Mø", "mo"],
    ["The The", "the-the"],
    ["Кино", "КИНО"],
    ["Little Feat", "little-feat"],
    *[[name] for name in ["!!!", "+/-", "The", "Little", "Simon", "Yes", "Nan", "ガ", "カ", "की", "का"]],
]


@pytest.mark.parametrize("spellings", ARTISTS)
def test_spellings_share_a_key_and_the_best_ranks_highest(spellings):
    best, *others = spellings
    assert all(artist_key(other) == artist_key(best) for other in others)
    assert all(spelling_rank(other) < spelling_rank(best) for other in others)


def test_different_artists_keep_different_keys():
    assert len({artist_key(best) for best, *_ in ARTISTS} - {""}) == len(ARTISTS)


@pytest.mark.parametrize(
    "guests",
    [" feat. Bo", " Feat Bo & Cy", " ft.Bo", " FEATURING Bo", " (feat. Bo)", " [ft. Bo]", " (with Bo)", ", ft Bo"],
)
def test_guests_are_dropped(guests):
    assert main_artist(f" Ana  Maré{guests}") == "Ana Maré"
    assert artist_key(f"Ana Maré{guests}") == artist_key("ana-mare-feat-bo") == artist_key("Ana Mare")


@pytest.mark.parametrize(
    "name", ["Simon & Garfunkel", "Little Feat", "Little Feat Band", "Sleeping With Sirens", "Daft Punk", "Ft. Bo"]
)
def test_a_band_stays_whole(name):
    assert main_artist(name) == main_artist(f"{name} feat. Cy") == name


@pytest.mark.parametrize("name", ["", " \t", "-", "?", "N/A", "Unknown Artist", "[unknown]", "various-artists"])
def test_a_placeholder_has_no_key(name):
    assert artist_key(name) == name_key(name) == ""


def test_albums_and_genres_fold_but_keep_their_guests():
    assert name_key("Hip-Hop") == name_key("hip hop") == name_key("HipHop")
    assert name_key("R&B") == name_key("r and b")
    assert name_key("Songs feat. Bo") != name_key("Songs")


@pytest.mark.parametrize(
    "note",
    [
        " (Live)",
        " [Live at the Pier, 1999]",
        " - Single Version",
        " - 2011 Remaster",
        " Remastered 2011",
        " (feat. Bo) - Radio Edit",
        " (with Bo)",
        " ft. Bo",
    ],
)
def test_a_title_loses_its_edition(note):
    assert title_key(f"Paper Boats{note}") == title_key("paper-boats")


@pytest.mark.parametrize(
    ("title", "shorter"),
    [
        ("Boats (Part 2)", "Boats"),
        ("Boats (Live Forever)", "Boats"),
        ("Sail (With You)", "Sail"),
        ("Long Live", "Long"),
        ("Six Ft. Waves", "Six"),
        ("Unknown", ""),
        ("(Live)", ""),
    ],
)
def test_a_title_keeps_its_own_words(title, shorter):
    assert title_key(title) != title_key(shorter)


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_spaces_round_any_name_change_no_key(name):
    for key in (artist_key, name_key, title_key):
        assert key(f"  {name}\t") == key(name)


PIECES = [
    "The ",
    " and ",
    "&amp;",
    "&#233;",
    " (Live)",
    " - Remix",
    " feat. ",
    "Ã©",
    "æ",
    "ß",
    "\0",
    *"aB1 $!;&()[.\\*-",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join))
def test_no_title_is_lost_before_it_is_folded(title):
    pattern = may_have_title_key(title_key(title))
    assert duckdb.execute("select regexp_matches(?, ?)", [title, pattern]).fetchall() == [(True,)]
