"""What lnsdb's speed is measured against."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from timing import run, run_python

import lnsdb
from lnsdb.novelty.limits import LONGEST, SHORTEST
from lnsdb.text import ENGLISH


def bare_imports(python: Path) -> float:
    return run([python, "-c", "import duckdb, pyarrow, numpy, typer"])[0].seconds


def count_vectorizer(files: Sequence[Path]) -> float:
    """Only the counting is timed: the texts are already in memory, and nothing is cleaned or stored."""
    setup = (
        "import pyarrow.parquet as pq; from sklearn.feature_extraction.text import CountVectorizer\n"
        f"texts = [text for file in {list(map(str, files))} for text in pq.read_table(file)['lyrics'].to_pylist()]"
    )
    return run_python(setup, "CountVectorizer().fit_transform(texts)").seconds


def literal_draws_a_second(texts: Sequence[str], draws_a_length: int = 100) -> float:
    """Section 4.2 as the paper words it: pick a lyric, shuffle it, take its first unique words."""
    counts = dict(ENGLISH.document_counts)
    word_ids = {word: number for number, word in enumerate(counts)}
    idfs = np.log10(ENGLISH.document_total / np.array(list(counts.values())))
    lyrics = [np.array([word_ids[word] for word in lnsdb.clean(text) if word in word_ids]) for text in texts]
    unique_words = np.array([len(np.unique(lyric)) for lyric in lyrics])
    eligible = {length: np.flatnonzero(unique_words > length) for length in range(SHORTEST, LONGEST + 1)}
    rng, trimeans = np.random.default_rng(0), []
    started = time.perf_counter()
    for length, candidates in eligible.items():
        for pick in rng.choice(candidates, draws_a_length):
            shuffled = rng.permutation(lyrics[pick])
            firsts = np.sort(np.unique(shuffled, return_index=True)[1])[:length]
            q1, median, q3 = np.percentile(idfs[shuffled[firsts]], [25, 50, 75])
            trimeans.append((q1 + 2 * median + q3) / 4)
    return len(trimeans) / (time.perf_counter() - started)


def one_lyric_warm(texts: Sequence[str]) -> tuple[float, float]:
    """The mean seconds of lnsdb.score, and of LexicalRichness' three measures, on lyrics that neither has seen."""
    from lexicalrichness import LexicalRichness

    def theirs(text: str) -> object:
        richness = LexicalRichness(text)
        return richness.mtld(threshold=0.72), richness.mattr(window_size=50), richness.hdd(draws=42)

    usable = [text for text in texts if LexicalRichness(text).words > 50]
    means = []
    for measure in (lnsdb.score, theirs):
        for text in usable[::2]:
            measure(text)
        started = time.perf_counter()
        for text in usable[1::2]:
            measure(text)
        means.append((time.perf_counter() - started) / len(usable[1::2]))
    return means[0], means[1]
