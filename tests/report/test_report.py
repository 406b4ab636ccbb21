import html
import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import matplotlib
import numpy as np
import pyarrow as pa
import pytest
from corpus import generated_lyric, generated_songs, give_tags, run_cli

from lnsdb.compare import analysing, run_comparison
from lnsdb.compare.compare import compare
from lnsdb.compare.effects import Effect
from lnsdb.compare.load_chart import load_chart
from lnsdb.errors import LnsdbError
from lnsdb.measures.measure import measure
from lnsdb.report import findings, report
from lnsdb.report.plots.lyrics import against_count, both_ecdfs
from lnsdb.report.plots.style import rendered, styled
from lnsdb.report.sections import comparisons, evaluations, rankings, scores
from lnsdb.tagging.evaluate import evaluate_subjects
from lnsdb.tagging.load_labels import load_subjects
from lnsdb.wording import number

SIGNATURES = {".png": b"\x89PNG", ".svg": b"<?xml", ".pdf": b"%PDF"}


def figure_names(page):
    return re.findall(r'data-name="(.*?)"', page.read_text("utf-8"))


def prose(page):
    text = re.sub(r"<(style|script|svg|table)\b.*?</\1>", "", page.read_text("utf-8"), flags=re.DOTALL)
    return html.unescape(re.sub(r"<[^>]*>", "|", text))


def test_the_whole_page_is_current_and_holds_no_lyric_or_folder(generated_db, tmp_path):
    load_chart(generated_db, "hits", generated_songs()[:48:2].select(["artist", "title"]))
    load_chart(generated_db, "strangers", pa.table({"artist": ["Nobody"]}))
    compare(generated_db, "hits", tests=200)
    compare(generated_db, "genre = 'pop'", "genre = 'folk'", name="styles", tests=50)
    compare(generated_db, "year < 1980", tests=50)
    (more := tmp_path / "more.txt").write_text(generated_lyric(np.random.default_rng(1), 90))
    generated_db.load_lyrics(more)

    written = report(generated_db, tmp_path / "report.html")
    assert figure_names(written.page) == [
        *("artists-ranked", "genres", "hits-difference", "styles-difference", "years", "funnel"),
        *("length-and-trimean", "scaling-distributions", "iso-probability-curves", "length-and-score"),
        *("distributions", "hits-scores", "hits-tests", "styles-scores", "styles-tests"),
    ]
    text = written.page.read_text("utf-8")
    assert f"median Z is {compare(generated_db, 'hits', tests=200).dicts()[0]['median_z']:.2f}" in text
    assert generated_db.trend().reading in html.unescape(text)
    assert "The page lacks 1 comparison:" in text
    assert "more.txt" in text
    assert str(tmp_path) not in text
    assert more.read_text()[:20] not in text
    assert ["strangers" in note for note in written.notes] == [True]


def test_one_song_gives_only_the_sections_it_can_and_files_of_each_format(db, tmp_path):
    db.load_lyrics(generated_songs()[1:2].select(["lyrics"]))
    formats = [f"--figure-format={suffix[1:]}" for suffix in SIGNATURES]
    run_cli("report", page := tmp_path / "one.html", "--db", db.path, "--figures", tmp_path / "figures", *formats)
    assert re.findall("<h2>(.*?)</h2>", page.read_text("utf-8")) == ["Songs", "Method"]
    assert re.findall(r"\b1 \w+s\b", prose(page)) == []
    files = list((tmp_path / "figures").iterdir())
    assert len(files) == 3 * len(figure_names(page)) == 3
    assert all(file.read_bytes().startswith(SIGNATURES[file.suffix]) for file in files)


def test_a_database_without_songs_and_the_same_bytes_twice(db, tmp_path):
    load_chart(db, "hits", pa.table({"artist": ["Nobody"]}))
    assert figure_names(report(db, tmp_path / "empty.html").page) == []
    db.load_lyrics(pa.table({"lyrics": ["oh my"]}))
    first, second = (report(db, tmp_path / name).page for name in ("a.html", "b.html"))
    assert figure_names(first) == ["funnel"]
    assert first.read_bytes() == second.read_bytes()


def test_reports_in_two_threads_leave_each_other_and_the_program_alone(db, tmp_path):
    db.load_lyrics(generated_songs()[:20].select(["lyrics"]).append_column("genre", [["演歌", "pop"] * 10]))
    alone = report(db, tmp_path / "alone.html").page.read_bytes()
    with matplotlib.rc_context({"font.size": 30}), warnings.catch_warnings(), ThreadPoolExecutor() as threads:
        warnings.filterwarnings("error", "Glyph")
        before = matplotlib.rcParams.copy(), list(warnings.filters)
        pages = threads.map(lambda name: report(db, tmp_path / name).page.read_bytes(), ["a.html", "b.html"])
        assert list(pages) == [alone, alone]
        assert (matplotlib.rcParams.copy(), warnings.filters) == before


