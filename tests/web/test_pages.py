"""What the pages and their files say, through the application alone."""

import csv
import io
import json

import pytest
from hostile import ARTIST, EXPLICIT, GENRE, LYRICS, MARKUP, SONGS, SPANISH, TITLES, TRAVEL

from lnsdb.files import MAX_LYRIC_BYTES
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.web import create_app
from lnsdb.web.wording import worded


def ids(rows):
    return [row["song_id"] for row in rows]


def test_a_search_gives_the_verbs_rows_page_by_page(client, explored):
    expected = ids(explored.search("leaving home", limit=6, genre="pop").dicts())
    pages = [client.get(f"/search.json?q=leaving+home&genre=pop&limit=3&page={page}").json for page in (1, 2)]
    assert ids(pages[0]["rows"] + pages[1]["rows"]) == expected
    assert pages[0]["has_more"]


def test_a_search_refuses_only_pages_that_start_past_its_depth(client):
    assert [client.get(f"/search?q=rain&limit=30&page={page}").status_code for page in (167, 168)] == [200, 400]


@pytest.mark.parametrize(
    ("asked", "filters"),
    [
        ("level=B1", {"level": "B1"}),
        ("level=C2&language=any", {"level": "C2", "allow_explicit": True}),
        ("language=clean&year=1990s", {"clean": True, "year": "1990s"}),
        ("min_lns=20&max_lns=90&subject=", {"min_lns": 20, "max_lns": 90}),
    ],
)
def test_filters_alone_choose_songs(client, explored, asked, filters):
    rows = client.get(f"/search.json?limit=all&{asked}").json["rows"]
    assert ids(rows) == ids(explored.top("songs", limit=None, **filters).dicts()) != []
    audience = {song_id: rest for song_id, *rest in explored.sql("select song_id, level, explicit from song_audience")}
    assert [[row["level"], row["explicit"]] for row in rows] == [audience[each] for each in ids(rows)]


def test_csv_has_the_rows_of_json_and_no_formula(client):
    asked = {"artist": ARTIST, "album": "<u>One"}
    rows = list(csv.DictReader(io.StringIO(client.get("/search.csv", query_string=asked).text)))
    assert [int(each) for each in ids(rows)] == ids(client.get("/search.json", query_string=asked).json["rows"])
    assert f"'{TITLES[2]}" in [row["title"] for row in rows]


def test_a_posted_text_gets_what_the_stored_song_has(client, explored):
    stamp = explored.stamp()
    for song_id in (TRAVEL, EXPLICIT, SPANISH):
        song = SONGS[song_id - MARKUP]
        posted = client.post("/lyric.json", json={"text": song["lyrics"], "title": song["title"]}).json
        stored = client.get(f"/song/{song_id}.json").json
        for fact in ("status", "lns", "level", "explicit", "share_plainer", "vocabulary"):
            assert posted[fact] == stored[fact]
        assert [tag["subject"] for tag in posted["subjects"]] == [tag["subject"] for tag in stored["subjects"] or []]
    as_body = client.post("/lyric.json", data=LYRICS[1], content_type="text/plain").json
    assert as_body["similar"][0]["song_id"] == TRAVEL
    assert explored.stamp() == stamp


def test_pasted_text_has_a_limit(client):
    for size in (MAX_LYRIC_BYTES + 1, 8 * MAX_LYRIC_BYTES):
        refused = client.post("/lyric", data={"text": "a" * size})
        assert (refused.status_code, "may have 1 MB" in refused.text) == (413, True)


@pytest.mark.parametrize("body", [[], {"text": 3}, {"text": " "}, {}, "words"])
def test_a_wrong_post_is_told_what_to_send(client, body):
    answer = client.post("/lyric.json", json=body)
    assert (answer.status_code, '"text"' in answer.json["error"]) == (400, True)


@pytest.mark.parametrize("body", ["{", "[" * 100_000], ids=["unclosed", "deep"])
def test_broken_json_is_told_what_to_send(client, body):
    answer = client.post("/lyric.json", data=body, content_type="application/json")
    assert (answer.status_code, '"text"' in answer.json["error"]) == (400, True)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_posted_file_scores_the_same_however_it_was_saved(client, encoding):
    text = f"{LYRICS[2]}\nI don’t know why she isn’t in the café"
    saved, clean = (client.post("/lyric.json", data=text.encode(e), mimetype="text/plain") for e in (encoding, "utf-8"))
    assert saved.json == clean.json
    assert clean.json["status"] == "scored"


def test_a_closing_slash_finds_the_page(client):
    assert [client.get(url).status_code for url in ("/search/", "/rankings/songs/", "/song/1/")] == [200] * 3


def test_a_ranking_keeps_the_filters_that_its_form_lacks(client):
    assert '<input type="hidden" name="level" value="B1">' in client.get("/rankings/songs?level=B1").text


def test_a_pasted_lyric_says_when_its_subjects_are_not_the_collections(own_db):
    def page():
        return create_app(own_db).test_client().post("/lyric", data={"text": LYRICS[1]}).text

    assert "These are the default subjects" not in page()
    labels = own_db.sql("select artist, title, genre as subject from song_scores where genre in ('pop', 'country')")
    own_db.load_subjects(labels.arrow())
    own_db.train_subjects(method="fast")
    assert "These are the default subjects" in page()


