"""Time every command and its Python twin, and hold them to the speed targets.

    python benchmarks/speed.py CORPUS.parquet... [--sizes one hundred real paper tenfold] [--only STEP...]

Each target is a ratio to a baseline that is timed in the same run. Exits with 1 if one is missed by more
than the factor --slack. The tenfold size needs 20 GB of disk. Nothing else should be running.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import baselines
import mann_whitney
import measures
from commands import STEPS, time_commands
from remix import read_corpus, remix, with_ids, write
from timing import Run, run, run_lnsdb

import lnsdb

SONGS = {"one": 1, "hundred": 100, "real": None, "paper": 389_029, "tenfold": 3_890_290}
FILES_IN_A_FOLDER = 100_000
DRAWS = 264 * 1_000_000
REPEATS_OF_A_QUICK_RUN = 15
SEARCHES = {
    "meaning": "songs about leaving a small town",
    "name": "beatles yesterday",
    "phrase": '"middle of the night"',
    "name and meaning": "war",
}


class Target(NamedTuple):
    name: str
    ours: float
    baseline: float
    ratio: float
    bound: float | None = None
    at_least: bool = False

    def is_met(self, slack: float = 1) -> bool:
        if self.bound is None:
            return True
        return self.ratio >= self.bound / slack if self.at_least else self.ratio <= self.bound * slack


def times_faster(name: str, ours: float, baseline: float, bound: float | None = None) -> Target:
    return Target(f"{name}, times faster", ours, baseline, baseline / ours, bound, at_least=True)


def times_as_long(name: str, ours: float, baseline: float, bound: float | None = None) -> Target:
    return Target(f"{name}, times as long", ours, baseline, ours / baseline, bound)


def in_turns(ours: Callable[[], float], baseline: Callable[[], float], repeats: int) -> tuple[float, float]:
    """The median time of each, run in turns so that both meet the same machine."""
    pairs = [(ours(), baseline()) for _ in range(repeats)]
    return median(first for first, _ in pairs), median(second for _, second in pairs)


class Benchmark:
    def __init__(self, corpus_files: list[Path], folder: Path, seed: int, python: Path) -> None:
        self.corpus_files = [file.absolute() for file in corpus_files]
        self.folder = folder
        self.seed = seed
        self.python = python
        self.corpus = read_corpus(corpus_files)
        self.texts = self.corpus["lyrics"][:: max(1, len(self.corpus) // 3000)].to_pylist()
        self.runs: dict[tuple[str, str, bool], Run] = {}

    def input(self, songs: int, ending: str = ".parquet", seed: int = 0) -> Path:
        path = self.folder / f"{songs}-{self.seed + seed}{ending}"
        return path if path.exists() else write(remix(self.corpus, songs, self.seed + seed), path)

    def files(self, size: str) -> list[Path]:
        return self.corpus_files if (songs := SONGS[size]) is None else [self.input(songs)]

    def load(self, *files: Path, onto: Path | None = None) -> float:
        """The seconds of `load lyrics` into scratch.duckdb: a new database, or a copy of `onto`."""
        scratch = self.folder / "scratch.duckdb"
        scratch.unlink(missing_ok=True)
        if onto:
            shutil.copy(onto, scratch)
        return run_lnsdb("load", "lyrics", *files, "--db", scratch).seconds

    def against_imports(self, name: str, bound: float, *arguments: object, stdin: str = "") -> Target:
        def ours() -> float:
            return run([self.python.with_name("lnsdb"), *arguments], stdin=stdin)[0].seconds

        seconds = in_turns(ours, lambda: baselines.bare_imports(self.python), REPEATS_OF_A_QUICK_RUN)
        return times_as_long(f"{name} against bare imports", *seconds, bound)

    def start_up_targets(self) -> Iterator[Target]:
        lyric = sorted(self.texts, key=len)[len(self.texts) // 2]
        yield self.against_imports("`--help`", 0.5, "--help")
        yield self.against_imports("`score -`", 3, "score", "-", stdin=lyric)

    def real_targets(self) -> Iterator[Target]:
        files, scratch = self.corpus_files, self.folder / "scratch.duckdb"
        loading = in_turns(lambda: self.load(*files), lambda: baselines.count_vectorizer(files), 3)
        yield times_faster("`load lyrics`, real corpus, against CountVectorizer", *loading, 2)
        database = lnsdb.connect(scratch)
        ours = len(self.corpus) / measures.songs_a_second(database)
        theirs = len(self.corpus) / measures.agreement(database).their_songs_a_second
        yield times_faster("`measure`, real corpus, against LexicalRichness", ours, theirs, 100)
        calibrating = in_turns(
            lambda: run_lnsdb("calibrate", "--db", scratch).seconds,
            lambda: DRAWS / baselines.literal_draws_a_second(self.texts),
            3,
        )
        yield times_faster("`calibrate`, real corpus, against the literal loop", *calibrating, 3000)
        yield times_faster("10,000 Mann-Whitney tests against a SciPy loop", *mann_whitney.seconds(), 15)
        yield times_as_long("Warm `lnsdb.score` against LexicalRichness", *baselines.one_lyric_warm(self.texts), 1)

    def paper_targets(self) -> Iterator[Target]:
        songs, [file] = SONGS["paper"] or 0, self.files("paper")
        parquet, counting = in_turns(lambda: self.load(file), lambda: baselines.count_vectorizer([file]), 1)
        yield times_faster("`load lyrics`, paper's size, against CountVectorizer", parquet, counting, 3)
        full = shutil.move(self.folder / "scratch.duckdb", self.folder / "paper.duckdb")
        for name, ending in (("CSV", ".csv"), ("JSON Lines", ".jsonl")):
            yield times_as_long(f"From {name} against Parquet", self.load(self.input(songs, ending)), parquet, 1.5)
        in_files = self.load(self.input(FILES_IN_A_FOLDER, ""))
        yield times_as_long("From 100,000 files against Parquet", in_files, self.load(self.input(FILES_IN_A_FOLDER)))
        yield self.against_imports("`top artists`, paper's size,", 3, "top", "artists", "--db", full)
        yield self.against_imports("`explain`, paper's size,", 3, "explain", "--song-id", songs // 2, "--db", full)
        for way, query in SEARCHES.items():
            yield self.against_imports(f"`search` by {way}, paper's size,", 6, "search", query, "--db", full)
        more = self.input(100, seed=1)
        adding = in_turns(lambda: self.load(more, onto=Path(full)), lambda: self.load(more), 5)
        yield times_as_long("Adding 100 songs, paper's size against an empty database", *adding, 2)
        yield from self.sync_targets(file)

    def sync_targets(self, file: Path) -> Iterator[Target]:
        tracks, scratch = self.folder / "tracks.parquet", self.folder / "scratch.duckdb"
        loading = self.load(write(with_ids(file), tracks))
        for name, changed, bound in (("nothing", 0, 0.25), ("1%", 0.01, 0.5)):
            syncing = run_lnsdb("sync", write(with_ids(file, changed=changed), tracks), "--db", scratch).seconds
            yield times_as_long(f"`sync`, paper's size, {name} changed, against a new load", syncing, loading, bound)

    def tenfold_targets(self) -> Iterator[Target]:
        tenfold = self.runs["load lyrics", "tenfold", False].seconds
        yield times_as_long("`load lyrics`, tenfold against paper's size", tenfold, self.load(*self.files("paper")), 11)

    def targets(self, size: str) -> Iterator[Target]:
        by_size = {
            "hundred": self.start_up_targets,
            "real": self.real_targets,
            "paper": self.paper_targets,
            "tenfold": self.tenfold_targets,
        }
        return by_size[size]() if size in by_size else iter(())


def shown(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def target_row(target: Target) -> str:
    verdict = ""
    if target.bound is not None:
        verdict = f"{'≥' if target.at_least else '≤'} {target.bound:,g}: {'met' if target.is_met() else '**missed**'}"
    return f"| {target.name} | {shown(target.ours)} | {shown(target.baseline)} | {shown(target.ratio)} | {verdict} |"


def command_rows(runs: dict[tuple[str, str, bool], Run], sizes: list[str]) -> Iterator[str]:
    yield f"| Command line / Python, seconds (peak GB) | {' | '.join(sizes)} |"
    yield "|---" * (len(sizes) + 1) + "|"
    for step in STEPS:
        cells = []
        for size in sizes:
            found = [runs[key] for python in (False, True) if (key := (step.name, size, python)) in runs]
            peak = f" ({max(run.megabytes for run in found) / 1000:.1f})" if found else ""
            cells.append(" / ".join(shown(round(run.seconds, 2)) for run in found) + peak)
        if any(cells):
            yield f"| {step.name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--sizes", nargs="+", choices=SONGS, default=list(SONGS))
    parser.add_argument("--only", nargs="+", choices=[step.name for step in STEPS], default=(), metavar="STEP")
    parser.add_argument("--no-python", action="store_true", help="leave out the Python twins")
    parser.add_argument("--seed", type=int, default=0, help="of the remixed inputs")
    parser.add_argument("--folder", type=Path, help="where to keep the inputs, to use them again")
    parser.add_argument("--slack", type=float, default=1, help="the factor by which a target may be missed")
    parser.add_argument(
        "--default-install",
        type=Path,
        default=Path(sys.executable),
        metavar="PYTHON",
        help="of an environment with no extras, in which to time start-up. Arrow imports pandas wherever it finds it",
    )
    arguments = parser.parse_args()

    missed = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = (arguments.folder or Path(temporary)).absolute()
        folder.mkdir(exist_ok=True)
        benchmark = Benchmark(arguments.corpus, folder, arguments.seed, arguments.default_install)
        print("| Work | lnsdb, s | Baseline, s | Ratio | Target |\n|---|---|---|---|---|")
        try:
            for size in arguments.sizes:
                for python in (False,) if arguments.no_python else (False, True):
                    for step, timed in time_commands(
                        benchmark.files(size), folder / "work", python=python, only=arguments.only
                    ):
                        benchmark.runs[step, size, python] = timed
                for target in benchmark.targets(size):
                    print(target_row(target), flush=True)
                    if not target.is_met(arguments.slack):
                        missed.append(target.name)
        finally:
            print("", *command_rows(benchmark.runs, arguments.sizes), sep="\n")
    if missed:
        sys.exit(f"Missed, with a slack of {arguments.slack:g}: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
