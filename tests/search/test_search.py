"""Songs are found by name, by phrase and by meaning, and `similar` finds those about the same things."""

import shutil

import numpy as np
import pytest
from corpus import cli_rows, plain_words, run_cli

import lnsdb
from lnsdb import LnsdbError
from lnsdb.ask import by_meaning
from lnsdb.meaning import bundled_vectors

WORDS = {
    "war": "soldiers battle rifles army bombs trenches enemy cannon bullets troops wounded marching tanks killing guns",
    "sea": "ocean waves sailor ship harbor tide anchor sails shore boat island captain deck gulls salt",
    "drink": "whiskey beer bottle drunk bar wine glass liquor bartender gin drinking hangover rum tavern pour",
    "love": "kiss darling heart sweet tender embrace lips forever romance adore hold lover dear arms honey",
}
FILLER = "and the we go on in a with to of it is when they all so then there was"
LINE = "Don't stop,\nthe Ferry's DANCIN' at ten o’clock"
SUBJECT_OF = {}


def lyric(subject, seed, line=""):
    rng = np.random.default_rng(seed)
    words = [*rng.choice(WORDS[subject].split(), 9, replace=False), *rng.choice(FILLER.split(), 12, replace=False)]
    return "\n".join([" ".join(each) for each in np.array_split(rng.permutation(words), 3)] + [line])


def song(key, artist, title, subject, line="", *, like=None, year=1990):
    SUBJECT_OF[key] = subject
    seed = list(SUBJECT_OF).index(like or key)
    return {"id": key, "artist": artist, "title": title, "year": year, "lyrics": lyric(subject, seed, line)}


SONGS = [
    song("ferry", "The Tin Herons", "Ferry Me Over", "sea", LINE),
    song(
        "cover",
        "Junie Calloway",
        "Ferry Me Over (Live)",
        "sea",
        LINE,
        like="ferry",
        year=2001,
    ),
    song("lodge", "The Tin Herons", "Motel Carolina", "drink"),
    song("brackets", "Smörgåsbøy", "(We Lost Our) Compass", "sea", "rock'n'roll ice-cream at the café"),
    song("initials", "Q.V.C.", "Dust & Embers", "love"),
    song("apostrophe", "Pots N' Kettles", "Ferry", "love"),
    song("band", "War", "Lowdown", "drink"),
    *(
        song(f"titled{at}", f"Singer {'ABCDEF'[at]}", "War", "love", " ".join(plain_words()[500 + at :: 200]))
        for at in range(6)
    ),
    *(song(f"war{at}", "Iron Parade", f"Opus {at}", "war", year=1970 + at) for at in range(10)),
    *(song(f"front{at}", "Grey Regiment", f"Number {at}", "war") for at in range(3)),
    *(song(f"sea{at}", "Junie Calloway", f"Piece {at}", "sea") for at in range(3)),
    {"id": "short", "artist": "Brief", "title": "Jotting", "year": 1990, "lyrics": "snow on christmas morning"},
    {"id": "blank", "artist": "Brief", "title": "Wordless Interlude", "year": 1990, "lyrics": ""},
    {"id": "spanish", "artist": "Lejos", "title": "Ciudad", "year": 1990, "lyrics": "yo quiero volver a mi ciudad war"},
    {"id": "chinese", "artist": "远方", "title": "月光", "year": 1990, "lyrics": "今晚的月光照在河上"},
]


@pytest.fixture(scope="module")
def songs(tmp_path_factory):
    database = lnsdb.connect(tmp_path_factory.mktemp("search") / "songs.duckdb")
    database.load_lyrics(SONGS, prose=True)
    return database