def test_strong_words_stay_folded_in_a_song_that_has_no_flag(own_db):
    own_db.load_lyrics([{"artist": "Nobody", "title": "Notice", "lyrics": "[this shit is an instrumental]"}])
    client = create_app(own_db).test_client()
    assert client.get("/song/48.json").json["explicit"] is None
    assert "This lyric has strong language" in client.get("/song/48").text


def test_half_an_emoji_is_scored(client):
    body = json.dumps({"text": LYRICS[2] + "\ud83c", "title": "\ud83c\0"})
    assert client.post("/lyric.json", data=body, content_type="application/json").json["status"] == "scored"


def test_an_unscored_song_says_why(client):
    assert "English dictionary" in client.get(f"/song/{SPANISH}").text


def test_a_comparison_names_its_groups_and_stores_nothing(client, own_db):
    answer = client.get("/compare.json", query_string={"first": ARTIST, "second": "2010s"}).json
    assert answer["groups"] == [ARTIST, "2010s"]
    assert "artist =" not in answer["reading"]
    [expected] = own_db.compare("year < 2000 and song_id > 41", "year between 2010 and 2019").dicts()
    assert answer["comparison"][0]["effect_size"] == expected["effect_size"]
    assert client.get("/sql.json?q=from comparisons").json["rows"] == []
    for first in (GENRE, "hits"):
        assert client.get("/compare.json", query_string={"first": first}).json["comparison"][0]["first_items"] == 4


@pytest.mark.parametrize(
    "url", ["/search?year=1994", "/rankings/songs?year=1990s", f"/song/{EXPLICIT}", f"/worksheet?song={EXPLICIT}"]
)
def test_strong_words_are_starred_until_asked_for(client, url):
    assert "S**t Weather" in client.get(url).text
    assert "Shit" not in client.get(url).text
    assert "Shit Weather" in client.get(url + ("&" if "?" in url else "?") + "strong=show").text


@pytest.mark.parametrize(
    ("url", "status", "advice"),
    [
        ("/search?year=soon", 400, "“Years” (soon): write a year"),
        ("/search?q=rain&min_lns=nan", 400, "Give a number from 0 to 100"),
        ("/search?q=rain&page=99999", 400, "Narrow it"),
        ("/search?level=Z9", 400, "choose from A1"),
        ("/search?artist=KeyboardInterrupt", 400, "No artist is called"),
        ("/search?q=zzqqzz", 200, "No song was found"),
        ("/search?q=%00%22&album=%00'", 200, "No song was found"),
        ("/rankings?min_lyrics=500", 200, "Lower “Fewest lyrics”"),
        ("/rankings?page=9", 200, "ends before this page"),
        ("/rankings/songs?measure=1;drop", 400, "“Measure”: there is no"),
        ("/artist?name=The+Porch+Lihgts", 404, "Did you mean"),
        ("/artist", 404, "No artist"),
        (f"/song/{10**30}", 404, "search for its title"),
        ("/song/1.csv?table=none", 404, "vocabulary"),
        ("/compare?first=1=1", 400, "No artist, genre, decade or chart"),
        ("/compare?first=pop&second=pop", 400, "pop and pop leave no songs"),
        ("/worksheet", 400, "tick the box"),
        (f"/worksheet?song={EXPLICIT}", 400, "Print explicit songs too"),
        ("/playlist?song=1", 400, "audio file"),
        ("/worksheet.png?song=1", 404, "Check the address"),
        ("/rankings/songs?order=time", 400, "“Order: By year” applies to albums"),
        ("/worksheet?song=1&song=999", 400, "no longer in the collection"),
        ("/playlist?song=999", 400, "no longer in the collection"),
        ("/nowhere", 404, "Check the address"),
    ],
)
def test_a_mistake_or_an_empty_result_says_what_to_do(client, explored, url, status, advice):
    answer = client.get(url)
    assert (answer.status_code, advice in answer.text) == (status, True)
    assert str(explored.path.parent) not in answer.text


def test_advice_that_needs_a_terminal_is_left_out(explored):
    message = Message(f"{explored.path}: none. Lower ", Parameter("min_lyrics"), ". ", Verb("info"), " says why.")
    assert worded(message, explored.path) == "The database: none. Lower “Fewest lyrics”."


def test_a_figure_is_a_file_too(client):
    assert client.get("/rankings/songs.png").data.startswith(b"\x89PNG")


def test_pages_work_on_songs_that_are_neither_measured_nor_tagged(sample_db):
    client = create_app(sample_db).test_client()
    for url in ("/", "/search?q=home", "/song/1", "/artist?name=The+Porch+Lights"):
        assert client.get(url).status_code == 200
    assert "the next time it is started" in client.get("/subjects").text


def test_a_name_that_is_also_a_genre_means_the_larger_group(own_db):
    own_db.load_lyrics([SONGS[1] | {"title": "Tribute", "genre": "the porch lights"}])
    client = create_app(own_db).test_client()
    asked = "/compare.json?first=The+Porch+Lights"
    assert client.get(asked).json == client.get(f"{asked}&first_kind=artist").json
