"""The explorer's pages one at a time, and then under many clients with a sync in the middle.

python benchmarks/explorer.py DATABASE [--requests 60] [--clients 20] [--seconds 60]

It works on a copy. It exits with 1 if a page misses its target, or a request fails with anything but the busy page.
"""

import argparse
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import numpy as np
import psutil
from baselines import bare_imports
from timing import run

import lnsdb
from lnsdb.resources import DATA

LNSDB = [sys.executable, "-m", "lnsdb"]
TIMES_THE_IMPORT_LINE = 3
REQUESTS = 60
MEANINGS = ("leaving home", "rain at night", "songs about war", "summer by the sea", "missing my mother", "money")


class PageSeconds(NamedTuple):
    """`slow` is the 95th percentile, and `processor` the server's time for a request."""

    first: float
    median: float
    slow: float
    processor: float


def urls_of(database: Path, count: int) -> dict[str, list[str]]:
    """No two are alike, so that nothing is answered from memory."""
    query = "select song_id, artist, title from song_scores where lns is not null and (artist || title) is not null"
    songs = lnsdb.connect(database).sql(f"{query} order by md5(song_id::varchar) limit ?", [20 * count]).fetchall()
    searches = []
    for at, (_, artist, title) in enumerate(songs[:count]):
        meaning = f"{MEANINGS[at // 4 % len(MEANINGS)]} {title.split()[-1]}"
        searches.append([{"q": title}, {"q": artist}, {"q": meaning}, {"q": meaning, "level": "B1"}][at % 4])
    artists = list(dict.fromkeys(artist for _, artist, _ in songs))[:count]
    return {
        "search": [f"/search?{urlencode(each)}" for each in searches],
        "song": [f"/song/{song_id}" for song_id, _, _ in songs[:count]],
        "artist": [f"/artist?{urlencode({'name': name})}" for name in artists],
    }


def visit(host: str, url: str) -> tuple[str, float]:
    """The status, or "busy", and the seconds taken."""
    started, connection = time.perf_counter(), HTTPConnection(host, timeout=300)
    try:
        connection.request("GET", url)
        response = connection.getresponse()
        outcome = "busy" if b"The database is busy" in response.read() else str(response.status)
    except OSError as error:
        outcome = type(error).__name__
    finally:
        connection.close()
    return outcome, time.perf_counter() - started


@contextmanager
def serving(database: Path) -> Iterator[tuple[str, psutil.Process]]:
    """The explorer's host and its process."""
    with psutil.Popen([*LNSDB, "serve", "--db", database, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for line in server.stderr for word in line.split() if word.startswith("http://"))
            yield urlsplit(address).netloc, server
        finally:
            server.terminate()
            print(server.stderr.read(), end="", file=sys.stderr)


def time_page(host: str, server: psutil.Process, urls: list[str]) -> PageSeconds:
    _, first = visit(host, urls[0])
    before = sum(server.cpu_times()[:2])
    outcomes, seconds = zip(*(visit(host, url) for url in urls[1:]), strict=True)
    if failures := set(outcomes) - {"200"}:
        raise RuntimeError(f"Pages such as {urls[0]} gave {failures}")
    return PageSeconds(first, *np.percentile(seconds, [50, 95]), (sum(server.cpu_times()[:2]) - before) / len(seconds))


def one_at_a_time(host: str, server: psutil.Process, urls: dict[str, list[str]]) -> bool:
    line = statistics.median(bare_imports(Path(sys.executable)) for _ in range(5))
    print(f"The import line takes {line:.3f} s, so the target is {TIMES_THE_IMPORT_LINE * line:.3f} s.")
    print("| Page | First, s | Median, s | 95th percentile, s | Times the import line | Processor, s |\n" + "|---" * 6)
    is_met = True
    for page, of_page in urls.items():
        first, median, slow, processor = time_page(host, server, of_page)
        print(f"| {page} | {first:.2f} | {median:.2f} | {slow:.2f} | {slow / line:.1f} | {processor:.2f} |", flush=True)
        is_met &= slow <= TIMES_THE_IMPORT_LINE * line
    return is_met


def under_load(host: str, database: Path, urls: list[str], clients: int, seconds: float) -> bool:
    end = time.monotonic() + seconds

    def client(seed: int) -> list[tuple[str, float]]:
        choose, visits = random.Random(seed).choice, []
        while time.monotonic() < end:
            visits.append(visit(host, choose(urls)))
        return visits

    with ThreadPoolExecutor(clients) as pool:
        running = pool.map(client, range(clients))
        time.sleep(seconds / 2)
        synced, _ = run([*LNSDB, "sync", DATA / "sample" / "songs.csv", "--db", database])
        visits = [each for visits in running for each in visits]
    outcomes = Counter(outcome for outcome, _ in visits)
    print(f"{clients} clients for {seconds:g} s, with a sync that took {synced.seconds:.1f} s:")
    for outcome, count in outcomes.most_common():
        taken = [took for each, took in visits if each == outcome]
        print(f"  {outcome}: {count} requests, median {statistics.median(taken):.1f} s, slowest {max(taken):.1f} s")
    shows = visit(host, f"/artist?{urlencode({'name': 'The Porch Lights'})}")[0] == "200"
    print(f"  The synced songs {'show' if shows else 'do not show'}.")
    return shows and outcomes.keys() <= {"200", "busy"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("database", type=Path)
    parser.add_argument("--requests", type=int, default=REQUESTS, help="for each page")
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60, help="0 leaves out the load")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = Path(shutil.copyfile(options.database, Path(folder, "copy.duckdb")))
        with serving(database) as (host, server):
            urls = urls_of(database, options.requests + 1)
            is_met = one_at_a_time(host, server, urls)
            if options.seconds:
                mixed = ["/", "/rankings", "/subjects", *(url for each in urls.values() for url in each)]
                is_met &= under_load(host, database, mixed, options.clients, options.seconds)
            print(f"The explorer holds {server.memory_info().rss / 1e9:.1f} GB.")
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
