"""A verb's result as a file that stands alone, and as an element of a page."""

import base64
import io
import pickle
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pyarrow as pa
import pytest
from corpus import generated_songs, give_tags, run_cli

import lnsdb
from lnsdb.errors import LnsdbError
from lnsdb.report import plot_of
from lnsdb.report.plots.caption import add_caption
from lnsdb.report.plots.style import styled

SPELLED_OUT = "LNS is the lexical novelty score"
GROUPS = "genre = 'metal'", "genre = 'pop'"
# Each call, and some of the texts that its figure must have.
CALLS = {
    "trend": (lambda db, **options: db.trend(where="year > 1975", **options), ["where year > 1975", "630 lyrics"]),
    "trend by": (lambda db, **options: db.trend(by="genre", **options), ["by genre", "folk (240)"]),
    "compare": (lambda db, **options: db.compare(*GROUPS, tests=9, **options), ["240 songs against 240", "All pairs"]),
    "artists": (lambda db, **options: db.top("artists", genre="pop", limit=3, **options), ["genre pop", "3 of 8"]),
    "songs": (lambda db, **options: db.top("songs", lowest=True, limit=1, **options), ["plainest", "1 of 720 songs"]),
    "albums": (lambda db, **options: db.top("albums", artist="Act 03", by_year=True, **options), ["Album 2 1976 (10)"]),
    "years": (lambda db, **options: db.top("years", by_year=True, limit=None, **options), ["24 of 24 years"]),
    "explain": (lambda db, **options: db.explain(artist="Act 03", **options), ["Act 03", "of 24 artists", "30 lyrics"]),
}


@pytest.fixture(scope="module")
def songs(generated_template, tmp_path_factory):
    return lnsdb.connect(shutil.copy(generated_template.path, tmp_path_factory.mktemp("figures")))


def texts(file):
    return " ".join(text.text for text in ElementTree.parse(file).iterfind(".//{*}text"))


@pytest.mark.parametrize("name", CALLS)
def test_a_figure_stands_alone_and_changes_no_row(songs, tmp_path, name):
    call, wanted = CALLS[name]
    result = call(songs, figure=tmp_path / "figure.svg")
    written = texts(tmp_path / "figure.svg")
    assert [text for text in (SPELLED_OUT, result.reading, *wanted) if text not in written] == []
    assert result == call(songs) == pickle.loads(pickle.dumps(result))


def test_words_and_names_stay_text(db, tmp_path):
    name = "$5 & <i>$10 東京"
    rows = generated_songs()[:120].to_pylist()
    marked = [row | {"genre": name, "lyrics": row["lyrics"] + " tractor"} for row in rows[::2]]
    db.load_lyrics(pa.Table.from_pylist(marked + rows[1::2]))
    db.words(f"genre = '{name}'", figure=tmp_path / "words.svg")
    db.top("genres", figure=tmp_path / "genres.svg")
    assert f"genre = '{name}' (60)" in texts(tmp_path / "words.svg") and "tractor" in texts(tmp_path / "words.svg")
    assert f"{name} (60)" in texts(tmp_path / "genres.svg")


def test_a_group_can_keep_its_colour_in_both_figures_of_words(db):
    rows = generated_songs()[:120].to_pylist()
    own_words = [("folk", " tractor"), ("metal", " sepulchre")] * 60
    db.load_lyrics(
        [
            row | {"genre": genre, "lyrics": row["lyrics"] + word}
            for row, (genre, word) in zip(rows, own_words, strict=True)
        ]
    )

    def colours(*genres, **options):
        legend = plot_of(db.words(*(f"genre = '{genre}'" for genre in genres)), **options).draw().axes[0].get_legend()
        return {text.get_text(): dot.get_color() for text, dot in zip(legend.texts, legend.legend_handles, strict=True)}

    assert colours("folk", "metal") == colours("metal", "folk", swap_colours=True) != colours("metal", "folk")


def test_strong_words_are_masked_in_a_figure_and_whole_in_the_rows(db, tmp_path):
    rows = generated_songs()[:120].to_pylist()
    marked = [row | {"genre": "punk", "title": "Oh Shit", "lyrics": row["lyrics"] + " shit"} for row in rows[::2]]
    db.load_lyrics(pa.Table.from_pylist(marked + rows[1::2]))
    words = db.words("genre = 'punk'", figure=tmp_path / "words.svg")
    db.top("songs", genre="punk", limit=1, figure=tmp_path / "songs.svg")
    assert words.dicts()[0]["word"] == "shit"
    for written in (texts(tmp_path / "words.svg"), texts(tmp_path / "songs.svg"), plot_of(words).alt):
        assert "s**t" in written.lower() and "shit" not in written.lower()


def test_a_ranking_whose_every_name_is_withheld_has_no_figure(sample_db):
    give_tags(sample_db, "select song_id, ['/home/ann/war.txt'], [0.9] from songs")
    with pytest.raises(LnsdbError, match="no rows to draw"):
        plot_of(sample_db.top("subjects"))


