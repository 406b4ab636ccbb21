from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lnsdb.numbering import Numbering
from lnsdb.text import Bags

seeded = settings(derandomize=True, max_examples=100, deadline=None)
batches = st.lists(st.lists(st.integers(0, 30) | st.just(2_000_000), max_size=20), max_size=12)


@seeded
@given(batches)
def test_bags_count_as_a_counter_does(texts):
    words = np.array([word for text in texts for word in text], np.int32)
    bags = Bags.count(words, np.cumsum([0, *map(len, texts)]))
    singles = [bags.slice(at, at + 1) for at in range(len(bags))]
    assert [dict(zip(bag.word_ids, bag.counts, strict=True)) for bag in singles] == list(map(Counter, texts))
    assert bags.sum(bags.counts).tolist() == list(map(len, texts))


@seeded
@given(batches)
def test_numbering_matches_a_dict(keys_by_batch):
    numbering, ids = Numbering(first=1), {}
    for keys in keys_by_batch:
        new = [at for at, key in enumerate(keys) if key not in ids and key not in keys[:at]]
        numbers, positions = numbering.number(np.array(keys, np.uint64))
        assert numbers.tolist() == [ids.setdefault(key, len(ids) + 1) for key in keys]
        assert positions.tolist() == new


def test_numbering_survives_growth_and_starts_from_stored_ids():
    keys = np.random.default_rng(0).permutation(50_000).astype(np.uint64) << np.uint64(20)
    numbering = Numbering(keys[:100], np.arange(100) * 2)
    for batch in np.array_split(keys, 37):
        numbering.number(batch)
    ids, new = numbering.number(keys)
    assert (ids.tolist(), len(new)) == ([*range(0, 200, 2), *range(199, 50_099)], 0)