def test_another_measure_takes_the_place_of_lns(sample_db, tmp_path):
    measure(sample_db)
    page = report(sample_db, tmp_path / "mtld.html", measure="mtld").page
    [(highest,)] = sample_db.sql("select max(mtld) from song_measures semi join scored_songs using (song_id)")
    assert f"{highest:.2f}</td></tr>" in page.read_text("utf-8")
    assert "iso-probability-curves" not in figure_names(page)


def test_the_sample_says_nothing_that_four_artists_cannot_bear(sample_db, tmp_path):
    page = report(sample_db, tmp_path / "sample.html").page
    assert not {"years", "artists"} & set(figure_names(page))
    assert "It takes 30 ranked artists to show a pattern, and there are 4." in prose(page)
    assert "Too few lyrics and artists have a year" in prose(page)
    assert "With only 4 artists, that need not hold for others." in prose(page)
    # Each genre is one artist.
    assert [section.title for section in findings(sample_db) if section.finding] == ["Artists"]


def test_tables_and_figures_say_what_they_leave_out(generated_db, monkeypatch):
    monkeypatch.setattr(rankings, "_ARTISTS_AT_EACH_END", 10)
    monkeypatch.setattr(rankings, "_GENRES_DRAWN", 2)
    sections = {section.title: section for section in findings(generated_db)}
    plot, table = sections["Artists"].parts
    assert table.columns[0].cells == [*range(1, 11), *range(15, 25)]
    assert table.columns[1].cells[-1] == generated_db.top("artists", lowest=True).dicts()[0]["artist"]
    assert not table.is_whole
    assert "10 or more lyrics that nobody else recorded" in table.extent and "the 10 at each end" in table.extent
    assert plot.counts == "The 8 highest and the 8 lowest of 24 artists."
    assert sections["Genres"].parts[0].counts.startswith("The 2 largest of 3 genres")
    assert "could be first" in sections["Artists"].finding or "could be last" in sections["Artists"].finding


def test_artists_who_are_alike_have_no_leader(db):
    db.load_lyrics(generated_songs()[::24].select(["lyrics"]).append_column("artist", [["Ann", "Bo"] * 15]))
    assert findings(db)[0].finding == "The 2 artists with a rank cannot be told apart in LNS."


def section(db, title):
    return next(each for each in findings(db) if each.title == title)


