"""Every page in a real Chromium, on the sample and the hostile songs. One server and one browser serve them all."""

import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from hostile import ARTIST, EXPLICIT, GENRE, LONG, LYRICS, MARKUP, SPANISH, TITLES
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PAGES = [
    "",
    f"search?{urlencode({'q': TITLES[1], 'artist': ARTIST})}",
    *(f"song/{song_id}" for song_id in (1, MARKUP, LONG, SPANISH)),
    f"artist?{urlencode({'name': ARTIST})}",
    *(f"rankings/{what}?min_lyrics=1" for what in ("artists", "albums", "genres", "years")),
    "rankings/songs",
    "subjects",
    f"compare?{urlencode({'first': GENRE, 'second': 'pop'})}",
    "lyric",
    f"sql?{urlencode({'q': 'from songs join song_texts using (song_id)'})}",
]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def site(explored, serving):
    with serving(explored.path) as (_, url), sync_playwright() as playwright:
        yield url, playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(site):
    """The home page on a phone. Each test also shows that nothing was logged, blocked or fetched from elsewhere."""
    url, browser = site
    page, events = browser.new_page(base_url=url, viewport={"width": 390, "height": 800}), []
    page.on("request", lambda request: request.url.startswith(url) or events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", events.append)
    page.goto("/")
    yield page
    page.close()
    assert events == []


def test_every_page_keeps_text_as_text_and_fits_a_phone(page):
    for path in PAGES:
        assert page.goto(f"/{path}").status == 200, path
        assert page.locator("script, img, b, i, u").count() == 0, path
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path


def test_from_the_search_box_to_a_song_and_its_artist_by_keyboard(page):
    page.get_by_role("searchbox").fill('"suitcase and a ticket"')
    page.keyboard.press("Enter")
    page.get_by_role("link", name=TITLES[1]).press("Enter")
    expect(page.locator("h1")).to_have_text(TITLES[1])
    expect(page.locator(".lyric [class^=rare]").first).to_be_visible()
    page.locator("header").get_by_role("link", name=ARTIST).press("Enter")
    expect(page.locator("h1")).to_have_text(ARTIST)


def test_a_teacher_gets_worksheets_from_the_home_page(page):
    page.get_by_role("button", name="Find songs").click()
    titles = page.locator(".songs .title")
    expect(titles.first).to_be_visible()
    expected = titles.all_text_contents()[:10]
    page.get_by_role("link", name="Worksheets for the first 10").click()
    for title in expected:
        expect(page.locator("body")).to_contain_text(title)


def test_ticked_songs_become_a_playlist_and_worksheets(page):
    page.goto("/search?year=1990-1991")
    page.get_by_role("checkbox", name=TITLES[1]).check()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Playlist").click()
    assert [Path(line).name for line in saved.value.path().read_text().splitlines() if line[0] != "#"] == ["1.mp3"]
    page.get_by_role("button", name="Worksheets").click()
    expect(page.locator("body")).to_contain_text("suitcase")


def test_an_explicit_lyric_waits_to_be_opened(page):
    page.goto(f"/song/{EXPLICIT}")
    assert "shit" not in page.locator("body").inner_text().lower()
    page.get_by_text("This lyric has strong language").click()
    expect(page.locator(".lyric")).to_be_visible()


def test_a_ranking_is_sorted_and_paged(page):
    page.goto("/rankings/songs?limit=5")
    page.get_by_role("link", name="Novelty").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".pager")).to_contain_text("Page 2")
    scores = [float(text) for text in page.locator("tbody td:last-child").all_text_contents()]
    assert len(scores) == 5
    assert scores == sorted(scores) < [50]


def test_two_groups_are_compared(page):
    page.goto("/compare")
    page.locator("[name=first]").fill(ARTIST)
    page.locator("[name=second]").fill("the porch lights")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("h1")).to_have_text(f"{ARTIST} against The Porch Lights", timeout=60_000)


def test_a_pasted_lyric_gets_a_song_page_and_keeps_its_text(page):
    page.goto("/lyric")
    page.get_by_role("textbox", name="Lyric").fill(LYRICS[1])
    page.get_by_role("button", name="Score it").click()
    expect(page.locator("header")).to_contain_text("out of 100", timeout=60_000)
    expect(page.get_by_role("textbox", name="Lyric")).to_have_value(LYRICS[1])
    with page.expect_download() as saved:
        page.locator(".card", has_text="Its rarest words").get_by_role("button", name="CSV").click()
    assert "suitcase,1," in saved.value.path().read_text()


def test_an_example_of_the_cookbook_runs(page):
    page.goto("/sql")
    page.get_by_role("link", name="An artist's rarest words").click()
    expect(page.locator(".raw tbody tr")).to_have_count(20, timeout=60_000)


def test_the_dark_theme_follows_the_system(page):
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
