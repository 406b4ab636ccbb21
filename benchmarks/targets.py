"""The speed targets. Those on a command that has been timed already use that run."""

from collections.abc import Callable, Iterator
from pathlib import Path
from shutil import copyfile
from statistics import median
from typing import NamedTuple

import baselines
import explorer
import mann_whitney
import measures
from commands import LOAD, SCALING_STEPS
from remix import Inputs
from timing import Run, run, run_lnsdb

import lnsdb

PAPER = 389_029
# None is the real corpus itself.
SONGS = {"one": 1, "hundred": 100, "real": None, "paper": PAPER, "tenfold": 10 * PAPER}
FILES_IN_A_FOLDER = 100_000
DRAWS = 264 * 1_000_000
REPEATS_OF_A_QUICK_RUN = 9
SEARCHES = {
    "meaning": "songs about leaving a small town",
    "name": "beatles yesterday",
    "phrase": '"middle of the night"',
    "name and meaning": "war",
}

# By step, size, and whether it is the Python twin.
Runs = dict[tuple[str, str, bool], Run]


class Target(NamedTuple):
    name: str
    ours: float | None
    baseline: float | None
    result: float
    bound: float | None = None
    at_least: bool = False

    def is_met(self, slack: float = 1) -> bool:
        if self.bound is None:
            return True
        return self.result >= self.bound / slack if self.at_least else self.result <= self.bound * slack


def times_faster(name: str, ours: float, baseline: float, bound: float | None = None) -> Target:
    return Target(f"{name}, times faster", ours, baseline, baseline / ours, bound, at_least=True)


def times_as_long(name: str, ours: float, baseline: float, bound: float | None = None) -> Target:
    return Target(f"{name}, times as long", ours, baseline, ours / baseline, bound)


def peak_memory(name: str, timed: Run, bound: float) -> Target:
    return Target(f"{name}, peak GB", None, None, timed.megabytes / 1000, bound)


def in_turns(ours: Callable[[], float], baseline: Callable[[], float], repeats: int) -> tuple[float, float]:
    """The median time of each, run in turns so that both meet the same machine."""
    pairs = [(ours(), baseline()) for _ in range(repeats)]
    return median(first for first, _ in pairs), median(second for _, second in pairs)