def test_genres_that_are_alike_have_no_leader_and_songs_without_one_are_counted(db):
    songs = generated_songs()[:240].drop_columns("genre")
    genres = [["pop", "rock 'n' roll", "pop", "rock 'n' roll", None][at // 24 % 5] for at in range(240)]
    db.load_lyrics(songs.append_column("genre", [genres]))
    lacking = "Left out for having no genre: 20% of scored songs."
    found = section(db, "Genres")
    assert found.finding == f"Of 2 genres, the highest and the lowest cannot be told apart in LNS. {lacking}"
    assert lacking in found.parts[0].counts and lacking in found.parts[1].extent


def test_headlines_have_no_intervals_and_say_who_was_ranked(generated_db):
    headlines = {each.title: each.headline for each in findings(generated_db)}
    assert headlines["Artists"].startswith("Of 24 artists with enough lyrics to rank")
    assert headlines["Genres"].startswith('Of 3 genres, "metal" has the most unusual words')
    assert "a decade" in headlines["Over the years"] and "interval" not in headlines["Over the years"]


def test_a_comparisons_headline_is_one_plain_sentence_with_what_matching_does(generated_db):
    with analysing(generated_db, "lns") as analysis:
        result = run_comparison(analysis, "year < 1994", tests=1)
        few = comparisons.comparison_section(run_comparison(analysis, "year < 1976", tests=1))
    assert few.headline == few.finding and "only 3 artists" in few.headline
    levels = f"typically LNS {number(result.row['first_median'])} against {number(result.row['second_median'])}"
    raw, among = replace(result.effects.raw, value=-0.6, low=-0.7, high=-0.5), "among songs of the same year"
    endings = {
        None: f"; they cannot be compared {among}",
        (-0.5, -0.6, -0.4): f", and that holds {among}",
        (-0.2, -0.3, -0.1): f", but {among} less than half of the gap is left",
        (0.0, -0.1, 0.1): f", but {among} no clear gap is left",
        (-0.3, -0.7, 0.1): f", but {among} it is too uncertain to tell",
        (0.2, 0.1, 0.3): f", but {among} they have more unusual words",
    }
    for bounds, ending in endings.items():
        effects = replace(result.effects, raw=raw, matched=bounds and Effect(*bounds, raw.items, raw.clusters))
        headline = comparisons.comparison_section(replace(result, effects=effects)).headline
        assert headline == f"Songs where year < 1994 have plainer words than the rest ({levels}){ending}."


def test_no_subject_is_named_on_a_few_songs_or_a_tie(generated_db):
    subjects = "['love', 'love', 'war', 'work', 'joy'][1 + song_id % 10]"
    give_tags(generated_db, f"select song_id, [{subjects}][:(song_id % 10 < 5)::int], [0.9] from songs")
    found = section(generated_db, "Subjects")
    assert "are: love (20%). More" in found.finding
    assert found.parts[0].counts.endswith("Without a clear subject: 50%.")
    assert "no census" in found.introduction and "no census" in found.parts[0].definition


def test_the_samples_subjects_are_too_few_for_a_finding(sample_db):
    sample_db.tag_subjects()
    assert section(sample_db, "Subjects").finding == ""


def test_strong_words_are_masked_in_titles_and_top_terms(db):
    titles = ["Bullshit, Dick Tracy", "Scunthorpe"]
    db.load_lyrics(generated_songs()[:2].select(["lyrics"]).append_column("title", [titles]))
    assert set(section(db, "Songs").parts[0].columns[1].cells) == {"B******t, Dick Tracy", "Scunthorpe"}
    terms = [{"subject": "anger", "rank": rank, "term": term} for rank, term in enumerate(["shit", "hate"])]
    assert evaluations._terms(terms, ["anger"]) == {"anger": "s**t, hate"}


def test_subjects_are_counted_and_can_be_the_measure(generated_db, tmp_path):
    tags = "select song_id, ['love', 'war'][:n], [0.9, 0.8][:n] from (select *, 1 + (year < 1990)::int n from songs)"
    give_tags(generated_db, tags)
    [subjects] = [section for section in findings(generated_db) if section.title == "Subjects"]
    assert subjects.finding == (
        "Counting only clear cases, the commonest subjects that a model finds are: love (100%), war (41.7%). "
        "More songs touch on each."
    )
    assert subjects.parts[0].counts == "720 songs without copies, and 2 subjects."
    page = report(generated_db, tmp_path / "war.html", measure="subject:war").page
    assert "The share of songs about war over the years" in prose(page)


def test_no_zero_has_a_sign():
    counts = np.arange(1000.0)
    assert "(r = 0.00)" in scores._link("LNS", counts, (counts - 500) ** 2, "length")
    assert number(-0.0) == "0"


def test_nothing_but_a_page_is_replaced(sample_db, tmp_path):
    before = sample_db.path.read_bytes()
    (link := tmp_path / "link.html").symlink_to(sample_db.path)
    (songs := tmp_path / "songs.csv").write_text("precious")
    for target, message in (
        (sample_db.path, "the database"),
        (link, "the database"),
        (songs, ".html"),
        (tmp_path, "folder"),
    ):
        with pytest.raises(LnsdbError, match=message):
            report(sample_db, target)
    assert (sample_db.path.read_bytes(), songs.read_text()) == (before, "precious")


def test_a_failed_report_leaves_the_old_one(sample_db, tmp_path):
    def interrupt(step, done, total):
        if done == total - 1:
            raise KeyboardInterrupt

    (page := tmp_path / "report.html").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        report(sample_db, page, progress=interrupt)
    assert page.read_text() == "old"
    assert set(tmp_path.iterdir()) == {page, sample_db.path}


def test_figures_of_a_million_lyrics_stay_small():
    rng = np.random.default_rng(0)
    lengths, values = rng.integers(12, 900, 1_000_000), rng.random(1_000_000)
    with styled():
        for figure in (against_count(lengths, values, "x", "y"), both_ecdfs(values, values, "y")):
            assert len(rendered(figure, "svg")) < 200_000


def test_evaluated_subjects_get_a_section(sample_db, tmp_path):
    load_subjects(sample_db, sample_db.sql("select artist, title, genre as subject from song_scores").arrow())
    evaluate_subjects(sample_db, method="paper", classifiers=["naive_bayes"], folds=2, min_songs=2)
    names = figure_names(report(sample_db, tmp_path / "subjects.html").page)
    assert {"paper-accuracy", "paper-confusions-lyrics"} <= set(names)
