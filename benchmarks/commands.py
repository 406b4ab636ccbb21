"""Every command beside its Python twin, in an order in which each finds what it needs."""

import re
import shlex
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from timing import Run, run_lnsdb, run_python

import lnsdb


class Step(NamedTuple):
    """{names} are attributes of a Workspace. A step is left out below `fewest` songs and above `most`."""

    name: str
    command: str
    twin: str
    fewest: int = 1
    most: int = 10**9


def sql_step(name: str, query: str, fewest: int = 1) -> Step:
    return Step(name, f"sql '{query}'", f"db.sql('{query}')", fewest)


def model_steps(method: str) -> list[Step]:
    return [
        Step(
            f"subjects train, {method}",
            f"subjects train --method {method}",
            f"db.train_subjects(method='{method}')",
            100,
        ),
        Step(f"subjects tag, {method}", "subjects tag", "db.tag_subjects()", 100, 200_000),
    ]


AUDIO = "select song_id from song_paths where audio_path is not null"
LOAD = Step("load lyrics", "load lyrics {files} --name songs", "db.load_lyrics({files}, name='songs')")
# These alone run at the tenfold size. They come first, so that they meet the same database at every size.
SCALING_STEPS = [
    LOAD,
    Step("subjects tag", "subjects tag", "db.tag_subjects()"),
    Step("search", "search songs about war", "db.search('songs about war')"),
    Step("measure", "measure", "db.measure()"),
    Step("trend", "trend", "db.trend()", 100),
    Step("words", "words 'lns > 50'", "db.words('lns > 50')", 100),
    Step("report", "report report.html", "db.report('report.html')"),
    Step("export", "export release", "db.export('release')"),
    Step("sync, 1% changed", "sync {changed} --name songs", "db.sync({changed}, name='songs')", 100),
]
OTHER_STEPS = [
    Step("sync, nothing changed", "sync {changed} --name songs", "db.sync({changed}, name='songs')", 100),
    Step("score", "score {files} --format csv", "lnsdb.score_songs({files})"),
    Step("clean", "clean {files}", "sum(map(len, lnsdb.clean_songs({files})))"),
    Step("info", "info", "db.info()"),
    Step("check", "check", "db.check()"),
    Step("top artists", "top artists", "db.top('artists')"),
    Step("top songs", "top songs", "db.top('songs')"),
    Step("top songs, by coverage", "top songs --commonest 2000", "db.top('songs', commonest=2000)"),
    Step("explain", "explain --song-id {song}", "db.explain(song_id={song})"),
    Step("explain an artist", "explain --artist {artist}", "db.explain(artist={artist})", 1000),
    Step("similar", "similar {artist}", "db.similar({artist})", 1000),
    Step("similar, by meaning", "similar --song-id {song} --by meaning", "db.similar(song_id={song}, by='meaning')"),
    Step("search, by level", "search songs about war --level B1", "db.search('songs about war', level='B1')"),
    Step("worksheet", "worksheet --query love --level B2", "db.worksheet('sheets', query='love', level='B2')", 100),
    sql_step("sql", "select year, avg(lns) from song_scores group by year"),
    sql_step(
        "sql, with mann_whitney",
        "select mann_whitney(list(lns) filter (song_id % 2 = 0), list(lns) filter (song_id % 2 = 1)) from scored_songs",
        100,
    ),
    Step("load chart", "load chart hits {chart}", "db.load_chart('hits', {chart})", 100),
    Step("chart", "chart hits", "db.chart('hits')", 100),
    Step("compare", "compare hits", "db.compare('hits')", 100),
    Step("trend, by genre", "trend --by genre", "db.trend(by='genre')", 1000),
    Step("trend, with a figure", "trend --figure trend.png", "db.trend(figure='trend.png')", 100),
    Step("correlate", "correlate unique_words", "db.correlate('unique_words')", 100),
    Step("load lyrics, 20 more", "load lyrics {library}", "db.load_lyrics({library})", 100),
    Step("sql, with a playlist", f"sql '{AUDIO}' --playlist a.m3u", f"db.playlist(db.sql('{AUDIO}'), 'a.m3u')", 100),
    Step("load corrections", "load corrections {rulings}", "db.load_corrections({rulings})", 100),
    Step(
        "load release", "load release release --db copy.duckdb", "lnsdb.connect('copy.duckdb').load_release('release')"
    ),
    Step("calibrate", "calibrate", "db.calibrate()", 50_000),
    Step("load subjects", "load subjects {labels}", "db.load_subjects({labels})", 100),
    Step("load interpretations", "load interpretations {labels}", "db.load_interpretations({labels})", 100),
    Step("subjects evaluate", "subjects evaluate --method paper", "db.evaluate_subjects(method='paper')", 100),
    *model_steps("fast"),
    *model_steps("paper"),
    Step("load frequencies", "load frequencies --reference", "db.load_frequencies(None)"),
    Step("reclean", "reclean", "db.reclean()"),
    Step("remove", "remove 1 --db copy.duckdb", "lnsdb.connect('copy.duckdb').remove(1)"),
]
STEPS = SCALING_STEPS + OTHER_STEPS


class Workspace:
    """An emptied folder in which to run the steps. `changed` is `files` with a hundredth of the songs changed."""

    def __init__(self, folder: Path, files: Sequence[Path], changed: Path, songs: int) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        self.folder = folder
        self.database = lnsdb.connect(folder / "lyrics.duckdb")
        self.files = list(map(str, files))
        self.changed = str(changed)
        self.songs = songs

    def time(self, step: Step, *, python: bool) -> Run:
        values = {name: getattr(self, name) for name in re.findall(r"{(\w+)}", step.command)}
        if python:
            twin = step.twin.format(**{name: repr(value) for name, value in values.items()})
            return run_python("import lnsdb; db = lnsdb.connect('lyrics.duckdb')", twin, self.folder)
        words = {name: value if isinstance(value, list) else [str(value)] for name, value in values.items()}
        command = step.command.format(**{name: shlex.join(value) for name, value in words.items()})
        return run_lnsdb(*shlex.split(command), cwd=self.folder)

    @cached_property
    def song(self) -> int:
        [(song_id,)] = self.database.sql("select quantile_disc(song_id, 0.5) from song_scores where lns is not null")
        return song_id

    @cached_property
    def artist(self) -> str:
        [(artist,)] = self.database.sql("select arg_max(artist, lyrics) from artist_scores")
        return artist

    @cached_property
    def chart(self) -> str:
        return self._drawn("chart.csv", "artist, title", min(100, self.songs // 4))

    @cached_property
    def labels(self) -> str:
        labels = "'subject ' || (lns // 50)::int as subject, 'a song about ' || title as interpretation"
        return self._drawn("labels.csv", f"artist, title, {labels}", 800)

    @cached_property
    def rulings(self) -> str:
        return self._drawn("rulings.csv", "'exclude' as action, 'song' as kind, song_id", 5)

    @cached_property
    def library(self) -> str:
        """Songs that name an audio file, as a playlist needs."""
        return self._drawn("library.parquet", "title, song_id || '.mp3' as path, lyrics", 20)

    def _drawn(self, file: str, columns: str, songs: int) -> str:
        named = "song_scores join song_texts using (song_id) where lns is not null and (artist || title) is not null"
        query = f"select {columns} from {named} order by hash(song_id) limit {songs}"
        self.database.sql_to_file(query, self.folder / file)
        return file
