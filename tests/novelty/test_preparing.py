"""What a counter of words holds on to."""

import gc

import pyarrow as pa

from lnsdb.novelty import Frequencies, WordCounter
from lnsdb.text import ENGLISH


def test_a_counters_words_are_freed_without_the_garbage_collector():
    """A large load forgets millions of words at a time, and the collector hardly ever runs."""
    counter = WordCounter(ENGLISH, Frequencies(ENGLISH.document_counts, ENGLISH.document_total))
    counter.prepare(pa.record_batch({"lyrics": ["ferry over the water"], "title": ["Ferry"], "prose": [False]}))
    gc.collect()
    gc.disable()
    try:
        words = counter.sifter.words
        del counter
        assert gc.get_referrers(words) == []
    finally:
        gc.enable()
