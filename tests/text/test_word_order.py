from itertools import count, pairwise

import numpy as np
import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from lnsdb.text import Cleaned, WordOrder

seeded = settings(derandomize=True, max_examples=100, deadline=None)
lines = st.lists(st.integers(0, 12), min_size=1, max_size=6)
batches = st.lists(st.lists(lines, max_size=5), min_size=1, max_size=5)


def as_cleaned(texts):
    all_lines = [line for text in texts for line in text]
    return Cleaned(
        np.array([word for line in all_lines for word in line], np.int32),
        np.cumsum([0, *(sum(map(len, text)) for text in texts)]),
        np.zeros(len(texts), bool),
        np.cumsum([0, *map(len, all_lines)]),
    )


def as_lists(words, offsets, line_offsets):
    all_lines = [words[start:end].tolist() for start, end in pairwise(line_offsets)]
    return [all_lines[start:end] for start, end in pairwise(line_offsets.searchsorted(offsets))]


def numbered_as_they_come(text):
    places = {}
    return [[places.setdefault(word, len(places)) for word in line] for line in text]


@seeded
@given(batches)
def test_packing_keeps_words_and_lines(texts):
    order, bags = WordOrder.with_bags(as_cleaned(texts))
    packed = order.packed(bags)
    assert packed.is_valid().to_pylist() == list(map(bool, texts))
    # A slice, as a batch of a larger table is.
    again = WordOrder.unpacked(pa.concat_arrays([pa.array([b"\1\0"]), packed.drop_null()])[1:])
    expected = [numbered_as_they_come(text) for text in texts if text]
    assert as_lists(again.places, again.offsets, again.line_offsets) == expected


def test_a_text_with_more_distinct_words_than_fit_is_not_packed():
    order, bags = WordOrder.with_bags(as_cleaned([[range(2**15)], [range(2**15 + 1)]]))
    fitting, too_many = order.packed(bags)
    assert WordOrder.unpacked(pa.array([fitting])).places.tolist() == list(range(2**15))
    assert not too_many.is_valid


@seeded
@given(batches, st.lists(st.integers(0, 40), max_size=8))
def test_spans_of_words_can_be_taken_out(texts, edges):
    cleaned = as_cleaned(texts)
    spans = np.minimum(sorted(edges[: len(edges) // 2 * 2]), len(cleaned.word_ids)).astype(np.int64).reshape(-1, 2)
    gone, positions = {at for span in spans for at in range(*span)}, count()
    left = [[[word for word in line if next(positions) not in gone] for line in text] for text in texts]
    rest = cleaned.without(spans)
    assert as_lists(rest.word_ids, rest.offsets, rest.line_offsets) == [list(filter(None, text)) for text in left]
