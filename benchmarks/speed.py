"""Time every command and its Python twin, the text functions and the explorer, and hold them to the speed targets.

    python benchmarks/speed.py CORPUS.parquet... [--sizes one hundred real paper tenfold] [--only STEP...]

Progress goes to standard error, and Markdown tables to standard output. Each target is a ratio to a baseline that is
timed in the same run. Exits with 1 if a step fails, or a target is missed by more than the factor --slack.
The tenfold size needs 20 GB of disk. Nothing else should be running.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfile

import texts
from commands import LOAD, OTHER_STEPS, SCALING_STEPS, STEPS, Step, Workspace
from remix import Inputs
from targets import SONGS, Runs, Target, Targets
from timing import run_lnsdb

# A twin runs its command's code, so at larger sizes it would only say the same again.
SIZES_WITH_TWINS = ("one", "hundred", "real")
# Enough for the loops that small inputs run uncompiled.
SONGS_TO_WARM_UP = 8000


class Benchmark:
    """What has been timed so far. A step that fails is listed in `failures`, and the rest go on."""

    def __init__(self, inputs: Inputs, work: Path, default_install: Path) -> None:
        self.inputs = inputs
        self.work = work
        self.runs: Runs = {}
        self.targets: list[Target] = []
        self.text_rows: list[str] = []
        self.failures: list[str] = []
        self._targets = Targets(inputs, work, default_install, self.runs)

    def write_inputs(self, size: str) -> None:
        self.inputs.changed(SONGS[size])
        if size == "paper":
            self._targets.write_inputs()

    def warm_up(self) -> None:
        """Compile the kernels, which happens once after installing."""
        songs = self.inputs.remixed(SONGS_TO_WARM_UP)
        for command in ("load", "lyrics", songs), ("subjects", "tag"), ("measure",):
            run_lnsdb(*command, "--db", self.work / "warm.duckdb")

    def time_commands(self, size: str, only: Collection[str], *, python: bool) -> None:
        files, changed = self.inputs.files(SONGS[size]), self.inputs.changed(SONGS[size])
        workspace = Workspace(self.work / "commands", files, changed, self.songs(size))

        def time(steps: list[Step]) -> None:
            for step in steps:
                if (not only or step.name in only or step is LOAD) and step.fewest <= workspace.songs <= step.most:
                    with self._attempt(name := f"{size}: {step.name}{' in Python' if python else ''}"):
                        run = self.runs[step.name, size, python] = workspace.time(step, python=python)
                        say(f"{name}: {run.seconds:.2f} s, {run.megabytes / 1000:.2f} GB")

        time(SCALING_STEPS)
        if size == "tenfold":
            return
        if not python:
            with self._attempt(f"{size}: keeping the database"):
                copyfile(workspace.database.path, self._targets.database)
        time(OTHER_STEPS)

    def time_targets(self, size: str) -> None:
        for group in self._targets.at(size):
            with self._attempt(f"{size}: the targets on {group.__name__}"):
                for target in group():
                    self.targets.append(target)
                    say(target_row(target))

    def time_texts(self) -> None:
        with self._attempt("the text functions"):
            for row in texts.table(self.inputs.corpus_files):
                self.text_rows.append(row)
                say(row)

    def songs(self, size: str) -> int:
        return SONGS[size] or len(self.inputs.corpus)

    @contextmanager
    def _attempt(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failures.append(name)
            say(f"{name} FAILED: {error!r}")


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def shown(number: float | None) -> str:
    return "" if number is None else f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def target_row(target: Target) -> str:
    verdict = ""
    if target.bound is not None:
        verdict = f"{'≥' if target.at_least else '≤'} {target.bound:,g}{'' if target.is_met() else ': **missed**'}"
    return f"| {target.name} | {shown(target.ours)} | {shown(target.baseline)} | {shown(target.result)} | {verdict} |"


def command_rows(runs: Runs, songs: dict[str, int]) -> Iterator[str]:
    yield f"| Command line / Python, seconds (peak GB) | {' | '.join(f'{count:,}' for count in songs.values())} |"
    yield "|---" * (len(songs) + 1) + "|"
    for step in STEPS:
        cells = []
        for size in songs:
            found = [runs[key] for python in (False, True) if (key := (step.name, size, python)) in runs]
            peak = f" ({max(run.megabytes for run in found) / 1000:.1f})" if found else ""
            cells.append(" / ".join(shown(round(run.seconds, 2)) for run in found) + peak)
        if any(cells):
            yield f"| {step.name} | {' | '.join(cells)} |"


def print_tables(benchmark: Benchmark, sizes: list[str], origin: str) -> None:
    print(f"From one run of {origin}.\n")
    print("| Work | lnsdb, s | Baseline, s | Result | Target |\n|---|---|---|---|---|")
    print(*map(target_row, benchmark.targets), "", sep="\n")
    print(*command_rows(benchmark.runs, {size: benchmark.songs(size) for size in sizes}), "", sep="\n")
    print(*benchmark.text_rows, sep="\n")


def parsed_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+", type=Path)
    parser.add_argument("--sizes", nargs="+", choices=SONGS, default=list(SONGS))
    names = [step.name for step in STEPS]
    parser.add_argument("--only", nargs="+", choices=names, default=(), metavar="STEP", help="and the load; no targets")
    parser.add_argument("--no-python", action="store_true", help="leave out the Python twins")
    parser.add_argument("--seed", type=int, default=0, help="of the remixed inputs")
    parser.add_argument("--folder", type=Path, help="where to keep the inputs, to use them again")
    parser.add_argument("--inputs-only", action="store_true", help="write the inputs to --folder, and time nothing")
    parser.add_argument("--slack", type=float, default=1, help="the factor by which a target may be missed")
    parser.add_argument(
        "--default-install",
        type=Path,
        default=Path(sys.executable),
        metavar="PYTHON",
        help="of an environment with no extras, in which to time start-up. Arrow imports pandas wherever it finds it",
    )
    return parser.parse_args()


def main() -> None:
    arguments = parsed_arguments()
    sizes = [size for size in SONGS if size in arguments.sizes]
    describe = ["git", "describe", "--always", "--dirty"]
    commit = subprocess.run(describe, cwd=Path(__file__).parent, capture_output=True, text=True).stdout.strip()
    with tempfile.TemporaryDirectory() as work:
        inputs = Inputs(arguments.corpus, arguments.folder or Path(work), arguments.seed)
        benchmark = Benchmark(inputs, Path(work), arguments.default_install)
        for size in sizes:
            say(f"{size}: inputs")
            benchmark.write_inputs(size)
        if arguments.inputs_only:
            return
        try:
            benchmark.warm_up()
            for size in sizes:
                benchmark.time_commands(size, arguments.only, python=False)
                if size in SIZES_WITH_TWINS and not arguments.no_python:
                    benchmark.time_commands(size, arguments.only, python=True)
                if not arguments.only:
                    benchmark.time_targets(size)
                    if size == "real":
                        benchmark.time_texts()
        finally:
            print_tables(benchmark, sizes, f"commit {commit or 'unknown'}, with seed {arguments.seed}")
    missed = [target.name for target in benchmark.targets if not target.is_met(arguments.slack)]
    if benchmark.failures or missed:
        sys.exit(f"Failed: {benchmark.failures}\nMissed, with a slack of {arguments.slack:g}: {missed}")


if __name__ == "__main__":
    main()
