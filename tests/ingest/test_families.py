import math
from itertools import combinations

import numpy as np
import pyarrow as pa
import pytest
from corpus import plain_words

import lnsdb


def drifting(songs, step, seed=0):
    """Lyrics of 100 words, each of which swaps `step` words of the one before."""
    words = np.random.default_rng(seed).permutation(plain_words())
    return [" ".join(words[start : start + 100]) for start in range(0, songs * step, step)]


def versions(lyric, songs):
    """The lyric with two more words, other ones each time."""
    return [f"{lyric} {first} {second}" for first, second in plain_words()[-2 * songs :].reshape(-1, 2)]


def mixed(seed):
    chains = [drifting(songs, step, 10 * seed + songs) for songs, step in [(250, 1), (40, 4), (9, 3), (5, 9), (2, 2)]]
    return [lyric for chain in chains for lyric in chain] + versions(chains[1][20], 30)


def frame(lyrics, ids=None):
    ids = range(len(lyrics)) if ids is None else ids
    return pa.table({"id": list(ids), "lyrics": [lyrics[number] for number in ids]})


def stored_families(db):
    query = "select list(external_id::int) from songs join lyric_families using (lyric_id) group by family_id"
    return {frozenset(ids) for (ids,) in db.sql(query)}


def literal_families(db):
    """The rule in docs/method.md, on sets."""
    rows = db.sql(
        "select external_id::int, fingerprint, bands, word_bits from songs join lyric_sketches using (lyric_id)"
    )
    order = {song: fingerprint for song, fingerprint, _, _ in rows}
    bits = {song: set(np.flatnonzero(np.unpackbits(np.frombuffer(blob, np.uint8)))) for song, _, _, blob in rows}

    def share(one, other):
        sizes = [math.log(1 - len(each) / 1025) for each in (bits[one], bits[other], bits[one] | bits[other])]
        return (sizes[0] + sizes[1] - sizes[2]) / sizes[2]

    def reached(start, allowed):
        found = {start}
        while more := {other for song in found for other in links[song] & allowed} - found:
            found |= more
        return frozenset(found)

    links = {song: set() for song in order}
    for band in {band for _, _, bands, _ in rows for band in bands}:
        leader, *others = sorted((song for song, _, bands, _ in rows if band in bands), key=order.get)
        for song in others:
            if share(song, leader) >= 0.75:
                links[song].add(leader)
                links[leader].add(song)

    found = set()
    for chain in {reached(song, set(order)) for song in order}:
        if len(chain) <= 100 and all(share(*pair) >= 0.5 for pair in combinations(chain, 2)):
            found.add(chain)
            continue
        while chain:
            head = min(chain, key=lambda song: (-len(links[song]), order[song]))
            found.add(family := reached(head, {song for song in chain if share(song, head) >= 0.75}))
            chain -= family
    return {family for family in found if len(family) > 1}


@pytest.mark.parametrize("seed", range(2))
def test_families_follow_the_literal_rule(db, seed):
    db.load_lyrics(frame(mixed(seed)))
    assert stored_families(db) == literal_families(db)
    assert not db.sql("select family_id from lyric_families group by all having min(lyric_id) <> family_id")


def test_drifting_lyrics_are_not_one_family(db):
    lyrics = drifting(3000, 1)
    db.load_lyrics(frame(lyrics))
    found = stored_families(db)
    for family in found:
        first, last = (set(lyrics[end(family)].split()) for end in (min, max))
        assert len(first & last) >= 0.5 * len(first | last)
    assert sum(map(len, found)) > 0.8 * len(lyrics)


def test_many_versions_stay_together_though_a_chain_leads_away(db):
    chain = drifting(100, 2)
    db.load_lyrics(frame([*versions(chain[0], 500), *chain]))
    largest = max(stored_families(db), key=len)
    assert set(range(501)) <= largest <= set(range(520))


def test_families_depend_only_on_the_lyrics_that_there_are(db, tmp_path):
    lyrics, rng = mixed(2), np.random.default_rng(0)
    for step, songs in enumerate([150, 300, 200]):
        ids = rng.permutation(len(lyrics))[:songs]
        db.sync(frame(lyrics, ids), name="all", force=True)
        new = lnsdb.connect(tmp_path / f"{step}.duckdb")
        new.load_lyrics(frame(lyrics, sorted(ids)))
        assert stored_families(db) == stored_families(new) != set()

    db.export(tmp_path / "release")
    released = lnsdb.connect(tmp_path / "released.duckdb")
    released.load_release(tmp_path / "release")
    assert stored_families(released) == stored_families(db)
