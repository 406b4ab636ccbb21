"""Compare settings of the word vectors on subjects and songs that no reported figure uses.

Usage: python data/vectors/choose_settings.py DATABASE SONGFACTS_FOLDER CACHE [NAME=VALUE]...

It builds the vectors as rebuild.py does, then again with each named setting changed, and prints the mean average
precision of a search for each small Songfacts subject among the songs that have no large one. Differences under
about half a point are noise.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
from rebuild import Settings, build, read_corpus
from sklearn.metrics import average_precision_score

import lnsdb
from lnsdb.meaning import WordVectors
from lnsdb.text import ENGLISH, Bags, Sifter

UNREPORTED = """
with labels as (
    select id, subject[13:] as subject, count(*) over (partition by subject) >= 20 as is_reported
    from read_csv($labels)
    where subject like 'Songs about %'
)
select title, lyrics, coalesce(list(subject) filter (subject is not null), []) as subjects
from read_parquet($songs)
left join labels using (id)
group by id, title, lyrics
having not coalesce(bool_or(is_reported), false)
order by id
"""


def main(database: str, songfacts: str, cache: str, *changes: str) -> None:
    files = {"labels": f"{songfacts}/all_subjects.csv", "songs": f"{songfacts}/songs.parquet"}
    songs = duckdb.sql(UNREPORTED, params=files).to_arrow_table()
    names, counts = np.unique(songs["subjects"].combine_chunks().flatten().to_pylist(), return_counts=True)
    subjects = names[counts >= 3].tolist()
    labels = np.array([np.isin(subjects, of_song) for of_song in songs["subjects"].to_pylist()])
    sifter, titles = Sifter(ENGLISH), songs["title"].combine_chunks()
    cleaned = sifter.judge_and_clean(songs["lyrics"].combine_chunks(), titles, np.ones(len(songs), bool))
    bags = Bags.count(cleaned.word_ids, cleaned.offsets)
    corpus = read_corpus(lnsdb.connect(database), Path(cache))
    print(f"{len(subjects)} subjects, {len(songs):,} songs")
    for change in ("", *changes):
        name, _, value = change.partition("=")
        settings = replace(Settings(), **{name: type(getattr(Settings, name))(value)}) if change else Settings()
        with tempfile.TemporaryDirectory() as folder:
            build(corpus, settings, Path(folder))
            vectors = WordVectors(Path(folder))
            lyrics = bags.renumbered(vectors.rows(sifter.words))
            nearness = vectors.of_songs(lyrics, titles) @ vectors.of_queries(subjects).T
        print(f"{change or 'as bundled':<28}{average_precision_score(labels, nearness):7.1%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
