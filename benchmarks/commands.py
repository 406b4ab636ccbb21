"""Every command beside its Python twin, in an order in which each finds what it needs."""

import shlex
import shutil
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq
from timing import Run, run_lnsdb, run_python

import lnsdb


class Step(NamedTuple):
    """{names} are filled in from the database. A step is left out below `fewest` songs and above `most`."""

    name: str
    command: str
    twin: str
    fewest: int = 1
    most: int = 10**9


SQL = "select year, avg(lns) from song_scores group by year"
STEPS = [
    Step("load lyrics", "load lyrics {files}", "db.load_lyrics({files})"),
    Step("score", "score {files} --format csv", "lnsdb.score_songs({files})"),
    Step("clean", "clean {files}", "sum(map(len, lnsdb.clean_songs({files})))"),
    Step("info", "info", "db.info()"),
    Step("top artists", "top artists", "db.top('artists')"),
    Step("top songs", "top songs", "db.top('songs')"),
    Step("top songs, by coverage", "top songs --commonest 2000", "db.top('songs', commonest=2000)"),
    Step("explain", "explain --song-id {song}", "db.explain(song_id={song})"),
    Step("explain an artist", "explain --artist {artist}", "db.explain(artist={artist})", 1000),
    Step("similar", "similar {artist}", "db.similar({artist})", 1000),
    Step("similar, by meaning", "similar --song-id {song} --by meaning", "db.similar(song_id={song}, by='meaning')"),
    Step("search", "search songs about war", "db.search('songs about war')"),
    Step("sql", f"sql '{SQL}'", f"db.sql('{SQL}')"),
    Step("load chart", "load chart hits {chart}", "db.load_chart('hits', {chart})", 100),
    Step("chart", "chart hits", "db.chart('hits')", 100),
    Step("words", "words hits", "db.words('hits')", 100),
    Step("compare", "compare hits", "db.compare('hits')", 100),
    Step("trend", "trend", "db.trend()", 100),
    Step("correlate", "correlate unique_words", "db.correlate('unique_words')", 100),
    Step("measure", "measure", "db.measure()"),
    Step("report", "report report.html", "db.report('report.html')"),
    Step("export", "export release", "db.export('release')"),
    Step(
        "load release", "load release release --db copy.duckdb", "lnsdb.connect('copy.duckdb').load_release('release')"
    ),
    Step("calibrate", "calibrate", "db.calibrate()", 50_000),
    Step("load subjects", "load subjects {labels}", "db.load_subjects({labels})", 100),
    Step("load interpretations", "load interpretations {labels}", "db.load_interpretations({labels})", 100),
    Step("subjects evaluate", "subjects evaluate --method paper", "db.evaluate_subjects(method='paper')", 100),
    Step("subjects train", "subjects train --method paper", "db.train_subjects(method='paper')", 100),
    Step("subjects tag", "subjects tag", "db.tag_subjects()", 100, 200_000),
    Step("load frequencies", "load frequencies --reference", "db.load_frequencies(None)"),
    Step("reclean", "reclean", "db.reclean()"),
    Step("remove", "remove 1 --db copy.duckdb", "lnsdb.connect('copy.duckdb').remove(1)"),
]


def time_commands(
    files: Sequence[Path], folder: Path, *, python: bool, only: Collection[str] = ()
) -> Iterator[tuple[str, Run]]:
    """Run the steps in a new folder, through the command line or through Python."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    songs = sum(pq.read_metadata(file).num_rows for file in files)
    names: dict[str, object] = {"files": list(map(str, files))}
    for step in STEPS:
        is_wanted = not only or step.name in only or step is STEPS[0]
        if not is_wanted or not step.fewest <= songs <= step.most:
            continue
        if python:
            twin = step.twin.format(**{name: repr(value) for name, value in names.items()})
            yield step.name, run_python("import lnsdb; db = lnsdb.connect('lyrics.duckdb')", twin, folder)
        else:
            words = {name: value if isinstance(value, list) else [str(value)] for name, value in names.items()}
            command = step.command.format(**{name: shlex.join(value) for name, value in words.items()})
            yield step.name, run_lnsdb(*shlex.split(command), cwd=folder)
        if step is STEPS[0]:
            names |= _choose_names(folder, listed=min(100, songs // 4), labelled=min(800, songs))


def _choose_names(folder: Path, listed: int, labelled: int) -> dict[str, object]:
    """A song and an artist of the database, and files of a chart and of labels drawn from it."""
    database = lnsdb.connect(folder / "lyrics.duckdb")
    named = "from song_scores where lns is not null and artist is not null and title is not null order by hash(song_id)"
    database.sql_to_file(f"select artist, title {named} limit {listed}", folder / "chart.csv")
    labels = "'subject ' || (lns // 50)::int as subject, 'a song about ' || title as interpretation"
    database.sql_to_file(f"select artist, title, {labels} {named} limit {labelled}", folder / "labels.csv")
    [(song, artist)] = database.sql(
        "select (select quantile_disc(song_id, 0.5) from song_scores where lns is not null),"
        " (select arg_max(artist, lyrics) from artist_scores)"
    )
    return {"song": song, "artist": artist, "chart": "chart.csv", "labels": "labels.csv"}