class Targets:
    """`database` must be the one that the scaling steps have left at the size in question."""

    def __init__(self, inputs: Inputs, work: Path, default_install: Path, runs: Runs) -> None:
        self.database = work / "kept.duckdb"
        self._scratch = work / "scratch.duckdb"
        self._inputs = inputs
        self._python = default_install
        self._runs = runs
        self._texts = self._sample(0)

    def at(self, size: str) -> list[Callable[[], Iterator[Target]]]:
        """In groups, of which one can fail alone."""
        return {
            "one": [],
            "hundred": [self.start_up],
            "real": [self.real_load, self.measure, self.calibrate, self.functions],
            "paper": [self.paper_load, self.formats, self.changes, self.questions, self.pages],
            "tenfold": [self.tenfold_memory, self.tenfold_time],
        }[size]

    def write_inputs(self) -> None:
        """Those that the targets at the paper's size need."""
        for songs, ending in (PAPER, ".csv"), (PAPER, ".jsonl"), (FILES_IN_A_FOLDER, ""):
            self._inputs.remixed(songs, ending)
        self._inputs.remixed(FILES_IN_A_FOLDER)

    def start_up(self) -> Iterator[Target]:
        lyric = sorted(self._texts, key=len)[len(self._texts) // 2]
        yield self._against_imports("`--help`", 0.5, "--help")
        yield self._against_imports("`score -`", 3, "score", "-", stdin=lyric)

    def real_load(self) -> Iterator[Target]:
        loading, counting = self._against_counting(self._inputs.corpus_files)
        yield times_faster("`load lyrics`, real corpus, against CountVectorizer", loading, counting, 2)
        tagging = self._seconds("subjects tag", "real")
        yield times_as_long("`subjects tag`, real corpus, against loading it", tagging, loading, 1)

    def measure(self) -> Iterator[Target]:
        found = measures.agreement(lnsdb.connect(self.database))
        if not found.holds:
            raise ValueError(f"LexicalRichness gives other figures: {found.largest_differences}")
        ours, theirs = self._seconds("measure", "real"), found.their_seconds
        yield times_faster("`measure`, real corpus, against LexicalRichness", ours, theirs, 150)

    def calibrate(self) -> Iterator[Target]:
        """Timed afresh, since the first run may have compiled."""
        seconds = in_turns(
            lambda: run_lnsdb("calibrate", "--db", copyfile(self.database, self._scratch)).seconds,
            lambda: DRAWS / baselines.literal_draws_a_second(self._texts),
            3,
        )
        yield times_faster("`calibrate`, real corpus, against the literal loop", *seconds, 3500)

    def functions(self) -> Iterator[Target]:
        yield times_faster(
            "10,000 Mann-Whitney tests against a SciPy loop", *mann_whitney.seconds(), mann_whitney.TARGET
        )
        yield times_as_long("Warm `lnsdb.score` against LexicalRichness", *baselines.one_lyric_warm(self._sample(1)), 1)

    def paper_load(self) -> Iterator[Target]:
        seconds = self._against_counting(self._inputs.files(PAPER))
        yield times_faster("`load lyrics`, paper's size, against CountVectorizer", *seconds, 2.5)
        yield peak_memory("`load lyrics`, paper's size", self._runs[LOAD.name, "paper", False], 2)

    def formats(self) -> Iterator[Target]:
        remixed, parquet = self._inputs.remixed, self._seconds(LOAD.name, "paper")
        for name, ending in ("CSV", ".csv"), ("JSON Lines", ".jsonl"):
            yield times_as_long(f"From {name} against Parquet", self._load(remixed(PAPER, ending)), parquet, 1.5)
        in_files, in_parquet = (self._load(remixed(FILES_IN_A_FOLDER, ending)) for ending in ("", ".parquet"))
        yield times_as_long(f"From {FILES_IN_A_FOLDER:,} files against Parquet", in_files, in_parquet)

    def changes(self) -> Iterator[Target]:
        loading = self._seconds(LOAD.name, "paper")
        for changed, bound in ("nothing", 0.25), ("1%", 0.5):
            syncing = self._seconds(f"sync, {changed} changed", "paper")
            yield times_as_long(f"`sync`, paper's size, {changed} changed, against a new load", syncing, loading, bound)
        more = self._inputs.remixed(100, seed=1)
        adding = in_turns(lambda: self._load(more, onto=self.database), lambda: self._load(more), 3)
        yield times_as_long("Adding 100 songs, paper's size against an empty database", *adding, 2)

    def questions(self) -> Iterator[Target]:
        database = "--db", self.database
        yield self._against_imports("`top artists`, paper's size,", 3, "top", "artists", *database)
        yield self._against_imports("`explain`, paper's size,", 3, "explain", "--song-id", PAPER // 2, *database)
        for way, query in SEARCHES.items():
            yield self._against_imports(f"`search` by {way}, paper's size,", 6, "search", query, *database)

    def pages(self) -> Iterator[Target]:
        line = median(baselines.bare_imports(self._python) for _ in range(REPEATS_OF_A_QUICK_RUN))
        with explorer.serving(self.database) as (host, server):
            for page, urls in explorer.urls_of(self.database, explorer.REQUESTS + 1).items():
                name = f"The explorer's {page} page, paper's size, 95th percentile against bare imports"
                slow = explorer.time_page(host, server, urls).slow
                yield times_as_long(name, slow, line, explorer.TIMES_THE_IMPORT_LINE)

    def tenfold_memory(self) -> Iterator[Target]:
        runs = {name: timed for (name, size, _), timed in self._runs.items() if size == "tenfold"}
        largest = max(runs, key=lambda name: runs[name].megabytes)
        yield peak_memory(f"Tenfold, the largest of {len(runs)} commands ({largest})", runs[largest], 4)

    def tenfold_time(self) -> Iterator[Target]:
        for step in SCALING_STEPS:
            if all((step.name, size, False) in self._runs for size in ("tenfold", "paper")):
                seconds = self._seconds(step.name, "tenfold"), self._seconds(step.name, "paper")
                yield times_as_long(f"Tenfold against the paper's size: {step.name}", *seconds, 11)

    def _seconds(self, step: str, size: str) -> float:
        return self._runs[step, size, False].seconds

    def _sample(self, first: int) -> list[str]:
        lyrics = self._inputs.corpus["lyrics"]
        return lyrics[first :: max(2, len(lyrics) // 3000)].to_pylist()

    def _against_counting(self, files: list[Path]) -> tuple[float, float]:
        return in_turns(lambda: self._load(*files), lambda: baselines.count_vectorizer(files), 3)

    def _load(self, *sources: Path, onto: Path | None = None) -> float:
        """The seconds of `load lyrics` into a new database, or into a copy of `onto`."""
        self._scratch.unlink(missing_ok=True)
        if onto:
            copyfile(onto, self._scratch)
        return run_lnsdb("load", "lyrics", *sources, "--db", self._scratch).seconds

    def _against_imports(self, name: str, bound: float, *arguments: object, stdin: str = "") -> Target:
        def ours() -> float:
            return run([self._python.with_name("lnsdb"), *arguments], stdin=stdin)[0].seconds

        seconds = in_turns(ours, lambda: baselines.bare_imports(self._python), REPEATS_OF_A_QUICK_RUN)
        return times_as_long(f"{name} against bare imports", *seconds, bound)
