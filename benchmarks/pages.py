"""What the page classifier sets aside of texts that it was not fitted on: python benchmarks/pages.py DATA_FOLDER

The prose is cross-validated by data/pages/fit.py. With --top, this prints the three highest scores of each catalogue
in data/pages/held_out.txt, to be read.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import lnsdb

PAGES = Path(__file__).parents[1] / "data" / "pages"
CORPORA = ("catalogues", "hits_and_rap")
MOST_SONGS_LOST = 0.002

TOP_THREE = """
with acts as (select artist from song_scores where artist in (from held_out) or artist_credit in (from held_out))
select artist, title, round(lns, 2) as lns, song_id, left(regexp_replace(lyrics, '\\s+', ' ', 'g'), 150) as opening
from (select distinct on (artist, lyric_id) * from song_scores semi join acts using (artist) order by song_id)
join song_texts using (song_id)
where lns is not null
qualify row_number() over (partition by artist order by lns desc, song_id) <= 3
order by artist, lns desc
"""


def keeps_songs(folder: Path) -> bool:
    songs = pq.read_table(folder / "subjects" / "songfacts" / "songs.parquet", columns=["title", "lyrics"])
    flattened = [" ".join((text or "").lower().split()) for text in songs["lyrics"].to_pylist()]
    shares = []
    for form, table in {"as found": songs, "on one line": songs.set_column(1, "lyrics", [flattened])}.items():
        lost = lnsdb.score_songs(table).table["status"].to_pylist().count("not_a_lyric")
        print(f"Songfacts songs {form}: {lost} of {len(songs):,} set aside")
        shares.append(lost / len(songs))
    return max(shares) < MOST_SONGS_LOST


def print_top_three(folder: Path) -> None:
    held_out = pa.table({"artist": (PAGES / "held_out.txt").read_text("utf-8").splitlines()})
    with tempfile.TemporaryDirectory() as scratch:
        db = lnsdb.connect(Path(scratch) / "corpus.duckdb")
        db.load_lyrics([folder / "lyrics" / f"{name}.parquet" for name in CORPORA])
        csv.writer(sys.stdout).writerows(db.sql(TOP_THREE, frames={"held_out": held_out}))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--top", action="store_true")
    arguments = parser.parse_args()
    finds_prose = subprocess.run([sys.executable, PAGES / "fit.py", arguments.folder, "--check"]).returncode == 0
    if arguments.top:
        print_top_three(arguments.folder)
    return keeps_songs(arguments.folder) and finds_prose


if __name__ == "__main__":
    sys.exit(not main())
