"""The page in a real Chromium, on songs whose names try to be markup."""

import base64
import shutil
from xml.etree import ElementTree

import pyarrow as pa
import pytest
from corpus import generated_songs
from playwright.sync_api import sync_playwright

import lnsdb
from lnsdb.compare.load_chart import load_chart
from lnsdb.report.report import report

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
TITLES = [
    "</td></table><script>document.title = 'run'</script>",
    "<img src=missing.png onerror=\"document.title = 'run'\">",
    "$title ${script} &amp; <!--",
    "Café 東京 🎸 שלום",
    "W" * 100,
]
GENRES = [r"$\frac{$ & $x$", "</text><b>東京🎸", "_bell\x07"]
CHART = '_"><i>$1 or $2'

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    songs = generated_songs()[:264].to_pylist()
    for at, song in enumerate(songs):
        song["genre"] = GENRES[at % 3]
        song["artist"] = song["artist"].replace("Act 00", "<b>Bold</b>")
    for song, title in zip(songs, TITLES, strict=False):
        song["title"] = title
    songs[7]["year"] = None
    database = lnsdb.connect(folder / "hostile.duckdb")
    database.load_lyrics(pa.Table.from_pylist(songs))
    load_chart(database, CHART, pa.Table.from_pylist(songs[:20]).select(["artist", "title"]))
    return report(database, folder / "report.html", title="</title><i>Mine", figures=folder / "figures")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser, written):
    """The open report. Each test also shows that it requested nothing else and logged nothing."""
    page, events = browser.new_page(), []
    page.on("request", lambda request: request.url.startswith("data:") or events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", events.append)
    page.goto(written.page.as_uri())
    yield page
    page.close()
    assert events == [written.page.as_uri()]


def shown(table, column):
    return table.locator(f"tbody tr:visible td:nth-child({column})").all_text_contents()


def test_names_stay_text(page, written):
    assert page.title() == "</title><i>Mine"
    assert set(TITLES) | {"<b>Bold</b>"} <= set(page.locator("td").all_text_contents())
    assert CHART in page.locator("h2").all_text_contents()
    assert page.locator("script").count() == 1
    assert page.locator("b, i, td *").count() == 0
    drawn = {
        text
        for source in page.eval_on_selector_all("img", "images => images.map(image => image.src)")
        for text in ElementTree.fromstring(base64.b64decode(source.partition(",")[2])).itertext()
    }
    assert {*GENRES[:2], "_bell", f"{CHART} (20)"} <= drawn
    assert {file.parent for file in written.figures} == {written.page.parent / "figures"}


def test_search(page):
    songs = page.locator(".ranking").first
    assert len(shown(songs, 1)) == 10
    songs.get_by_text("Show more").click()
    assert songs.locator("output").text_content() == "60 of 264"
    songs.locator("input").fill("東京 CAFE")
    assert shown(songs, 1) == [TITLES[3]]
    songs.locator("input").fill(".*")
    assert shown(songs, 1) == []


def test_sort(page):
    songs, artists = page.locator(".ranking").all()
    scores = sorted(map(float, songs.locator("td:last-child").all_text_contents()))
    assert list(map(float, shown(songs, 5))) == scores[::-1][:10]
    songs.get_by_role("button", name="LNS").click()
    assert list(map(float, shown(songs, 5))) == scores[:10]
    for first_year in ("2016", "1970"):
        songs.get_by_role("button", name="Year").click()
        assert shown(songs, 3)[0] == first_year
    artists.get_by_role("button", name="Artist").click()
    assert shown(artists, 1)[:3] == ["<b>Bold</b>", "Act 01", "Act 02"]


@pytest.mark.parametrize("width", [340, 1280])
def test_every_figure_shows_and_nothing_is_wider_than_the_screen(page, written, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.locator("input").first.fill("WWW")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    decoded = page.eval_on_selector_all("img", "images => images.map(image => image.naturalWidth > 0)")
    assert decoded == [True] * len(written.figures)