def ids(rows, way=None):
    return [row["external_id"] for row in rows.dicts() if way in (None, row.get("found_by"))]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("MOTEL carolina", "lodge"),
        ("motel carlina", "lodge"),
        ("tin herons motel carolina", "lodge"),
        ("Motel Carolina by The Tin Herons", "lodge"),
        ("herons - carolina", "lodge"),
        ('"Motel Carolina"', "lodge"),
        ("smorgasboy", "brackets"),
        ("songs by smorgasbot", "brackets"),
        ("herons motel carolina lyrics", "lodge"),
        ("Motel Carolina (2011 Remaster)", "lodge"),
        ("compass", "brackets"),
        ("we lost our compass", "brackets"),
        ("QVC", "initials"),
        ("dust and embers", "initials"),
        ("Pots N’ Kettles", "apostrophe"),
        ("songs by pots n kettles", "apostrophe"),
        ("ferry me over", "ferry"),
        ("calloway's ferry me over", "cover"),
        ("wordless interlude", "blank"),
        ("月光", "chinese"),
    ],
)
def test_a_loosely_typed_name_comes_first(songs, query, first):
    rows = songs.search(query, limit=1)
    assert ids(rows, "name") == [first]


def test_a_distinct_artist_gets_all_their_songs_and_no_others(songs):
    assert sorted(ids(songs.search("iron parade", limit=None))) == [f"war{at}" for at in range(10)]


def test_names_do_not_crowd_out_a_subject(songs):
    rows = songs.search("war", limit=None)
    assert len(ids(rows, "name")) == 3
    assert {f"war{at}" for at in range(10)} <= set(ids(rows, "meaning"))
    assert len(set(ids(rows))) == len(rows)
    assert "by='name'" in rows.notes[0]
    assert sorted(ids(songs.search("war", by="name"))) == ["band", *(f"titled{at}" for at in range(6))]


def test_a_lead_in_does_not_count(songs):
    expected = songs.search("the ocean", by="meaning", limit=5)
    assert {SUBJECT_OF[key] for key in ids(expected)} == {"sea"}
    assert all(set(row["matched_words"].split(", ")) & set(WORDS["sea"].split()) for row in expected.dicts())
    for query in ("Songs about the ocean", "find me a song that is about the ocean", "the ocean songs"):
        assert songs.search(query, limit=5).dicts() == expected.dicts()


def test_the_ranking_is_that_of_the_view(songs, monkeypatch):
    monkeypatch.setattr(by_meaning, "_SONGS_A_ROW", 2)
    [target] = bundled_vectors().of_queries(["sailing"])
    literal = songs.sql(
        f"select max(list_cosine_similarity(vector, {target.tolist()}::float[])) as cosine "
        "from song_vectors join song_works using (song_id) group by work_id order by cosine desc"
    )
    cosines = [cosine for (cosine,) in literal if cosine > 0]
    for limit in (0, 1, 4, None):
        found = songs.search("sailing", by="meaning", limit=limit).table["relevance"].to_pylist()
        assert found == pytest.approx(cosines[:limit], abs=1e-5)


def test_each_song_shows_once_as_a_version_that_passes_the_filters(songs):
    for query in ("songs about boats", '"at ten"', "ferry me over"):
        assert {"ferry", "cover"} & set(ids(songs.search(query))) == {"ferry"}
        assert ids(songs.search(query, year="2000s")) == ["cover"]
    assert "filters" in songs.search("boats", year=1900).notes[-1]
    assert sorted(ids(songs.search("battle", where="year < 1972"))) == ["war0", "war1"]


def test_a_subject_can_be_asked_of_one_artist(songs):
    for query in ("songs about guns by iron parade", "songs by Iron Parade about guns", "iron parade songs about guns"):
        assert sorted(ids(songs.search(query, limit=None), "meaning")) == [f"war{at}" for at in range(10)]
    assert ids(songs.search("songs about whiskey by War")) == ["band"]
    assert len(songs.search("songs about death by war")) > 1


