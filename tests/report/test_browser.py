"""The page in a real Chromium, on songs whose names try to be markup."""

import base64
import shutil
from collections import defaultdict
from xml.etree import ElementTree

import pyarrow as pa
import pytest
from corpus import generated_songs
from playwright.sync_api import sync_playwright

import lnsdb
from lnsdb.compare.load_chart import load_chart
from lnsdb.report import Column, Section, Table, report
from lnsdb.report.page import page as report_page

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
TITLES = [
    "</td></table><script>document.title = 'run'</script>",
    "<img src=missing.png onerror=\"document.title = 'run'\">",
    "$title ${script} &amp; <!--",
    "Café 東京 🎸 שלום",
    "W" * 100,
    *("Guns N' Roses", "Yakko’s World", "R.E.M.", "Remember", "Supremes", "Röyksopp", "Bjørn", "Ke$ha", "!!!"),
    "Unforgettable",
]
GENRES = [r"$\frac{$ & $x$", "</text><b>東京🎸", "_bell\x07"]
CHART = '_"><i>$1 or $2'
LINES = "cell => { const range = new Range(); range.selectNodeContents(cell); return range.getClientRects().length }"
# Boxes have room above and below their letters, hence the slack.
COLLISIONS = """[...document.querySelectorAll("svg")].flatMap(svg => {
    const texts = [...svg.querySelectorAll("text")].map(text => [text.textContent, text.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 5 < b.bottom && b.top + 5 < a.bottom;
    return texts.flatMap(([one, a], at) => texts.slice(0, at).filter(([, b]) => meet(a, b)).map(([two]) => [one, two]));
})"""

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
    songs[20]["year"] = None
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


def ranking(page, what):
    return page.locator(".ranking", has_text=f"The {what} in order")


def test_names_stay_text(page, written):
    assert page.title() == "</title><i>Mine"
    assert set(TITLES) | {"<b>Bold</b>"} <= set(page.locator("td").all_text_contents())
    assert CHART in page.locator("h2").all_text_contents()
    assert page.locator("script").count() == 1
    assert page.locator("b, i, td *").count() == 0
    drawn = set(page.locator("svg text").all_text_contents())
    assert {f"{GENRES[0]} (88)", f"{GENRES[1]} (88)", "_bell (88)", f"{CHART} (20)"} <= drawn
    assert {file.parent for file in written.figures} == {written.page.parent / "figures"}


def test_findings_come_first_and_each_figure_is_described_and_can_be_saved(page, written):
    titles = page.locator("h2").all_text_contents()
    assert (titles[0], titles[-2:]) == ("Findings", ["Method", "The paper's test"])
    figures = page.locator("figure").all()
    assert len(figures) == len(written.figures)
    for figure in figures:
        title, alt = figure.locator("h3").text_content(), figure.locator("svg").get_attribute("aria-label")
        assert len(alt) > 40 and title not in alt
        saved = base64.b64decode(figure.locator("a").get_attribute("href").partition(",")[2])
        assert title in " ".join("".join(ElementTree.fromstring(saved).itertext()).split())


def test_search(page):
    songs = ranking(page, "songs")
    assert len(shown(songs, 2)) == 10
    songs.get_by_text("Show more").click()
    assert songs.locator("output").text_content() == "60 of 264"
    found = {
        "東京 CAFE": [TITLES[3]],
        "京": [TITLES[3]],
        "Guns N’ Roses": ["Guns N' Roses"],
        "guns and roses": ["Guns N' Roses"],
        "Yakko's World": ["Yakko’s World"],
        "yakkos": ["Yakko’s World"],
        "REM": ["R.E.M.", "Remember"],
        "royksopp": ["Röyksopp"],
        "bjorn": ["Bjørn"],
        "kesha": ["Ke$ha"],
        "!!!": ["!!!"],
        ".*": [],
        shown(songs, 6)[0]: [],
    }
    for typed, titles in found.items():
        songs.locator("input").fill(typed)
        assert shown(songs, 2) == titles, typed


def test_after_going_back_the_box_and_the_rows_agree(browser, written):
    page = browser.new_page()
    page.goto(written.page.as_uri())
    ranking(page, "songs").locator("input").fill("royksopp")
    page.goto("about:blank")
    page.go_back()
    songs = ranking(page, "songs")
    assert (songs.locator("input").input_value(), len(shown(songs, 2))) in [("", 10), ("royksopp", 1)]
    page.close()


def test_sort(page):
    songs, artists = ranking(page, "songs"), ranking(page, "artists")
    scores = sorted(map(float, songs.locator("td:last-child").all_text_contents()))
    assert list(map(float, shown(songs, 6))) == scores[::-1][:10]
    songs.get_by_role("button", name="LNS").click()
    assert list(map(float, shown(songs, 6))) == scores[:10]
    assert int(shown(songs, 1)[0]) == max(map(int, songs.locator("td:first-child").all_text_contents()))
    for first_year in ("2016", "1970"):
        songs.get_by_role("button", name="Year").click()
        assert shown(songs, 4)[0] == first_year
    artists.get_by_role("button", name="Artist").click()
    assert shown(artists, 2)[:3] == ["<b>Bold</b>", "Act 01", "Act 02"]
    artists.get_by_role("button", name="Rank").click()
    assert shown(artists, 1)[:3] == ["1", "2", "3"]


def test_part_of_a_ranking_sorts_only_by_its_measure(browser):
    columns = [Column("Rank", [1, 9], "d"), Column("Artist", ["a", "b"]), Column("Lyrics", [10, 12], "d")]
    table = Table("Ends", "", [*columns, Column("LNS", [9.0, 1.0], ".1f")], is_whole=False)
    page = browser.new_page()
    page.set_content(report_page("", "", defaultdict(int), [Section("Artists", [table])]))
    assert page.locator("th button").all_text_contents() == ["LNS"]
    page.close()


@pytest.mark.parametrize("width", [390, 768, 1280])
def test_nothing_is_too_wide_no_word_breaks_and_no_labels_collide(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    songs = ranking(page, "songs")
    songs.locator("input").fill("WWW")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    songs.locator("input").fill("Unforgettable")
    assert songs.locator("tr:visible .name").nth(2).evaluate(LINES) == 1
    assert page.evaluate(COLLISIONS) == []


def test_figures_follow_the_theme(page):
    for theme, ink in {"light": "rgb(29, 39, 51)", "dark": "rgb(230, 234, 240)"}.items():
        page.emulate_media(color_scheme=theme)
        label = page.locator("svg text", has_text="Act 23").first
        assert (
            label.evaluate("text => [getComputedStyle(text).fill, getComputedStyle(document.body).color]") == [ink] * 2
        )
