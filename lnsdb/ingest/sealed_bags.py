"""Bags of words that were counted elsewhere, which a load takes in place of cleaning.

One is a text, so that any format can hold it: "SEAL L la:4 we:1". L is a lyric and P a page that is none. The seal is
a hash of the rest, the song's text, title and `prose`, and the version of the rules. It finds mistakes, not forgeries.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest

from lnsdb.files import SEALED_BAG
from lnsdb.novelty import Prepared, Vocabulary, WordCounter
from lnsdb.text import RULES_VERSION, Bags

_SEAL_LENGTH = 16


def sealed_bags(songs: pa.RecordBatch, not_a_lyric: NDArray[np.bool_], bags: Bags, vocabulary: Vocabulary) -> pa.Array:
    """For songs with `lyrics`, `title` and `prose`. The words are in order, so other songs leave no trace."""
    words = vocabulary.spell(bags.word_ids)
    encoded = words.dictionary_encode()
    ranks = pc.rank(encoded.dictionary).take(encoded.indices).to_numpy()
    order = (np.arange(len(bags), dtype=np.uint64).repeat(bags.sizes) << 32 | ranks).argsort()
    entries = pc.binary_join_element_wise(words, pa.array(bags.counts).cast(pa.string()), ":").take(order)
    spelled = pc.binary_join(pa.ListArray.from_arrays(bags.offsets.astype(np.int32), entries), " ")
    kinds = pc.if_else(pa.array(not_a_lyric), "P", "L")
    return seal(songs, pc.ascii_rtrim(pc.binary_join_element_wise(kinds, spelled, " "), " "))


def seal(songs: pa.RecordBatch, contents: pa.Array, rules_version: int = RULES_VERSION) -> pa.Array:
    inputs = songs["prose"].cast(pa.string()), songs["title"], songs["lyrics"], contents
    joined = pc.binary_join_element_wise(*inputs, "\x1f", null_handling="replace").view(pa.binary())
    seals = pa.array([xxh3_64_hexdigest(each, rules_version) for each in joined.to_pylist()], pa.string())
    return pc.binary_join_element_wise(seals, contents, " ")


def prepare_songs(counter: WordCounter, songs: pa.RecordBatch) -> tuple[NDArray[np.bool_], Prepared, int]:
    """As `counter.prepare`, but cleaning only the songs that have no bag or a broken seal; and how many had that."""
    if SEALED_BAG not in songs.column_names or songs[SEALED_BAG].null_count == len(songs):
        return *counter.prepare(songs), 0
    given = songs[SEALED_BAG]
    contents = pc.utf8_replace_slice(given, 0, _SEAL_LENGTH + 1, "")
    is_unfit = pc.not_equal(given, seal(songs, contents)).fill_null(True)
    if is_unfit.true_count:
        not_a_lyric, cleaned = counter.prepare(unfit := songs.filter(is_unfit))
        made = sealed_bags(unfit, not_a_lyric, cleaned.bags, cleaned.vocabulary)
        given = pc.replace_with_mask(given, is_unfit, made)
    not_a_lyric, bags, words = _unsealed(given)
    return not_a_lyric, counter.prepare_counted(bags, words), is_unfit.true_count - songs[SEALED_BAG].null_count


def _unsealed(sealed: pa.Array) -> tuple[NDArray[np.bool_], Bags, list[str]]:
    fields = pc.split_pattern(sealed, " ")
    not_a_lyric = pc.equal(pc.list_element(fields, 1), "P").to_numpy(zero_copy_only=False)
    lists = pc.list_slice(fields, 2)
    entries = lists.flatten().dictionary_encode()
    pairs = pc.split_pattern(entries.dictionary, ":", max_splits=1, reverse=True)
    words, counts = pc.list_element(pairs, 0).dictionary_encode(), pc.list_element(pairs, 1).cast(pa.int32())
    which = entries.indices.to_numpy()
    bags = Bags(words.indices.to_numpy()[which], counts.to_numpy()[which], lists.offsets.to_numpy().astype(np.int64))
    return not_a_lyric, bags, words.dictionary.to_pylist()