def test_no_figure_names_a_path_or_a_line_that_stood_as_a_genre(db):
    cells = ["pop", "/home/ann/war.txt", "rusty windows\nfull of gulls\namong the hulls"]
    rows = generated_songs()[:72].to_pylist()
    db.load_lyrics([row | {"genre": cells[at % 3], "origin": cells[at % 3]} for at, row in enumerate(rows)])
    for result in (db.top("genres"), db.trend(by="genre"), db.trend(by="origin")):
        assert "gulls" in str(result.dicts())
        written = texts(io.BytesIO((plot := plot_of(result)).file("svg"))) + plot.alt
        assert "pop" in written and "gulls" not in written and "/home" not in written


def test_long_names_stay_within_the_figure(db):
    db.load_lyrics(generated_songs()[:1].select(["lyrics"]).append_column("title", [["W" * 80]]))
    plot = plot_of(db.top("songs", where=f"title <> '{'x' * 150}'"))
    with styled():
        (bare := plot.draw()).draw_without_rendering()
        assert bare.axes[0].get_position().width > 1 / 3
        add_caption(captioned := plot.draw(), plot.title, "", "")
        assert max(text.get_window_extent().x1 for text in captioned.texts) < captioned.bbox.x1


def test_letters_that_no_font_has_are_reported(db, tmp_path):
    db.load_lyrics(generated_songs()[:1].select(["lyrics"]).append_column("title", [["a \U00013000"]]))
    assert "No font here has \U00013000" in db.top("songs", figure=tmp_path / "a.png").notes[-1]
    assert not db.top("songs", figure=tmp_path / "a.svg").notes


def test_shares_of_a_subject(generated_db, tmp_path):
    give_tags(generated_db, "select song_id, if(song_id % 5 = 0, ['war'], ['love']), [0.9] from songs")
    generated_db.compare(*GROUPS, measure="subject:war", tests=9, figure=tmp_path / "war.svg")
    generated_db.top("subjects", figure=tmp_path / "subjects.svg")
    generated_db.top("artists", measure="subject:war", figure=tmp_path / "artists.svg")
    assert "highest share of songs about war" in texts(tmp_path / "artists.svg")
    assert "place is chance" in plot_of(generated_db.top("genres", measure="subject:war")).key
    assert all("Only clear cases count" in texts(file) for file in tmp_path.glob("*.svg"))
    assert "percentage points" in texts(tmp_path / "war.svg")
    assert "war (144)" in texts(tmp_path / "subjects.svg") and "20%" in texts(tmp_path / "subjects.svg")


def test_a_bad_name_is_refused_before_the_work(db, tmp_path):
    """The database does not exist, so any work would fail with another message."""
    (tmp_path / "old.png").write_text("precious")
    (tmp_path / "folder.png").mkdir()
    refusals = {"old.png": "already exists", "a.jpg": ".png, .svg", "folder.png": "folder", "old.png/a.png": "a file"}
    for name, message in (refusals | {"x" * 300 + ".png": "too long"}).items():
        with pytest.raises(LnsdbError, match=message):
            db.trend(figure=tmp_path / name)
    assert (tmp_path / "old.png").read_text() == "precious"


def test_what_has_no_figure_leaves_the_old_file(sample_db, tmp_path):
    (old := tmp_path / "old.png").write_text("precious")
    with pytest.raises(LnsdbError, match=r"no rows to draw\. No artists have 99"):
        sample_db.top("artists", min_lyrics=99, figure=old, overwrite=True)
    with pytest.raises(LnsdbError, match="an artist's explanation"):
        sample_db.explain(title="Reliquary", figure=old, overwrite=True)
    assert old.read_text() == "precious"
    assert set(tmp_path.iterdir()) == {old, sample_db.path}


def test_the_command_line(sample_db, tmp_path):
    file = tmp_path / "a.PDF"
    arguments = "explain", "--artist", "Tin Herons", "--db", sample_db.path, "--figure", file
    file.write_text("old")
    assert "--overwrite" in run_cli(*arguments, check=False).stderr
    assert f"Wrote {file}." in run_cli(*arguments, "--overwrite").stderr
    assert file.read_bytes().startswith(b"%PDF")


def test_a_page_draws_a_figure_once_and_its_link_has_every_text_of_the_file(songs):
    plot, drawings = plot_of(songs.top("artists", where="title <> '<b>&'", limit=2)), []
    watched = replace(plot, draw=lambda: drawings.append(1) or plot.draw())
    watched.svg()
    linked = base64.b64decode(watched.data_url().partition(",")[2])
    assert len(drawings) == 1
    assert sorted(texts(io.BytesIO(linked)).split()) == sorted(texts(io.BytesIO(plot.file("svg"))).split())


def test_an_inline_figure_needs_no_style_and_has_its_alt_text(songs):
    plot = plot_of(songs.top("artists", limit=2))
    svg = ElementTree.fromstring(plot.svg())
    assert svg.get("aria-label") == plot.alt and songs.top("artists").dicts()[0]["artist"] in plot.alt
    assert [each.tag for each in svg.iter() if each.get("style") or each.tag.endswith(("style", "script"))] == []
    colours = {each.get(name) for each in svg.iter() for name in ("fill", "stroke")} - {None, "none"}
    assert colours and all(colour.startswith("var(--") for colour in colours)