@pytest.mark.parametrize(
    "query", ["gun songs by iron parade", "Iron Parade guns", "iron parade gun songs", "Iron Parade's songs about guns"]
)
def test_an_artist_may_stand_on_either_side_of_a_subject(songs, query):
    rows = songs.search(query, limit=None)
    assert sorted(ids(rows, "meaning")) == [f"war{at}" for at in range(10)]
    assert rows.notes == ['Only songs by "Iron Parade" were searched.']


def test_an_artist_who_was_asked_for_is_never_taken_for_a_subject(songs):
    assert ids(songs.search("whiskey songs by war")) == ["band"]
    assert len(songs.search("war whiskey")) > 1
    assert sorted(ids(songs.search("show me songs by grey"), "name")) == [f"front{at}" for at in range(3)]
    assert ids(songs.search("sea songs by grief")) == []
    filtered_out = songs.search("songs about guns by Iron Parade", year=1990)
    assert (len(filtered_out), "filters" in filtered_out.notes[-1]) == (0, True)
    for query in ("songs about guns by Copper Army", "songs by copper army", "gun songs by copper army"):
        unknown = songs.search(query)
        assert (len(unknown), unknown.notes[0][:17]) == (0, "No artist is like")


@pytest.mark.parametrize("query", ["songs by the sea", "love songs by the river", "songs by candlelight"])
def test_a_setting_is_no_artist(songs, query):
    rows = songs.search(query)
    assert ids(rows, "meaning") and rows.notes == []


def test_a_line_is_found_without_its_quotes(songs):
    rows = songs.search("dont stop the ferrys dancing")
    assert ids(rows, "phrase") == ids(rows)[:1] == ["ferry"]
    assert ids(rows, "meaning") and "cover" not in ids(rows)


def test_a_song_without_a_score_is_found_but_no_foreign_one(songs):
    [row] = songs.search("winter holidays", limit=1).dicts()
    assert (row["external_id"], row["lns"]) == ("short", None)
    assert "spanish" not in ids(songs.search("war", limit=None))


@pytest.mark.parametrize(
    ("phrase", "found"),
    [
        ("dont stop the ferrys dancing", ["ferry"]),
        ("DON’T STOP! The ferry's dancin'", ["ferry"]),
        ("ten oclock", ["ferry"]),
        ("rock 'n' roll ice cream", ["brackets"]),
        ("the CAFÉ", ["brackets"]),
        ("月光照在", ["chinese"]),
        ("stop the dancing", []),
        ("top the ferry", []),
        ("at the caf", []),
        (".*stop(", ["ferry"]),
    ],
)
def test_a_phrase_is_found_however_it_is_punctuated(songs, phrase, found):
    rows = songs.search(f"“{phrase}”")
    assert ids(rows, "phrase") == ids(rows) == found
    assert found or "No song's text has" in rows.notes[0]


def test_other_words_order_the_songs_with_a_phrase(songs):
    assert ids(songs.search("ten oclock", by="phrase")) == ["ferry"]
    assert ids(songs.search('"ten oclock" "the cafe"')) == []
    assert ids(songs.search('"at" smorgasboy')) == ["brackets", "ferry"]


def test_a_release_without_lyrics_is_searched_by_meaning_only(songs, db, tmp_path):
    songs.export(tmp_path / "release")
    db.load_release(tmp_path / "release")
    assert {row["artist"] for row in db.search("soldiers", limit=4).dicts()} <= {"Iron Parade", "Grey Regiment"}
    with pytest.raises(LnsdbError, match="holds no texts"):
        db.search('"ten oclock"')


def test_unknown_and_mistyped_words_are_named(songs):
    nothing = songs.search("xqzt vvkw")
    assert (len(nothing), nothing.columns) == (0, songs.search("war").columns)
    assert 'No word of the query is known: "xqzt", "vvkw"' in nothing.notes[0]
    some = songs.search("sodliers xqzt")
    assert some.notes == ['Took "sodliers" for "soldiers".', 'Left out, as not known: "xqzt".']
    assert some.dicts() == songs.search("soldiers").dicts()


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [(" ", {}, "empty"), ("war " * 300, {}, "at most 1,000"), ('"?"', {}, "no letter"), ("war", {"by": "x"}, "Choose")],
)
def test_a_bad_query_is_refused(songs, query, options, message):
    with pytest.raises(LnsdbError, match=message):
        songs.search(query, **options)


@pytest.mark.parametrize(
    "query", ['"', '""', "songs about", "by", "%_\\", "a\0b \ud800", "()", '"' + "a b " * 240 + '"']
)
def test_any_text_is_a_query_and_nothing_is_written(songs, query):
    before = songs.stamp()
    assert len(songs.search(query, limit=2)) <= 2
    assert songs.stamp() == before


def test_an_excluded_song_is_never_found(songs, tmp_path):
    db = lnsdb.connect(shutil.copy(songs.path, tmp_path))
    (tmp_path / "rulings.csv").write_text("action,id\nexclude,ferry\n")
    db.load_corrections(tmp_path / "rulings.csv")
    for query in ("songs about boats", '"at ten"', "ferry me over"):
        assert {"ferry", "cover"} & set(ids(db.search(query))) == {"cover"}


def test_similar_songs_leave_out_versions_and_share_words(songs):
    rows = songs.similar(external_id="cover", by="meaning", limit=4)
    assert sorted(ids(rows)) == ["brackets", "sea0", "sea1", "sea2"]
    texts = {each["id"]: set(lnsdb.clean(f"{each['title']} {each['lyrics']}")) for each in SONGS}
    for row in rows.dicts():
        assert set(row["shared_words"].split(", ")) <= texts["cover"] & texts[row["external_id"]]
    with pytest.raises(LnsdbError, match="no English words"):
        songs.similar(external_id="spanish", by="meaning")


def test_a_title_does_not_choose_a_songs_neighbours(db):
    twins = [{"id": title, "title": title, "lyrics": lyric("sea", 0)} for title in ("Whiskey", "Soldiers")]
    db.load_lyrics([*twins, *({"id": name, "lyrics": lyric(name, 1)} for name in WORDS)])
    one, other = (db.similar(external_id=each["id"], by="meaning") for each in twins)
    assert ids(one)[0] == "sea"
    assert one.table["relevance"] == other.table["relevance"]


def test_similar_artists_share_a_subject(songs):
    [row] = songs.similar("Grey Regiment", by="meaning", min_lyrics=1, limit=1).dicts()
    assert row["artist"] == "Iron Parade"
    assert set(row["shared_words"].split(", ")) <= set(WORDS["war"].split())


@pytest.mark.parametrize("by", ["novelty", "meaning"])
@pytest.mark.parametrize("given", [{"external_id": "g5"}, {"artist": "Act 05"}])
def test_similar_keeps_to_a_band_of_novelty(generated_template, by, given):
    everything = generated_template.similar(**given, by=by, limit=None).dicts()
    low, high = np.quantile([row["lns"] for row in everything], [0.4, 0.8])
    held = generated_template.similar(**given, by=by, min_lns=low, max_lns=high, limit=3)
    assert held.dicts() == [row for row in everything if low <= row["lns"] <= high][:3] != []


def test_the_command_line_has_the_same_rows(songs):
    found = cli_rows("search", "songs", "about", "boats", "--year", "1990", "-n", 2, "--db", songs.path)
    assert [row["external_id"] for row in found] == ids(songs.search("songs about boats", year=1990, limit=2))
    shown = run_cli("search", "war", "--db", songs.path)
    assert "--by name lists them" in shown.stderr
    assert {"title", "matched_words"} < set(shown.stdout.split()) and "relevance" not in shown.stdout
    assert "relevance" in found[0]
    near = cli_rows("similar", "--id", "ferry", "--by", "meaning", "--db", songs.path)
    assert [row["external_id"] for row in near] == ids(songs.similar(external_id="ferry", by="meaning"))
